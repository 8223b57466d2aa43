"""The solo mean with one more jump, by solving again: for where the quicker ways fail."""

import math

from solver.analysis.compiler import CompiledGame
from solver.game.board import Board
from solver.game.endless import EndlessTurnError
from solver.game.explorer import Explorer
from solver.game.rules import Rules
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain

OVERHEAD = 300  # What one solve costs besides its states, counted in states.
CHOICES_OVERHEAD = 2000  # The same, if the best play must be found again.


class Repricer:
    """Prices one added jump after another, reusing the board's explored states.

    - `board`, `rules`: the game without the jump.
    - `first_cell`: where the piece starts.
    - `with_answers`: allows for a question on the new jump, where the board has none.

    Where players choose, their strategy is worked out again for each jump.
    `work` is the cost of one price. About a million of it is done in a second.
    """

    def __init__(
        self, board: Board, rules: Rules, first_cell: int, with_answers: bool = False
    ) -> None:
        self._board = board
        self._first_cell = first_cell
        self._game = CompiledGame(board, rules) if rules.has_choices else None
        if self._game and self._game.strategies:
            self.work = CHOICES_OVERHEAD + self._game.strategies.table.successors.size // 4
            self.work *= 10 if self._game.steps.listed else 1  # Its states are listed again too.
            return
        self._explorer = Explorer(board, rules, with_answers)
        steps = self._explorer.steps
        self._weights = steps.weights
        self.work = OVERHEAD + len(steps.cells) * max(len(self._weights) // 6, 1)

    def mean_with(self, start: int, end: int, asks: bool = False) -> float:
        """The solo mean with this jump, which must be valid. `asks` puts a question on it."""
        board = self._board
        questions = (*board.questions, start) if asks else board.questions
        varied = board.changed(jumps={**board.jumps, start: end}, questions=questions)
        if self._game:
            try:
                game = CompiledGame(varied, self._game.rules, like=self._game)
            except EndlessTurnError:
                return math.inf
            return game.solved.mean(game.steps.state_of[self._first_cell])
        successors, turns, state = self._explorer.varied(varied, start, self._first_cell)
        return Absorption(Chain(successors, turns, self._weights)).mean(state)
