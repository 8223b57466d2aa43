"""The intermediate results that several figures share, each worked out once, on first use."""

from collections.abc import Iterator, Sequence

from solver.analysis.budgets import Budgets
from solver.analysis.compiler import CompiledGame
from solver.analysis.piece.flows import Flows
from solver.analysis.piece.lengths import SoloLengths
from solver.analysis.race.methods import RaceMethods
from solver.analysis.race.race import Race
from solver.game.board import Board
from solver.game.options import Outcome
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step, step
from solver.markov.structure import cheapest_path
from solver.markov.time.lengths import Lengths
from solver.support.caching import cached_property


class Model(CompiledGame):
    """A compiled game, with its `budgets`, `flows`, `lengths` and the race's `methods`."""

    def __init__(
        self, board: Board, rules: Rules, at: Sequence[int] | None = None, thorough: bool = False
    ) -> None:
        super().__init__(board, rules, at)
        self.budgets = Budgets(board)
        self.flows = Flows(self)
        self.lengths = SoloLengths(self, self.budgets)
        self.methods = RaceMethods(self, self.budgets, self.lengths, thorough)

    @property
    def is_certain(self) -> bool:
        """Whether the first seat's piece is sure to finish, playing alone."""
        return not self.solved.at_risk[self.start]

    @property
    def solo_lengths(self) -> Lengths | None:
        return self.lengths.first_seat

    @property
    def race(self) -> Race | None:
        return self.methods.race

    @cached_property
    def shortest_game(self) -> tuple[int, list[int]] | None:
        """The fewest turns, and outcomes that finish in them. None if there is no way to finish."""
        return cheapest_path(self.chain, self.start)

    def shortest_outcomes(self) -> Iterator[tuple[Position, Outcome]]:
        """Each outcome of that game, after the position that it comes in."""
        state = self.start
        for index in self.shortest_game[1] if self.shortest_game else ():
            yield self.steps.position(state), self.steps.outcomes_from(state)[index]
            state = self.steps.successors[index, state]

    def shortest_steps(self) -> Iterator[tuple[Position, Step]]:
        """The same, with what each does."""
        for position, (roll, answer, _, option) in self.shortest_outcomes():
            yield position, step(self.board, self.rules, position, roll, answer, option)
