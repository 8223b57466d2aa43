"""What can happen in one roll. A step lists its events, and whatever tells or counts reads them."""

from dataclasses import dataclass


@dataclass(slots=True)
class Picked:
    """The player chose to move by so many cells: back, if they are negative."""

    cells: int


@dataclass(slots=True)
class Walked:
    """The piece went along the track, forward or back, to this cell."""

    cell: int


@dataclass(slots=True)
class Bounced(Walked):
    """It walked to the final cell first, and counted back from there."""


@dataclass(slots=True)
class Asked:
    """The cell that it walked to holds a question."""

    is_right: bool


@dataclass(slots=True)
class Declined:
    """The player chose not to climb the ladder there."""


@dataclass(slots=True)
class Rode:
    """It took one jump."""

    start: int
    end: int


@dataclass(slots=True)
class Landed:
    """It came to rest on this cell, which then acts."""

    cell: int


@dataclass(slots=True)
class Stayed:
    """The roll is no move. `why`: too_high, not_entered, no_way, wrong_answer or blocked."""

    why: str


@dataclass(slots=True)
class Met:
    """It landed on the piece of this seat, which went to the cell `to`."""

    seat: int
    to: int


@dataclass(slots=True)
class Forfeited:
    """The roll was a third six. `way` is the value of `three_sixes`."""

    way: str


@dataclass(slots=True)
class Restored:
    """Every piece went back to where the turn found it."""


@dataclass(slots=True)
class Missed:
    """The player missed a turn that was owed, and did not roll."""


@dataclass(slots=True)
class Held:
    """The player was alone on a hold cell, and did not roll."""


Event = (
    Picked
    | Walked
    | Asked
    | Declined
    | Rode
    | Landed
    | Stayed
    | Met
    | Forfeited
    | Restored
    | Missed
    | Held
)
