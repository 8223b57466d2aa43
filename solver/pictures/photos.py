"""Makes a user's image fit to print and to send: upright, small, and with no metadata."""

import base64
import binascii
import io
import re
import warnings
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

from solver.errors import LimitError, SolverError
from solver.pictures.illustration import Illustration, data_uri

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = "PNG", "JPEG", "WEBP", "GIF"
MAX_PIXELS = 60_000_000  # More than a phone's usual photo. It takes 240 MB to open.
MOST_SIDE = 480  # In pixels: 300 to the inch, across the largest cell on A4.
MOST_BYTES = 20_000  # A game file has a picture twice, and thirty must fit in 2 MB.

_KINDS = "Save it as PNG, JPEG, WebP or GIF."
_URI = re.compile(r"data:image/[\w.+-]+;base64,(.*)", re.DOTALL)
# What Pillow notes of any image. Every other entry of its `info` is metadata.
_HARMLESS = {"loop", "background", "timestamp", "duration", "transparency", "version"}


def from_bytes(data: bytes, name: str, may_keep: bool = False) -> Illustration:
    """The picture in an image file, made anew from its pixels.

    With `may_keep`, one that is fit stays as it is, so that a board file opens as it was saved.
    """
    from PIL import Image, ImageOps

    image = _opened(data)
    try:
        image.draft(None, (2 * MOST_SIDE, 2 * MOST_SIDE))  # A large JPEG is decoded at less size.
        image.load()
        if not (may_keep and _is_fit(image, data)):
            image, data = _shrunk(ImageOps.exif_transpose(image))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise SolverError("The picture is damaged, perhaps cut short. Save it again.") from None
    uri = data_uri((image.format or "WEBP").lower(), data)
    return Illustration(uri, image.width / image.height, name)


@lru_cache(maxsize=1024)
def from_uri(uri: str, name: str) -> Illustration:
    """The picture in a board file. No other address is ever opened."""
    if not (found := _URI.fullmatch(uri)):
        raise SolverError('It must be the image itself, as in "data:image/png;base64,…".')
    try:
        return from_bytes(base64.b64decode(found[1]), name, may_keep=True)
    except (binascii.Error, ValueError) as error:
        if isinstance(error, SolverError):
            raise
        raise SolverError("Its base 64 is damaged, perhaps cut short.") from None


@lru_cache(maxsize=256)
def grey_uri(picture: Illustration) -> str:
    """The address of the same picture in greys."""
    from PIL import ImageColor

    data = base64.b64decode(picture.uri.partition(",")[2])
    if not picture.is_built_in:
        return data_uri("png", _saved(_opened(data).convert("RGBA").convert("LA"), "PNG"))

    def grey(colour: re.Match[str]) -> str:
        return "#" + 3 * f"{ImageColor.getcolor(colour[0], 'L'):02x}"

    return data_uri("svg+xml", re.sub(r"#[0-9a-f]{6}", grey, data.decode()).encode())


def _opened(data: bytes) -> "Image":
    """The image, of which only the head has been read."""
    from PIL import Image

    too_large = LimitError(f"A picture may have {MAX_PIXELS // 10**6} million pixels. Shrink it.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is a higher one.
            image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError):
        is_heic = data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1")
        what = "a HEIC photo, which cannot be read" if is_heic else "not a kind that can be read"
        raise SolverError(f"The picture is {what}. {_KINDS}") from None
    if image.width * image.height > MAX_PIXELS:
        raise too_large
    return image


def _is_fit(image: "Image", data: bytes) -> bool:
    """A JPEG or a GIF never is, as it can hold more than Pillow tells of."""
    is_small = max(image.size) <= MOST_SIDE and len(data) <= MOST_BYTES
    is_bare = image.info.keys() <= _HARMLESS and not getattr(image, "is_animated", False)
    return image.format in ("WEBP", "PNG") and is_small and is_bare


def _shrunk(image: "Image") -> tuple["Image", bytes]:
    """The largest copy that is within the limits, and its bytes as WebP."""
    if image.mode.startswith("I"):  # Pillow would clip 16 bits to white, and not scale them.
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.info.clear()
    for attempt in count():
        side = round(MOST_SIDE * 0.85**attempt)
        image.thumbnail((side, side))
        data = _saved(image, "WEBP", quality=70 if attempt else 80)
        if len(data) <= MOST_BYTES:
            break
    return image, data


def _saved(image: "Image", kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
