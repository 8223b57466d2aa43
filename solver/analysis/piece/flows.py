"""How often a piece that plays alone comes to each cell, and how far it then has to go."""

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.game.step_table import NO_CELL
from solver.support.arrays import Floats, Ints, Mask
from solver.support.caching import cached_property


class Flows:
    """Arrays by cell, from 0, for the first seat's piece."""

    def __init__(self, game: CompiledGame) -> None:
        self._game = game

    @cached_property
    def entries(self) -> Floats:
        """How often a roll takes the jump there as its first."""
        rides = self._game.steps.rides
        return self._flow(rides, rides != NO_CELL)

    @cached_property
    def landings(self) -> Floats:
        """The expected number of moves that end there."""
        return self._flow(self._game.steps.ends, self._game.steps.lands)

    @cached_property
    def _visits(self) -> Floats:
        """For each state, the expected number of rolls made from it."""
        return self._game.solved.visits(self._game.start)

    def _flow(self, cells: Ints, counted: Mask) -> Floats:
        """The expected number of `counted` steps, added up by each one's cell."""
        flow = np.zeros(self._game.board.size + 1)
        for chance, row, kept in zip(self._game.chain.chances, cells, counted, strict=True):
            flow += np.bincount(row[kept], self._visits[kept] * chance, len(flow))
        return flow
