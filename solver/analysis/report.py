"""Every figure about a board, in the shape of the JSON report, each computed on first use."""

from dataclasses import dataclass
from functools import cached_property

from solver.analysis.advice import advice
from solver.analysis.figures import finite
from solver.analysis.jumps import (
    MAX_JUMPS_TIMES_CELLS,
    MAX_PRICED_JUMPS,
    Jump,
    expected_uses,
    prices_jumps,
)
from solver.analysis.model import Model
from solver.analysis.solo import Solo
from solver.analysis.table import Table
from solver.game.board import Board
from solver.game.rules import DEFAULT_RULES, Rules
from solver.text import listed, percent, runs


@dataclass(frozen=True, slots=True)
class Cell:
    cell: int
    turns_left: float | None
    expected_landings: float | None


class Analysis:
    """`solo`, `game`, `jumps`, `cells` and `notes` are public. None stands for the JSON's null."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.model = Model(board, rules)
        self.solo = Solo(self.model)
        self.game = Table(self.model)

    @cached_property
    def jumps(self) -> list[Jump]:
        return [Jump(self.model, start, uses) for start, uses in expected_uses(self.model).items()]

    @cached_property
    def cells(self) -> list[Cell]:
        figures = zip(self.model.turns_left.tolist(), self.model.landings.tolist(), strict=True)
        return [Cell(i, finite(left), finite(landed)) for i, (left, landed) in enumerate(figures)]

    @cached_property
    def notes(self) -> list[str]:
        return [*finish_warnings(self), *omissions(self), *advice(self.model, self.jumps)]


def analyze(board: Board, rules: Rules = DEFAULT_RULES) -> Analysis:
    """All the figures for a board. None of them is sampled.

    >>> analyze(Board(2), Rules(die="d2", overshoot="win")).game.win_probability
    [0.75, 0.25]
    """
    return Analysis(board, rules)


def finish_warnings(analysis: Analysis) -> list[str]:
    """Why the game may not end, and what that leaves undefined."""
    model, solo = analysis.model, analysis.solo
    chances = model.solved.end_probability
    others = [
        f"A piece from seat {seat}'s start finishes only {percent(chances[state])} of the time."
        for seat, state in enumerate(model.seat_states, 1)
        if state != model.start and model.solved.at_risk[state]
    ]
    if model.is_certain:
        return others
    cells, least_roll = [cell for cell in solo.trap_cells if cell], model.rules.odds.faces[0]
    traps = f"Trap cells, from which there is no way to the finish: {listed(runs(cells))}."
    if not cells:
        traps = "A piece never gets onto the board."
    if model.rules.overshoot == "stay" and solo.trap_cells[-1] + least_roll > model.board.size:
        traps += f" From {solo.trap_cells[-1]} every roll passes the end: let such a roll win."
    if solo.turns.min is None:
        return [f"This board cannot be finished, so it has no length. {traps}", *others]
    return [
        f"A piece finishes only {percent(solo.finish_probability)} of the time, so its mean and "
        f"some other figures are infinite. {traps}",
        *others,
    ]


def omissions(analysis: Analysis) -> list[str]:
    """The figures that are null for another reason than a trap, and that reason."""
    model, turns, notes = analysis.model, analysis.solo.turns, []
    if model.is_certain and None in (turns.mean, turns.std, analysis.solo.rolls.mean):
        notes.append("Some figures are finite, but too large for a float. --exact gives the mean.")
    elif turns.min is not None and turns.mean_if_finished is None:
        notes.append("The mean of the games that finish is past the range of a float.")
    if model.race is None:
        notes.append(
            "The distribution is left out, and with it the percentiles and the table's figures: "
            f"{model.why_no_race}."
        )
    if not prices_jumps(model):
        notes.append(
            f"Each jump's effect and chance to be seen are left out: the limits are "
            f"{MAX_PRICED_JUMPS} jumps, and {MAX_JUMPS_TIMES_CELLS:,} for jumps times cells."
        )
        return notes
    if turns.mean is not None and (needed := [j.start for j in analysis.jumps if j.effect is None]):
        notes.append(
            f"The jumps from {listed(needed)} have no effect given: without one of them, the mean "
            "is infinite, or too large for the difference to be worked out."
        )
    if model.race and (slow := [jump.start for jump in analysis.jumps if jump.seen is None]):
        notes.append(f"The chance to see the jumps from {listed(slow)} is past the work limit.")
    return notes
