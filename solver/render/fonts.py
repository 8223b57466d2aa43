"""Finds the fonts for print, and the characters that none of them has."""

import json
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from solver.errors import SolverError
from solver.render.emoji import EMOJI_FONTS
from solver.render.palette import FONTS
from solver.words.messages import Message
from solver.words.text import listed

MOST_NAMED = 8  # The missing characters that a warning lists.

# Tried after the usual fonts, and before the rest of the system's.
_FOR_SCRIPTS = (
    *("Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Hebrew", "Noto Sans CJK SC"),
    *("Nirmala UI", "Microsoft YaHei", "Geeza Pro", "Kohinoor Devanagari", "PingFang SC"),
)
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")

# A page that sets each letter in the same fonts as page.typ. \p{S} is any symbol, such as →.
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
            families = _book((str(path),), only=True).families()
            if not families:
                raise SolverError(f"There is no font in {path}. Give a .ttf, .otf or .ttc file.")
            own += families
        self.book = _book(tuple(map(str, paths)))
        found = sorted(self.book.families(), key=lambda name: ("Sans" not in name, name))
        self.for_maths = [name for name in found if "Math" in name]
        usual = [name for name in (*FONTS, *_FOR_SCRIPTS) if name in found]
        others = [name for name in found if name not in self.for_maths]
        self.families = list(dict.fromkeys([*own, *usual, *others]))
        self.for_pictures = [name for name in self.families if name in EMOJI_FONTS]

    def warnings(self, text: str) -> list[str]:
        """A sentence that names the characters that would print as boxes."""
        no_glyph = "Cf", "Zs"  # Unicode's categories of format characters and of spaces.
        drawn = [
            letter
            for letter in set(text)
            if not letter.isascii() and unicodedata.category(letter) not in no_glyph
        ]
        missing = self._missing(sorted(drawn))
        if not missing:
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
        """The letters that no font has, found by bisection.

        PDF/A forbids a missing glyph, so typst's refusal to write one is the test.
        """
        if not letters:
            return []
        data = {"fonts": self.families, "maths": self.for_maths, "letters": letters}
        inputs = {"data": json.dumps(data)}
        try:
            typst().compile(_PROBE, font_paths=self.book, sys_inputs=inputs, pdf_standards="a-2b")
        except typst().TypstError:
            if len(letters) == 1:
                return letters
            half = len(letters) // 2
            return self._missing(letters[:half]) + self._missing(letters[half:])
        return []


def _font_for(letter: str) -> str:
    """What to install, with its package on Debian and Ubuntu."""
    script = unicodedata.name(letter, "").split(" ")[0]
    if script in _CJK:
        return "Noto Sans CJK (the package fonts-noto-cjk)"
    if unicodedata.category(letter)[0] in "LMN" and script:  # A letter, a mark or a number.
        return f"Noto Sans {script.capitalize()} (the package fonts-noto-core)"
    if unicodedata.category(letter) == "So":  # "Other symbols", which emoji are.
        return "Noto Color Emoji (the package fonts-noto-color-emoji)"
    return "a font that has the signs"


@cache
def _book(paths: tuple[str, ...], only: bool = False) -> Any:
    """The fonts in these files; and, unless `only`, the system's and typst's own."""
    with_system = with_embedded = not only
    return typst().Fonts(with_system, with_embedded, list(paths))
