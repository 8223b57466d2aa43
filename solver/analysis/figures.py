"""What the reported figures have in common."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

PERCENTILES = (5, 25, 50, 75, 90, 95, 99)

Length = TypeVar("Length", int, float)
Progress = Callable[[float], object]  # Is told the share of a long task that is done.


class Percentiles(dict[str, Length | None]):
    """Keyed like the JSON, by "50". The number 50 finds the same entry."""

    def __missing__(self, key: object) -> Length | None:
        if isinstance(key, int):
            return self[str(key)]
        raise KeyError(key)


def percentiles(length_at: Callable[[float], Length | None]) -> Percentiles[Length]:
    """The usual percentiles of anything that maps a share of games to a length."""
    return Percentiles({str(rank): length_at(rank / 100) for rank in PERCENTILES})


def finite(value: float) -> float | None:
    """A figure that is infinite or undefined is None, as it is null in the JSON."""
    return float(value) if math.isfinite(value) else None


@dataclass(frozen=True)
class Mean:
    mean: float | None
