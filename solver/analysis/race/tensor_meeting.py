"""A `Meeting` applied to a tensor of values, which has an axis for each player, the mover's first.

An index along an axis is a piece. The *victims* of a piece are those that it meets by landing.
"""

from collections.abc import Callable, Sequence

import numpy as np

from solver.analysis.race.joint_rolls import Transitions
from solver.game.meeting import Meeting
from solver.game.position import Piece
from solver.support.arrays import Floats, Ints, Mask


class TensorMeeting:
    """The `meeting`, for tensors of so many `players` whose indices are these `pieces`.

    - `victims_of`: for each piece, its victims.
    - `sent_by`: for each piece that rolls, the piece that its victims become. None if they stay.
    """

    def __init__(self, meeting: Meeting, pieces: Sequence[Piece], players: int) -> None:
        cells = np.array([piece.cell for piece in pieces])
        same_cell = cells[:, None] == cells
        self._meets: Mask = same_cell & list(map(meeting.acts_on, cells.tolist()))
        self._landers, self._victims = self._meets.nonzero()
        self.victims_of = [victims.nonzero()[0] for victims in self._meets]
        self.blocks = meeting.blocks
        self.sent_by: Ints | None = None
        if meeting.sends_to:
            self.sent_by = np.searchsorted(cells, list(map(meeting.sends_to, cells.tolist())))
        # If victims always go to one cell, as under capture, a landing can just read that entry.
        self._home = None
        if self.sent_by is not None and len(set(self.sent_by.tolist())) == 1:
            self._home = self.sent_by[0]
        self._alone_on_hold = {
            piece: _for_all_others(~same_cell[piece], players)
            for piece in np.flatnonzero(np.isin(cells, list(meeting.hold_cells))).tolist()
        }

    def held(self, after: Floats) -> Callable[[Floats], None]:
        """Gives what puts the value of a turn that passes into the values before that turn."""
        passing = {piece: after[piece].copy() for piece in self._alone_on_hold}

        def put(before: Floats) -> None:
            for piece, is_alone in self._alone_on_hold.items():
                np.copyto(before[piece], passing[piece], where=is_alone)

        return put

    def prepare_for_landings(self, after: Floats) -> None:
        """Change the values of landings on a victim: to that of a capture, or else to 0.

        In the second case, `met` supplies them, as they depend on where the mover came from.
        """
        for axis in range(1, after.ndim):
            pairs = _as_second(after, axis)
            met = 0 if self._home is None else pairs[self._landers, self._home]
            pairs[self._landers, self._victims] = met

    def met(self, moves: Transitions) -> "MetLandings | None":
        """The landings among these moves that `prepare_for_landings` leaves out, if any."""
        if self._home is not None or not len(self._victims):
            return None
        landings = (moves.if_blocked if self.blocks else moves.landing).tocoo()
        movers, landers = landings.coords
        which, victims = self._meets[landers].nonzero()
        movers, landers = movers[which], landers[which]
        outcome = (movers, victims) if self.sent_by is None else (landers, self.sent_by[movers])
        twins = self._meets[landers].nonzero()
        return MetLandings((movers, victims), outcome, landings.data[which], twins, self.blocks)


class MetLandings:
    """Each way to land on another piece, as arrays of the same length.

    - `before`, `after`: the mover's piece and its victim's.
    - `chances`: that of the landing.
    - `twins`: for each piece that would be a victim too: the way's index, and that piece.
    - `blocks`: whether such pieces stay.
    """

    def __init__(
        self,
        before: tuple[Ints, Ints],
        after: tuple[Ints, Ints],
        chances: Floats,
        twins: tuple[Ints, ...],
        blocks: bool,
    ) -> None:
        self._before, self._after, self._chances = before, after, chances
        self._twins, self._blocks = twins, blocks

    def read(self, after: Floats) -> list[Floats]:
        """For each other player: these landings' values, where that player is the first victim."""
        ways, twins = self._twins
        parts = []
        for axis in range(1, after.ndim):
            part = _as_second(after, axis)[self._after]
            for other in range(1, part.ndim):
                pairs = _as_second(part, other)
                if other < axis:
                    pairs[ways, twins] = 0
                elif not self._blocks:
                    pairs[ways, twins] = pairs[ways, self._after[1][ways]]
            part *= self._chances.reshape(-1, *[1] * (part.ndim - 1))
            parts.append(part)
        return parts

    def add(self, parts: list[Floats], before: Floats) -> None:
        """Add what `read` gave to the values before the roll."""
        for axis, part in enumerate(parts, 1):
            _as_second(before, axis)[self._before] += part


def _as_second(values: Floats, axis: int) -> Floats:
    """A view with this axis next to the mover's. `np.moveaxis` takes longer than a small turn."""
    return values.transpose(0, axis, *range(1, axis), *range(axis + 1, values.ndim))


def _for_all_others(holds: Mask, players: int) -> Mask:
    """Over the other players' axes: whether this holds of every one of their pieces."""
    for_all = holds
    for _ in range(players - 2):
        for_all = np.logical_and.outer(for_all, holds)
    return for_all
