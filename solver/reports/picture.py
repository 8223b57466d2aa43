"""A design as a picture: the renderer's drawing, with the figures that it is handed."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from solver.analysis.all_figures import Analysis
from solver.analysis.piece.overlays import HEATS, best_choices, best_moves, heat
from solver.design import Design, as_design
from solver.errors import SolverError
from solver.files.disk import write_whole
from solver.game.board import Board
from solver.game.cards import MAX_TEXT_LENGTH
from solver.game.rules import Rules
from solver.game.throws import Throw, roll_text
from solver.game.values import is_whole
from solver.gamefile.seatings import playing_time
from solver.render.board import check_size
from solver.render.overlays import Heat, Overlay
from solver.render.palette import COLOUR, MONO
from solver.render.paper import Printable, typeset
from solver.render.rules_card import PlayingTime
from solver.render.sheets import PrintOptions
from solver.render.svg import svg_picture
from solver.words.text import listed, quoted

KINDS = ("svg", "pdf", "png", "html")
NOTEBOOK_WIDTH = 480  # Pixels, for ten columns.

BestPlayWanted = bool | int | tuple[int, ...]


class Picture:
    """A design, ready to be drawn. It shows itself in a notebook, and only `save` is public."""

    def __init__(
        self,
        design: Design,
        analysis: Analysis,
        heat: str | ArrayLike | None,
        options: PrintOptions,
        best_play: BestPlayWanted = False,
    ) -> None:
        check_size(design.board.size)
        self._design = design
        self._analysis = analysis
        self._heat = None if heat is None else _checked_heat(heat, design.board.size)
        self._options = options
        self._advice = _advice(analysis, best_play)

    def __repr__(self) -> str:
        return f"<Picture of {self._design.summary}>"

    def _repr_svg_(self) -> str:
        return self._svg(NOTEBOOK_WIDTH * max(1, min(self._design.columns / 10, 2)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file. A missing font gets a warning.

        - `path`: the file. Its suffix chooses the format: .pdf, .png, .svg, or .html for a game.
        """
        data, cautions = self.render(kind_of_file(path))
        write_whole(path, data)
        for caution in cautions:
            warnings.warn(caution, stacklevel=2)

    def render(self, kind: str) -> tuple[bytes, list[str]]:
        """The bytes of a file of one of the KINDS, and any warnings about them."""
        options = self._options
        if kind != "pdf" and (options.kit or options.poster):
            raise SolverError("A poster or a kit has several pages, so it needs a PDF.")
        if kind in ("html", "svg"):
            data = self._game_file() if kind == "html" else self._svg().encode()
            unused = f"An {kind.upper()} file has no paper size. For that paper, ask for a PDF."
            return data, [] if options.paper == PrintOptions.paper else [unused]
        return typeset([self._printable(kind)], kind, options)

    def _printable(self, kind: str) -> Printable:
        time = playing_time(self._analysis) if kind == "pdf" else PlayingTime()
        return Printable(self._design, self._overlay(), time)

    def _game_file(self) -> bytes:
        from solver.gamefile.page import game_page  # Only this kind needs Jinja.

        if self._heat is not None or self._advice or self._options.mono or not self._options.rules:
            raise SolverError(
                "A game file is in colour, with its rules and no heat map or advice. "
                "Leave those options out, or ask for a PDF, PNG or SVG."
            )
        return game_page(self._design, playing_time(self._analysis))

    def _svg(self, width: float | None = None) -> str:
        palette = MONO if self._options.mono else COLOUR
        return svg_picture(self._design, palette, self._overlay(), self._options.rules, width)

    def _overlay(self) -> Overlay:
        if not self._heat:
            return Overlay(advice=self._advice)
        if not isinstance(self._heat, str):
            return Overlay(Heat("", self._heat), advice=self._advice)
        values = heat(self._analysis, self._heat)
        return Overlay(Heat(self._heat, values), self._analysis.solo.trap_cells, (), self._advice)


def pack(pictures: Sequence[Picture], unnamed: Sequence[str]) -> tuple[bytes, list[str]]:
    """One PDF of several boards, and any warnings. `unnamed` has names for those that lack one.

    Each is known by its name on every page, so boards that share one are numbered.
    """
    boards = [picture._printable("pdf") for picture in pictures]
    names = [board.design.name.strip() or name for board, name in zip(boards, unnamed, strict=True)]
    for place, (board, name) in enumerate(zip(boards, names, strict=True)):
        own = f"{name[: MAX_TEXT_LENGTH - 5]} ({place + 1})" if names.count(name) > 1 else name
        boards[place] = board._replace(design=replace(board.design, name=own))
    return typeset(boards, "pdf", pictures[0]._options)


def draw(
    board: Board | Design,
    rules: Rules | None = None,
    *,
    heat: str | ArrayLike | None = None,
    best_play: BestPlayWanted = False,
    paper: str = "a4",
    mono: bool = False,
    poster: str | None = None,
    kit: bool = False,
    no_rules: bool = False,
) -> Picture:
    """A picture of a board, to show in a notebook or to `save`.

    - `board`: a board, or a design with its own rules and labels.
    - `rules`: replace the design's rules, or the default ones.
    - `heat`: colours the cells by "landings", by "turns-left", or by a number for each cell
      from 0 to `size`.
    - `best_play`: True marks the best die for each cell, and the ladders to decline. A roll, such
      as 4 or (3, 6), marks the best move from each cell.
    - `paper`: "a4", "a3" or "letter".
    - `mono`: greyscale, for a photocopier.
    - `poster`: spreads a PDF over sheets, across and down, such as "2x2".
    - `kit`: adds pieces, a die or spinner, the cards and a teacher's page to a PDF.
    - `no_rules`: leaves out the title and the rules card, so that the board fills the sheet.
    """
    design = as_design(board, rules)
    options = PrintOptions(paper=paper, mono=mono, poster=poster, kit=kit, rules=not no_rules)
    return Picture(design, Analysis(design.board, design.rules), heat, options, best_play)


def _advice(analysis: Analysis, wanted: BestPlayWanted) -> dict[int, str]:
    if wanted is False:
        return {}
    if wanted is True:
        advice = best_choices(analysis)
        if not (analysis.model.rules.optional_ladders or advice):
            example = roll_text(analysis.model.rules.rolls[-1][0])
            raise SolverError(
                f"Here the best play depends on the roll. Give one, such as {example}."
            )
        return advice
    dice = wanted if isinstance(wanted, tuple | list) else (wanted,)
    if not all(map(is_whole, dice)):
        raise SolverError(f"Give a roll such as 4 or 3+6 for the best play, not {quoted(wanted)}.")
    return best_moves(analysis, Throw(dice) if analysis.model.rules.needs_dice else sum(dice))


def _checked_heat(given: str | ArrayLike, size: int) -> str | list[float]:
    """One of HEATS, or a value for each cell."""
    if isinstance(given, str) and given in HEATS:
        return given
    wanted = f"heat must be {listed(HEATS, 'or')}, or a number for each cell from 0 to {size:,}"
    try:
        values = np.asarray(given, float)
    except (TypeError, ValueError, OverflowError):
        values = None
    if values is None or values.ndim == 0:
        raise SolverError(f"{wanted}, not {quoted(given)}.")
    if values.shape != (size + 1,):
        raise SolverError(f"{wanted}. That is the shape ({size + 1},), but this is {values.shape}.")
    return list(values.tolist())


def kind_of_file(path: str | os.PathLike[str]) -> str:
    """Which of the KINDS the file's suffix asks for."""
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in KINDS:
        raise SolverError(f"Name a file that ends in {listed((f'.{k}' for k in KINDS), 'or')}.")
    return kind
