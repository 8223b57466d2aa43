"""The faults that lie between rules. A rule that failed its own check is not among the `values`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver.game.dice import DieSpec, count_and_sides, die_text, read_die
from solver.game.rule_values import DOUBLES
from solver.game.rulebook import MAX_PLAYERS, MIN_PLAYERS
from solver.game.throws import MAX_THROWS, Throw, roll_text, throw_count
from solver.words.messages import Message
from solver.words.text import listed, quoted

Values = Mapping[str, Any]


def conflicts(values: Values) -> Iterator[str]:
    yield from _seat_faults(values)
    if "die" in values and "choose_die" in values:
        yield from _die_faults(values, values["choose_die"] or [values["die"]])
    if values.get("three_sixes", "play") != "play" and values.get("roll_again_on") == ():
        yield Message("no-extra-rolls", rule="three_sixes", other="roll_again_on")
    if values.get("capture") and values.get("occupied", "share") != "share":
        yield Message("two-meetings", rule="occupied", other="capture")


def rule_on_dice(values: Values) -> str | None:
    """The key of a rule in force that looks at the dice of a roll, if any does."""
    if DOUBLES in values.get("roll_again_on", ()):
        return "roll_again_on"
    if values.get("pick", "sum") != "sum":
        return "pick"
    return "first_throws" if values.get("first_throws") else None


def can_show(die: DieSpec, dice: Sequence[int]) -> bool:
    """Whether these are the faces of one roll of the die, with one for each of its dice."""
    count, sides = count_and_sides(die)
    faces = range(1, sides + 1) if sides else read_die(die)[1].faces
    return len(dice) == count and all(face in faces for face in dice)


def _seat_faults(values: Values) -> Iterator[str]:
    if not isinstance(start := values.get("start"), tuple):
        return
    count, players = len(start), values.get("players", len(start))
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        yield Message("seat-count", rule="start", least=MIN_PLAYERS, most=MAX_PLAYERS, count=count)
    elif players != count:
        yield Message("seats-disagree", rule="start", count=count, players=players)


def rolls_to_move_by(dice: Sequence[DieSpec], pick: str) -> list[int]:
    """The numbers that can be a player's roll, in rising order."""
    numbers: set[int] = set()
    for die in dice:
        count, sides = count_and_sides(die)
        if count == 1 or pick != "one":
            numbers.update(read_die(die)[1].faces)
        if count > 1 and pick != "sum":
            numbers.update(range(1, sides + 1))
    return sorted(numbers)


def _die_faults(values: Values, dice: Sequence[DieSpec]) -> Iterator[str]:
    names, pick = listed(map(die_text, dice), "or"), values.get("pick", "sum")
    several = [die for die in dice if count_and_sides(die)[0] > 1]
    for die in several:
        if (key := rule_on_dice(values)) and throw_count(*count_and_sides(die)) > MAX_THROWS:
            yield Message("too-many-throws", rule=key, die=die_text(die), most=MAX_THROWS)
    if pick != "sum" and not several:
        yield Message("nothing-to-pick", rule="pick", die=names)
    numbers = rolls_to_move_by(dice, pick)
    if values.get("either_way") and numbers[0] < 0:
        yield Message("back-twice", rule="either_way", face=numbers[0])
    shown: list[object] = [*numbers, *[DOUBLES] * bool(several)]
    absent = {
        key: [quoted(roll) for roll in values.get(key, ()) if roll not in shown]
        for key in ("enter_on", "roll_again_on")
    }
    absent["first_throws"] = [
        roll_text(Throw(throw))
        for throw in values.get("first_throws", ())
        if not any(can_show(die, throw) for die in dice)
    ]
    for key, rolls in absent.items():
        if rolls:
            yield Message("absent-faces", rule=key, faces=listed(rolls), die=names)
