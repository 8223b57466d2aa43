"""The values of the house rules: checking one, reading it from typed text, and writing it.

A `checked_` function gives the value to keep, or None if it is not as its rule wants.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

from solver.errors import SolverError
from solver.game.board_checks import MAX_BOARD_CELLS
from solver.game.dice import DieSpec, exact_decimal, read_die
from solver.game.movement import NAMED_RULES, MovementRule
from solver.game.throws import Throw, roll_text
from solver.game.values import FrozenDict, is_between, is_whole, number_in

DOUBLES = "doubles"  # It may stand among the rolls that earn another.
MAX_DICE_TO_CHOOSE = 8  # More would not fit on a phone's screen.
MAX_SECONDS_PER_TURN = 86_400  # A day, for a game by post.


def typed_word(text: str) -> str:
    return text.strip().lower()


def checked_movement(overshoot: object) -> object:
    if isinstance(overshoot, str):
        return overshoot if overshoot in NAMED_RULES else None
    is_rule = isinstance(overshoot, MovementRule) and not isinstance(overshoot, type)
    return overshoot if is_rule else None


def checked_starts(start: Any) -> int | tuple[int, ...] | None:
    per_seat = isinstance(start, list | tuple) or getattr(start, "ndim", 0) == 1
    if not all(is_between(cell, 0, MAX_BOARD_CELLS) for cell in (start if per_seat else [start])):
        return None
    return tuple(map(int, start)) if per_seat else int(start)


def start_summary(start: int | tuple[int, ...]) -> str:
    cells = start if isinstance(start, tuple) else (start,)
    if not any(cells):
        return "start off the board"
    return f"start on {'/'.join(map(str, cells if len(set(cells)) > 1 else cells[:1]))}"


def checked_faces(faces: Any) -> tuple[int, ...] | None:
    is_list = isinstance(faces, list | tuple | set | frozenset | range)
    return tuple(sorted(set(map(int, faces)))) if is_list and all(map(is_whole, faces)) else None


def checked_faces_or_doubles(rolls: Any) -> tuple[int | str, ...] | None:
    if not isinstance(rolls, list | tuple | set | frozenset):
        return checked_faces(rolls)
    others = [roll for roll in rolls if str(roll).strip().lower() != DOUBLES]
    faces = checked_faces(others)
    return faces if faces is None or len(others) == len(rolls) else (*faces, DOUBLES)


def checked_first_throws(given: Any) -> Mapping[tuple[int, ...], int] | None:
    """From a dict by dice, or from a list of objects as in a board file."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, list | tuple):
        if not all(isinstance(entry, Mapping) and set(entry) == {"dice", "to"} for entry in given):
            return None
        pairs = [(entry["dice"], entry["to"]) for entry in given]
    else:
        return None
    cells: dict[tuple[int, ...], int] = {}
    for dice, cell in pairs:
        if not checked_faces(dice) or not is_between(cell, 1, MAX_BOARD_CELLS):
            return None
        if (first := cells.setdefault(Throw(dice).dice, int(cell))) != cell:
            raise SolverError(
                f"A first throw of {roll_text(Throw(dice))} leads to both {first} and {cell}. "
                "Keep one."
            )
    return FrozenDict(sorted(cells.items()))


def typed_first_throws(text: str) -> object:
    pairs = [
        part.partition(":") for part in text.split(",") if typed_word(part) not in ("", "none")
    ]
    throws = [
        {"dice": list(map(number_in, dice.split("+"))), "to": number_in(cell)}
        for dice, _, cell in pairs
    ]
    with suppress(SolverError):  # The rule's own check will raise it again.
        if checked_first_throws(throws) is None:
            return text
    return throws


def first_throws_text(cells: Mapping[tuple[int, ...], int], to: str = ":", then: str = ",") -> str:
    return then.join(f"{roll_text(Throw(dice))}{to}{cell}" for dice, cell in cells.items())


def checked_dice(dice: object) -> tuple[DieSpec, ...] | None:
    if not isinstance(dice, list | tuple) or len(dice) > MAX_DICE_TO_CHOOSE:
        return None
    return tuple(read_die(die)[0] for die in dice)


def typed_dice(text: str) -> list[str]:
    """Semicolons part the dice. So do commas and spaces, next to a die such as d6."""
    dice = re.split(r";|[,\s]+(?=\d*[dD]\d)|(?:(?<=[dD]\d)|(?<=[dD]\d\d))[,\s]+", text)
    return [die for die in dice if typed_word(die) not in ("", "none")]


def with_commas(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def checked_seconds(seconds: Any) -> float | None:
    if isinstance(seconds, Decimal) and seconds.is_finite():
        seconds = float(seconds)
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not (is_number and 0 <= seconds <= MAX_SECONDS_PER_TURN):
        return None
    return int(seconds) if seconds == int(seconds) else float(seconds)


def checked_chance(chance: object) -> float | Decimal | None:
    """A float, unless that would lose digits."""
    text = str(chance).strip()
    if (exact := exact_decimal(text.removesuffix("%"))) is None:
        return None
    if (exact := exact.scaleb(-2) if text.endswith("%") else exact) > 1:
        return None
    return float(exact) if Decimal(repr(float(exact))) == exact else exact
