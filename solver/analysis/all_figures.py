"""Every figure about a board, in the shape of the JSON report, each computed on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from solver.analysis.figures import finite
from solver.analysis.model import Model
from solver.analysis.piece.jumps import JumpFigures, Prices
from solver.analysis.piece.solo import Solo
from solver.analysis.race.drama import Drama
from solver.analysis.race.game_figures import GameFigures
from solver.analysis.skill import Choices
from solver.game.board import Board
from solver.game.rules import Rules
from solver.support.caching import cached_property


@dataclass(frozen=True, slots=True)
class Cell:
    """One cell's figures, for a piece playing alone. One that is infinite is None.

    - `cell`: its number.
    - `turns_left`: the mean turns from there to the finish.
    - `expected_landings`: the mean number of moves in a game that end on it.
    """

    cell: int
    turns_left: float | None
    expected_landings: float | None


class Analysis:
    """All the figures. The arguments are those of `analyze`, and None stands for the JSON's null.

    `solo`, `game`, `drama`, `choices`, `jumps` and `cells` are public.
    """

    def __init__(
        self, board: Board, rules: Rules, at: Sequence[int] | None = None, thorough: bool = False
    ) -> None:
        self.model = Model(board, rules, at, thorough)
        self.solo = Solo(self.model)
        self.game = GameFigures(self.model)
        self.drama = Drama(self.model)
        self.choices = Choices(self.model) if rules.has_choices else None

    @cached_property
    def as_a_class_plays(self) -> "Analysis":
        """The figures if every player goes furthest, as children do."""
        rules = self.model.rules
        if not rules.has_choices or rules.strategy == "furthest":
            return self
        return Analysis(self.model.board, replace(rules, strategy="furthest"), self.model.starts)

    @cached_property
    def jumps(self) -> list[JumpFigures]:
        """The figures of each jump."""
        return [JumpFigures(self.prices, start) for start in self.model.board.jumps]

    @cached_property
    def prices(self) -> Prices:
        """The work that the jumps' figures share."""
        return Prices(self.model)

    @cached_property
    def cells(self) -> list[Cell]:
        """The figures of each cell, from 0."""
        figures = zip(
            self.model.turns_by_cell.tolist(), self.model.flows.landings.tolist(), strict=True
        )
        return [
            Cell(cell, finite(left), finite(landed)) for cell, (left, landed) in enumerate(figures)
        ]
