"""The exact race when pieces meet, worked backwards over every position of all the pieces.

F_t[x] is the chance that a game in position x ends on exactly its t-th turn. A position lists the
mover's piece first. One `Turn` maps F_t to F_t+1.

The map is linear and never negative. So if one round multiplies no entry by more than some factor,
no later round does (Collatz and Wielandt). That caps the tail by a geometric one. If the game is
sure to end, the tail's total is known too, and stepping stops once the cap leaves it no room.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.race.estimate import longest_solo_mean
from solver.analysis.race.listed_turn import ListedTurn
from solver.analysis.race.race import JointRace
from solver.analysis.race.tensor_turn import TensorTurn
from solver.errors import LimitError
from solver.game.position import Piece
from solver.game.shortcuts import tensors_hold
from solver.markov.time.lengths import ALMOST_ONE, Lengths
from solver.support.arrays import Floats, Mask
from solver.support.progress import report
from solver.words.messages import Message

MAX_POSITIONS = 1_000_000
MAX_THOROUGH_POSITIONS = 100_000_000
MAX_LISTED = 10_000_000  # A listed step takes far more memory than a tensor's entry.
ACCURACY = 1e-9  # Of the mean, as a share of it.
MAX_WORK_PER_POSITION = 60_000  # Passes over the largest tensor allowed: a few minutes.
OVERHEAD = 100_000  # What one pass costs besides its entries, counted in entries.
MAX_SOLO_TURNS = 1e7  # Beyond this, rounding hides how much less than 1 a round's factor is.
NEGLIGIBLE = 1e-25  # A chance of ending this small, as a share of the total so far, is nothing.
SLOPE_STEP = 1e-5  # Its square, and rounding over it, are both below ACCURACY.
UNDERFLOWING = 1e-280  # An entry this small has too few digits to give a factor.


class Turn(Protocol):
    """One turn as a linear map on an array of this `shape`, with a value for every position.

    `passes` counts the passes over that array so far. One may be made with a `question_weight`, by
    which the chance of each step that asks a question is multiplied.
    """

    shape: tuple[int, ...]
    passes: int

    def index(self, pieces: Sequence[Piece]) -> tuple[int, ...] | None:
        """The entry of a position, or None if no game from the start comes to it."""

    def back(self, after: Floats, won: float = 0) -> Floats:
        """For each position before the turn, the expected value of the position after it.

        - `after`: the value of each position after the turn. It may be overwritten.
        - `won`: the value of a game that the mover wins in this turn.
        """


def _kind_of_turn(game: CompiledGame) -> type[TensorTurn | ListedTurn]:
    return TensorTurn if tensors_hold(game.board, game.rules) else ListedTurn


def _most_positions(thorough: bool) -> int:
    return MAX_THOROUGH_POSITIONS if thorough else MAX_POSITIONS


def is_within_limit(game: CompiledGame, thorough: bool) -> bool:
    """Whether the game has few enough positions for the joint chain."""
    kind = _kind_of_turn(game)
    most = min(_most_positions(thorough), MAX_LISTED if kind is ListedTurn else math.inf)
    return kind.size(game) <= most


class _SoFar(NamedTuple):
    """What is known of the game from the start, after some whole rounds.

    - `rounds`: how many.
    - `latest`: the chance that the game ends in the last of them.
    - `factor`: `latest` over the same chance for the round before.
    - `total`: the chance that it ends in any of them.
    - `moment`: the sum of each round's number times the chance that the game ends in it.
    """

    rounds: int = 0
    latest: float = 0.0
    factor: float = 0.0
    total: float = 0.0
    moment: float = 0.0

    def after(self, chance: float) -> "_SoFar":
        """The progress after one more round, in which the game ends with this chance."""
        rounds = self.rounds + 1
        factor = chance / self.latest if self.latest else math.inf
        return _SoFar(rounds, chance, factor, self.total + chance, self.moment + rounds * chance)

    def has_no_tail(self, is_certain: bool, ending: Floats) -> bool:
        """Whether next to nothing is still to end, given the latest F as `ending`.

        This stops the games that never turn geometric: those that are bounded, or that end only on
        some rounds.
        """
        negligible = NEGLIGIBLE * self.total
        is_tiny = self.latest <= negligible and ending.max() <= negligible
        is_all_counted = not is_certain or 1 - self.total < ACCURACY
        # A total of 0 means that the game from the start can never end.
        return not self.total or bool(is_tiny and is_all_counted)

    def error_bound(self, factor: float, is_certain: bool) -> float:
        """How far off the mean may be, as a share of it, if no later factor is above this one."""
        if factor >= 1 or not self.latest:
            return math.inf
        # The geometric tail that caps the true one: its total, and its mean in further rounds.
        cap = self.latest * factor / (1 - factor)
        wait = 1 / (1 - factor)
        shortfall = abs(cap - (1 - self.total)) if is_certain else cap
        # At worst, all that the tail lacks of its cap is lacking at its far end: from the round
        # after which the cap, falling by a factor of e in each `wait`, holds only that much.
        far_end = self.rounds + wait * (1 + math.log(max(cap / shortfall, 1))) if shortfall else 0
        return shortfall * far_end / (self.moment + cap * (self.rounds + wait))

    def tail_factor(self, is_certain: bool) -> float:
        """The factor to give the tail. If the end is certain, the one that makes the total 1."""
        left = max(1 - self.total, 0)
        return left / (left + self.latest) if is_certain else self.factor


class _Solved(NamedTuple):
    """The game from the start.

    - `wins`: the chance that each seat (column) wins in each round (row), from round 0.
    - `tail_factor`: what each later round multiplies the last row by.
    - `is_certain`: whether somebody is sure to win.
    """

    wins: Floats
    tail_factor: float
    is_certain: bool


class _WinsByPosition(NamedTuple):
    """For each seat, its chance to win from every position.

    - `total`: in any of the rounds so far.
    - `latest`: in the last of them.
    """

    total: Floats
    latest: Floats


class JointChain:
    """The chain whose state is the position of all the pieces.

    Raises LimitError if it has too many positions, or its tail does not settle.
    """

    def __init__(self, game: CompiledGame, thorough: bool) -> None:
        if not is_within_limit(game, thorough):
            raise LimitError(Message("position-limit"))
        if longest_solo_mean(game) > MAX_SOLO_TURNS:
            raise LimitError(Message("unsettled"))
        self._game = game
        self._turn: Turn = _kind_of_turn(game)(game)
        self.index = self._turn.index
        self._players = len(game.starts)
        self._start = self.index([Piece(cell) for cell in game.starts]) or ()
        self._most_work = _most_positions(thorough) * MAX_WORK_PER_POSITION

    def race(self) -> JointRace:
        """The race from the start."""
        wins, factor, is_certain = self._solve()
        tails = wins[-1] * factor / (1 - factor)
        never = 0.0 if is_certain else max(1 - float(wins.sum() + tails.sum()), 1 - ALMOST_ONE)
        seats = [
            Lengths(head, tail, rate=1 - factor, never=0)
            for head, tail in zip(wins.T, tails.tolist(), strict=True)
        ]
        return JointRace(seats, never)

    def chances(self) -> Floats:
        """For each seat, counted from the mover's, its chance to win from every position."""
        total, latest = np.zeros((2, self._players, *self._turn.shape))
        factor = self._solve(_WinsByPosition(total, latest)).tail_factor
        chances: Floats = total + latest * factor / (1 - factor)
        return chances

    def mean_questions(self, is_certain: bool, rounds: int) -> float:
        """The expected questions of all the players, in the games that somebody wins.

        The count stops after `rounds`, or sooner if it turns geometric from every position.

        Weight each question by w. A turn's value is then a sum of powers of w, and its slope at 1
        counts the turn's questions, each times the chance that the game is won after it.
        """
        ends = np.ones(self._turn.shape) if is_certain else self.chances().sum(axis=0)
        more, fewer = (
            _kind_of_turn(self._game)(self._game, weight).back(ends.copy(), won=1)
            for weight in (1 + SLOPE_STEP, 1 - SLOPE_STEP)
        )
        term = (more - fewer) / (2 * SLOPE_STEP * ends[self._start])
        total = before = 0.0
        for played in range(rounds):
            if self._turn.passes * (term.size + OVERHEAD) > self._most_work:
                raise LimitError(Message("unsettled"))
            report("Counting the questions", played / rounds)
            latest, round_before = 0.0, term.copy()
            for _ in range(self._players):
                latest += term[self._start]
                term = self._turn.back(term)
            total += latest
            if 0 < latest < before:
                factor = latest / before
                drift = np.abs(term - factor * round_before).max() / (1 - factor) ** 2
                if drift <= ACCURACY * total:
                    return float(total + latest * factor / (1 - factor))
            before = latest
        return float(total)

    def _solve(self, by_position: _WinsByPosition | None = None) -> _Solved:
        """Step round by round until the tail is known. It fills in `by_position`, if given."""
        wins = [np.zeros(self._players)]
        progress = _SoFar()
        certainty = _Certainty(self._turn, self._start)
        round_before = None  # A copy of F, kept only if the next round is to be checked against it.
        next_check = 0
        for seat, ending in self._endings():
            if seat == 0:
                wins.append(np.zeros(self._players))
            wins[-1][seat] = ending[self._start]
            if by_position is not None:
                by_position.total[seat] += ending
                by_position.latest[seat] = ending
            certainty.observe(ending)
            if seat < self._players - 1:
                continue

            progress = progress.after(float(wins[-1].sum()))
            is_certain = certainty.is_certain
            if is_certain is None:
                continue
            if progress.has_no_tail(is_certain, ending):
                return _Solved(np.array(wins), 0.0, is_certain)
            if round_before is not None:
                greatest = _greatest_factor(ending, round_before)
                if progress.error_bound(greatest, is_certain) <= ACCURACY:
                    factor = min(progress.tail_factor(is_certain), greatest)
                    return _Solved(np.array(wins), factor, is_certain)
                round_before = None
                next_check = progress.rounds + progress.rounds // 16  # A check is dear: wait a bit.
            # The start's own factor costs nothing to watch, and must settle too.
            error_bound = progress.error_bound(progress.factor, is_certain)
            _report_digits(error_bound)
            if error_bound <= ACCURACY and progress.rounds >= next_check:
                round_before = ending.copy()
        raise LimitError(Message("unsettled"))

    def _endings(self) -> Iterator[tuple[int, Floats]]:
        """For t = 1, 2, … up to the work limit: the seat that plays turn t, and F_t."""
        ending = np.zeros(self._turn.shape)
        for turn in count():
            if self._turn.passes * (ending.size + OVERHEAD) > self._most_work:
                return
            ending = self._turn.back(ending, won=1.0 if turn == 0 else 0.0)
            yield turn % self._players, ending


class _Certainty:
    """Finds out whether the game from `start` is sure to end. Until then `is_certain` is None."""

    def __init__(self, turn: Turn, start: tuple[int, ...]) -> None:
        self.is_certain: bool | None = None
        self._turn = turn
        self._start = start
        self._can_end: Mask = np.zeros(turn.shape, bool)
        self._can_end_count: int | None = None

    def observe(self, ending: Floats) -> None:
        """Take in the next F. Once a turn adds no position that can end, no later one will."""
        if self.is_certain is not None:
            return
        self._can_end |= ending > 0
        can_end_count = int(np.count_nonzero(self._can_end))
        if can_end_count == self._can_end_count:
            self.is_certain = not self._may_not_end()
        self._can_end_count = can_end_count

    def _may_not_end(self) -> bool:
        """Whether the start leads to a position that cannot end."""
        at_risk = ~self._can_end
        known = 0
        while not at_risk[self._start] and np.count_nonzero(at_risk) > known:
            known = int(np.count_nonzero(at_risk))
            at_risk |= self._turn.back(at_risk.astype(float)) > 0
        return bool(at_risk[self._start])


def _greatest_factor(ending: Floats, round_before: Floats) -> float:
    """The most that a round has multiplied any entry of F by. It overwrites `round_before`."""
    with np.errstate(all="ignore"):
        factors = np.divide(ending, round_before, out=round_before)
    return float(factors.max(where=ending > UNDERFLOWING, initial=0))


def _report_digits(error_bound: float) -> None:
    """Report as progress the share of the wanted digits that the mean has so far."""
    within_range = min(max(error_bound, 1e-99), 1)  # 0 has no logarithm.
    report("Solving for all the pieces", math.log(within_range, ACCURACY))
