"""The intermediate results that several figures share, each worked out once, on first use."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.piece.turn_by_turn import TurnByTurn
from solver.analysis.race.estimate import Sample
from solver.analysis.race.independent import IndependentRace
from solver.analysis.race.independent_drama import IndependentDrama
from solver.analysis.race.joint_chain import MAX_POSITIONS, MAX_THOROUGH_POSITIONS, JointChain
from solver.analysis.race.joint_turn import position_count
from solver.analysis.race.race import Race
from solver.errors import LimitError
from solver.game.board import DEFAULT_SIZE, Board
from solver.game.position import Piece
from solver.game.rules import Rules
from solver.game.shortcuts import joint_chain_holds
from solver.game.steps import NO_LANDING
from solver.markov.chain import SMALL_STATES
from solver.markov.structure import cheapest_path
from solver.markov.time.distribution import endings
from solver.markov.time.lengths import Lengths
from solver.support.arrays import Floats, Ints, Mask
from solver.support.caching import cached_property
from solver.support.work import Budget

# `seen` and `effect` each solve another chain for every jump.
MAX_PRICED_JUMPS = 200
MAX_JUMPS_TIMES_CELLS = 200_000
SECONDS_FOR_LENGTHS = 1.2  # With the jumps' budgets, this keeps a report within five seconds.
USUAL_SECONDS = 6  # For each budget, on up to DEFAULT_SIZE cells.
SECONDS_FOR_DRAMA = 0.7
ALL_BUT_OVER = 1e-13  # The chance that a game outlasts the rounds for which its drama is followed.


class Model(CompiledGame):
    """A compiled game, with its distributions and its flow of pieces.

    - `thorough`: whether the exact figures under capture may take minutes.
    - `lengths_budget`: the work that is left for the seats' solo distributions.
    - `drama_budget`: the same for following the game turn by turn.
    - `why_no_lengths`: the reason, once `solo_lengths` has turned out to be None.
    - `why_no_race`: the same for `race`.
    """

    def __init__(
        self, board: Board, rules: Rules, at: Sequence[int] | None = None, thorough: bool = False
    ) -> None:
        super().__init__(board, rules, at)
        self.thorough = thorough
        self._lengths: dict[int, Lengths] = {}
        self.lengths_budget = self.budget(
            SECONDS_FOR_LENGTHS * (1 if board.size <= SMALL_STATES else 2)
        )
        self.drama_budget = self.budget(SECONDS_FOR_DRAMA)
        self.why_no_lengths = self.why_no_race = ""

    def budget(self, seconds: float, if_usual: float = USUAL_SECONDS) -> Budget:
        """A budget of work. On a board of the usual size, every figure is worth a longer wait."""
        return Budget(max(seconds, if_usual) if self.board.size <= DEFAULT_SIZE else seconds)

    @property
    def is_certain(self) -> bool:
        """Whether the first seat's piece is sure to finish, playing alone."""
        return not self.solved.at_risk[self.start]

    @property
    def is_sure_to_end(self) -> bool:
        """Whether somebody is sure to win."""
        if self.rules.capture:
            return self.race is not None and not self.race.never
        return not self.solved.at_risk[self.seat_states].all()

    @property
    def prices_jumps(self) -> bool:
        """Whether each jump's `seen` and `effect` are within their limits."""
        count = len(self.board.jumps)
        return count <= MAX_PRICED_JUMPS and count * self.board.size <= MAX_JUMPS_TIMES_CELLS

    @property
    def is_race_slow(self) -> bool:
        """Whether asking for `race` may mean a wait."""
        is_cached = "race" in vars(self)
        return self.rules.capture and not is_cached

    def lengths_from(self, state: int, budget: Budget | None = None) -> Lengths:
        """The distribution of a piece's turns from a `state`. Raises LimitError past a limit.

        The work is drawn from `budget`, or else from a new one.
        """
        if state not in self._lengths:
            solved = self.solved  # The mean is no part of this budget.
            with (budget or self.budget(SECONDS_FOR_LENGTHS)).in_force():
                self._lengths[state] = endings(solved, state).any
        return self._lengths[state]

    @cached_property
    def solo_lengths(self) -> Lengths | None:
        """The distribution of the first seat's turns, alone. None where a limit forbids it."""
        try:
            return self.lengths_from(self.start, self.lengths_budget)
        except LimitError as error:
            self.why_no_lengths = str(error)
            return None

    @cached_property
    def race(self) -> Race | None:
        """The race between the seats: exact if it can be, else simulated. None past all limits."""
        try:
            return self.exact_race() or self.sample.race()
        except LimitError as error:
            self.why_no_race = str(error)
            return None

    @cached_property
    def sample(self) -> Sample:
        """Simulated games with capture. Raises LimitError if they are too long."""
        watched = list(self.board.jumps) if self.prices_jumps else []
        return Sample(self, [Piece(cell) for cell in self.starts], watched)

    @cached_property
    def turn_by_turn(self) -> TurnByTurn:
        with self.budget(SECONDS_FOR_LENGTHS).in_force():
            return TurnByTurn(self)

    @cached_property
    def independent_drama(self) -> IndependentDrama:
        """For a game without capture that is sure to end. Raises LimitError past a limit."""
        if self.race is None:
            raise LimitError(self.why_no_race)
        rounds = self.race.rounds_to_settle(ALL_BUT_OVER)
        IndependentDrama.check_size(self.board.size, rounds)
        piece = self.turn_by_turn
        with self.drama_budget.in_force():
            return IndependentDrama(piece, self.seat_states, self.board.size, rounds)

    @cached_property
    def exact_chances(self) -> tuple[JointChain, Floats] | None:
        """The joint chain, and its `chances`. None without capture, or past the limits."""
        with suppress(LimitError):
            if self.rules.capture:
                joint_chain = JointChain(self, MAX_POSITIONS)
                return joint_chain, joint_chain.chances()
        return None

    @cached_property
    def shortest_game(self) -> tuple[int, list[int]] | None:
        """The fewest turns, and outcomes that finish in them. None if there is no way to finish."""
        return cheapest_path(self.chain, self.start)

    @cached_property
    def jumps_entered(self) -> Ints:
        """For each step, the start of the first jump that it takes, or NO_LANDING."""
        targets = self.steps.targets
        return np.where(targets == self.cells[self.steps.successors], NO_LANDING, targets)

    @cached_property
    def entries(self) -> Floats:
        """For each cell, how often a solo game's roll takes the jump there as its first."""
        return self._flow(self.jumps_entered, self.jumps_entered != NO_LANDING)

    @cached_property
    def landings(self) -> Floats:
        """For each cell from 0, the expected number of moves that end on it."""
        return self._flow(self.cells[self.steps.successors], self.steps.targets != NO_LANDING)

    @cached_property
    def turns_left(self) -> Floats:
        """For each cell from 0, the solo mean from there: infinite if the finish is not certain."""
        times = np.where(self.solved.at_risk, np.inf, self.solved.solution.times)
        return np.append(times, 0)[self.steps.state_of]

    @cached_property
    def _visits(self) -> Floats:
        """For each state, the expected number of rolls made from it in a solo game."""
        return self.solved.visits(self.start)

    def _flow(self, cells: Ints, counted: Mask) -> Floats:
        """The expected number of `counted` steps, added up by each one's cell."""
        flow = np.zeros(self.board.size + 1)
        for chance, row, kept in zip(self.chain.chances, cells, counted, strict=True):
            flow += np.bincount(row[kept], self._visits[kept] * chance, len(flow))
        return flow

    @property
    def could_be_thorough(self) -> bool:
        """Whether asking for thorough figures would raise the limit far enough."""
        if self.thorough or not joint_chain_holds(self.board, self.rules):
            return False
        return MAX_POSITIONS < position_count(self) <= MAX_THOROUGH_POSITIONS

    def exact_race(self) -> Race | None:
        """The race, without simulation.

        Past a limit it is None under capture, where a sample may serve. Else it raises LimitError.
        """
        if self.rules.capture:
            with suppress(LimitError):
                most = MAX_THOROUGH_POSITIONS if self.thorough else MAX_POSITIONS
                return JointChain(self, most).race()
            return None
        if self.solo_lengths is None:
            raise LimitError(self.why_no_lengths)
        return IndependentRace(
            [self.lengths_from(state, self.lengths_budget) for state in self.seat_states]
        )
