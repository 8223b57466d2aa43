"""When and whether a chain ends: its means, spread, end probability and visits."""

import math
from functools import cached_property

import numpy as np

from solver.arrays import Floats, Mask
from solver.markov import elimination, structure
from solver.markov.chain import SMALL_STATES, Chain
from solver.markov.methods import Solution, methods_for, proven_solution
from solver.markov.sparse_lu import fill_in


class Absorption:
    """A solved chain. A path is stopped one step after it enters a `doomed` state.

    `stopped` is the chain that does so, and `solution` is that chain's.
    """

    def __init__(self, chain: Chain) -> None:
        self.chain = self.stopped = chain
        self.doomed: Mask = np.zeros(chain.end, bool)
        self.at_risk = self.doomed
        first, *others = methods_for(chain)
        # A proof also shows that no state is doomed, so the usual chain needs no graph search.
        solution = proven_solution(chain, first)
        if solution is None and (doomed := structure.doomed(chain)).any():
            self.doomed, self.at_risk = doomed, structure.leads_to(chain, doomed)
            self.stopped = chain.ended_by(doomed)
            others = methods_for(self.stopped)
        for method in others:
            solution = solution or proven_solution(self.stopped, method)
        self.solution = solution or _eliminate(self.stopped)

    def mean(self, start: int) -> float:
        """Infinite if the end is not certain, or the mean is past the range of a float."""
        return math.inf if self.at_risk[start] else float(self.solution.times[start])

    def mean_steps(self, start: int) -> float:
        """Like `mean`, but every step counts as 1."""
        if self.at_risk[start] or (self.chain.costs == 1).all():
            return self.mean(start)
        return float(self._solve(np.ones(self.chain.end))[start])

    @cached_property
    def end_probability(self) -> Floats:
        """The probability of ever ending, from each state."""
        if not self.at_risk.any():
            return np.ones(self.chain.end)
        solved = self._solve(self.chain.expect(self.chain.successors == self.chain.end))
        return np.where(self.at_risk, np.minimum(solved, 1) * ~self.doomed, 1)

    def mean_if_ended(self, start: int) -> float:
        """The mean over the paths that do end. NaN if there are none, or too few for a float."""
        if not self.at_risk[start]:
            return self.mean(start)
        if self.end_probability[start] < 1e-300:
            return math.nan
        ends = np.append(self.end_probability, 1)[self.chain.successors]
        weighted = self._solve(self.chain.expect(self.chain.costs * ends))
        return float(weighted[start]) / float(self.end_probability[start])

    def standard_deviation(self, start: int) -> float:
        """Infinite where `mean` is."""
        chain, mean = self.stopped, self.mean(start)
        times = np.where(structure.reachable(chain, start), self.solution.times, 0)
        if math.isinf(mean) or np.isinf(times).any():
            return math.inf
        later = np.append(times, 0)[chain.successors]
        # This solves for E[T²] / (2 · mean), which fits a float whenever the times do.
        per_step = chain.expect(chain.costs / mean * (chain.costs / 2 + later))
        ratio = float(self._solve(per_step)[start]) / mean * 2 - 1
        if ratio > 1e-4:
            return mean * math.sqrt(ratio)
        # That subtraction lost digits. The variance is also the sum of each step's own.
        return math.sqrt(self._solve(chain.expect((chain.costs + later - times) ** 2))[start])

    def visits(self, start: int) -> Floats:
        """The expected number of steps taken from each state, doomed ones too."""
        if self.at_risk[start]:
            endless = structure.recurrent(self.chain)
            visits = Absorption(self.chain.ended_by(endless)).visits(start)
            return np.where(endless & structure.reachable(self.chain, start), np.inf, visits)
        source = np.zeros(self.chain.end)
        source[start] = 1
        return self._solve(source, transposed=True)

    def _solve(self, right: Floats, transposed: bool = False) -> Floats:
        try:
            return np.maximum(self.solution.factors.solve(right, transposed), 0)
        except np.linalg.LinAlgError:
            raise elimination.too_hard() from None


def _eliminate(chain: Chain) -> Solution:
    fill = fill_in(chain)
    operations = len(chain.weights) * (chain.end + fill) + fill**2 / chain.end / 2
    if chain.end > SMALL_STATES and operations > elimination.MAX_OPERATIONS:
        raise elimination.too_hard()
    factors = elimination.Elimination(chain)
    # The costs were rounded once for each outcome, and the times scale with them.
    bound = elimination.ERROR_BOUND * (len(chain.weights) + 4)
    return Solution(factors.solve(chain.step_cost), bound, factors)
