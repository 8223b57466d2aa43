"""The distribution of a piece's turns, from any state."""

from solver.analysis.budgets import Budgets
from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.markov.time.distribution import endings
from solver.markov.time.lengths import Lengths
from solver.support.caching import cached_property
from solver.support.work import Budget


class SoloLengths:
    """Each distribution is worked out once. `why_left_out` is set if `first_seat` is None."""

    def __init__(self, game: CompiledGame, budgets: Budgets) -> None:
        self._game, self._budgets = game, budgets
        self._known: dict[int, Lengths] = {}
        self.why_left_out = ""

    def from_state(self, state: int, budget: Budget | None = None) -> Lengths:
        """Raises LimitError past a limit. The work is drawn from `budget`, or from a new one."""
        if state not in self._known:
            solved = self._game.solved  # The mean is no part of this budget.
            with (budget or self._budgets.new()).in_force():
                self._known[state] = endings(solved, state).any
        return self._known[state]

    @cached_property
    def first_seat(self) -> Lengths | None:
        """From the first seat's start. None where a limit forbids it."""
        try:
            return self.from_state(self._game.start, self._budgets.lengths)
        except LimitError as error:
            self.why_left_out = str(error)
            return None
