"""Each house rule, described once. Files, flags, the schema and the designer's controls read this.

What a rule does to a roll is in `step`. Checks that span several rules are in `conflicts`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solver.game.board_checks import MAX_BOARD_CELLS
from solver.game.dice import MAX_FACE, die_text, read_die
from solver.game.movement import NAMED_RULES
from solver.game.rule_values import (
    DOUBLES,
    MAX_DICE_TO_CHOOSE,
    MAX_SECONDS_PER_TURN,
    checked_chance,
    checked_dice,
    checked_faces,
    checked_faces_or_doubles,
    checked_first_throws,
    checked_movement,
    checked_seconds,
    checked_starts,
    first_throws_text,
    start_summary,
    typed_dice,
    typed_first_throws,
    typed_word,
    with_commas,
)
from solver.game.values import FrozenDict, is_between, number_in, numbers_in
from solver.words.text import listed

MIN_PLAYERS, MAX_PLAYERS = 2, 6


@dataclass(frozen=True, kw_only=True)
class Rule:
    """All that is known of a house rule, but what it does."""

    key: str  # The argument of Rules, and the key in a board file.
    default: Any
    label: str  # Of its control in the designer.
    about: str  # Its help.
    wanted: str  # Ends the sentence "It must be …".
    check: Callable[[Any], Any]  # Gives the value to keep, or None if it is not as wanted.
    parse: Callable[[str], Any]  # Reads typed text.
    schema: Mapping[str, Any]
    summary: Callable[[Any], str]  # A few words for the report, or none.
    typed: Callable[[Any], str] = str  # The opposite of `parse`.
    filed: Callable[[Any], Any] = lambda value: value  # The value as a board file has it.
    metavar: str = ""
    repeats: bool = False  # Whether its flag may be given again, to add to a list.
    choices: Mapping[Any, str] = field(default_factory=dict)  # Each value's words in a menu.
    format: int = 1  # The first file format that has the rule.

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"


def _array(items: Mapping[str, Any], **limits: int) -> dict[str, Any]:
    return {"type": "array", "items": items, **limits}


def _face_rule(key: str, label: str, about: str, summary: str) -> Rule:
    return Rule(
        key=key,
        default=(),
        label=label,
        about=about,
        wanted="a list of rolls such as [6]",
        check=checked_faces,
        parse=numbers_in,
        schema=_array(_FACE),
        summary=lambda faces: f"{summary} {listed(faces, 'or')}" if faces else "",
        typed=with_commas,
        metavar="ROLLS",
    )


def _menu(
    key: str, label: str, about: str, choices: Mapping[str, str], *, summary: str, format: int
) -> Rule:
    """A rule with a few named values, of which the first is the default."""
    default = next(iter(choices))
    return Rule(
        key=key,
        default=default,
        label=label,
        about=f"{about}: {listed(choices, 'or')}",
        wanted=listed(choices, "or"),
        check=lambda way: way if isinstance(way, str) and way in choices else None,
        parse=typed_word,
        schema={"enum": list(choices)},
        summary=lambda way: "" if way == default else summary.format(way),
        metavar="RULE",
        choices=choices,
        format=format,
    )


def _switch(key: str, label: str, about: str, format: int) -> Rule:
    return Rule(
        key=key,
        default=False,
        label=label,
        about=about,
        wanted="true or false",
        check=lambda on: on if isinstance(on, bool) else None,
        parse=lambda text: _SWITCH.get(typed_word(text), text),
        schema={"type": "boolean"},
        summary=lambda on: key.replace("_", " ") if on else "",
        format=format,
    )


_FACE = {"type": "integer", "minimum": -MAX_FACE, "maximum": MAX_FACE}
_POSITION = {"type": "integer", "minimum": 0, "maximum": MAX_BOARD_CELLS - 1}
_WEIGHTS = {
    "type": "object",
    "minProperties": 1,
    "propertyNames": {"pattern": "^-?[0-9]+$"},
    "additionalProperties": {"type": ["number", "string"], "minimum": 0},
}
_THREE_SIXES = {
    "play": "Counts like any other",
    "skip": "Ends the turn, with no move",
    "cancel": "Takes back the whole turn",
    "restart": "Sends the piece home",
}
_OCCUPIED = {
    "share": "Share the cell",
    "swap": "Swap places with it",
    "block": "Stay where you were",
}
_FIRST_THROW = {
    "type": "object",
    "required": ["dice", "to"],
    "additionalProperties": False,
    "properties": {"dice": _array(_FACE, minItems=1), "to": {"$ref": "#/$defs/cell"}},
}
_SWITCH = {"true": True, "yes": True, "false": False, "no": False}
_DICE = {"type": "string", "pattern": "^[0-9]*[dD][0-9]+$|[,:]"}
_DIE = {"oneOf": [_DICE, _array(_FACE, minItems=1, maxItems=MAX_FACE), _WEIGHTS]}
_PICKS = {
    "sum": "Their sum",
    "one": "One of them, as you choose",
    "any": "One of them, or their sum",
}
_STRATEGIES = {
    "best": "For the fewest turns",
    "furthest": "To go furthest, as a child does",
    "random": "At random",
}

_RULES = [
    Rule(
        key="die",
        default="d6",
        label="Die",
        about="d6, 2d6, faces -2,0,1,3 or weights 1:0.32,2:0.68",
        wanted="a die",
        check=lambda die: read_die(die)[0],  # It raises its own, more exact faults.
        parse=str,
        schema=_DIE,
        summary=die_text,
        typed=die_text,
        metavar="DIE",
    ),
    Rule(
        key="overshoot",
        default="stay",
        label="If you roll past the end",
        about="a roll past the end: stay, bounce or win",
        wanted=listed(NAMED_RULES, "or"),
        check=checked_movement,
        parse=typed_word,
        schema={"enum": list(NAMED_RULES)},
        summary=lambda rule: f"{rule if isinstance(rule, str) else 'own rule'} on overshoot",
        metavar="RULE",
        choices={"stay": "Stay where you are", "bounce": "Bounce back", "win": "Win anyway"},
    ),
    Rule(
        key="start",
        default=0,
        label="Start",
        about="the first position (0 is off the board), or one for each seat: 0,0,10",
        wanted="0 or a cell, or a list of those",
        check=checked_starts,
        parse=lambda text: numbers_in(text) if "," in text else number_in(text),
        schema={
            "oneOf": [_POSITION, _array(_POSITION, minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS)]
        },
        summary=start_summary,
        typed=with_commas,
        metavar="CELL",
    ),
    _face_rule(
        "enter_on", "Roll needed to enter", "rolls that bring a piece onto cell 1", "enter on"
    ),
    replace(
        _face_rule("roll_again_on", "Roll again after", "rolls that earn another", "roll again on"),
        about="rolls that earn another: 6, or doubles",
        wanted='a list of rolls such as [6] or ["doubles"]',
        check=checked_faces_or_doubles,
        schema=_array({"oneOf": [_FACE, {"const": DOUBLES}]}),
    ),
    _menu(
        "three_sixes",
        "A third such roll in a row",
        "a turn's third roll that earns another",
        _THREE_SIXES,
        summary="{} on a third in a row",
        format=2,
    ),
    Rule(
        key="first_throws",
        default=FrozenDict(),
        label="First throws",
        about="throws that lead from 0 straight to a cell: 3+6:26,4+5:53",
        wanted='throws and cells from 1, typed as 3+6:26 or listed as [{"dice": [3, 6], "to": 26}]',
        check=checked_first_throws,
        parse=typed_first_throws,
        typed=first_throws_text,
        filed=lambda cells: [{"dice": list(dice), "to": cell} for dice, cell in cells.items()],
        schema=_array(_FIRST_THROW),
        summary=lambda cells: (
            f"a first {first_throws_text(cells, ' to ', ' and ')}" if cells else ""
        ),
        metavar="THROWS",
        format=4,
    ),
    Rule(
        key="answer_chance",
        default=0.75,
        label="Chance of a right answer",
        about="on a question cell: 0.8 or 80%",
        wanted="a decimal from 0 to 1 or a percentage, such as 0.75 or 75%",
        check=checked_chance,
        parse=str.strip,
        schema={"type": ["number", "string"], "minimum": 0, "maximum": 1},
        summary=lambda chance: f"{float(100 * chance):g}% right answers",
        metavar="P",
        format=2,
    ),
    _switch("capture", "Capture", "landing on another piece sends it home", format=2),
    _menu(
        "occupied",
        "If you land on another piece",
        "a landing on another piece, without capture",
        _OCCUPIED,
        summary="{} on an occupied cell",
        format=4,
    ),
    Rule(
        key="choose_die",
        default=(),
        label="Dice to choose from",
        about="before each roll, in place of the die: d4; d8; 0,4,4",
        wanted=f'a list of up to {MAX_DICE_TO_CHOOSE} dice, such as ["d4", "d8", [0, 4, 4]]',
        check=checked_dice,
        parse=typed_dice,
        typed=lambda dice: "; ".join(map(die_text, dice)),
        schema=_array(_DIE, maxItems=MAX_DICE_TO_CHOOSE),
        summary=lambda dice: f"choose {' or '.join(map(die_text, dice))}" if dice else "",
        metavar="DIE",
        repeats=True,
        format=4,
    ),
    _menu(
        "pick",
        "With several dice, move by",
        "which of several dice a player may move by",
        _PICKS,
        summary="pick {} of the dice",
        format=4,
    ),
    _switch("either_way", "Either way", "a player may move forward or back", format=4),
    _switch("optional_ladders", "Optional ladders", "a player may stay on the foot", format=4),
    _menu("strategy", "Strategy", "how players choose", _STRATEGIES, summary="", format=4),
    Rule(
        key="players",
        default=MIN_PLAYERS,
        label="Players",
        about=f"{MIN_PLAYERS} to {MAX_PLAYERS}",
        wanted=f"a whole number from {MIN_PLAYERS} to {MAX_PLAYERS}",
        check=lambda count: int(count) if is_between(count, MIN_PLAYERS, MAX_PLAYERS) else None,
        parse=number_in,
        schema={"type": "integer", "minimum": MIN_PLAYERS, "maximum": MAX_PLAYERS},
        summary=lambda count: "",
        metavar="N",
        choices={count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
    ),
    Rule(
        key="seconds_per_turn",
        default=10,
        label="Seconds per turn",
        about="to turn turns into minutes",
        wanted=f"above 0 and at most {MAX_SECONDS_PER_TURN:,}",
        check=lambda seconds: checked_seconds(seconds) or None,
        parse=number_in,
        schema={"type": "number", "exclusiveMinimum": 0, "maximum": MAX_SECONDS_PER_TURN},
        summary=lambda seconds: f"{seconds:g} s a turn",
        metavar="S",
    ),
    Rule(
        key="seconds_per_question",
        default=20,
        label="Seconds per question",
        about="the time that each question adds",
        wanted=f"from 0 to {MAX_SECONDS_PER_TURN:,}",
        check=checked_seconds,
        parse=number_in,
        schema={"type": "number", "minimum": 0, "maximum": MAX_SECONDS_PER_TURN},
        summary=lambda seconds: f"{seconds:g} s a question" if seconds else "",
        metavar="S",
        format=3,
    ),
]

RULEBOOK = {rule.key: rule for rule in _RULES}
