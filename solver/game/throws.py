"""A roll of several dice, for the rules that look at more than their total."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

from solver.game.values import number_in

MAX_THROWS = 2000  # The different throws that such a rule may have to tell apart.


class Throw(int):
    """A total that also knows its `dice`, in rising order. To all else it is just that number."""

    dice: tuple[int, ...]

    def __new__(cls, dice: Iterable[int]) -> "Throw":
        shown = tuple(sorted(map(int, dice)))
        throw = super().__new__(cls, sum(shown))
        throw.dice = shown
        return throw

    def __getnewargs__(self) -> tuple[tuple[int, ...]]:  # type: ignore[override]
        return (self.dice,)


def dice_shown(roll: int) -> tuple[int, ...]:
    """What each die shows. A bare number counts as one die."""
    return roll.dice if isinstance(roll, Throw) else (roll,)


def is_double(roll: int) -> bool:
    """Whether there are several dice, and all show the same."""
    return isinstance(roll, Throw) and roll.dice[0] == roll.dice[-1]


def roll_text(roll: int) -> str:
    """A roll as it is typed: "4", or "3+6"."""
    return "+".join(map(str, dice_shown(roll)))


def rolls_in(text: str) -> list[Any]:
    """Typed rolls. Each is a number, or a tuple of dice.

    >>> rolls_in("4, 3+6")
    [4, (3, 6)]
    """
    words = [word.strip() for word in text.split(",") if word.strip().lower() not in ("", "none")]
    return list(map(roll_in, words))


def roll_in(word: str) -> Any:
    return tuple(map(number_in, word.split("+"))) if "+" in word[1:] else number_in(word)


def throw_count(count: int, sides: int) -> int:
    return math.comb(sides + count - 1, count)


@lru_cache(maxsize=16)
def throws(count: int, sides: int) -> tuple[tuple[Throw, int], ...]:
    """Each different throw of so many dice, from the lowest total, with the ways to make it."""

    def ways(dice: tuple[int, ...]) -> int:
        return math.factorial(count) // math.prod(map(math.factorial, Counter(dice).values()))

    every = combinations_with_replacement(range(1, sides + 1), count)
    return tuple((Throw(dice), ways(dice)) for dice in sorted(every, key=sum))
