"""A picture, and a text that has one."""

import base64
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

MAX_PICTURES = 200  # With these, a game file is still well within the limit on a file.
BUILT_IN = "sign:"  # Starts the name of a drawing in signs/, which a board file need not hold.


@dataclass(frozen=True)
class Illustration:
    """A checked picture: its `data:` address, and its width over its height."""

    uri: str = field(repr=False)
    aspect: float = field(compare=False)
    name: str = field(compare=False)

    @property
    def is_built_in(self) -> bool:
        return self.uri.startswith("data:image/svg")


class Captioned(str):
    """A text that also has a `picture`. So whatever moves a label or a card moves that too."""

    picture: Illustration

    def __new__(cls, caption: str, picture: Illustration) -> "Captioned":
        text = super().__new__(cls, caption)
        text.picture = picture
        return text

    def __getnewargs__(self) -> tuple[str, Illustration]:  # type: ignore[override]
        return str(self), self.picture

    def __bool__(self) -> bool:
        return True  # Even with no caption, there is something to show.

    def __eq__(self, other: object) -> bool:
        return picture_of(other) == self.picture and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((str(self), self.picture))


def picture_of(text: object) -> Illustration | None:
    return text.picture if isinstance(text, Captioned) else None


def captioned(text: str, picture: Illustration | None) -> str:
    """The text with this picture, or with none."""
    return Captioned(text, picture) if picture else str(text)


def data_uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@cache
def built_in_pictures() -> dict[str, Illustration]:
    """By name, such as "sign:well". All are square."""
    files = sorted(Path(__file__).with_name("signs").glob("*.svg"))
    uris = {BUILT_IN + file.stem: data_uri("svg+xml", file.read_bytes()) for file in files}
    return {name: Illustration(uri, 1, name) for name, uri in uris.items()}
