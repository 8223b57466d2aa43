"""Finds the fonts for print, and the characters that none of them has."""

import json
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from solver.errors import SolverError
from solver.messages import Message
from solver.render.palette import FONTS
from solver.text import listed

MOST_NAMED = 40

_PROBE = b"""#let data = json(bytes(sys.inputs.data))
#set text(font: data.fonts)
#for letter in data.letters { block(letter) }"""


def typst() -> ModuleType:
    """The typesetter, which is an optional extra."""
    try:
        import typst
    except ImportError:
        raise SolverError(
            "PDF and PNG need the print extra. In the project's folder, run: "
            'pip install ".[print]" (or anywhere: pip install typst). SVG works without it.'
        ) from None
    return typst


class Fonts:
    """The system's fonts, after the user's own files or folders."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        own = []
        for path in paths:
            if not (families := _book((str(path),), only=True).families()):
                raise SolverError(f"There is no font in {path}. Give a .ttf, .otf or .ttc file.")
            own += families
        self.book = _book(tuple(map(str, paths)))
        self.families = [*own, *FONTS]

    def warnings(self, text: str) -> list[str]:
        """A sentence that names the characters that would print as boxes."""
        drawn = (
            c for c in set(text) if not c.isascii() and unicodedata.category(c) not in ("Cf", "Zs")
        )
        if not (missing := self._missing(sorted(drawn))):
            return []
        names = [f"{letter} (U+{ord(letter):04X})" for letter in missing]
        return [Message("no-font", letters=listed(names, most=MOST_NAMED))]

    def _missing(self, letters: list[str]) -> list[str]:
        """PDF/A forbids a missing glyph, so typst's refusal to write one is the test."""
        inputs = {"data": json.dumps({"fonts": self.families, "letters": letters})}
        try:
            if letters:
                typst().compile(
                    _PROBE, font_paths=self.book, sys_inputs=inputs, pdf_standards="a-2b"
                )
        except typst().TypstError:
            half = len(letters) // 2
            return (
                self._missing(letters[:half]) + self._missing(letters[half:]) if half else letters
            )
        return []


@cache
def _book(paths: tuple[str, ...], only: bool = False) -> Any:
    return typst().Fonts(not only, not only, list(paths))
