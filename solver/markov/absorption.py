"""When and whether a chain ends: its means, spread, end probability and visits."""

import math
from contextlib import suppress

import numpy as np

from solver.errors import LimitError
from solver.markov import structure
from solver.markov.chain import SMALL_STATES, Chain
from solver.markov.solvers import elimination
from solver.markov.solvers.elimination import Elimination
from solver.markov.solvers.methods import Solution, methods_for, proven_solution, proven_solve
from solver.markov.solvers.proof import Factors
from solver.markov.solvers.sparse_lu import fill_in
from solver.markov.solvers.wide_elimination import WideElimination, core_of
from solver.support.arrays import Floats, Mask
from solver.support.caching import cached_property

QUICK_OPERATIONS = 200_000  # Up to here, eliminating in decimals is as fast as on arrays.
LEAST_PROBABILITY = 1e-270  # Nearer to underflow than this, the proofs no longer give its digits.


class Absorption:
    """A solved chain. A path is stopped one step after it enters a `doomed` state.

    `stopped` is the chain that does so, and `solution` is that chain's. A figure that no method
    can prove is NaN, and `has_unproven` is then true.
    """

    def __init__(self, chain: Chain) -> None:
        self.chain = self.stopped = chain
        self.doomed: Mask = np.zeros(chain.end, bool)
        self.at_risk = self.doomed
        self.has_unproven = False
        methods = methods_for(chain)
        # A proof also shows that no state is doomed, so the usual chain needs no graph search.
        solution = (first := next(methods, None)) and proven_solution(chain, first)
        if solution is None and (doomed := structure.doomed(chain)).any():
            self.doomed, self.at_risk = doomed, structure.leads_to(chain, doomed)
            self.stopped = chain.ended_by(doomed)
            methods = methods_for(self.stopped)
        while solution is None and (method := next(methods, None)):
            solution = proven_solution(self.stopped, method)
        self.solution = solution or _eliminate(self.stopped)
        kind = type(solution.factors) if solution else Elimination
        self._factors: dict[object, Factors] = {kind: self.solution.factors}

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
        return np.where(self.doomed, 0, np.where(self.at_risk, np.minimum(solved, 1), 1))

    def mean_if_ended(self, start: int) -> float:
        """The mean over the paths that do end. NaN if there are none, or too few for a float."""
        if not self.at_risk[start]:
            return self.mean(start)
        if not self.end_probability[start] > LEAST_PROBABILITY:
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
        if not ratio < max(1e-4, 1e6 * self.solution.error_bound):
            return mean * math.sqrt(ratio)
        # That subtraction lost digits. The variance is also the sum of each step's own.
        return math.sqrt(self._solve(chain.expect((chain.costs + later - times) ** 2))[start])

    def visits(self, start: int) -> Floats:
        """The expected number of steps taken from each state, doomed ones too."""
        if self.at_risk[start]:
            endless = structure.recurrent(self.chain)
            visits = (other := Absorption(self.chain.ended_by(endless))).visits(start)
            self.has_unproven |= other.has_unproven
            return np.where(endless & structure.reachable(self.chain, start), np.inf, visits)
        source = np.zeros(self.chain.end)
        source[start] = 1
        return self._solve(source, transposed=True)

    def _solve(self, right: Floats, transposed: bool = False) -> Floats:
        """Tries each method in turn, and last the elimination, which needs no proof."""
        chain = self.stopped
        if np.isnan(right).any():
            return right * math.nan
        for method in () if Elimination in self._factors else methods_for(chain, only_times=False):
            with suppress(np.linalg.LinAlgError):
                factors = self._factors[method] = self._factors.get(method) or method(chain)
                if (solution := proven_solve(chain, factors, right, transposed)) is not None:
                    return solution
        try:
            if Elimination not in self._factors:
                self._factors[Elimination] = _eliminate(chain).factors
        except LimitError:
            self.has_unproven = True
            return right * math.nan
        return self._factors[Elimination].solve(right, transposed)


def _eliminate(chain: Chain) -> Solution:
    fill = fill_in(chain)
    operations = len(chain.weights) * (chain.end + fill) + fill**2 / chain.end / 2
    if operations > QUICK_OPERATIONS and (core := core_of(chain)) is not None:
        with suppress(FloatingPointError):
            wide = WideElimination(chain, core)
            return Solution(wide.solve(chain.step_cost), wide.error_bound, wide)
    if chain.end > SMALL_STATES and operations > elimination.MAX_OPERATIONS:
        raise elimination.too_hard()
    factors = Elimination(chain)
    # The costs were rounded once for each outcome, and the times scale with them.
    bound = elimination.ERROR_BOUND * (len(chain.weights) + 4)
    return Solution(factors.solve(chain.step_cost), bound, factors)
