"""The faults that lie between rules. A rule that failed its own check is not among the `values`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver.game.dice import DieSpec, count_and_sides, die_text, read_die
from solver.game.rulebook import DOUBLES, MAX_PLAYERS, MIN_PLAYERS
from solver.game.throws import MAX_THROWS, Throw, roll_text, throw_count
from solver.words.messages import Message
from solver.words.text import listed, quoted

Values = Mapping[str, Any]


def conflicts(values: Values) -> Iterator[str]:
    yield from _seat_faults(values)
    if "die" in values:
        yield from _die_faults(values, values["die"])
    if values.get("three_sixes", "play") != "play" and values.get("roll_again_on") == ():
        yield Message("no-extra-rolls", rule="three_sixes", other="roll_again_on")
    if values.get("capture") and values.get("occupied", "share") != "share":
        yield Message("two-meetings", rule="occupied", other="capture")


def rule_on_dice(values: Values) -> str | None:
    """The key of a rule in force that looks at the dice of a roll, if any does."""
    if DOUBLES in values.get("roll_again_on", ()):
        return "roll_again_on"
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


def _die_faults(values: Values, die: DieSpec) -> Iterator[str]:
    count, sides = count_and_sides(die)
    if (key := rule_on_dice(values)) and count > 1 and throw_count(count, sides) > MAX_THROWS:
        yield Message("too-many-throws", rule=key, die=die_text(die), most=MAX_THROWS)
    shown: list[object] = [*read_die(die)[1].faces, *[DOUBLES] * (count > 1)]
    absent = {
        key: [quoted(roll) for roll in values.get(key, ()) if roll not in shown]
        for key in ("enter_on", "roll_again_on")
    }
    throws = values.get("first_throws", ())
    absent["first_throws"] = [roll_text(Throw(dice)) for dice in throws if not can_show(die, dice)]
    for key, rolls in absent.items():
        if rolls:
            yield Message("absent-faces", rule=key, faces=listed(rolls), die=die_text(die))
