"""Keeps pictures out of what travels with every request and lies in every step of Undo.

In all that the server sends, a short name stands for each picture. web/album.js is sent the
picture itself once, and puts it back where it is needed. The server remembers the pictures that it
has seen lately, and asks the browser for any others.
"""

import hashlib
import json
import re
import threading
from collections.abc import Iterable
from typing import Any

MOST_REMEMBERED = 2000  # About 50 MB.
MARK = "data:kept/"  # With a digest, it stands for a picture.

_PICTURE = re.compile(r"data:image/(?:webp|png);base64,[A-Za-z0-9+/=]{500,}")
_NAME = re.compile(MARK + "[0-9a-f]{24}")

_pictures: dict[str, str] = {}  # The latest last.
_lock = threading.Lock()


def remember(uris: Iterable[str]) -> None:
    for uri in uris:
        _name_for(uri)


def missing(names: Iterable[str], request: Any) -> list[str]:
    """Those of the browser's pictures that the request needs, and the server has forgotten."""
    return sorted(set(names).intersection(_NAME.findall(json.dumps(request))) - _pictures.keys())


def with_pictures(value: Any) -> Any:
    """A JSON value, with each picture in place of its name."""
    return json.loads(_NAME.sub(lambda name: _pictures.get(name[0], name[0]), json.dumps(value)))


def without_pictures(data: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The opposite. Its `album` has the pictures that are not `known` to the browser."""
    album = {}

    def named(found: re.Match[str]) -> str:
        album[name := _name_for(found[0])] = found[0]
        return name

    text = _PICTURE.sub(named, json.dumps(data))
    if not album:
        return data
    return {**json.loads(text), "album": {name: album[name] for name in album.keys() - known}}


def _name_for(uri: str) -> str:
    name = MARK + hashlib.sha256(uri.encode()).hexdigest()[:24]
    with _lock:
        _pictures[name] = _pictures.pop(name, uri)
        if len(_pictures) > MOST_REMEMBERED:
            del _pictures[next(iter(_pictures))]
    return name
