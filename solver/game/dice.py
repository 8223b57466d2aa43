"""The die owns randomness. `Odds` say what it can show; a `Die` shows one face at a time."""

import math
import random
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple, Protocol, runtime_checkable

from solver.errors import LimitError, SolverError, refuse
from solver.game.throws import MAX_THROWS, throw_count, throws
from solver.game.values import FrozenDict, is_between, is_whole
from solver.words.text import quoted

MAX_DICE = 20
MAX_FACE = 1000
MAX_WEIGHT_DIGITS = 350  # On each side of the point. Every float has fewer.
MAX_ODDS_DIGITS = 700

DieSpec = str | Sequence[int] | Mapping[Any, Any]

_DICE = re.compile(r"([0-9]{0,9})d([0-9]{1,9})")
_FORMS = "Write d6, 2d6, equally likely faces (1,1,2,3) or weights (1:0.32,2:0.68 or 1:1/3,2:2/3)."


class Odds(NamedTuple):
    """The faces in rising order, and their chances as whole numbers with no common factor."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]


@runtime_checkable
class Die(Protocol):
    """Anything that can be rolled."""

    def roll(self) -> int | tuple[int, ...]:
        """The next face, or one for each of several dice."""


class SeededDie:
    """A die with its own random stream.

    - `die`: its faces, in any form that `Rules` takes.
    - `seed`: the same seed repeats the same rolls. None gives fresh ones.

    >>> SeededDie("2d6", seed=1).roll() == SeededDie("2d6", seed=1).roll()
    True
    """

    def __init__(self, die: DieSpec = "d6", seed: int | None = None) -> None:
        self._spec, odds = read_die(die)
        self._faces = odds.faces
        self._limits = list(accumulate(odds.weights))
        self.seed = seed
        self._random = random.Random(seed)
        # The dice that make up a total have a stream of their own, so a seed's totals never change.
        self._splitting = random.Random(None if seed is None else f"dice {seed}")

    def roll(self) -> int:
        total = self._faces[bisect_right(self._limits, self._random.randrange(self._limits[-1]))]
        count, sides = count_and_sides(self._spec)
        if count == 1 or throw_count(count, sides) > MAX_THROWS:
            return total
        possible, ways = zip(
            *(pair for pair in throws(count, sides) if pair[0] == total), strict=True
        )
        return self._splitting.choices(possible, ways)[0]  # type: ignore[no-any-return]


class OutOfRollsError(Exception):
    """A scripted die has shown all its rolls, or the scripted answers are used up."""


class ScriptedDie:
    """A die that shows the faces in `rolls`, in order. A game stops when they run out.

    A roll of several dice may be a tuple, such as (3, 6).
    """

    seed = 0  # For any answers that are left to chance.

    def __init__(self, rolls: Iterable[int | tuple[int, ...]]) -> None:
        self._rolls = iter(rolls)

    def roll(self) -> int | tuple[int, ...]:
        try:
            return next(self._rolls)
        except StopIteration:
            raise OutOfRollsError from None


def chance_answers(chance: float | Decimal, seed: int | None) -> Iterator[bool]:
    """Answers that are right with this chance, from a stream apart from the die's."""
    right, total = Fraction(str(chance)).as_integer_ratio()
    stream = random.Random(None if seed is None else f"answers {seed}")
    while True:
        yield stream.randrange(total) < right


def read_die(die: object) -> tuple[DieSpec, Odds]:
    """Check a die in any of its forms. Gives an immutable form of it, and its odds.

    >>> read_die("2d2")
    ('2d2', Odds(faces=(2, 3, 4), weights=(1, 2, 1)))
    >>> read_die({"1": 0.32, "2": 0.68})[1]
    Odds(faces=(1, 2), weights=(8, 17))
    """
    if isinstance(die, str):
        text = die.strip().lower().replace("−", "-")
        if dice := _DICE.fullmatch(text):
            return text, _sum_of_dice(int(dice[1] or 1), int(dice[2]))
        if ":" in text:
            return _weighted([part.partition(":")[::2] for part in text.split(",")])
        die = [_number(face) for face in text.split(",") if face] if "," in text else _number(text)
    if isinstance(die, Mapping) and die:
        return _weighted(list(die.items()))
    if isinstance(die, list | tuple | range) and die:
        if len(die) > MAX_FACE:
            raise SolverError(f"A die may list at most {MAX_FACE:,} faces. Give weights instead.")
        refuse(_face_faults(die))
        faces = tuple(map(int, die))
        return faces, _odds(Counter(faces))
    if is_whole(die):
        raise SolverError(f"The die {quoted(die)} is a bare number. Write d{quoted(die)}.")
    raise SolverError(f"{quoted(die)} is not a die. {_FORMS}")


def mixed(dice: Sequence[Odds]) -> Odds:
    """The odds of a roll of any one of these dice, each as likely as the others."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for faces, weights in dice:
        total = sum(weights)
        for face, weight in zip(faces, weights, strict=True):
            chances[face] += Fraction(weight, total)
    return _odds(chances)


def count_and_sides(die: DieSpec) -> tuple[int, int]:
    """Of a checked die such as 2d6. One whose faces are listed gives (1, 0)."""
    if not isinstance(die, str):
        return 1, 0
    count, sides = die.split("d")
    return int(count or 1), int(sides)


def die_text(die: DieSpec) -> str:
    """A die as it is typed after --die."""
    if isinstance(die, str):
        return die
    if isinstance(die, Mapping):
        return ",".join(f"{face}:{weight}" for face, weight in die.items())
    return ",".join(map(str, die)) if len(die) > 1 else f"{die[0]},"  # A bare number is refused.


def die_name(die: DieSpec) -> str:
    """A die as players see it named, in any language.

    >>> die_name("2d6"), die_name((0, 4, 4)), die_name({-1: 1, 2: 3})
    ('2d6', '0·4·4', '−1·2')
    """
    return die if isinstance(die, str) else "·".join(map(face_text, die))


def face_text(face: int) -> str:
    """A face as it is printed, with a real minus sign."""
    return str(face).replace("-", "−")


def _number(text: object) -> object:
    """The whole number that was typed. Anything else is left for its fault to be named."""
    is_digits = isinstance(text, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", text)
    return int(str(text)) if is_digits else text


def _face_faults(faces: Iterable[object]) -> list[str]:
    return [
        f"A die's face must be a whole number from -{MAX_FACE:,} to {MAX_FACE:,}, "
        f"not {quoted(face)}."
        for face in faces
        if not is_between(face, -MAX_FACE, MAX_FACE)
    ]


def _sum_of_dice(count: int, sides: int) -> Odds:
    if not (1 <= count <= MAX_DICE and 1 <= count * sides <= MAX_FACE):
        raise SolverError(
            f"The die {count}d{sides} is past the limits: use 1 to {MAX_DICE} dice, "
            f"whose highest total is from 1 to {MAX_FACE:,}."
        )
    ways = [1]  # To throw each total, from the lowest, with the dice so far.
    for _ in range(count):
        ways = [sum(ways[max(0, i - sides + 1) : i + 1]) for i in range(len(ways) + sides - 1)]
    return _odds(dict(enumerate(ways, count)))


def _weighted(pairs: list[tuple[Any, Any]]) -> tuple[DieSpec, Odds]:
    faces: list[Any] = [_number(face) for face, _ in pairs]
    weights = [_weight(weight) for _, weight in pairs]
    faults = _face_faults(faces)
    for face, weight, (_, given) in zip(faces, weights, pairs, strict=True):
        if weight is None:
            faults.append(
                f"The weight of face {quoted(face)} must be a number from 0 up, such as 0.25 or "
                f"1/3, with at most {MAX_WEIGHT_DIGITS} digits, not {quoted(given)}."
            )
    refuse(faults)
    refuse([f"The die gives face {face} twice." for face, n in Counter(faces).items() if n > 1])
    exact = {int(f): w for f, w in zip(faces, weights, strict=True) if w is not None}
    if not any(exact.values()):
        raise SolverError("Every weight of the die is 0. Give one face a weight above 0.")
    odds = _odds({face: Fraction(weight) for face, weight in exact.items()})
    if sum(odds.weights) > 10**MAX_ODDS_DIGITS:
        raise LimitError("The die's weights have too long a common denominator. Round them.")
    return FrozenDict(sorted(exact.items())), odds


def _weight(given: object) -> Decimal | Fraction | None:
    top, slash, bottom = str(given).partition("/")
    if not slash:
        return exact_decimal(given)
    numerator, denominator = exact_decimal(top), exact_decimal(bottom)
    if numerator is None or not denominator:
        return None
    weight = Fraction(numerator) / Fraction(denominator)
    return Decimal(weight.numerator) if weight.denominator == 1 else weight


def exact_decimal(weight: object) -> Decimal | None:
    """A number from 0 as it was typed, so that 0.32 is 8/25 and not its nearest float."""
    try:
        number = Decimal(str(weight))
    except (InvalidOperation, ValueError):
        return None
    if not number.is_finite() or number < 0:
        return None
    digits = max(number.adjusted() + 1, -int(number.as_tuple().exponent))
    return number if digits <= MAX_WEIGHT_DIGITS else None


def _odds(chances: Mapping[int, int | Fraction]) -> Odds:
    faces = tuple(sorted(face for face, chance in chances.items() if chance))
    scale = math.lcm(*(chances[face].denominator for face in faces))
    weights = [int(chances[face] * scale) for face in faces]
    common = math.gcd(*weights)
    return Odds(faces, tuple(weight // common for weight in weights))
