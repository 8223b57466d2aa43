"""What the reported figures have in common."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from solver.errors import WrongTypeError

PERCENTILES = (5, 25, 50, 75, 90, 95, 99)
LONGEST = 1e303  # Past every length that a distribution is given for, yet far inside float range.

Length = TypeVar("Length", int, float)


class Percentiles(dict[str, Length | None]):
    """Keyed like the JSON, by "50". The number 50 finds the same entry."""

    def __missing__(self, key: object) -> Length | None:
        if isinstance(key, int):
            return self[str(key)]
        raise KeyError(key)


def percentiles(length_at: Callable[[float], Length | None]) -> Percentiles[Length]:
    """The usual percentiles of anything that maps a share of games to a length."""
    return Percentiles({str(rank): length_at(rank / 100) for rank in PERCENTILES})


def cdf(by: Callable[[int], float] | None, length: Any, units: Callable[[Any], Any]) -> Any:
    """The chance of being over by a length that a user gave, or an array for several.

    - `by`: gives that chance for a whole number of turns. If it is None, so is the result.
    - `length`: a number, or several.
    - `units`: gives the whole number of turns in a length.
    """
    if isinstance(length, Iterable) and not isinstance(length, str):
        return None if by is None else np.array([cdf(by, one, units) for one in length])
    if not isinstance(length, Real) or length != length:  # NaN differs from itself.
        raise WrongTypeError.of(length, "a length as a number, such as cdf(30)")
    if by is None:
        return None
    return 0.0 if length < 0 else by(units(min(length, LONGEST)))


def finite(value: float) -> float | None:
    """The value as a float, or None if it is infinite or NaN, as it is null in the JSON."""
    return float(value) if math.isfinite(value) else None


@dataclass(frozen=True)
class Mean:
    """A quantity of which only the `mean` is reported: None if that is infinite."""

    mean: float | None
