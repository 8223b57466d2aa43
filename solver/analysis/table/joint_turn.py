"""One turn with capture, as a linear map on a tensor with an axis for each piece.

It is built from the steps of one piece. Its only rule is the array form of capture, which a test
holds equal to a model that lists every position.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from solver.analysis.compiler import CompiledGame
from solver.errors import LimitError
from solver.game.position import Piece
from solver.game.shortcuts import joint_chain_holds
from solver.game.steps import NO_LANDING
from solver.markov.structure import search
from solver.support.arrays import Floats, Ints, Mask
from solver.words.messages import Message

BLOCK_ENTRIES = 50_000  # A product is taken in blocks that are transposed within the cache.
LEAST_BLOCKS_A_THREAD, MOST_THREADS = 50, 4  # More threads would only wait for the memory.
LAST_EXTRA_ROLL = 1e-14  # An extra roll that adds less than this share to every entry is the last.


class _Moves(NamedTuple):
    """Chances from piece to piece. `idle` has those that do not land, between few of the pieces."""

    landing: sparse.csr_array
    idle: sparse.csr_array
    idle_from: Ints
    idle_to: Ints


class _Roll(NamedTuple):
    """A turn's first, second or third roll; or any of them, if the rules do not count rolls."""

    ending: _Moves
    going_on: _Moves | None
    wins: Floats


class Turn:
    """`numbers` gives each piece's index on an axis. `passes` counts the work done so far."""

    def __init__(self, game: CompiledGame, most_positions: int) -> None:
        self._game, steps, self.passes = game, game.steps, 0
        if not joint_chain_holds(game.rules) or position_count(game) > most_positions:
            raise LimitError(Message("position-limit"))
        cells = _cells_in_play(game)
        misses = [game.board.miss_turn.get(cell, 0) for cell in cells.tolist()]
        pieces = [
            Piece(c, n)
            for c, most in zip(cells.tolist(), misses, strict=True)
            for n in range(most + 1)
        ]
        self.numbers = {piece: number for number, piece in enumerate(pieces)}
        self.shape, self.states = (len(pieces),) * len(game.starts), steps.state_of[cells]
        self._cell_of = np.array([piece.cell for piece in pieces])
        self._home = self.numbers[Piece(game.rules.home)]
        meet = (self._cell_of[:, None] == self._cell_of) & (self._cell_of != game.rules.home)
        self._meetings = meet.nonzero()
        self._rolls, self._restored = self._all_rolls()

    def back(self, after: Floats, won: float) -> Floats:
        """A figure for each position before the turn, from that after it, which is overwritten.

        `won` is the figure of a game that the mover wins in this turn.
        """
        after = np.moveaxis(after, -1, 0)  # The mover plays last in the next position.
        restored = self._along(self._restored, after) if self._restored.any() else None
        values = self._expect([roll.ending for roll in self._rolls], after)
        before = None
        for roll, value in reversed(list(zip(self._rolls, values, strict=True))):
            if won:
                value += self._along(roll.wins, np.float64(won))
            if roll.going_on and before is not None:
                value += self._expect([roll.going_on], before)[0]
            elif roll.going_on:
                self._add_extra_rolls(roll.going_on, value)
            before = value
        return values[0] if restored is None else np.add(values[0], restored, out=values[0])

    def _add_extra_rolls(self, going_on: _Moves, value: Floats) -> None:
        term = value.copy()
        while term.max() > LAST_EXTRA_ROLL * value.max() or (term > LAST_EXTRA_ROLL * value).any():
            for _ in range(3):  # Looking costs as much as a roll.
                (term,) = self._expect([going_on], term)
                value += term

    def _expect(self, each: list[_Moves], after: Floats) -> list[Floats]:
        """The mean of `after` under each set of moves. It overwrites `after`."""
        self.passes += len(each)
        flat = after.reshape(len(after), -1)  # Still a view: only the first axis was moved.
        idle = [moves.idle @ flat[moves.idle_to] for moves in each]
        movers, victims = self._meetings
        for axis in range(1, after.ndim):
            pairs = np.moveaxis(after, axis, 1)
            pairs[movers, victims] = pairs[movers, self._home]
        values, width = [np.empty(flat.shape) for _ in each], max(BLOCK_ENTRIES // len(flat), 1)

        def fill(firsts: range) -> None:
            for first in firsts:
                block = np.ascontiguousarray(flat[:, first : first + width])
                for value, moves in zip(values, each, strict=True):
                    value[:, first : first + width] = moves.landing @ block

        _share_out(fill, range(0, flat.shape[1], width))
        for value, moves, part in zip(values, each, idle, strict=True):
            value[moves.idle_from] += part
        return [value.reshape(self.shape) for value in values]

    def _along(self, factors: Floats, tensor: Any) -> Floats:
        product: Floats = factors.reshape(-1, *[1] * (len(self.shape) - 1)) * tensor
        return np.ascontiguousarray(product)

    def _all_rolls(self) -> tuple[list[_Roll], Floats]:
        """Each of a turn's rolls, and the chance from each piece that the turn is taken back."""
        steps, chances = self._game.steps, self._game.chain.chances[:, None]
        sixes = np.array([state.sixes for state in steps.states[:-1]] or [0] * len(steps.cells[1:]))
        in_play = np.isin(steps.cells[:-1], self._cell_of)
        rolls, restored = list[_Roll](), np.zeros(self.shape[0])
        for earlier_rolls in reversed(range(sixes.max() + 1)):
            # What a roll does depends on the cell alone, unless it takes the turn back.
            alike = (in_play & (sixes == earlier_rolls)).nonzero()[0]
            states = alike[np.unique(steps.cells[alike], return_index=True)[1]]
            rows, weights = np.broadcast_arrays(self._number(steps.cells[states]), chances)
            successors, turns = steps.successors[:, states], steps.turns[:, states]
            to = self._number(steps.cells[successors]) + np.maximum(turns - 1, 0)
            lands, wins = steps.targets[:, states] != NO_LANDING, successors == len(steps.cells) - 1
            undone = np.zeros_like(wins) if steps.restores is None else steps.restores[:, states]
            moves, goes_on = (weights, rows, to), turns == 0
            ending = self._moves(moves, lands, ~(goes_on | wins | undone), waits=not earlier_rolls)
            going_on = self._moves(moves, lands, goes_on, waits=False) if goes_on.any() else None
            rolls.insert(0, _Roll(ending, going_on, self._sum(rows, weights * wins)))
            restored = self._sum(
                rows, weights * (undone + goes_on * restored.take(to, mode="clip"))
            )
        return rolls, restored

    def _moves(self, moves: tuple[Any, ...], lands: Mask, kept: Mask, waits: bool) -> _Moves:
        """With `waits`, a piece that owes a turn moves to owing one fewer."""
        (weights, rows, to), size = moves, (self.shape[0],) * 2
        landing, idle = (
            sparse.csr_array((weights[chosen], (rows[chosen], to[chosen])), shape=size)
            for chosen in (kept & lands, kept & ~lands)
        )
        if waits:
            owes = np.diff(self._cell_of) == 0
            idle = idle + sparse.diags_array(owes.astype(float), offsets=-1, shape=size)
        origins, ends = (np.unique(pieces) for pieces in idle.nonzero())
        return _Moves(landing, idle[origins][:, ends], origins, ends)

    def _number(self, cells: Ints) -> Ints:
        return np.searchsorted(self._cell_of, cells)

    def _sum(self, rows: Ints, weights: Floats) -> Floats:
        return np.bincount(rows.ravel(), weights.ravel(), self.shape[0])  # type: ignore[return-value]


def _share_out(work: Callable[[range], None], blocks: range) -> None:
    """Over the machine's cores, if there is enough to do. The products release Python's lock."""
    count = min(os.cpu_count() or 1, len(blocks) // LEAST_BLOCKS_A_THREAD, MOST_THREADS)
    if count < 2:
        work(blocks)
        return
    share = -(-len(blocks) // count)
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(work, (blocks[at : at + share] for at in range(0, len(blocks), share))))


def position_count(game: CompiledGame) -> int:
    """A piece is on one of the cells in play, with any of that cell's turns still to miss."""
    pieces = sum(1 + game.board.miss_turn.get(cell, 0) for cell in _cells_in_play(game).tolist())
    return int(pieces ** len(game.starts))


def _cells_in_play(game: CompiledGame) -> Ints:
    """Those that a piece can stand on, from its start or from home, at any point of a turn."""
    steps, size = game.steps, game.board.size
    to = steps.cells[steps.successors]
    origins = np.broadcast_to(steps.cells[:-1], to.shape)
    kept = np.ones(to.shape, bool) if steps.restores is None else ~steps.restores
    graph = sparse.csr_array((np.ones(kept.sum()), (origins[kept], to[kept])), (size + 1, size + 1))
    sources = np.isin(np.arange(size + 1), [*game.starts, game.rules.home])
    return search(graph, sources)[:-1].nonzero()[0]
