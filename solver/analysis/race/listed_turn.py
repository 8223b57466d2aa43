"""One turn of pieces that meet, found by walking `step` over whole positions. Any rule will do."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from solver.analysis.compiler import CompiledGame
from solver.game.events import Asked
from solver.game.position import Piece, Position
from solver.game.step import Step, may_roll, miss_turn
from solver.support.arrays import Floats
from solver.support.progress import report

LAST_TERM = 1e-16  # The sum over a turn's extra rolls stops at a term that is this share of it.
STEP_COST = 2  # Listing a step takes about as long as solving for this many entries of a tensor.


class ListedTurn:
    """A `Turn` whose values are a plain list, with an entry for each position that can occur."""

    @staticmethod
    def size(game: CompiledGame) -> int:
        """About how much work it is, counted as a tensor's positions are."""
        pieces = len(set(game.cells.tolist())) + sum(game.board.miss_turn.values())
        return STEP_COST * game.steps.successors.size * pieces ** (len(game.starts) - 1)  # type: ignore[no-any-return]

    def __init__(self, game: CompiledGame, question_weight: float = 1) -> None:
        self._game = game
        self._numbers = {Position.at(game.starts): 0}
        positions = list(self._numbers)
        steps: list[tuple[int, int, float, bool]] = []
        for number, position in enumerate(positions):  # The list grows as it is read.
            if number % 1000 == 999:
                report("Listing the positions", number / len(positions))
            for chance, done in self._steps_from(position):
                is_won = done.position.pieces[0].cell == game.board.size
                after = done.position.from_mover
                if not is_won and after not in self._numbers:
                    self._numbers[after] = len(positions)
                    positions.append(after)
                successor = -1 if is_won else self._numbers[after]
                weight = question_weight if done.all(Asked) else 1
                steps.append((number, successor, chance * weight, done.ends_turn))
        rows, successors, chances, ends_turn = map(np.array, zip(*steps, strict=True))

        self.shape: tuple[int, ...] = (len(positions),)
        self.passes = 0
        wins = successors == -1
        self._wins = np.bincount(rows, chances * wins)
        self._ending, self._going_on = (
            sparse.csr_array((chances[kept], (rows[kept], successors[kept])), self.shape * 2)
            for kept in (ends_turn & ~wins, ~ends_turn)
        )

    def _steps_from(self, position: Position) -> list[tuple[float, Step]]:
        if not may_roll(self._game.board, position):
            return [(1.0, miss_turn(position))]
        return self._game.steps_from(position)

    def index(self, pieces: Sequence[Piece]) -> tuple[int, ...] | None:
        number = self._numbers.get(Position(tuple(pieces)))
        return None if number is None else (number,)

    def back(self, after: Floats, won: float = 0) -> Floats:
        total: Floats = self._ending @ after + won * self._wins
        term = total
        while (term > LAST_TERM * total).any():  # Each term is for one more extra roll.
            term = self._going_on @ term
            total = total + term
            self.passes += 1
        return total
