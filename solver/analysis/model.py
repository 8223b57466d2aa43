"""The intermediate results that several figures share, each worked out once, on first use."""

from functools import cached_property

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.race import Race
from solver.arrays import Floats
from solver.errors import LimitError
from solver.game.steps import NO_LANDING
from solver.markov.distribution import endings
from solver.markov.lengths import Lengths
from solver.markov.structure import cheapest_path


class Model(CompiledGame):
    """A compiled game, with its distributions and its flow of pieces."""

    @property
    def is_certain(self) -> bool:
        """Whether the first seat's piece is sure to finish."""
        return not self.solved.at_risk[self.start]

    @cached_property
    def solo_lengths(self) -> Lengths | None:
        """None where a limit forbids it."""
        found = self._lengths[self.start]
        return found if isinstance(found, Lengths) else None

    @cached_property
    def race(self) -> Race | None:
        """None where some seat's distribution is left out."""
        seats = [self._lengths[state] for state in self.seat_states]
        known = [lengths for lengths in seats if isinstance(lengths, Lengths)]
        return Race(known) if len(known) == len(seats) else None

    @property
    def why_no_race(self) -> str:
        return next((str(why) for why in self._lengths.values() if isinstance(why, LimitError)), "")

    @cached_property
    def shortest_game(self) -> tuple[int, list[int]] | None:
        """The fewest turns, and outcomes that finish in them."""
        return cheapest_path(self.chain, self.start)

    @cached_property
    def aims(self) -> Floats:
        """For each position, the expected number of rolls that aim at it in a solo game."""
        visits, aims = self.solved.visits(self.start), np.zeros(self.board.size + 1)
        for chance, targets in zip(self.chain.chances, self.steps.targets, strict=True):
            moves = targets != NO_LANDING
            aims += np.bincount(targets[moves], visits[moves] * chance, len(aims))
        return aims

    @cached_property
    def landings(self) -> Floats:
        """For each position, the expected number of moves that end on it."""
        rests = self.cells[self.steps.state_of]
        return np.bincount(rests, self.aims, len(rests))  # type: ignore[return-value]

    @cached_property
    def turns_left(self) -> Floats:
        """For each position, the solo mean from there: infinite if the finish is not certain."""
        times = np.where(self.solved.at_risk, np.inf, self.solved.solution.times)
        return np.append(times, 0)[self.steps.state_of]

    @cached_property
    def _lengths(self) -> dict[int, Lengths | LimitError]:
        """By starting state. Once one is past a limit, the others are not tried."""
        found: dict[int, Lengths | LimitError] = {}
        try:
            for state in dict.fromkeys(self.seat_states):
                found[state] = endings(self.solved, state).any
        except LimitError as error:
            return dict.fromkeys(self.seat_states, error) | found
        return found
