"""Where one piece stands after each of its turns: all that a race needs if pieces never meet."""

import numpy as np
from scipy import sparse

from solver.analysis.compiler import CompiledGame
from solver.markov.time.transient import unit_chain
from solver.support.arrays import Floats, Ints, Mask
from solver.support.work import spend


class TurnByTurn:
    """One piece's game with a turn as the step. A turn to be missed is a state of its own.

    - `cells`: each state's cell.
    - `moves`: the chance that a turn leads from each state (row) to each state (column).
    - `finishes`: for each state, the chance that the turn wins.
    - `questions`: for each state, the expected questions in the turn.
    """

    def __init__(self, game: CompiledGame) -> None:
        asking = game.chain.expect(game.steps.asks)
        home = int(game.steps.state_of[game.rules.home])
        units = unit_chain(game.chain, [*game.seat_states, home], asking)
        self._size = game.board.size
        self._originals = units.states
        self._all_moves = units.moves.tocoo()
        self.cells: Ints = game.cells[units.states]
        self.moves = units.moves[:, :-1]
        self.finishes: Floats = units.moves[:, [-1]].toarray().ravel()
        self.questions = units.counts

    def state_for(self, original: int) -> int:
        """The state in which a turn is played from this state of the chain of rolls."""
        return int(np.argmax(self._originals == original))  # Those that wait for it come later.

    def history(self, original: int, turns: int, within: Mask | None = None) -> Floats:
        """The chance of each state (column) after 0 to `turns` turns (row), short of the finish.

        With `within`, only the paths count that have never left those states.
        """
        self._spend_on(turns)
        onward = (self.moves if within is None else self.moves * within).T.tocsr()
        history = np.zeros((turns + 1, len(self.cells)))
        history[0, self.state_for(original)] = 1
        for turn in range(turns):
            history[turn + 1] = onward @ history[turn]
        return history

    def ahead(self, first: Floats, turns: int) -> Floats:
        """A value of each state (column), as expected 0 to `turns` − 1 turns (row) earlier."""
        self._spend_on(turns)
        values = np.empty((turns, len(self.cells)))
        values[0] = first
        for turn in range(1, turns):
            values[turn] = self.moves @ values[turn - 1]
        return values

    def by_cell(self, history: Floats) -> Floats:
        """A history with a column for each cell from 0, in place of each state."""
        states = np.arange(len(self.cells))
        shape = len(states), self._size
        return history @ sparse.csr_array((np.ones(len(states)), (states, self.cells)), shape)  # type: ignore[no-any-return]

    def crossings(self, history: Floats) -> Floats:
        """After each row of a history, the chance that the next turn passes over each cell."""
        states, low, high = self._spans()
        is_over = high - low > 1
        states, chances = states[is_over], self._all_moves.data[is_over]
        # A move adds its chance at the first cell that it passes, and takes it off after the last.
        edges = (
            np.append(chances, -chances),
            (np.tile(states, 2), np.append(low[is_over] + 1, high[is_over])),
        )
        changes = history @ sparse.csr_array(edges, (len(self.cells), self._size + 1))
        return np.maximum(changes.cumsum(axis=1)[:, :-1], 0)  # type: ignore[no-any-return]

    def idles(self) -> Floats:
        """For each state, the chance that the turn ends on the cell where it began."""
        states, low, high = self._spans()
        return np.bincount(states, self._all_moves.data * (low == high), len(self.cells))  # type: ignore[return-value]

    def _spend_on(self, turns: int) -> None:
        spend(turns * (8 + self.moves.nnz / 600))

    def _spans(self) -> tuple[Ints, Ints, Ints]:
        """For each move: its state, and the lower and the higher of its two cells."""
        states, afters = self._all_moves.coords
        ends = self.cells[states], np.append(self.cells, self._size)[afters]
        return states, np.minimum(*ends), np.maximum(*ends)
