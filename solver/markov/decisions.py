"""The policy that ends a process soonest, by policy iteration, with a proof that none is better.

In each state the chooser takes an *action*. Chance then makes one of that action's *draws*, the
chooser takes one of that draw's *moves*, and chance settles which *result* it has. A *policy* fixes
both choices, which leaves a `Chain`. Let t be that chain's expected times, and Tt the least that
one more step can make of them. The policy is optimal just when Tt = t.

The proof. If t − Tt ≤ δ in every state, each step of any other policy gains at most δ on t. If no
policy expects more than L steps for each unit of time, the optimum is at least t / (1 + δL).

No way of choosing may go on for ever at no cost.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.chain import MOST_FREE_STEPS, Chain
from solver.markov.solvers.exact import exact_times
from solver.markov.solvers.methods import LARGE_TOLERANCE
from solver.markov.solvers.proof import ROUNDING
from solver.support.arrays import Floats, Ints, Mask
from solver.support.caching import cached_property
from solver.support.work import spend

TIE = 1e-13  # Values this close, as a share of themselves, differ only by rounding.
MOST_ITERATIONS = 200  # Ten are usual. Only rounding could make it go round in a circle.

Values = NDArray[Any]  # Of floats, or of exact numbers. Lower is better.


class Draw(NamedTuple):
    """One thing that chance can bring: its odds as a whole number, and the moves that it allows."""

    weight: int
    moves: range


class Policy(NamedTuple):
    """For each state (column): the action, and the move for each draw (row) of every action."""

    actions: Ints
    moves: Ints

    def is_same(self, other: "Policy") -> bool:
        return all(map(np.array_equal, self, other))


class Optimum(NamedTuple):
    """The best policy. Its times, in `solved`, are within `gap` of the optimum, as a share."""

    policy: Policy
    solved: Absorption
    gap: float


@dataclass(frozen=True, eq=False)
class Decisions:
    """A process with choices. As in a `Chain`, the state after the last is the end.

    - `successors`, `costs`: indexed by result, move and state.
    - `actions`: the draws of each.
    - `results`: the odds of each, as whole numbers.
    """

    successors: Ints
    costs: Ints
    actions: Sequence[Sequence[Draw]]
    results: Sequence[int]

    @property
    def end(self) -> int:
        return int(self.successors.shape[2])

    def outcomes(self, policy: Policy) -> tuple[tuple[int, ...], Ints]:
        """The odds of a chain's outcomes, and for each state the (result, move) row of each."""
        weights, draws = self._shares
        moves = np.take_along_axis(policy.moves, draws[:, policy.actions], axis=0)
        offsets = range(0, self.costs[:, :, 0].size, self.costs.shape[1])
        outcomes = np.concatenate([moves + offset for offset in offsets])
        return tuple(result * weight for result in self.results for weight in weights), outcomes

    def chain(self, policy: Policy) -> Chain:
        weights, outcomes = self.outcomes(policy)
        places = outcomes * self.end + np.arange(self.end)
        return Chain(self.successors.take(places), self.costs.take(places), weights)

    def worth(self, steps: Values) -> tuple[Values, Values]:
        """From a value for each step: that of each action, played best, and that of each move."""
        moves = _mean(steps, self.results)
        draws = moves[self._moves_of_draws].min(axis=1) if self._has_second_choice else moves
        actions = [
            _mean(draws[first:last], [draw.weight for draw in action])
            for action, (first, last) in zip(self.actions, self._draws_of_actions, strict=True)
        ]
        return np.array(actions), moves

    def greedy(self, steps: Values, otherwise: Policy | None = None) -> Policy:
        """The first choices of least worth. Where all are infinite, those of `otherwise`."""
        actions, moves = self.worth(steps)
        listed = self._moves_of_draws
        chosen = np.broadcast_to(listed[:, :1], (len(listed), self.end))
        if self._has_second_choice:
            chosen = chosen + _first_least(moves[listed.T])
        policy = Policy(_first_least(actions), chosen)
        if otherwise is None:
            return policy
        are_hopeless = actions.min(axis=0) == math.inf, moves[listed].min(axis=1) == math.inf
        return Policy(*map(np.where, are_hopeless, otherwise, policy))

    def times_after(self, times: Values) -> Values:
        """For each step, its cost plus the time from where it leads."""
        return self.costs + np.append(times, 0)[self.successors]  # type: ignore[no-any-return]

    def optimum(self, fallback: Policy, guess: Floats | None = None) -> Optimum:
        """The policy of least expected times. Where none is sure to end, it is the `fallback`.

        A `guess` at the times may save iterations. Raises LimitError if nothing can be proven.
        """
        policy = fallback if guess is None else self.greedy(self.times_after(guess))
        solved = Absorption(self.chain(policy))
        if solved.at_risk.any():
            policy = self._safest(fallback)
            solved = Absorption(self.chain(policy))
        is_hopeless, otherwise = solved.at_risk, fallback if solved.at_risk.any() else None
        for _ in range(MOST_ITERATIONS):
            spend(100 + self.costs.size / 50)
            times = np.where(is_hopeless, math.inf, solved.solution.times)
            better = self.greedy(self.times_after(times), otherwise)
            if better.is_same(policy):
                if (gap := self._gap(times, ~is_hopeless)) <= LARGE_TOLERANCE:
                    return Optimum(policy, solved, gap)
                break
            improved = Absorption(self.chain(better))
            if (improved.at_risk != is_hopeless).any():
                break
            policy, solved = better, improved
        policy, _ = self.exact_optimum(policy, is_hopeless)  # Floats have too few digits.
        return Optimum(policy, Absorption(self.chain(policy)), 0.0)

    def exact_optimum(self, policy: Policy, is_hopeless: Mask) -> tuple[Policy, Values]:
        """Policy iteration in fractions, from a policy that is sure to end wherever any is."""
        for _ in range(MOST_ITERATIONS):
            times = np.array(exact_times(self.chain(policy).ended_by(is_hopeless)), object)
            times[is_hopeless] = math.inf
            better = self.greedy(self.times_after(times), policy)
            if better.is_same(policy):
                return policy, times
            policy = better
        raise LimitError("The best play could not be proven within the work limit.")

    def _gap(self, times: Floats, is_safe: Mask) -> float:
        """The module's δL, with all that rounding can have hidden."""
        if not np.isfinite(times[is_safe]).all():
            return math.inf
        # Differences between states are far smaller than the times, and so is their rounding.
        changes = np.append(times, 0)[self.successors] - np.where(is_safe, times, 0)
        rounding = (len(self._moves_of_draws) + 8) * ROUNDING
        least = self.costs * (1 - rounding) + changes * np.where(
            changes > 0, 1 - rounding, 1 + rounding
        )
        gain = -self.worth(least)[0].min(axis=0)[is_safe].min(initial=0)
        return float(gain * self._steps_per_unit()) if gain else 0.0

    def _steps_per_unit(self) -> float:
        """`Chain.steps_per_unit`, for the worst policy."""
        is_free, still_free, steps = self.costs == 0, np.ones(self.end), 0.0
        if not is_free.any():
            return 1.0
        while steps < MOST_FREE_STEPS:
            steps += float(still_free.max())
            still_free = -self.worth(-np.append(still_free, 0)[self.successors] * is_free)[0].min(0)
            if (left := float(still_free.max())) <= 0.5:
                return steps / (1 - left)
        return math.inf

    def _safest(self, otherwise: Policy) -> Policy:
        """A policy that is sure to end wherever any is. It heads for the end by safe moves."""
        is_safe = np.ones(self.end + 1, bool)
        while True:
            risks = np.where(is_safe[self.successors], 0, math.inf)
            actions, moves = self.worth(risks)
            is_open = (moves == 0) & (actions == 0)[self._action_of_moves]
            distances = self._distances(np.broadcast_to(is_open, risks.shape))
            if (np.isfinite(distances) == is_safe).all():
                break
            is_safe = np.isfinite(distances)
        nearest = np.where(is_open, distances[self.successors].min(axis=0), math.inf)
        actions = np.where(
            is_safe[:-1], self._action_of_moves[nearest.argmin(0)], otherwise.actions
        )
        return Policy(actions, self.greedy(np.broadcast_to(nearest, risks.shape), otherwise).moves)

    def _distances(self, steps: Mask) -> Floats:
        """The fewest of these steps that lead from each state to the end."""
        edges = self.successors[steps].astype(np.int32), steps.nonzero()[2].astype(np.int32)
        back = sparse.csr_array((np.ones(len(edges[0])), edges), shape=(self.end + 1,) * 2)
        distances: Floats = csgraph.dijkstra(back, indices=self.end, unweighted=True)
        return distances

    @cached_property
    def _moves_of_draws(self) -> Ints:
        """A row for each draw. A short one is filled up with its first move."""
        ranges = [draw.moves for action in self.actions for draw in action]
        most = max(map(len, ranges))
        return np.array([[*moves, *[moves[0]] * (most - len(moves))] for moves in ranges])

    @property
    def _has_second_choice(self) -> bool:
        return bool(self._moves_of_draws.shape[1] > 1)

    @cached_property
    def _draws_of_actions(self) -> list[tuple[int, int]]:
        return list(pairwise([0, *accumulate(map(len, self.actions))]))

    @cached_property
    def _action_of_moves(self) -> Ints:
        counts = [sum(len(draw.moves) for draw in action) for action in self.actions]
        return np.arange(len(counts)).repeat(counts)

    @cached_property
    def _shares(self) -> tuple[list[int], Ints]:
        """Shares of chance within which no action's draw changes, and those draws (row, action).

        A chain has the same odds in every state, and so this is how it holds different actions.
        """
        totals = [sum(draw.weight for draw in action) for action in self.actions]
        whole = math.lcm(*totals)
        limits = [
            list(accumulate(draw.weight * whole // total for draw in action))
            for action, total in zip(self.actions, totals, strict=True)
        ]
        cuts = sorted(set().union(*limits))
        firsts = [first for first, _ in self._draws_of_actions]
        draws = [[bisect_left(own, cut) for own in limits] for cut in cuts]
        return [high - low for low, high in pairwise([0, *cuts])], np.array(draws) + firsts


def _mean(values: Values, weights: Sequence[int]) -> Values:
    """Over the first axis. Exact numbers stay exact."""
    if len(weights) == 1:
        return values[0]  # type: ignore[no-any-return]
    total = sum(weights)
    shares = [Fraction(w, total) if values.dtype == object else w / total for w in weights]
    return np.einsum("k,k...->...", np.array(shares), values)  # type: ignore[no-any-return]


def _first_least(values: Values) -> Ints:
    """Along the first axis, the first that ties with the least."""
    least = values.min(axis=0)
    limit = least if values.dtype == object else least + TIE * np.abs(least)
    return (values <= limit).argmax(axis=0)  # type: ignore[no-any-return]
