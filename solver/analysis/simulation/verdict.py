"""Judges simulated figures against exact ones.

A correct solver fails with probability at most FALSE_ALARMS, for any number of games: means and
shares are judged by Bernstein's inequality, and the shape by that of Dvoretzky, Kiefer and
Wolfowitz. Neither assumes a normal distribution. The counts of the drama have no exact variance, so
theirs is taken from the games, and for them that rate is close but not proven.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

FALSE_ALARMS = 0.0009  # Just under the 1 in 1,000 that is promised.
SLACK = 1e-7  # What the exact figures' own error bounds allow.


@dataclass(frozen=True)
class Check:
    """The verdict on one figure.

    - `name`: what the figure is.
    - `exact`: its value from the solver.
    - `simulated`: its value in the games.
    - `standard_error`: that of `simulated`, if the solver is right.
    - `z`: the gap in standard errors. None if there is a gap, but no spread to measure it by.
    - `agrees`: whether chance can explain the gap.
    """

    name: str
    exact: float
    simulated: float
    standard_error: float
    z: float | None
    agrees: bool


class Claim(NamedTuple):
    """A figure to be judged, which is the mean of some quantity over games.

    - `name`: what the figure is.
    - `exact`: its value from the solver.
    - `simulated`: its value in the games.
    - `variance`: that of the quantity in one game.
    - `span`: the width of the quantity's range.
    - `games`: how many it was seen in, if not all.
    """

    name: str
    exact: float
    simulated: float
    variance: float
    span: float
    games: int = 0


def judge(claims: Sequence[Claim], shape: Claim | None, games: int) -> tuple[Check, ...]:
    """A check for each of the `claims` and for the `shape`, after so many `games`.

    `shape` is the widest gap between the exact and the simulated share of finished games.
    """
    surprise = math.log(2 * (len(claims) + 1) / FALSE_ALARMS)
    counted = [(claim, claim.games or games) for claim in claims]
    checks = [_judge(claim, seen, _bernstein(claim, seen, surprise)) for claim, seen in counted]
    if shape:
        checks.append(_judge(shape, games, math.sqrt(surprise / (2 * games))))
    return tuple(checks)


def _bernstein(claim: Claim, games: int, surprise: float) -> float:
    """The gap that a true mean passes with probability at most 2·exp(−surprise)."""
    skew = claim.span * surprise / (3 * games)
    return skew + math.sqrt(skew**2 + 2 * claim.variance * surprise / games)


def _judge(claim: Claim, games: int, allowed: float) -> Check:
    gap = claim.simulated - claim.exact
    error = math.sqrt(claim.variance / games)
    slack = SLACK * max(claim.exact, 1)
    z = None
    if abs(gap) <= slack:
        z = 0.0
    elif error:
        z = gap / error
    return Check(claim.name, claim.exact, claim.simulated, error, z, abs(gap) <= allowed + slack)
