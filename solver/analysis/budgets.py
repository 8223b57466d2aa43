"""How much work each figure may take, before it is left out."""

from solver.game.board import DEFAULT_SIZE, Board
from solver.markov.chain import SMALL_STATES
from solver.support.work import Budget

# `seen` and `effect` each solve another chain for every jump.
MAX_PRICED_JUMPS = 200
MAX_JUMPS_TIMES_CELLS = 200_000
SECONDS_FOR_LENGTHS = 1.2  # With the jumps' budgets, this keeps a report within five seconds.
SECONDS_FOR_DRAMA = 0.7
USUAL_SECONDS = 6  # For each budget, on up to DEFAULT_SIZE cells.


class Budgets:
    """The budgets of one board's report.

    - `lengths`: the work that is left for the seats' solo distributions.
    - `drama`: the same for following the game turn by turn.
    - `prices_jumps`: whether each jump's `seen` and `effect` are within their limits.
    """

    def __init__(self, board: Board) -> None:
        self._is_usual = board.size <= DEFAULT_SIZE
        self.lengths = self.new(SECONDS_FOR_LENGTHS * (1 if board.size <= SMALL_STATES else 2))
        self.drama = self.new(SECONDS_FOR_DRAMA)
        jumps = len(board.jumps)
        self.prices_jumps = (
            jumps <= MAX_PRICED_JUMPS and jumps * board.size <= MAX_JUMPS_TIMES_CELLS
        )

    def new(self, seconds: float = SECONDS_FOR_LENGTHS, if_usual: float = USUAL_SECONDS) -> Budget:
        """A budget of work. On a board of the usual size, every figure is worth a longer wait."""
        return Budget(max(seconds, if_usual) if self._is_usual else seconds)
