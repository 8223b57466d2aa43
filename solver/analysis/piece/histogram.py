"""A distribution of lengths cut into bars, for the terminal and for charts."""

import math
from collections.abc import Sequence
from itertools import pairwise

from solver.markov.time.lengths import Lengths


def histogram(
    lengths: Sequence[Lengths], most_bars: int, most_turns: float = math.inf
) -> tuple[int, int] | None:
    """Turns a bar, and the bars that hold 99% of the games that finish, of each distribution."""
    ends = [one.reach(one.later(0) / 100) for one in lengths if one.later(0) > 1e-290]
    if not ends:
        return None
    end = int(min(max(ends), most_turns))
    step = -(-end // most_bars)
    return step, -(-end // step)


def bars(lengths: Lengths, step: int, count: int) -> list[float]:
    """The probability of finishing in turns 1 to `step`, in the next `step` turns, and so on."""
    return [a - b for a, b in pairwise(lengths.later(i * step) for i in range(count + 1))]
