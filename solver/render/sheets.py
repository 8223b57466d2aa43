"""What to print, and how its paper is shared between the title, the board and the panels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solver.design import Design
from solver.errors import SolverError
from solver.render.board import Drawing
from solver.render.layout import Layout
from solver.render.overlays import Overlay, legend_height
from solver.render.palette import COLOUR, MONO
from solver.render.rules_card import PlayingTime, rules_card, time_sentences
from solver.render.textfit import is_right_to_left, leading, width, wrap
from solver.words.text import listed, printable, quoted

# Each paper's width and height. Lengths here are in points.
PAPERS = {"a4": (595.276, 841.890), "a3": (841.890, 1190.551), "letter": (612.0, 792.0)}
MARGIN = 28
OVERLAP = 24  # Of two sheets of a poster.
BODY_SIZE = 10.0
USUAL_WIDTH, USUAL_HEIGHT = 539.276, 700  # On a face that is larger both ways, the type grows too.
LEAST_BOARD_HEIGHT = 200
MOST_SHEETS_ACROSS = 6
LEAST_BOARD_SHARE = 0.8  # The board shrinks this far to keep the key on its page.


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """What to print.

    - `paper`: a key of PAPERS.
    - `mono`: greyscale.
    - `poster`: the sheets across and down, such as "2x2".
    - `kit`: adds pieces, a die or spinner, and the cards.
    - `rules`: whether the title and the rules card are printed.
    - `fonts`: the user's own font files, which are tried first.
    """

    paper: str = "a4"
    mono: bool = False
    poster: str | None = None
    kit: bool = False
    rules: bool = True
    fonts: Sequence[Path] = ()

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise SolverError(
                f"The paper must be {listed(PAPERS, 'or')}, not {quoted(self.paper)}."
            )
        if not all(1 <= count <= MOST_SHEETS_ACROSS for count in self.sheets):
            raise SolverError(
                f"A poster is 1 to {MOST_SHEETS_ACROSS} sheets across and down, such as 2x2, "
                f"not {quoted(self.poster)}."
            )

    @property
    def sheets(self) -> tuple[int, int]:
        """How many sheets there are across and down, or (0, 0) if `poster` cannot be read."""
        # Such as "2x2", "3 × 2" or "2*3".
        counts = re.fullmatch(r"\s*(\d\d?)\s*[xX×*]\s*(\d\d?)\s*", str(self.poster or "1x1"))
        return (int(counts[1]), int(counts[2])) if counts else (0, 0)


class Face:
    """The printed face: one page, or all of a poster's sheets once they are joined.

    `time` is None for a picture, which has no rules card and is always upright. The results are:

    - `paper`: a sheet's width and height, turned whichever way gives the larger board.
    - `title`, `title_lines`, `title_size`: the title, and how it is set.
    - `rules`, `time`, `leading`: the rules card's items, its last sentences, and its line height.
    - `zoom`: the factor on the size of the panels' type.
    - `drawing`: the board.
    - `is_key_on_face`: false if the key to the labels goes overleaf.
    """

    def __init__(
        self, design: Design, overlay: Overlay, time: PlayingTime | None, options: PrintOptions
    ) -> None:
        self._design = design
        self._overlay = overlay
        self._palette = MONO if options.mono else COLOUR
        self.rules = rules_card(design) if time and options.rules else []
        self.time = time_sentences(design, time) if time and options.rules else ""
        self.title = printable(design.name).strip() or design.phrases("title")
        self.leading = leading(design.phrases("ladders")) + 0.15
        upright = PAPERS[options.paper]
        papers = [upright]
        if time and (options.poster or not options.rules):
            papers.append(upright[::-1])
        self.paper = max(papers, key=lambda paper: self._share_out(paper, options))
        self._share_out(self.paper, options)  # The sizes are still those of the last one tried.
        self.drawing, self.is_key_on_face = self._fit_board(is_poster=bool(options.poster))

    def _share_out(self, paper: tuple[float, float], options: PrintOptions) -> float:
        """Sets the sizes for this way round of the paper, and gives the board's scale."""
        wide, high = (
            sheets * (side - 2 * MARGIN - OVERLAP) + OVERLAP
            for sheets, side in zip(options.sheets, paper, strict=True)
        )
        self._wide = wide
        self.zoom = max(min(wide / USUAL_WIDTH, high / USUAL_HEIGHT), 1)
        size = BODY_SIZE * self.zoom
        size_to_fill_line = wide / (1.1 * width(self.title) or 1)
        self.title_size = min(max(size_to_fill_line, 12), 26 * self.zoom)
        self.title_lines: list[str] = []
        if options.rules:
            self.title_lines = wrap(self.title, wide / self.title_size / 1.09, split_words=True)
            high -= len(self.title_lines) * self.title_size * leading(self.title) + size
        if self.rules:
            high -= self._rules_height(wide / size) * size
        layout = Layout(self._design, complex(wide, max(high, LEAST_BOARD_HEIGHT)))
        if self._overlay.heat:
            high -= legend_height(layout) * layout.points_per_unit
        self._high = max(high, LEAST_BOARD_HEIGHT) - 1
        return round(layout.points_per_unit, 3)

    def _rules_height(self, wide: float) -> float:
        """The height of a rules card of this width. Both are in units of the font size."""
        items = [wrap(text, wide - 3) for text in [*self.rules, self.time]]
        return self.leading * sum(map(len, items)) + 0.15 * len(items) + 5

    def _fit_board(self, is_poster: bool) -> tuple[Drawing, bool]:
        """The largest board that leaves room for the key; or a full one, with the key overleaf."""
        full = self._drawing(self._high)
        tallest = full.layout.extent.imag * full.layout.points_per_unit
        for percent in range(100, int(100 * LEAST_BOARD_SHARE) - 1, -4):
            drawing = self._drawing(tallest * percent / 100) if percent < 100 else full
            if tallest * percent / 100 + self._key_height(drawing) <= self._high + 0.01:
                return drawing, True
        return full, not is_poster

    def _drawing(self, high: float) -> Drawing:
        return Drawing(
            Layout(self._design, complex(self._wide, high)), self._palette, self._overlay
        )

    def key(self, drawing: Drawing) -> tuple[list[dict[str, Any]], int]:
        """The key's entries, and how many stand side by side."""
        entries = drawing.captions.key()
        across = 3 if max((width(label) for _, _, label in entries), default=0) < 32 else 2
        most = (self._wide / (BODY_SIZE * self.zoom) - 2) / across - 3
        blocks = [
            {"number": number, "where": where} | text_block(label, most)
            for number, where, label in entries
        ]
        return blocks, across

    def _key_height(self, drawing: Drawing) -> float:
        entries, across = self.key(drawing)
        if not entries:
            return 0
        heights = [len(entry["lines"]) * entry["leading"] + 2 for entry in entries]
        rows = [max(heights[first : first + across]) for first in range(0, len(heights), across)]
        return (sum(rows) + 4.5) * BODY_SIZE * self.zoom


def text_block(text: str, most: float) -> dict[str, Any]:
    """A user's text for page.typ, in lines of at most this many times the font's size."""
    text = printable(text)
    return {
        "text": text,
        "lines": wrap(text, most, split_words=True),
        "rtl": is_right_to_left(text),
        "leading": leading(text) + 0.1,
    }
