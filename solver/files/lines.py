"""One line of plain text, or of CSV without a header, split into its numbers and its words."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from solver.files.tables import SEP_LINE
from solver.files.words import kind_named, measure_named, whole

MAX_LINE_LENGTH = 2000

_COMMENT = re.compile(r"(?:^|\s|(?<=\d))(?:#|//).*")
_COMMENTED_HEADING = re.compile(r"\s*(?:#+|//)\s*(snakes|chutes|ladders):?\s*", re.IGNORECASE)
_ARROW = re.compile(r"[-=]{0,2}>|[→⟶➔➡⇒]|\bto\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"""[\s,;:=|()"']+|(?<=\d)[-–—](?=\d)|(?<=\s)[-–—](?=\s)|\bfrom\b""")


@dataclass
class Line:
    number: int
    text: str
    numbers: list[int]
    words: list[str]
    label: str = ""
    opens_with_label: bool = False

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def kind(self) -> str | None:
        """What the line's only word says, if it says snake or ladder."""
        return kind_named(self.words[0]) if len(self.words) == 1 else None

    @property
    def is_jump(self) -> bool:
        return len(self.numbers) == 2 and (not self.words or self.kind is not None)

    @property
    def has_arrow(self) -> bool:
        return not self.label and bool(_ARROW.search(self.text))


def lines_of(text: str) -> Iterator[Line]:
    """Each line that holds more than separators or a comment."""
    for number, raw in enumerate(SEP_LINE.sub("", text).split("\n"), 1):
        if len(raw) > MAX_LINE_LENGTH:
            yield Line(number, raw, [], [])
        elif raw.strip(" \t,;"):
            heading = _COMMENTED_HEADING.fullmatch(raw)
            bare = heading[1] if heading else _COMMENT.sub("", raw)
            tokens = [whole(token) for token in _SEPARATOR.split(_ARROW.sub(" ", bare)) if token]
            line = _line(number, bare, tokens)
            if line.is_jump:
                yield line
            elif tokens or re.match(r"#\d+ [^\W\d]", raw):  # "#1 helper" is a label.
                yield _with_label(number, raw) or line


def _line(number: int, text: str, tokens: list[Any]) -> Line:
    words = [token for token in tokens if isinstance(token, str)]
    return Line(number, text, [token for token in tokens if type(token) is int], words)


def _with_label(number: int, text: str) -> Line | None:
    """A spreadsheet row: two numbers, perhaps a kind, and text."""
    for delimiter in "\t;,":
        try:
            fields = next(
                csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            continue
        values = [whole(value.strip()) for value in fields if value.strip()]
        line = _line(number, text, values)
        texts = [word for word in line.words if not kind_named(word)]
        if all(map(_is_label, texts)):
            line.words = [word for word in line.words if kind_named(word)]
            line.label, line.opens_with_label = (
                ", ".join(texts),
                any(v in texts for v in values[:1]),
            )
            if line.is_jump:
                return line
    return None


def _is_label(text: str) -> bool:
    """4.5 is a slip, a lone letter may be an unknown kind, and "size,10,10" is no jump."""
    return not (re.fullmatch(r"[\d\s.,+-]*|[A-Za-z]", text) or measure_named(text))
