"""The house rules in force, as checked data for `step` to read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Protocol

from solver.errors import SolverError, WrongTypeError, refuse
from solver.game.board import Board
from solver.game.conflicts import conflicts, rule_on_dice
from solver.game.dice import DieSpec, Odds, count_and_sides, read_die
from solver.game.movement import NAMED_RULES, MovementRule
from solver.game.rulebook import DOUBLES, MIN_PLAYERS, RULEBOOK
from solver.game.throws import is_double, throws
from solver.game.values import FrozenDict, settle
from solver.support.caching import cached_property
from solver.words.messages import Message
from solver.words.text import quoted


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """How a board is played. docs/rules.md has the fine points.

    - `die`: "d6", a sum such as "2d6", a list of equally likely faces, or a weight for each face.
    - `overshoot`: what a roll past the end does: "stay", "bounce", "win" or a MovementRule.
    - `start`: everyone's first position, or a list with one for each seat. 0 is off the board.
    - `enter_on`: if given, a piece off the board needs one of these rolls to come onto cell 1.
    - `roll_again_on`: the rolls that earn another in the same turn. "doubles" may be one.
    - `three_sixes`: what the third of those in a row does: "play", "skip", "cancel" or "restart".
    - `first_throws`: the cell that some dice aim at from position 0, such as {(3, 6): 26}.
    - `answer_chance`: the chance of a right answer on a question cell.
    - `capture`: whether a landing sends the other pieces on that cell home.
    - `occupied`: what else such a landing may do: "share", "swap" or "block".
    - `players`: from 2 to 6. None means one for each `start`, or else 2.
    - `seconds_per_turn`: converts turns into minutes.
    - `seconds_per_question`: the time that each question adds.

    >>> Rules(start=[0, 0, 10])
    Rules(start=(0, 0, 10), players=3)
    """

    die: DieSpec
    overshoot: str | MovementRule
    start: int | tuple[int, ...]
    enter_on: tuple[int, ...]
    roll_again_on: tuple[int | str, ...]
    three_sixes: str
    first_throws: Mapping[tuple[int, ...], int]
    answer_chance: float | Decimal
    capture: bool
    occupied: str
    players: int
    seconds_per_turn: float
    seconds_per_question: float
    odds: Odds = field(init=False, repr=False, compare=False)

    def __init__(
        self,
        *,
        die: DieSpec = "d6",
        overshoot: str | MovementRule = "stay",
        start: int | Sequence[int] = 0,
        enter_on: Collection[int] = (),
        roll_again_on: Collection[int | str] = (),
        three_sixes: str = "play",
        first_throws: Mapping[tuple[int, ...], int] = FrozenDict(),
        answer_chance: float | Decimal | str = 0.75,
        capture: bool = False,
        occupied: str = "share",
        players: int | None = None,
        seconds_per_turn: float = 10,
        seconds_per_question: float = 20,
    ) -> None:
        given = {key: value for key, value in locals().items() if key in RULEBOOK}
        if players is None:
            del given["players"]
        values, faults = _checked(given)
        refuse([*faults, *conflicts(values)])
        seats = len(values["start"]) if isinstance(values["start"], tuple) else MIN_PLAYERS
        settle(self, **{"players": seats} | values, odds=read_die(values["die"])[1])
        if self.roll_again_on and all(self.earns_roll(roll) for roll, _ in self.rolls):
            raise SolverError(Message("every-face", rule="roll_again_on"))

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self.unusual().items())})"

    @property
    def movement(self) -> MovementRule:
        """The object that `overshoot` is or names."""
        return NAMED_RULES[self.overshoot] if isinstance(self.overshoot, str) else self.overshoot

    @property
    def starts(self) -> tuple[int, ...]:
        """Each seat's first position."""
        return self.start if isinstance(self.start, tuple) else (self.start,) * self.players

    @property
    def home(self) -> int:
        """Where a piece is sent back to."""
        return min(self.starts)

    @property
    def floor(self) -> int:
        """The lowest position to which a backward face takes a piece."""
        return min(self.home, 1)

    @property
    def needs_dice(self) -> bool:
        """Whether some rule looks at the dice of a roll, and not just at their total."""
        return count_and_sides(self.die)[0] > 1 and bool(rule_on_dice(vars(self)))

    @cached_property
    def rolls(self) -> Sequence[tuple[int, int]]:
        """Each roll that the rules can tell from the others, and its odds as a whole number."""
        if self.needs_dice:
            return throws(*count_and_sides(self.die))
        return tuple(zip(*self.odds, strict=True))

    def earns_roll(self, roll: int) -> bool:
        """Whether another roll follows this one."""
        return roll in self.roll_again_on or (DOUBLES in self.roll_again_on and is_double(roll))

    def unusual(self) -> dict[str, Any]:
        """The rules that differ from their defaults."""
        values = {key: getattr(self, key) for key in RULEBOOK}
        return {key: value for key, value in values.items() if value != RULEBOOK[key].default}


class BoardWithRules(Protocol):
    """A `Design`, as this layer sees one."""

    @property
    def board(self) -> Board: ...
    @property
    def rules(self) -> Rules: ...


def board_and_rules(given: Board | BoardWithRules, rules: Rules | None) -> tuple[Board, Rules]:
    """The board and rules that a public function was handed. A design brings its own rules."""
    if isinstance(given, Board):
        board, own = given, DEFAULT_RULES
    elif isinstance(getattr(given, "board", None), Board) and hasattr(given, "rules"):
        board, own = given.board, given.rules
    else:
        raise WrongTypeError.of(given, 'a Board or a Design, such as load("board.json")')
    if not isinstance(rules, Rules | None):
        raise WrongTypeError.of(rules, "the rules as a Rules, such as Rules(players=4)")
    return board, rules or own


def _checked(given: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The values that pass their own rule's check, and the faults of the others."""
    values: dict[str, Any] = {}
    faults: list[str] = []
    for key, value in given.items():
        rule = RULEBOOK[key]
        try:
            if (kept := rule.check(value)) is None:
                faults.append(Message("must-be", rule=key, wanted=rule.wanted, given=quoted(value)))
            else:
                values[key] = kept
        except SolverError as error:
            faults += error.faults
    return values, faults


DEFAULT_RULES = Rules()
