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
# A variance that is got by subtraction has too few digits left if, as a share of the mean's square,
# it is below the first of these, or below the second times the error bound of the times.
LEAST_RELATIVE_VARIANCE = 1e-4
LEAST_ERROR_BOUNDS_IN_VARIANCE = 1e6


class Absorption:
    """A chain with its expected times solved, and the figures that follow from further solves.

    - `chain`: the chain as it was given.
    - `doomed`: for each state, whether the end cannot be reached from it.
    - `at_risk`: for each state, whether a doomed one can be reached from it.
    - `stopped`: the chain in which a path ends one step after it enters a doomed state.
    - `solution`: the expected times of `stopped`.
    - `has_unproven`: whether some figure was given as NaN, because no method could prove it.
    """

    def __init__(self, chain: Chain) -> None:
        self.chain = self.stopped = chain
        self.doomed: Mask = np.zeros(chain.end, bool)
        self.at_risk = self.doomed
        self.has_unproven = False
        solution = self._proven_times()
        # The factors made so far, by the method that made them.
        self._factors: dict[object, Factors] = {}
        if solution is None:
            solution = _eliminate(self.stopped)
            self._factors[Elimination] = solution.factors
        else:
            self._factors[type(solution.factors)] = solution.factors
        self.solution: Solution = solution

    def _proven_times(self) -> Solution | None:
        """The first floating-point solution that is proven. It marks any doomed states too."""
        methods = methods_for(self.chain)
        # A proof also shows that no state is doomed, so the usual chain needs no graph search.
        likeliest = next(methods, None)
        if likeliest is not None:
            solution = proven_solution(self.chain, likeliest)
            if solution is not None:
                return solution
        doomed = structure.doomed(self.chain)
        if doomed.any():
            self.doomed = doomed
            self.at_risk = structure.leads_to(self.chain, doomed)
            self.stopped = self.chain.ended_by(doomed)
            methods = methods_for(self.stopped)
        for method in methods:
            solution = proven_solution(self.stopped, method)
            if solution is not None:
                return solution
        return None

    def mean(self, start: int) -> float:
        """The mean time to the end from state `start`.

        It is infinite if the end is not certain, or the mean is past the range of a float.
        """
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
        """The standard deviation of the time from state `start`. Infinite where `mean` is."""
        chain = self.stopped
        mean = self.mean(start)
        times = np.where(structure.reachable(chain, start), self.solution.times, 0)
        if math.isinf(mean) or np.isinf(times).any():
            return math.inf
        later = np.append(times, 0)[chain.successors]
        # This solves for E[T²] / (2 · mean), which fits a float whenever the times do.
        per_step = chain.expect(chain.costs / mean * (chain.costs / 2 + later))
        relative_variance = float(self._solve(per_step)[start]) / mean * 2 - 1
        least = max(
            LEAST_RELATIVE_VARIANCE, LEAST_ERROR_BOUNDS_IN_VARIANCE * self.solution.error_bound
        )
        if not relative_variance < least:  # Also when it is NaN.
            return mean * math.sqrt(relative_variance)
        # That subtraction lost digits. The variance is also the sum of each step's own.
        return math.sqrt(self._solve(chain.expect((chain.costs + later - times) ** 2))[start])

    def visits(self, start: int) -> Floats:
        """The expected number of steps that a path from `start` takes from each state.

        Doomed states count too. It is infinite for those that the path may visit for ever.
        """
        if self.at_risk[start]:
            endless = structure.recurrent(self.chain)
            until_endless = Absorption(self.chain.ended_by(endless))
            visits = until_endless.visits(start)
            self.has_unproven |= until_endless.has_unproven
            return np.where(endless & structure.reachable(self.chain, start), np.inf, visits)
        source = np.zeros(self.chain.end)
        source[start] = 1
        return self._solve(source, transposed=True)

    def _solve(self, right: Floats, transposed: bool = False) -> Floats:
        """The solution of the stopped chain's system for `right`, or NaNs if it is out of reach."""
        if np.isnan(right).any():
            return right * math.nan
        if Elimination not in self._factors:
            solution = self._proven_solve(right, transposed)
            if solution is not None:
                return solution
            try:
                self._factors[Elimination] = _eliminate(self.stopped).factors
            except LimitError:
                self.has_unproven = True
                return right * math.nan
        return self._factors[Elimination].solve(right, transposed)  # It needs no proof.

    def _proven_solve(self, right: Floats, transposed: bool) -> Floats | None:
        """The first floating-point solution for `right` that is proven, if any is."""
        for method in methods_for(self.stopped, only_times=False):
            with suppress(np.linalg.LinAlgError):
                if method not in self._factors:
                    self._factors[method] = method(self.stopped)
                solution = proven_solve(self.stopped, self._factors[method], right, transposed)
                if solution is not None:
                    return solution
        return None


def _eliminate(chain: Chain) -> Solution:
    """The times by elimination without subtraction. Raises LimitError if it would take too long."""
    fill = fill_in(chain)
    operations = len(chain.weights) * (chain.end + fill) + fill**2 / chain.end / 2
    core = core_of(chain) if operations > QUICK_OPERATIONS else None
    if core is not None:
        with suppress(FloatingPointError):
            wide = WideElimination(chain, core)
            return Solution(wide.solve(chain.step_cost), wide.error_bound, wide)
    if chain.end > SMALL_STATES and operations > elimination.MAX_OPERATIONS:
        raise elimination.too_hard()
    factors = Elimination(chain)
    # The costs were rounded once for each outcome, and the times scale with them.
    bound = elimination.ERROR_BOUND * (len(chain.weights) + 4)
    return Solution(factors.solve(chain.step_cost), bound, factors)
