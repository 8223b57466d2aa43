"""PDF and PNG. The board is the SVG drawing; typst sets users' text, which it shapes correctly."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.describe import rules_card
from solver.render.board import board_extent, draw_board, svg_document
from solver.render.fonts import Fonts, typst
from solver.render.layout import LABEL_PADDING, Layout
from solver.render.overlays import Overlay, legend_height
from solver.render.palette import Palette
from solver.render.svg import DEFAULT_TITLE
from solver.render.textfit import is_right_to_left, width, wrap
from solver.text import printable

PAPERS = {"a4": (595.276, 841.890), "a3": (841.890, 1190.551), "letter": (612.0, 792.0)}
GOOD_CELLS, MAX_PRINTED_CELLS = 400, 900
MARGIN, BODY_SIZE, PIXELS_PER_INCH = 28, 10.0, 200
LEAST_BOARD_SHARE = 0.8  # The board shrinks this far to keep the key on its page.


def typeset(
    design: Design,
    palette: Palette,
    overlay: Overlay,
    *,
    kind: str,
    paper: str,
    playing_time: str,
    font_paths: Sequence[Path],
) -> tuple[bytes, list[str]]:
    """The file and any warnings. A PNG is a picture, so it has no rules card or page height."""
    if design.board.size > MAX_PRINTED_CELLS:
        raise LimitError(
            f"PDF and PNG are made for up to {MAX_PRINTED_CELLS} cells. Ask for an SVG."
        )
    fonts = Fonts(font_paths)
    rules = rules_card(design.board, design.rules) if kind == "pdf" else []
    page = _Page(design, overlay, paper, rules)
    layout = page.layout()
    data = page.data(layout) | {"fonts": fonts.families, "time": playing_time}
    data |= {"ink": palette.ink, "frame": palette.frame}
    if kind == "png":
        data["height"] = None
    board = svg_document(board_extent(layout, overlay), draw_board(layout, palette, overlay, False))
    try:
        output: bytes = typst().compile(
            Path(__file__).with_name("page.typ").read_bytes(),
            font_paths=fonts.book,
            format=kind,
            ppi=PIXELS_PER_INCH,
            sys_inputs={"data": json.dumps(data), "board": board},
        )
    except typst().TypstError as error:
        raise SolverError(f"The page could not be typeset: {error.message}") from None
    warnings = fonts.warnings("".join([page.title, *layout.labels.values()]))
    if design.board.size > GOOD_CELLS and paper != "a3":
        warnings.append(f"Above {GOOD_CELLS} cells the print is small. Try A3 paper.")
    return output, warnings


class _Page:
    """Shares the page's height between the title, the board, the rules and the key."""

    def __init__(self, design: Design, overlay: Overlay, paper: str, rules: list[str]) -> None:
        self.design, self.overlay, self.rules = design, overlay, rules
        self.width, self.height = PAPERS[paper]
        self.zoom = self.width / PAPERS["a4"][0]
        self.text_width = self.width - 2 * MARGIN
        self.title = printable(design.name).strip() or DEFAULT_TITLE
        self.title_size = min(max(self.text_width / (width(self.title) or 1), 12), 26 * self.zoom)
        self.title_lines = wrap(self.title, self.text_width / self.title_size + 0.01, True)

    def layout(self) -> Layout:
        """The largest board that leaves room for the rest; or a full one, with the key overleaf."""
        size = BODY_SIZE * self.zoom
        rule_lines = sum(len(wrap(rule, 1.1 * self.text_width / size)) for rule in self.rules)
        title = len(self.title_lines) * (self.title_size + 4) + size
        room = (
            self.height - 2 * MARGIN - title - (1.35 * rule_lines + 4.2) * size * bool(self.rules)
        )
        full = Layout(self.design, complex(self.text_width, room))
        if self.overlay.heat:
            room -= legend_height(full) * full.points_per_unit
            full = Layout(self.design, complex(self.text_width, room))
        tallest = full.extent.imag * full.points_per_unit
        for percent in range(100, int(100 * LEAST_BOARD_SHARE) - 1, -2):
            layout = Layout(self.design, complex(self.text_width, tallest * percent / 100))
            if tallest * percent / 100 + self._key_height(layout) <= room:
                return layout
        return full

    def data(self, layout: Layout) -> dict[str, Any]:
        """What page.typ needs."""
        captions = [
            {"text": line, "x": at.real, "y": at.imag, "size": caption.size}
            | {
                "room": caption.extent.real - LABEL_PADDING,
                "rtl": is_right_to_left(layout.labels[cell]),
            }
            for cell, caption in layout.captions.items()
            for line, at in zip(caption.lines, caption.middles(), strict=True)
        ]
        title = {"text": self.title, "lines": self.title_lines, "size": self.title_size}
        return {
            "title": title | {"rtl": is_right_to_left(self.title)},
            "width": self.width,
            "height": self.height,
            "margin": MARGIN,
            "zoom": self.zoom,
            "body_size": BODY_SIZE,
            "points_per_unit": layout.points_per_unit,
            "board_width": layout.extent.real,
            "captions": captions,
            "rules": self.rules,
            "key": self._key(layout),
            "key_columns": self._key_columns(layout),
        }

    def _key_columns(self, layout: Layout) -> int:
        return 3 if max((width(label) for _, _, label in layout.key()), default=0) < 32 else 2

    def _key(self, layout: Layout) -> list[dict[str, Any]]:
        most = (self.text_width / (BODY_SIZE * self.zoom) - 2) / self._key_columns(layout) - 1.5
        return [
            {"number": number, "where": where, "lines": wrap(label, most, split_words=True)}
            | {"rtl": is_right_to_left(label)}
            for number, where, label in layout.key()
        ]

    def _key_height(self, layout: Layout) -> float:
        lines, across = (
            [len(entry["lines"]) for entry in self._key(layout)],
            self._key_columns(layout),
        )
        rows = [max(lines[first : first + across]) for first in range(0, len(lines), across)]
        return (
            (sum(1.35 * count + 1.6 for count in rows) + 4.5) * BODY_SIZE * self.zoom * bool(rows)
        )
