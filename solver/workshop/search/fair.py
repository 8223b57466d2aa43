"""Head starts that even out the seats' chances."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from solver.analysis.figures import finite
from solver.analysis.model import Model
from solver.analysis.race.game_figures import GameFigures
from solver.analysis.race.independent import IndependentRace
from solver.design import Design, as_design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.shortcuts import alone
from solver.support.arrays import Floats, Ints
from solver.support.progress import report
from solver.words.text import figure, listed
from solver.workshop.editing.edits import with_starts
from solver.workshop.what_if.all_jumps import check_size

SHARE_OF_BOARD = 5  # A head start lies within the first fifth.
MOST_TRIED = 10_000  # Up to this many ways to seat the players, all are tried.
RESTARTS = 20  # Beyond, the best is sought from so many seatings, changing two seats at a time.
MOST_ROUNDS = 2000  # A longer game is followed in steps of several rounds.
FINALISTS = 4  # These are solved in full, with any way of meeting.


def make_fair(design: Design | Board) -> Design:
    """The design with head starts for the later seats, so that all have nearly the same chance.

    - `design`: gives the jumps and the first seat's start, which stay. A `Board` has the default
      rules.

    >>> make_fair(Board(100)).rules.starts
    (0, 2)
    """
    return head_starts(as_design(design)).design


class HeadStarts(NamedTuple):
    """The fairest `design` that was found, and the points between seats before and after."""

    design: Design
    old_gap: float
    gap: float

    def __str__(self) -> str:
        old, new = (figure(finite(gap), 1) for gap in (self.old_gap, self.gap))
        if self.gap == self.old_gap:
            return f"No head starts do better than the present gap between seats, of {old} points."
        starts = listed(self.design.rules.starts)
        return f"The seats start on {starts}. The gap between them goes from {old} points to {new}."


def head_starts(design: Design) -> HeadStarts:
    """What `make_fair` finds, with its figures."""
    check_size(design.board)
    try:
        finalists = _Seatings(design).best()
    except LimitError as error:
        raise LimitError(f"The seats' chances cannot be worked out: {error}.") from None
    seated = [design, *(with_starts(design, starts) for starts in finalists)]
    gaps = list(map(_seat_gap, seated))
    return HeadStarts(seated[gaps.index(min(gaps))], old_gap=gaps[0], gap=min(gaps))


def _seat_gap(design: Design) -> float:
    """The best seat's chance to win less the worst's, in points. Infinite if that is unknown."""
    gap = GameFigures(Model(design.board, design.rules)).seat_gap
    return math.inf if gap is None else 100 * gap


class _Seatings:
    """Estimates seatings as if pieces never met. A seating has each seat's index into `cells`."""

    def __init__(self, design: Design) -> None:
        board, rules = design.board, design.rules
        model = Model(board.changed(hold_cells=()), alone(rules))
        if not model.is_certain:
            raise SolverError("A piece may never finish this board, so mend that first.")
        self._players, first = rules.players, rules.starts[0]
        ahead = range(first + 1, board.size // SHARE_OF_BOARD + 1)
        self.cells = [
            first,
            *(c for c in ahead if board.is_plain(c) and model.turns_by_cell[c] < math.inf),
        ]
        lengths = [model.lengths.from_state(int(model.steps.state_of[cell])) for cell in self.cells]
        rounds = IndependentRace([lengths[0]] * self._players).rounds_to_settle(1e-6)
        turns = np.unique(np.linspace(0, rounds, min(rounds, MOST_ROUNDS) + 1).round())
        self._playing = np.array([[one.survival(int(turn)) for turn in turns] for one in lengths])

    def best(self) -> list[list[int]]:
        """The starts of the few seatings with the least gap."""
        choices, later = len(self.cells), self._players - 1
        if choices**later <= MOST_TRIED:
            seatings = np.array([(0, *seats) for seats in product(range(choices), repeat=later)])
        else:
            random = np.random.default_rng(0)
            firsts = np.sort(random.integers(choices, size=(RESTARTS, later)), axis=1)
            seatings = np.unique([self._improved(np.append(0, seats)) for seats in firsts], axis=0)
        best = seatings[np.argsort(self._gaps(seatings), kind="stable")[:FINALISTS]]
        return [[self.cells[index] for index in seating] for seating in best]

    def _improved(self, seating: Ints) -> Ints:
        """The seating after changing a seat and the next one, for as long as that helps."""
        report("Trying head starts", 0)
        near = range(-10, 11)
        shifts = np.array(list(product(near, repeat=2)))
        while True:
            neighbours = np.tile(seating, (self._players - 2, len(shifts), 1))
            for seat, block in enumerate(neighbours, 1):
                block[:, seat : seat + 2] += shifts
            tried = np.vstack([seating, *neighbours]).clip(0, len(self.cells) - 1)
            if (best := int(self._gaps(tried).argmin())) == 0:
                return seating
            seating = tried[best]

    def _gaps(self, seatings: Ints) -> Floats:
        gaps = []
        for block in np.array_split(seatings, math.ceil(len(seatings) / 200)):
            playing = self._playing[block]  # By seating, seat and turns.
            nobody_won = [
                playing[:, :played, 1:].prod(axis=1) * playing[:, played:, :-1].prod(axis=1)
                for played in range(self._players + 1)
            ]
            gaps.append(np.ptp(np.diff(np.sum(nobody_won, axis=2), axis=0), axis=0))
        return np.concatenate(gaps)
