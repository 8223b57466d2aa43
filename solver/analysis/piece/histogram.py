"""A distribution of lengths cut into bars, for the terminal and for charts."""

import math
from collections.abc import Sequence
from itertools import pairwise

from solver.markov.time.lengths import Lengths

LEAST_CHANCE = 1e-290  # A smaller chance to finish is too near underflow to be cut up.


def histogram(
    lengths: Sequence[Lengths], most_bars: int, most_turns: float = math.inf
) -> tuple[int, int] | None:
    """The turns in each bar, and the number of bars. None if no game finishes.

    - `lengths`: the distributions to show. The bars hold 99% of the games that finish, of each.
    - `most_bars`: the most bars to use.
    - `most_turns`: where to stop, even if that holds fewer games.
    """
    ends = [one.reach(one.later(0) / 100) for one in lengths if one.later(0) > LEAST_CHANCE]
    if not ends:
        return None
    end = int(min(max(ends), most_turns))
    step = -(-end // most_bars)
    return step, -(-end // step)


def bars(lengths: Lengths, step: int, count: int) -> list[float]:
    """The chance of finishing in each of `count` bars: turns 1 to `step`, the next `step`, …"""
    still_to_finish = (lengths.later(bar * step) for bar in range(count + 1))
    return [before - after for before, after in pairwise(still_to_finish)]
