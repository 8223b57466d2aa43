"""The movement rule owns overshoot: which cell a roll aims at."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class MovementRule(Protocol):
    """This one method serves the solver, the game loop and the simulator."""

    def target(self, position: int, roll: int, size: int) -> int | None:
        """The cell that `roll` aims at from `position`, before any jump, or None for no move.

        `size` is the board's final cell. It is asked about rolls from 1 up only.
        """


class Stay:
    """A roll past the end is no move."""

    def target(self, position: int, roll: int, size: int) -> int | None:
        return position + roll if position + roll <= size else None


class Bounce:
    """A roll past the end counts back from it."""

    def target(self, position: int, roll: int, size: int) -> int | None:
        cell = size - abs(size - position - roll)
        return cell if cell >= 1 else None


class Win:
    """Passing the end wins."""

    def target(self, position: int, roll: int, size: int) -> int | None:
        return min(position + roll, size)


# `array_steps` relies on a named rule aiming at `position + roll` whenever that is on the board.
NAMED_RULES: dict[str, MovementRule] = {"stay": Stay(), "bounce": Bounce(), "win": Win()}
