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

PAPERS = {"a4": (595.276, 841.890), "a3": (841.890, 1190.551), "letter": (612.0, 792.0)}
MARGIN, OVERLAP, BODY_SIZE = 28, 24, 10.0
MOST_SHEETS_ACROSS = 6
LEAST_BOARD_SHARE = 0.8  # The board shrinks this far to keep the key on its page.


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """`poster` is the sheets across and down, such as "2x2"."""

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
        counts = re.fullmatch(r"\s*(\d\d?)\s*[xX×*]\s*(\d\d?)\s*", str(self.poster or "1x1"))
        return (int(counts[1]), int(counts[2])) if counts else (0, 0)


class Face:
    """The printed face: one page, or all of a poster's sheets once they are joined."""

    def __init__(
        self, design: Design, overlay: Overlay, time: PlayingTime | None, options: PrintOptions
    ) -> None:
        self._design, self._overlay, self._palette = (
            design,
            overlay,
            MONO if options.mono else COLOUR,
        )
        self.rules = rules_card(design) if time and options.rules else []
        self.time = time_sentences(design, time) if time and options.rules else ""
        self.title = printable(design.name).strip() or design.phrases("title")
        self.leading = leading(design.phrases("ladders")) + 0.15
        upright = PAPERS[options.paper]
        may_turn = time and (options.poster or not options.rules)
        self.paper = max(
            [upright, upright[::-1]] if may_turn else [upright],
            key=lambda paper: self._share_out(paper, options),
        )
        self._share_out(self.paper, options)
        self.drawing, self.is_key_on_face = self._fit_board(is_poster=bool(options.poster))

    def _share_out(self, paper: tuple[float, float], options: PrintOptions) -> float:
        """Sets the sizes for this way round of the paper, and gives the board's scale."""
        wide, high = (
            n * (side - 2 * MARGIN - OVERLAP) + OVERLAP
            for n, side in zip(options.sheets, paper, strict=True)
        )
        self.zoom = max(min(wide / 539.276, high / 700), 1)
        self._wide, size = wide, BODY_SIZE * self.zoom
        self.title_size = min(max(wide / (1.1 * width(self.title) or 1), 12), 26 * self.zoom)
        self.title_lines = wrap(self.title, wide / self.title_size / 1.09, True) * options.rules
        high -= len(self.title_lines) * self.title_size * leading(self.title) + size * options.rules
        if self.rules:
            lines = [wrap(text, wide / size - 3) for text in [*self.rules, self.time + " " * 9]]
            high -= (self.leading * sum(map(len, lines)) + 0.15 * len(lines) + 5) * size
        layout = Layout(self._design, complex(wide, max(high, 200)))
        if self._overlay.heat:
            high -= legend_height(layout) * layout.points_per_unit
        self._high = max(high, 200) - 1
        return round(layout.points_per_unit, 3)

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
        return [{"number": n, "where": at} | block(label, most) for n, at, label in entries], across

    def _key_height(self, drawing: Drawing) -> float:
        entries, across = self.key(drawing)
        heights = [len(entry["lines"]) * entry["leading"] + 2 for entry in entries]
        rows = [max(heights[first : first + across]) for first in range(0, len(heights), across)]
        return (sum(rows) + 4.5) * BODY_SIZE * self.zoom * bool(rows)


def block(text: str, most: float) -> dict[str, Any]:
    """A user's text for page.typ, in lines of at most this many times the font's size."""
    lines = wrap(text := printable(text), most, split_words=True)
    return {
        "text": text,
        "lines": lines,
        "rtl": is_right_to_left(text),
        "leading": leading(text) + 0.1,
    }
