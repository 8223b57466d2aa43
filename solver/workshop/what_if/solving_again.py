"""The solo mean with one more jump, by solving again: for where the quicker ways fail."""

from solver.game.board import Board
from solver.game.explorer import Explorer
from solver.game.rules import Rules
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain

OVERHEAD = 300  # What one solve costs besides its states, counted in states.


class Repricer:
    """Prices one added jump after another, reusing the board's explored states.

    - `board`, `rules`: the game without the jump.
    - `first_cell`: where the piece starts.
    - `with_answers`: allows for a question on the new jump, where the board has none.

    `work` is the cost of one price. About a million of it is done in a second.
    """

    def __init__(
        self, board: Board, rules: Rules, first_cell: int, with_answers: bool = False
    ) -> None:
        self._board = board
        self._first_cell = first_cell
        self._explorer = Explorer(board, rules, with_answers)
        steps = self._explorer.steps
        self._weights = steps.weights
        self.work = OVERHEAD + len(steps.cells) * max(len(self._weights) // 6, 1)

    def mean_with(self, start: int, end: int, asks: bool = False) -> float:
        """The solo mean with this jump, which must be valid. `asks` puts a question on it."""
        board = self._board
        questions = (*board.questions, start) if asks else board.questions
        varied = board.changed(jumps={**board.jumps, start: end}, questions=questions)
        successors, turns, state = self._explorer.varied(varied, start, self._first_cell)
        return Absorption(Chain(successors, turns, self._weights)).mean(state)
