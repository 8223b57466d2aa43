"""A design as a picture: the renderer's drawing, with the figures that it is handed."""

import os
import warnings
from pathlib import Path

from solver.analysis.overlays import HEATS, heat
from solver.analysis.report import Analysis
from solver.design import Design
from solver.errors import SolverError
from solver.files.store import write_whole
from solver.render.board import check_size
from solver.render.overlays import Heat, Overlay
from solver.render.palette import COLOUR, MONO
from solver.render.paper import typeset
from solver.render.rules_card import PlayingTime
from solver.render.sheets import PrintOptions
from solver.render.svg import svg_picture
from solver.text import listed, quoted

KINDS = ("svg", "pdf", "png")


class Picture:
    """It shows itself in a notebook. `save` is public."""

    def __init__(
        self, design: Design, analysis: Analysis, heat: str | None, options: PrintOptions
    ) -> None:
        check_size(design.board.size)
        if heat not in (None, *HEATS):
            raise SolverError(f"heat must be {listed(HEATS, 'or')}, not {quoted(heat)}.")
        self._design, self._analysis, self._heat, self._options = design, analysis, heat, options

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .pdf, .png or .svg file. A missing font gets a warning."""
        data, cautions = self.render(kind_of_file(path))
        write_whole(path, data)
        for caution in cautions:
            warnings.warn(caution, stacklevel=2)

    def render(self, kind: str) -> tuple[bytes, list[str]]:
        """The file's bytes, and any warnings about them."""
        options, analysis, overlay = self._options, self._analysis, Overlay()
        if kind != "pdf" and (options.kit or options.poster):
            raise SolverError("A poster or a kit has several pages, so it needs a PDF.")
        if self._heat:
            overlay = Overlay(
                Heat(self._heat, heat(analysis, self._heat)), analysis.solo.trap_cells
            )
        if kind == "svg":
            palette = MONO if options.mono else COLOUR
            return svg_picture(self._design, palette, overlay, options.rules).encode(), []
        time = _playing_time(analysis) if kind == "pdf" and options.rules else PlayingTime()
        return typeset(self._design, kind, overlay, time, options)


def kind_of_file(path: str | os.PathLike[str]) -> str:
    if (kind := Path(path).suffix.lower().lstrip(".")) not in KINDS:
        raise SolverError(f"Name a file that ends in {listed((f'.{k}' for k in KINDS), 'or')}.")
    return kind


def _playing_time(analysis: Analysis) -> PlayingTime:
    game, minutes = analysis.game, analysis.game.minutes
    lengths = minutes.mean, minutes.percentiles["90"], analysis.solo.turns.mean
    return PlayingTime(game.finish_probability, *lengths, game.estimate is not None)
