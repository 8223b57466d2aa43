"""One turn of pieces that meet, as a linear map on a tensor: the fast path of listed_turn.py.

The tensor has an axis for each player, the mover's first, and an axis has an index for each piece:
each cell, with each count of turns to miss.
"""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.analysis.race.extra_rolls import ExtraRolls
from solver.analysis.race.joint_rolls import Transitions, cells_in_play, pieces_on, rolls_of_a_turn
from solver.analysis.race.tensor_meeting import TensorMeeting
from solver.game.position import Piece
from solver.support.arrays import Floats

BLOCK_ENTRIES = 50_000  # A product is taken in blocks that are transposed within the cache.
LEAST_BLOCKS_A_THREAD = 50
MOST_THREADS = min(os.cpu_count() or 1, 4)  # More would only wait for the memory.


class TensorTurn:
    """A `Turn`, for a game in which `tensors_hold`."""

    @staticmethod
    def size(game: CompiledGame) -> int:
        """How many positions it has: the pieces that can occur, to the power of the players."""
        return int(len(pieces_on(game, cells_in_play(game))) ** len(game.starts))

    def __init__(self, game: CompiledGame, question_weight: float = 1) -> None:
        assert game.meeting
        pieces = pieces_on(game, cells_in_play(game))
        self._numbers = {piece: number for number, piece in enumerate(pieces)}
        self.shape: tuple[int, ...] = (len(pieces),) * len(game.starts)
        self.passes = 0
        self._meeting = TensorMeeting(game.meeting, pieces, len(game.starts))
        self._extra_rolls: ExtraRolls | None = None
        cell_of = np.array([piece.cell for piece in pieces])
        self._rolls, self._taken_back = rolls_of_a_turn(game, cell_of, question_weight)
        move_sets = (moves for roll in self._rolls for moves in (roll.ending, roll.going_on))
        self._met = {id(moves): self._meeting.met(moves) for moves in move_sets if moves}

    def index(self, pieces: Sequence[Piece]) -> tuple[int, ...] | None:
        numbers = tuple(self._numbers.get(piece, -1) for piece in pieces)
        return None if -1 in numbers else numbers

    def back(self, after: Floats, won: float = 0) -> Floats:
        # The mover plays last in the next position.
        after = after.transpose(-1, *range(after.ndim - 1))
        # A turn that passes or is taken back meets nobody, so it reads `after` first.
        put_held = self._meeting.held(after)
        taken_back = self._by_mover(self._taken_back, after) if self._taken_back.any() else None
        values = self._expect([roll.ending for roll in self._rolls], after)
        next_roll_value = None
        for roll, value in reversed(list(zip(self._rolls, values, strict=True))):
            if won:
                value += self._by_mover(won * roll.wins, np.float64(1))
            if roll.going_on and next_roll_value is not None:
                value += self._expect([roll.going_on], next_roll_value)[0]
            elif roll.going_on:
                self._add_extra_rolls(roll.going_on, value)
            next_roll_value = value
        before = values[0]
        if taken_back is not None:
            before += taken_back
        put_held(before)
        return before

    def _add_extra_rolls(self, going_on: Transitions, value: Floats) -> None:
        """Add to `value` the turns with one extra roll, with two, and so on."""
        if self._extra_rolls is None:
            blocked = np.zeros((self.shape[0], 1))
            if self._meeting.blocks and (met := self._met[id(going_on)]):
                met.add(met.read(np.ones(self.shape)), blocked := np.zeros(self.shape))
            self._extra_rolls = ExtraRolls(going_on, self._meeting, blocked)
        self.passes += self._extra_rolls.add_to(value)

    def _expect(self, move_sets: list[Transitions], after: Floats) -> list[Floats]:
        """The mean of `after` under each set of the mover's moves. It overwrites `after`."""
        self.passes += len(move_sets)
        flat = after.reshape(len(after), -1)  # Still a view: only the first axis was moved.
        idle_parts = [moves.idle @ flat[moves.idle_to] for moves in move_sets]
        met = [self._met[id(moves)] for moves in move_sets]
        met_parts = [landings.read(after) if landings else [] for landings in met]
        self._meeting.prepare_for_landings(after)  # From here on it serves only those.
        values = [np.empty(flat.shape) for _ in move_sets]
        width = max(BLOCK_ENTRIES // len(flat), 1)

        def fill(first_columns: range) -> None:
            for first in first_columns:
                block = np.ascontiguousarray(flat[:, first : first + width])
                for value, moves in zip(values, move_sets, strict=True):
                    value[:, first : first + width] = moves.landing @ block

        _share_out(fill, range(0, flat.shape[1], width))
        for value, moves, idle_part in zip(values, move_sets, idle_parts, strict=True):
            value[moves.idle_from] += idle_part
        values = [value.reshape(self.shape) for value in values]
        for value, landings, parts in zip(values, met, met_parts, strict=True):
            if landings:
                landings.add(parts, value)
        return values

    def _by_mover(self, factors: Floats, values: Floats | np.float64) -> Floats:
        """`values` times `factors`, which has an entry for each piece that the mover may have."""
        other_axes = (1,) * (len(self.shape) - 1)
        return np.ascontiguousarray(factors.reshape(-1, *other_axes) * values)


def _share_out(work: Callable[[range], None], blocks: range) -> None:
    """Do the `work` on all the `blocks`, in several threads if there are enough of them.

    Threads help because the products release Python's lock.
    """
    threads = min(len(blocks) // LEAST_BLOCKS_A_THREAD, MOST_THREADS)
    if threads < 2:
        work(blocks)
        return
    share = math.ceil(len(blocks) / threads)
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, (blocks[at : at + share] for at in range(0, len(blocks), share))))
