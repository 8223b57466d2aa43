"""Finds the fonts for print, and the characters that none of them has."""

import json
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from solver.errors import SolverError
from solver.render.palette import FONTS
from solver.words.messages import Message
from solver.words.text import listed

MOST_NAMED = 8

# Tried after the usual fonts, and before the rest of the system's.
_FOR_SCRIPTS = (
    *("Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Hebrew", "Noto Sans CJK SC"),
    *("Nirmala UI", "Microsoft YaHei", "Geeza Pro", "Kohinoor Devanagari", "PingFang SC"),
)
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")

_PROBE = rb"""#let data = json(bytes(sys.inputs.data))
#let maths = data.maths.map(name => (name: name, covers: regex("\\p{S}")))
#set text(font: data.fonts + maths, fallback: false)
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
    """The system's fonts, after the user's own. A maths font serves only for symbols."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        own = []
        for path in paths:
            if not (families := _book((str(path),), only=True).families()):
                raise SolverError(f"There is no font in {path}. Give a .ttf, .otf or .ttc file.")
            own += families
        self.book = _book(tuple(map(str, paths)))
        found = sorted(self.book.families(), key=lambda name: ("Sans" not in name, name))
        self.for_maths = [name for name in found if "Math" in name]
        usual = [name for name in (*FONTS, *_FOR_SCRIPTS) if name in found]
        others = [name for name in found if name not in self.for_maths]
        self.families = list(dict.fromkeys([*own, *usual, *others]))

    def warnings(self, text: str) -> list[str]:
        """A sentence that names the characters that would print as boxes."""
        drawn = (
            c for c in set(text) if not c.isascii() and unicodedata.category(c) not in ("Cf", "Zs")
        )
        if not (missing := self._missing(sorted(drawn))):
            return []
        names = [f"{letter} (U+{ord(letter):04X})" for letter in missing]
        return [
            Message(
                "no-font",
                letters=listed(names, most=MOST_NAMED),
                fonts=listed(dict.fromkeys(map(_font_for, missing))),
            )
        ]

    def _missing(self, letters: list[str]) -> list[str]:
        """PDF/A forbids a missing glyph, so typst's refusal to write one is the test."""
        inputs = {
            "data": json.dumps(
                {"fonts": self.families, "maths": self.for_maths, "letters": letters}
            )
        }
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


def _font_for(letter: str) -> str:
    """What to install, with its package on Debian and Ubuntu."""
    script = unicodedata.name(letter, "").split(" ")[0]
    if script in _CJK:
        return "Noto Sans CJK (the package fonts-noto-cjk)"
    if unicodedata.category(letter)[0] in "LMN" and script:
        return f"Noto Sans {script.capitalize()} (the package fonts-noto-core)"
    if unicodedata.category(letter) == "So":
        return "Noto Color Emoji (the package fonts-noto-color-emoji)"
    return "a font that has the signs"


@cache
def _book(paths: tuple[str, ...], only: bool = False) -> Any:
    return typst().Fonts(not only, not only, list(paths))
