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
from solver.markov.time.transient import BLOCK, longest_waits, transient_stepper
from solver.support.arrays import Floats, Mask
from solver.support.work import spend
from solver.words.messages import Message

MAX_STATES = 100_000  # Beyond this the work limit comes before any tail has settled.
MAX_STATES_WITH_FREE_STEPS = 10_000  # Those need an LU, which may fill in.
MAX_MEAN = 1e300  # Leaves room below the largest float for the 99th percentile.
MAX_STEPS_PER_UNIT = 100  # Summing the free steps loses as many digits as this has.
NEGLIGIBLE = 1e-16  # A remainder that no longer changes a float.
STEADY = 5e-13  # The drift that rounding alone gives the share leaving over one block.
RATE_TOLERANCE = 1e-11  # How near the share leaving must be to 1 over the mean time to go.
TOTAL_TOLERANCE = 1e-7  # How near a closed distribution's total must be to the end probability.
# These two keep the time to go within the range of a float.
MOST_TIME_LEFT = 1e305
LEAST_TIME_TO_GO = 1e-300

# The observables, which are the ways to leave: by a marked step, by another, or into a trap.
_WAYS = 3
_MARKED, _PLAIN, _DOOMED = range(_WAYS)


class Endings(NamedTuple):
    """The distribution of the time to the end, whole and in two parts.

    - `any`: for all paths.
    - `marked`: the part of it in which the last step is a marked one.
    - `plain`: the rest.
    """

    any: Lengths
    marked: Lengths
    plain: Lengths


def endings(
    solved: Absorption, start: int, marked: Mask | None = None, horizon: int | None = None
) -> Endings:
    """The distribution of the time to the end. Raises LimitError past a limit, or the budget.

    - `solved`: the chain.
    - `start`: the state in which the paths begin.
    - `marked`: which of the steps into the end to count apart, as a table like the chain's.
    - `horizon`: a time at which stepping may stop. Beyond it, only the mean is kept right.
    """
    _check_limits(solved, start)
    stepper = transient_stepper(solved.stopped, _ways_to_leave(solved, marked))
    time_left = np.minimum(solved.solution.times[stepper.state] + stepper.wait, MOST_TIME_LEFT)
    distribution = np.zeros(len(time_left))
    distribution[start] = 1
    blocks = [np.zeros((1, _WAYS))]  # Nothing leaves at time 0.
    ended = 0.0
    while True:
        spend(stepper.block_work)
        distribution, outflow = stepper.advance(distribution)
        blocks.append(outflow)
        ended += outflow[:, :_DOOMED].sum()
        left = float(distribution.sum())
        to_go = float(distribution @ time_left)
        is_past_horizon = horizon is not None and (len(blocks) - 1) * BLOCK >= horizon
        if is_past_horizon or to_go <= max(NEGLIGIBLE * ended, LEAST_TIME_TO_GO):
            return _closed(np.vstack(blocks), left, to_go)
        if _is_geometric(outflow, left, to_go, solved.solution.error_bound):
            found = _closed(np.vstack(blocks), left, to_go)
            # A sliver that has yet to reach the end does not disturb the steady shares.
            total = found.any.later(0)
            if math.isclose(total, solved.end_probability[start], rel_tol=TOTAL_TOLERANCE):
                return found


def _ways_to_leave(solved: Absorption, marked: Mask | None) -> Floats:
    """For each state (row), the chance that its step leaves in each of the ways (column)."""
    chain = solved.chain
    ends = chain.successors == chain.end
    if marked is None:
        marked = np.zeros_like(ends)
    return np.column_stack([chain.expect(marked), chain.expect(ends & ~marked), solved.doomed])


def _check_limits(solved: Absorption, start: int) -> None:
    chain = solved.chain
    if solved.solution.times[start] > MAX_MEAN:
        raise LimitError(Message("mean-limit", most=MAX_MEAN))
    if chain.steps_per_unit > MAX_STEPS_PER_UNIT:
        raise LimitError(Message("free-step-limit", most=MAX_STEPS_PER_UNIT))
    most = MAX_STATES if chain.costs.all() else MAX_STATES_WITH_FREE_STEPS
    if chain.end > most or chain.end + longest_waits(chain).sum() > 2 * most:
        raise LimitError(Message("state-limit", most=most))


def _is_geometric(outflow: Floats, left: float, to_go: float, error_bound: float) -> bool:
    """Whether a block's `outflow` is that of a geometric tail.

    `left` is the probability that remains after it, and `to_go` is that times its mean time left.
    """
    leaving = outflow.sum(axis=1)
    last_rate = leaving[-1] / (left + leaving[-1])
    if not abs(last_rate * (to_go / left) - 1) <= RATE_TOLERANCE + error_bound:
        return False
    left_before_each_unit = left + leaving[::-1].cumsum()[::-1]
    shares = outflow / left_before_each_unit[:, None]
    return bool((np.ptp(shares, axis=0) <= STEADY * shares[-1]).all())


def _closed(outflow: Floats, left: float, to_go: float) -> Endings:
    """The distribution with `outflow` as its head, and what is `left` as a geometric tail."""
    # Rounding lets the total drift from 1 by about 1e-14, which a long tail would magnify.
    total = outflow.sum() + left
    heads = outflow.T / total
    # The tail splits between the ways as the last unit did. If nothing left then, it is all plain.
    split = outflow[-1] if outflow[-1].any() else np.eye(_WAYS)[_PLAIN]
    tails = (split / split.sum() * (left / total)).tolist()
    rate = min(left / to_go, 1) if left else 1
    never = float(heads[_DOOMED].sum()) + tails[_DOOMED]
    return Endings(
        Lengths(heads[_MARKED] + heads[_PLAIN], tails[_MARKED] + tails[_PLAIN], rate, never),
        Lengths(heads[_MARKED], tails[_MARKED], rate, never),
        Lengths(heads[_PLAIN], tails[_PLAIN], rate, never),
    )
