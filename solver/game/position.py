"""The state of a game between two rolls."""

from collections.abc import Iterable
from typing import NamedTuple


class Piece(NamedTuple):
    """`owed` is the number of turns that it has still to miss."""

    cell: int
    owed: int = 0


class Position(NamedTuple):
    """The pieces, in seat order, and the seat that plays next. Seats count from 0.

    Within a turn, and only if the rules need them: `sixes` counts the extra rolls earned, and
    `found` has the pieces as the turn found them.
    """

    pieces: tuple[Piece, ...]
    seat: int = 0
    sixes: int = 0
    found: tuple[Piece, ...] = ()

    @classmethod
    def at(cls, cells: Iterable[int]) -> "Position":
        return cls(tuple(map(Piece, cells)))

    @property
    def mover(self) -> Piece:
        return self.pieces[self.seat]

    def with_mover(self, piece: Piece) -> tuple[Piece, ...]:
        """The pieces, with this one in the mover's place."""
        return (*self.pieces[: self.seat], piece, *self.pieces[self.seat + 1 :])

    def next_turn(self, pieces: tuple[Piece, ...]) -> "Position":
        return Position(pieces, (self.seat + 1) % len(pieces))
