"""SVG elements as strings. This is the one place where text is escaped."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from solver.pictures.illustration import BUILT_IN, Illustration
from solver.pictures.photos import grey_uri
from solver.render.emoji import EMOJI_FONTS
from solver.words.text import printable

TO_BASELINE = 0.36j  # From the middle of a line of text down to its baseline, in font sizes.
GREY_FILTER = {"filter": "grayscale(1)"}  # No fill can change the colours of an emoji.


class Words(NamedTuple):
    """A line of text in any script, centred on `at`. In print it is narrowed to fit its `room`."""

    text: str
    at: complex
    size: float
    room: float
    colour: str
    is_bold: bool = False
    is_right_to_left: bool = False
    is_picture: bool = False  # It is only emoji.

    def svg(self) -> str:
        """The line as a text element."""
        style: dict[str, object] = {"font_weight": 700} if self.is_bold else {}
        style |= {"text_anchor": "middle", "fill": self.colour}
        if self.is_picture:
            style["font_family"] = ", ".join([*EMOJI_FONTS, "sans-serif"])
        return own_text(
            self.text, self.at + TO_BASELINE * self.size, self.size, self.is_right_to_left, **style
        )


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. `stroke_width` becomes stroke-width, and `class_` becomes class.

    >>> tag("circle", r=2.004, data_cell=7)
    '<circle r="2" data-cell="7"/>'
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(content: object, at: complex, size: float, **attributes: object) -> str:
    """Text whose baseline passes through `at`."""
    return tag("text", literal(content), x=at.real, y=at.imag, font_size=size, **attributes)


def own_text(line: str, at: complex, size: float, right_to_left: bool, **attributes: object) -> str:
    """A line of a user's text. A right-to-left one starts at `at` and runs leftwards."""
    way = {"direction": "rtl", "unicode_bidi": "embed"} if right_to_left else {}
    return text(line, at, size, **way, **attributes)


def literal(content: object) -> str:
    """Anything, as text that no parser will take for markup."""
    return escape(printable(str(content)), quote=False)


def circle(at: complex, radius: float, **attributes: object) -> str:
    """A circle element, centred on `at`."""
    return tag("circle", cx=at.real, cy=at.imag, r=radius, **attributes)


def rect(corner: complex, extent: complex, **attributes: object) -> str:
    """A rect element, from its top left corner and its width and height."""
    box = {"x": corner.real, "y": corner.imag, "width": extent.real, "height": extent.imag}
    return tag("rect", **box, **attributes)


def image(
    picture: Illustration, corner: complex, extent: complex, caption: str, is_grey: bool
) -> str:
    """An image element. Its caption is its alternative text, or else its name is."""
    box = {"x": corner.real, "y": corner.imag, "width": extent.real, "height": extent.imag}
    words = printable(caption or picture.name.removeprefix(BUILT_IN))
    uri = grey_uri(picture) if is_grey else picture.uri
    return tag("image", tag("title", literal(words)), **box, aria_label=words, href=uri)


def through(points: Iterable[complex]) -> str:
    """Path data for straight lines through the points."""
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return escape(value) if isinstance(value, str) else str(value)
