"""The state of a game between two rolls."""

from collections.abc import Iterable
from typing import NamedTuple


class Piece(NamedTuple):
    """All that one player carries from roll to roll."""

    cell: int
    owed: int = 0  # The turns that it has still to miss.

    @property
    def memory(self) -> dict[str, int]:
        """What the rules have it remember, by name, besides its cell and its turns to miss."""
        return dict(zip(self._fields[2:], map(int, self[2:]), strict=True))

    @property
    def ready(self) -> "Piece":
        """The piece once it has missed those turns."""
        return self._replace(owed=0) if self.owed else self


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
        """The position in which the first seat plays, with the pieces on these cells."""
        return cls(tuple(map(Piece, cells)))

    @property
    def mover(self) -> Piece:
        return self.pieces[self.seat]

    @property
    def is_mid_turn(self) -> bool:
        """Whether the next roll depends on this turn's earlier ones."""
        return bool(self.sixes or self.found)

    @property
    def ready(self) -> "Position":
        """For a piece that plays alone: the position once it has missed the turns that it owes."""
        return self._replace(pieces=(self.mover.ready,))

    @property
    def from_mover(self) -> "Position":
        """The same position, with the seats counted from the mover's."""
        seat = self.seat
        pieces, found = (seats[seat:] + seats[:seat] for seats in (self.pieces, self.found))
        return self._replace(pieces=pieces, seat=0, found=found)

    def others_on(self, cell: int) -> list[int]:
        """The seats, besides the mover's, whose pieces are on this cell."""
        seats = enumerate(self.pieces)
        return [seat for seat, piece in seats if piece.cell == cell and seat != self.seat]

    def with_mover(self, piece: Piece) -> tuple[Piece, ...]:
        """The pieces, with this one in the mover's place."""
        return (*self.pieces[: self.seat], piece, *self.pieces[self.seat + 1 :])

    def next_turn(self, pieces: tuple[Piece, ...]) -> "Position":
        """The position in which the next seat plays, with these pieces."""
        return Position(pieces, (self.seat + 1) % len(pieces))
