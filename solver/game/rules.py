"""The house rules, as data for `step` to read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from numbers import Real
from typing import Any

from solver.errors import SolverError, refuse
from solver.game.board import MAX_CELLS, Board
from solver.game.dice import DieSpec, Odds, die_text, read_die
from solver.game.movement import NAMED_RULES, MovementRule
from solver.game.values import is_between, is_whole, settle
from solver.text import listed, quoted

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_SECONDS_PER_TURN = 86_400
MAX_CELLS_TIMES_FACES = 20_000_000


@dataclass(frozen=True, init=False)
class Rules:
    """How a board is played. The names and meanings are those of the board file.

    >>> Rules(start=[0, 0, 10]).players
    3
    """

    die: DieSpec
    overshoot: str | MovementRule
    start: int | tuple[int, ...]
    enter_on: tuple[int, ...]
    roll_again_on: tuple[int, ...]
    players: int
    seconds_per_turn: float
    odds: Odds = field(init=False, repr=False, compare=False)

    def __init__(
        self,
        *,
        die: DieSpec = "d6",
        overshoot: str | MovementRule = "stay",
        start: int | Sequence[int] = 0,
        enter_on: Collection[int] = (),
        roll_again_on: Collection[int] = (),
        players: int | None = None,
        seconds_per_turn: float = 10,
    ) -> None:
        faults: list[str] = []
        odds = None
        try:
            die, odds = read_die(die)
        except SolverError as error:
            faults += error.faults
        if not _is_movement(overshoot):
            faults.append(
                f"overshoot must be {listed(NAMED_RULES, 'or')}, not {quoted(overshoot)}."
            )
        start, players = _checked_seats(start, players, faults)
        enter_on = _checked_faces("enter_on", enter_on, die, odds, faults)
        roll_again_on = _checked_faces("roll_again_on", roll_again_on, die, odds, faults)
        if odds and roll_again_on == odds.faces:
            faults.append("roll_again_on lists every face, so a turn never ends. Leave one out.")
        seconds_per_turn = _checked_seconds(seconds_per_turn, faults)
        refuse(faults)
        settle(self, die=die, odds=odds, overshoot=overshoot, start=start, players=players)
        settle(self, enter_on=enter_on, roll_again_on=roll_again_on)
        settle(self, seconds_per_turn=seconds_per_turn)

    @property
    def movement(self) -> MovementRule:
        """The object that `overshoot` is or names."""
        return NAMED_RULES[self.overshoot] if isinstance(self.overshoot, str) else self.overshoot

    @property
    def starts(self) -> tuple[int, ...]:
        """Each seat's first position."""
        return self.start if isinstance(self.start, tuple) else (self.start,) * self.players


RULE_NAMES = tuple(rule.name for rule in fields(Rules) if rule.init)


def check_fit(board: Board, rules: Rules) -> None:
    """Refuse rules that are valid alone, but not on this board."""
    faults = []
    for start in dict.fromkeys(rules.starts):
        if start >= board.size:
            faults.append(
                f"Play cannot start on {start}: start below the final cell, {board.size}."
            )
        elif start in board.jumps:
            faults.append(f"Play cannot start on {start}, where a jump starts. Move one of them.")
    if board.size * len(rules.odds.faces) > MAX_CELLS_TIMES_FACES:
        faults.append(
            f"Cells times die faces may be at most {MAX_CELLS_TIMES_FACES:,}. "
            "Use a smaller board or die."
        )
    refuse(faults)


def _is_movement(overshoot: object) -> bool:
    if isinstance(overshoot, str):
        return overshoot in NAMED_RULES
    return isinstance(overshoot, MovementRule) and not isinstance(overshoot, type)


def _checked_seats(start: Any, players: Any, faults: list[str]) -> tuple[Any, Any]:
    per_seat = isinstance(start, list | tuple)
    if not all(is_between(cell, 0, MAX_CELLS) for cell in (start if per_seat else [start])):
        faults.append(f"start must be 0 or a cell, or a list of those, not {quoted(start)}.")
    else:
        start = tuple(map(int, start)) if per_seat else int(start)
    seats = f"{MIN_PLAYERS} to {MAX_PLAYERS}"
    if players is not None and not is_between(players, MIN_PLAYERS, MAX_PLAYERS):
        faults.append(f"players must be a whole number from {seats}, not {quoted(players)}.")
    elif per_seat and not MIN_PLAYERS <= len(start) <= MAX_PLAYERS:
        faults.append(f"start must list {seats} seats, not {len(start)}, or be one number.")
    elif per_seat and players not in (None, len(start)):
        faults.append(f"start lists {len(start)} seats, but players is {players}. Make them agree.")
    else:
        players = len(start) if per_seat else int(players or MIN_PLAYERS)
    return start, players


def _checked_faces(
    name: str, faces: Any, die: DieSpec, odds: Odds | None, faults: list[str]
) -> tuple[int, ...]:
    if not isinstance(faces, list | tuple | set | frozenset | range) or not all(
        map(is_whole, faces)
    ):
        faults.append(f"{name} must be a list of rolls such as [6], not {quoted(faces)}.")
        return ()
    checked = tuple(sorted(set(map(int, faces))))
    if odds and (absent := [quoted(face) for face in checked if face not in odds.faces]):
        faults.append(
            f"{name} lists {listed(absent)}, which the die {die_text(die)} never shows. "
            "Change the list or the die."
        )
    return checked


def _checked_seconds(seconds: Any, faults: list[str]) -> float:
    if isinstance(seconds, Decimal) and seconds.is_finite():
        seconds = float(seconds)
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if is_number and 0 < seconds <= MAX_SECONDS_PER_TURN:
        return int(seconds) if seconds == int(seconds) else float(seconds)
    faults.append(
        f"seconds_per_turn must be above 0 and at most {MAX_SECONDS_PER_TURN:,}, "
        f"not {quoted(seconds)}."
    )
    return 0


DEFAULT_RULES = Rules()
