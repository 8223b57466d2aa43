"""The way to and from the browser, through two Streamlit components."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from solver.support.progress import Listener

SECONDS_BEFORE_PROGRESS, SECONDS_BETWEEN_PROGRESS = 0.3, 0.1
SECONDS_TO_WAIT = 60

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import .* from "\./(.+)";$', re.MULTILINE)


def _read(path: str) -> str:
    return (_HERE / path).read_text("utf-8")


def _bundle(module: str, joined: dict[str, str]) -> str:
    """A module after all that it imports, as one text: a component takes a single script."""
    source = _read(f"web/{module}")
    for name in _IMPORT.findall(source):
        if name not in joined:
            _bundle(name, joined)
    joined[module] = _IMPORT.sub("", source)
    return "\n".join(joined.values())


@st.cache_resource(show_spinner=False)
def _components() -> tuple[Callable[..., Any], Callable[..., Any]]:
    styles = "\n".join(_read(f"web/{name}.css") for name in ("page", "parts", "board"))
    designer = st.components.v2.component(
        "designer",
        html=_read("templates/designer.html"),
        css=styles,
        js=_bundle("designer.js", {}),
        isolate_styles=False,
    )
    part = st.components.v2.component(
        "part", html='<div class="part"></div>', js=_read("web/part.js"), isolate_styles=False
    )
    return designer, part


def latest_request() -> dict[str, Any] | None:
    """None until the browser has asked for something."""
    request: dict[str, Any] | None = _components()[0](
        key="designer", on_request_change=lambda: None
    ).request
    return request


def send(name: str, data: dict[str, Any] | None) -> None:
    """Put a part of the answer here on the page. With no data, the part stays as it is."""
    _components()[1](key=f"part-{name}", data=data)


def wait_for_next_request() -> None:
    """Leave the page as it is. A run that ended here would take the rest of the page away."""
    place = st.empty()
    for _ in range(int(SECONDS_TO_WAIT / SECONDS_BETWEEN_PROGRESS)):
        time.sleep(SECONDS_BETWEEN_PROGRESS)
        place.empty()  # This is where Streamlit stops an outdated request.
    st.stop()


def progress_bar(place: Any) -> Listener:
    """Drawing the bar is also where Streamlit stops work that a newer request has outdated."""
    due = time.monotonic() + SECONDS_BEFORE_PROGRESS

    def show(task: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + SECONDS_BETWEEN_PROGRESS
            place.progress(share, f"{task}…")

    return show
