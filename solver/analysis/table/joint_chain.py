"""The exact race when pieces capture, worked backwards over every position of all the pieces.

F_t[x] is the chance that a game in position x ends on exactly its t-th turn. Positions form a
tensor with an axis for each piece, the mover's first. One turn maps F_t to F_t+1: a matrix product
along the mover's axis, in which a landing reads the entry with the captured pieces at home.

The map is linear and never negative. So if one round multiplies no entry by more than some factor,
no later round does (Collatz and Wielandt). That caps the tail by a geometric one. If the game is
sure to end, the tail's total is known too, and stepping stops once the cap leaves it no room.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.table.joint_turn import Turn
from solver.analysis.table.race import MeetingRace
from solver.errors import LimitError
from solver.game.position import Piece
from solver.markov.time.lengths import ALMOST_ONE, Lengths
from solver.support.arrays import Floats, Mask
from solver.support.progress import report
from solver.words.messages import Message

MAX_POSITIONS, MAX_THOROUGH_POSITIONS = 1_000_000, 100_000_000
ACCURACY = 1e-9  # Of the mean, as a share of it.
MAX_WORK_PER_POSITION = 60_000  # Passes over the largest tensor allowed: a few minutes.
OVERHEAD = 100_000  # What one pass costs besides its entries, counted in entries.
MAX_SOLO_TURNS = 1e7  # Beyond this, rounding hides how much less than 1 a round's factor is.
NEGLIGIBLE, UNDERFLOWING = 1e-25, 1e-280


class _Progress(NamedTuple):
    """The chance of an end in the latest round, its `total`, and its `moment` in rounds."""

    rounds: int = 0
    flow: float = 0.0
    factor: float = 0.0
    total: float = 0.0
    moment: float = 0.0

    def after(self, flow: float) -> "_Progress":
        rounds, factor = self.rounds + 1, flow / self.flow if self.flow else math.inf
        return _Progress(rounds, flow, factor, self.total + flow, self.moment + rounds * flow)

    def is_spent(self, is_certain: bool, ending: Floats) -> bool:
        """For games with no geometric tail: those that are bounded, or end only on some rounds."""
        is_tiny = self.flow <= NEGLIGIBLE * self.total and ending.max() <= NEGLIGIBLE * self.total
        return not self.total or bool(is_tiny and (not is_certain or 1 - self.total < ACCURACY))

    def doubt(self, factor: float, is_certain: bool) -> float:
        """How far off the mean may be, as a share of it, if no later factor is above this one."""
        if factor >= 1 or not self.flow:
            return math.inf
        most, wait = self.flow * factor / (1 - factor), 1 / (1 - factor)
        room = abs(most - (1 - self.total)) if is_certain else most
        # At worst, all that the tail lacks of its cap is lacking at its far end.
        late = self.rounds + wait * (1 + math.log(max(most / room, 1))) if room else 0
        return room * late / (self.moment + most * (self.rounds + wait))

    def tail_factor(self, is_certain: bool) -> float:
        left = max(1 - self.total, 0)
        return left / (left + self.flow) if is_certain else self.factor


class Meeting:
    """Raises LimitError if there are too many positions, or the tail does not settle."""

    def __init__(self, game: CompiledGame, most_positions: int) -> None:
        self._turn, self._players = Turn(game, most_positions), len(game.starts)
        if game.solved.solution.times[self._turn.states].max() > MAX_SOLO_TURNS:
            raise LimitError(Message("unsettled"))
        self._start = self.index([Piece(cell) for cell in game.starts])
        self._most_work = most_positions * MAX_WORK_PER_POSITION

    def index(self, pieces: Sequence[Piece]) -> tuple[int, ...]:
        """The entry of a position whose pieces are listed in the order in which they play."""
        return tuple(self._turn.numbers[piece] for piece in pieces)

    def race(self) -> MeetingRace:
        flows, factor, is_certain = self._solve()
        tails = flows[-1] * factor / (1 - factor)
        never = 0.0 if is_certain else max(1 - float(flows.sum() + tails.sum()), 1 - ALMOST_ONE)
        seats = zip(flows.T, tails.tolist(), strict=True)
        return MeetingRace([Lengths(head, tail, 1 - factor, 0) for head, tail in seats], never)

    def chances(self) -> Floats:
        """For each seat, counted from the mover's, its chance to win from every position."""
        totals, latest = np.zeros((2, self._players, *self._turn.shape))
        factor = self._solve(totals, latest)[1]
        chances: Floats = totals + latest * factor / (1 - factor)
        return chances

    def _solve(self, *sums: Floats) -> tuple[Floats, float, bool]:
        """The start's F by round and seat, the tail's factor, and whether the end is certain.

        `sums` may be two arrays by seat: for the total of F, and for its latest value.
        """
        flows, progress = [np.zeros(self._players)], _Progress()
        can_end, known, is_certain = np.zeros(self._turn.shape, bool), -1, None
        earlier, next_check = None, 0
        for seat, ending in self._endings():
            if seat == 0:
                flows.append(np.zeros(self._players))
            flows[-1][seat] = ending[self._start]
            if sums:
                sums[0][seat] += ending
                sums[1][seat] = ending
            if is_certain is None:  # Once a turn adds no position that can end, no later one will.
                can_end |= ending > 0
                before, known = known, int(np.count_nonzero(can_end))
                if known == before:
                    is_certain = not self._may_not_end(can_end)
            if seat < self._players - 1:
                continue
            progress = progress.after(float(flows[-1].sum()))
            if is_certain is None:
                continue
            if progress.is_spent(is_certain, ending):
                return np.array(flows), 0.0, is_certain
            if earlier is not None:
                cap = _greatest_factor(ending, earlier)
                if progress.doubt(cap, is_certain) <= ACCURACY:
                    return np.array(flows), min(progress.tail_factor(is_certain), cap), is_certain
                earlier, next_check = None, progress.rounds * 17 // 16
            # The start's own factor costs nothing to watch, and must settle too.
            doubt = progress.doubt(progress.factor, is_certain)
            report("Solving for captures", math.log(min(max(doubt, 1e-99), 1), ACCURACY))
            if doubt <= ACCURACY and progress.rounds >= next_check:
                earlier = ending.copy()
        raise LimitError(Message("unsettled"))

    def _endings(self) -> Iterator[tuple[int, Floats]]:
        """The seat and F for each turn, up to the work limit."""
        ending = np.zeros(self._turn.shape)
        for turn in count():
            if self._turn.passes * (ending.size + OVERHEAD) > self._most_work:
                return
            ending = self._turn.back(ending, won=float(turn == 0))
            yield turn % self._players, ending

    def _may_not_end(self, can_end: Mask) -> bool:
        """Whether the start leads to a position that cannot end."""
        doomed, known = ~can_end, 0
        while not doomed[self._start] and np.count_nonzero(doomed) > known:
            known = int(np.count_nonzero(doomed))
            doomed |= self._turn.back(doomed.astype(float), won=0) > 0
        return bool(doomed[self._start])


def _greatest_factor(ending: Floats, earlier: Floats) -> float:
    """From one round to the next. It overwrites `earlier`."""
    with np.errstate(all="ignore"):
        factors = np.divide(ending, earlier, out=earlier)
    return float(factors.max(where=ending > UNDERFLOWING, initial=0))
