"""Any number of extra rolls in one turn of pieces that meet, by back-substitution.

The value v of a roll satisfies v = w + G·v, where w is for the rolls that end the turn, and G has
those that earn another. G moves only the mover's piece, and those that it lands on. So the slice of
the tensor for one piece needs only the slices of the pieces that an extra roll makes of it. In the
right order, each slice is worked out once. Only pieces that lead round to each other are iterated.
"""

import math
from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse import csgraph

from solver.analysis.race.joint_rolls import Transitions
from solver.analysis.race.tensor_meeting import TensorMeeting
from solver.support.arrays import Floats

LAST_CHANGE = 1e-14  # A sweep that adds less than this share to every entry is the last.


class ExtraRolls:
    """Solves for the `moves` that earn another roll.

    `blocked` has the chance of such a roll being blocked, for each position or each mover.
    """

    def __init__(self, moves: Transitions, meeting: TensorMeeting, blocked: Floats) -> None:
        self._meeting = meeting
        count = len(blocked)
        landing = moves.landing.tocoo()
        self._landings: list[list[tuple[int, float]]] = [[] for _ in range(count)]
        for piece, after, chance in zip(*landing.coords, landing.data.tolist(), strict=True):
            self._landings[piece].append((int(after), chance))
        # A roll that makes no move repeats, which only multiplies what follows.
        idle = np.zeros(count)
        idle[moves.idle_from] = moves.idle.sum(axis=1)
        self._repeats = 1 / (1 - (blocked.T + idle).T)

        groups, group_of = csgraph.connected_components(moves.landing, connection="strong")
        needs: dict[int, set[int]] = {group: set() for group in range(groups)}
        for piece, after in zip(*landing.coords, strict=True):
            if group_of[piece] != group_of[after]:
                needs[group_of[piece]].add(group_of[after])
        # Most rolls lead forwards, so a sweep starts with the furthest piece.
        self._groups = [
            (group_of == group).nonzero()[0][::-1].tolist()
            for group in TopologicalSorter(needs).static_order()
        ]

    def add_to(self, value: Floats) -> int:
        """Turn w into v, in place. Gives the work, in passes over the tensor."""
        slices = 0
        for group in self._groups:
            first = group[0]
            is_cycle = len(group) > 1 or any(after == first for after, _ in self._landings[first])
            if is_cycle:
                slices += self._iterate(group, value)
            else:
                self._update(first, value)
                slices += 1
        return math.ceil(slices / len(value))

    def _iterate(self, group: list[int], value: Floats) -> int:
        """Gauss–Seidel sweeps, under which every entry only grows. Gives the slices worked out."""
        ending = value[group]  # Indexing by a list makes a copy.
        slices = 0
        while True:
            before = value[group]
            for piece, own in zip(group, ending, strict=True):
                self._update(piece, value, own.copy())
            slices += len(group)
            if (before >= (1 - LAST_CHANGE) * value[group]).all():
                return slices

    def _update(self, piece: int, value: Floats, ending: Floats | None = None) -> None:
        """Work out one slice, from its `ending` rolls. If None, `value` has those there."""
        total = value[piece] if ending is None else ending
        sent_by = self._meeting.sent_by
        for after, chance in self._landings[piece]:
            landed = chance * value[after]
            for axis in range(landed.ndim):
                others = landed.swapaxes(0, axis)  # A view, in which a victim reads where it goes.
                for victim in self._meeting.victims_of[after]:
                    others[victim] = 0 if sent_by is None else others[sent_by[piece]]
            total += landed
        np.multiply(total, self._repeats[piece], out=value[piece])
