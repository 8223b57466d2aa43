"""The distribution of the time to the end, stepped until its tail is known in closed form.

The tail is closed when almost nothing is left, or when it has turned geometric. Geometric means
that the share leaving per unit is steady, and is 1 over the mean time still to go. That mean comes
from the linear solve, so a second, slower pocket of states cannot hide behind the first.
"""

import math
from typing import NamedTuple

import numpy as np

from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.time.lengths import Lengths
from solver.markov.time.transient import BLOCK, clock_for, longest_waits
from solver.support.arrays import Floats, Mask
from solver.support.work import spend
from solver.words.messages import Message

MAX_STATES = 100_000  # Beyond this the work limit comes before any tail has settled.
MAX_STATES_WITH_FREE_STEPS = 10_000  # Those need an LU, which may fill in.
MAX_MEAN = 1e300  # Leaves room below the largest float for the 99th percentile.
MAX_STEPS_PER_UNIT = 100  # Summing the free steps loses as many digits as this has.
NEGLIGIBLE = 1e-16  # A remainder that no longer changes a float.
STEADY = 5e-13  # The drift that rounding alone gives the share leaving over one block.

_MARKED, _PLAIN, _DOOMED = range(3)


class Endings(NamedTuple):
    """The time to the end, and the parts of it in which the last step was and was not marked."""

    any: Lengths
    marked: Lengths
    plain: Lengths


def endings(
    solved: Absorption, start: int, marked: Mask | None = None, horizon: int | None = None
) -> Endings:
    """Runs until the budget in force is spent. Beyond a `horizon`, only the mean is kept right."""
    _check_limits(solved, start)
    chain, times = solved.chain, solved.solution.times
    ends = chain.successors == chain.end
    marked = np.zeros_like(ends) if marked is None else marked
    gauges = [chain.expect(marked), chain.expect(ends & ~marked), solved.doomed]
    clock = clock_for(solved.stopped, np.column_stack(gauges))
    time_left = np.minimum(times[clock.state] + clock.wait, 1e305)
    spread = np.zeros(len(time_left))
    spread[start] = 1
    blocks, ended = [np.zeros((1, 3))], 0.0
    while True:
        spend(clock.block_work)
        spread, outflow = clock.advance(spread)
        blocks.append(outflow)
        ended += outflow[:, :_DOOMED].sum()
        left, to_go = float(spread.sum()), float(spread @ time_left)
        is_past_horizon = horizon is not None and (len(blocks) - 1) * BLOCK >= horizon
        if is_past_horizon or to_go <= max(NEGLIGIBLE * ended, 1e-300):
            return _closed(np.vstack(blocks), left, to_go)
        if _is_geometric(outflow, left, to_go, solved.solution.error_bound):
            found = _closed(np.vstack(blocks), left, to_go)
            # A sliver that has yet to reach the end does not disturb the steady shares.
            if math.isclose(found.any.later(0), solved.end_probability[start], rel_tol=1e-7):
                return found


def _check_limits(solved: Absorption, start: int) -> None:
    chain = solved.chain
    if solved.solution.times[start] > MAX_MEAN:
        raise LimitError(Message("mean-limit", most=MAX_MEAN))
    if chain.step_cost.min() < 1 / MAX_STEPS_PER_UNIT:
        raise LimitError(Message("free-step-limit", most=MAX_STEPS_PER_UNIT))
    most = MAX_STATES if chain.costs.all() else MAX_STATES_WITH_FREE_STEPS
    if chain.end > most or chain.end + longest_waits(chain).sum() > 2 * most:
        raise LimitError(Message("state-limit", most=most))


def _is_geometric(outflow: Floats, left: float, to_go: float, error_bound: float) -> bool:
    leaving = outflow.sum(axis=1)
    if not abs(leaving[-1] / (left + leaving[-1]) * (to_go / left) - 1) <= 1e-11 + error_bound:
        return False
    shares = outflow / (left + leaving[::-1].cumsum()[::-1])[:, None]
    return bool((np.ptp(shares, axis=0) <= STEADY * shares[-1]).all())


def _closed(outflow: Floats, left: float, to_go: float) -> Endings:
    # Rounding lets the total drift from 1 by about 1e-14, which a long tail would magnify.
    total = outflow.sum() + left
    last = outflow[-1] if outflow[-1].any() else np.eye(3)[_PLAIN]
    heads, tails = outflow.T / total, (last / last.sum() * (left / total)).tolist()
    rate = min(left / to_go, 1) if left else 1
    never = float(heads[_DOOMED].sum()) + tails[_DOOMED]
    return Endings(
        Lengths(heads[_MARKED] + heads[_PLAIN], tails[_MARKED] + tails[_PLAIN], rate, never),
        Lengths(heads[_MARKED], tails[_MARKED], rate, never),
        Lengths(heads[_PLAIN], tails[_PLAIN], rate, never),
    )
