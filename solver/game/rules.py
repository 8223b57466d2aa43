"""The house rules in force, as checked data for `step` to read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from solver.errors import SolverError, WrongTypeError, refuse
from solver.game.board import Board
from solver.game.conflicts import conflicts, rule_on_dice
from solver.game.dice import DieSpec, Odds, count_and_sides, die_text, mixed, read_die
from solver.game.movement import NAMED_RULES, MovementRule
from solver.game.rule_values import DOUBLES
from solver.game.rulebook import MIN_PLAYERS, RULEBOOK
from solver.game.throws import Throw, is_double, throws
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
    - `choose_die`: dice to choose from before each roll. They take the place of `die`.
    - `pick`: of several dice, a player moves by their "sum", by "one", or by "any" of those.
    - `either_way`: whether a player may move back instead.
    - `optional_ladders`: whether a player may stay on a ladder's foot.
    - `strategy`: how all the players choose: "best", "furthest" or "random".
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
    choose_die: tuple[DieSpec, ...]
    pick: str
    either_way: bool
    optional_ladders: bool
    strategy: str
    players: int
    seconds_per_turn: float
    seconds_per_question: float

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
        choose_die: Sequence[DieSpec] = (),
        pick: str = "sum",
        either_way: bool = False,
        optional_ladders: bool = False,
        strategy: str = "best",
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
        settle(self, **{"players": seats} | values)
        if self.roll_again_on:
            self._check_turns_end()

    def _check_turns_end(self) -> None:
        if self.has_choices and self.three_sixes != "play":
            return
        for die, rolls in zip(self.dice, self.rolls_by_die, strict=True):
            if all(any(self.earns_roll(r, pick) for pick in self.picks(r)) for r, _ in rolls):
                code = "endless-choice" if self.has_choices else "every-face"
                raise SolverError(Message(code, rule="roll_again_on", die=die_text(die)))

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
    def dice(self) -> tuple[DieSpec, ...]:
        """The dice to choose from, or else the only one."""
        return self.choose_die or (self.die,)

    @cached_property
    def has_choices(self) -> bool:
        """Whether the players have anything to decide."""
        return len(self.dice) > 1 or self.pick != "sum" or self.either_way or self.optional_ladders

    @cached_property
    def odds(self) -> Odds:
        """Of a roll's total. With dice to choose from, each is taken to be as likely."""
        return mixed([read_die(die)[1] for die in self.dice])

    @property
    def needs_dice(self) -> bool:
        """Whether some rule looks at the dice of a roll, and not just at their total."""
        return any(map(self.looks_at_each, self.dice))

    def looks_at_each(self, die: DieSpec) -> bool:
        """The same, for one of the `dice`."""
        return count_and_sides(die)[0] > 1 and bool(rule_on_dice(vars(self)))

    @cached_property
    def rolls_by_die(self) -> list[Sequence[tuple[int, int]]]:
        """Each roll that the rules can tell from the others, and its odds as a whole number."""
        return [
            throws(*count_and_sides(die))
            if self.looks_at_each(die)
            else tuple(zip(*read_die(die)[1], strict=True))
            for die in self.dice
        ]

    @cached_property
    def rolls(self) -> Sequence[tuple[int, int]]:
        """Those of one die after another."""
        return [roll for rolls in self.rolls_by_die for roll in rolls]

    def picks(self, roll: int) -> list[int | None]:
        """What a player may move by: None for the whole roll, then each die from the highest."""
        if self.pick == "sum" or not isinstance(roll, Throw):
            return [None]
        return [*[None] * (self.pick == "any"), *sorted(set(roll.dice), reverse=True)]

    def earns_roll(self, roll: int, picked: int | None = None) -> bool:
        """Whether another roll follows this one, of which one die may be `picked`."""
        is_listed = (roll if picked is None else picked) in self.roll_again_on
        return is_listed or (DOUBLES in self.roll_again_on and is_double(roll))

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
