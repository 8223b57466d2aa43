"""One suite of hard boards through each method: a figure is right, or is left out with a note."""

import math
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from solver import Board, Rules, analyze, compile_chain
from solver.markov import absorption
from solver.markov.chain import Chain
from solver.markov.solvers import krylov, methods
from solver.markov.solvers.dense import DenseLU
from solver.markov.solvers.elimination import Elimination
from solver.markov.solvers.krylov import Krylov
from solver.markov.solvers.proof import is_proven, residual_of, time_bound
from solver.markov.solvers.sparse_lu import SparseLU
from solver.markov.solvers.walk import Walk
from tests.support import oracle
from tests.support.boards import cruel, random_jumps, snakes


def narrow_escape(size):
    """Cell 2 is a trap, and every sixth cell halves the way made."""
    halving = {c: c // 2 + 1 for c in range(14, size, 6)}
    return Board(size, {1: 10} | dict.fromkeys(range(3, 9), 2) | halving, edge_jumps=True)


HARD = {
    "a narrow escape": (narrow_escape(300), Rules()),
    "cruel": (Board(70, cruel(70)), Rules()),
    "very cruel": (Board(220, cruel(220)), Rules(roll_again_on=[6], overshoot="bounce")),
    "long jumps": (Board(240, random_jumps(240, 1), {50: 3}), Rules(enter_on=[1, 6])),
    "a rare face": (Board(200, {150: 20}), Rules(die={1: "1e-9", 2: 1, 4: 1})),
    "questions": (Board(200, random_jumps(200, 0), questions="jumps"), Rules(die="2d6")),
}


@cache
def in_decimals(name):
    """By plain elimination in 150 digits, on the separate model of the rules."""
    board, rules = HARD[name]
    first, states, steps = oracle.first_state([0]), [oracle.first_state([0])], {}
    for state in states:
        steps[state] = [
            (p, to, int(not again), took)
            for p, to, again, took in oracle.branches(board, rules, state)
        ]
        states += [
            to for to in {s[1] for s in steps[state]} - set(states) if to[0][0][0] != board.size
        ]
    alive = set()
    while (
        more := {s for s in states if any(to in alive or to not in steps for _, to, *_ in steps[s])}
        - alive
    ):
        alive |= more

    def solve(gain):
        """x = gain(step) + x[next], among the states that can finish."""
        rows = {s: {"gain": Decimal(0)} for s in sorted(alive)}
        for state, row in rows.items():
            for p, to, cost, took in steps[state]:
                p = Decimal(p.numerator) / p.denominator
                row["gain"] += p * gain(to, cost, took)
                if to in alive:
                    row[to] = row.get(to, 0) + p
        for state in reversed(rows):
            leaving = 1 - rows[state].pop(state, 0)
            rows[state] = row = {key: value / leaving for key, value in rows[state].items()}
            for other in rows.values():
                for key, value in row.items() if (share := other.pop(state, 0)) else ():
                    other[key] = other.get(key, 0) + share * value
        return {state: row["gain"] for state, row in rows.items()}

    with localcontext(prec=150):
        ends = solve(lambda to, cost, took: to not in steps)
        times = solve(lambda to, cost, took: cost * ends.get(to, int(to not in steps)))
        figures = {"finish": ends[first], "mean": times[first] / ends[first]}
        if (last := max(board.jumps)) and board.jumps[last] > 2:
            figures["uses"] = solve(lambda to, cost, took: last in took)[first]
        if alive == set(states):
            squares = solve(lambda to, cost, took: cost * (cost + 2 * times.get(to, 0)))
            figures["std"] = (squares[first] - times[first] ** 2).sqrt()
    return {key: float(value) for key, value in figures.items()}


def use_only(monkeypatch, method, eliminating):
    def chosen(chain, only_times=True):
        return iter([method] if method and (only_times or method is not Walk) else [])

    monkeypatch.setattr(absorption, "methods_for", chosen)
    monkeypatch.setattr(absorption, "QUICK_OPERATIONS", 0 if eliminating == "wide" else math.inf)


@pytest.mark.parametrize("name", HARD)
@pytest.mark.parametrize(
    ("method", "eliminating"),
    [*((m, "decimal") for m in (DenseLU, SparseLU, Krylov, Walk, None)), (None, "wide")],
)
def test_every_figure_is_right_whichever_method_comes_first(monkeypatch, name, method, eliminating):
    use_only(monkeypatch, method, eliminating)
    report, expected = analyze(*HARD[name]), in_decimals(name)
    ours = {
        "finish": report.solo.finish_probability,
        "mean": report.solo.turns.mean_if_finished,
        "std": report.solo.turns.std,
        "uses": report.jumps[-1].expected_uses,
    }
    assert {key: ours[key] for key in expected} == pytest.approx(expected, rel=1e-8, abs=0)


def test_the_narrow_escape_on_1300_cells():
    report = analyze(narrow_escape(1300))
    assert report.solo.finish_probability == pytest.approx(8.97261798e-29, rel=1e-8, abs=0)
    assert report.solo.turns.mean_if_finished == pytest.approx(368.950129, rel=1e-8)
    assert sum(report.game.win_probability) == pytest.approx(2 * 8.97261798e-29, rel=1e-7, abs=0)


def test_what_no_method_can_prove_is_left_out_with_a_note(monkeypatch):
    use_only(monkeypatch, Krylov, "decimal")
    monkeypatch.setattr(absorption, "core_of", lambda chain: None)
    monkeypatch.setattr("solver.markov.solvers.elimination.MAX_OPERATIONS", 0)
    monkeypatch.setattr(methods, "MAX_REFINEMENTS", 2)
    report = analyze(narrow_escape(1300))
    assert (report.solo.finish_probability, report.solo.turns.mean_if_finished) == (None, None)
    assert any("no method could prove" in note for note in report.notes)


def test_the_bound_is_never_less_than_what_rounding_could_hide():
    # The residual is exactly 0 in floats. It could as well have been twenty roundings off.
    chain = Chain(np.array([[0], [1]]), np.ones((2, 1), int), (1, 1))
    times = np.array([2.0])
    assert not residual_of(chain, times, chain.step_cost, False)[0].any()
    assert time_bound(chain, times)[0] > 20 * 2.0**-53


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("precision", [float, np.longdouble])
def test_the_true_residual_is_within_the_stated_rounding(classic, precision, transposed):
    chain = compile_chain(classic, Rules(die="1:0.1,2:0.7,5:0.3")).chain
    vector = np.random.default_rng(0).uniform(0, 1e9, chain.end)
    exact = [-Fraction(value) for value in vector] + [0]
    for outcome, weight in enumerate(chain.weights):
        for state, to in enumerate(chain.successors[outcome]):
            source, sink = (state, to) if transposed else (to, state)
            exact[sink] += Fraction(weight, 11) * Fraction([*vector, 0][source])
    right = np.array([-float(value) for value in exact[:-1]])  # Leaves only rounding.
    residual, hidden = residual_of(chain, vector.astype(precision), right, transposed)
    gaps = [
        abs(Fraction(r) - e - Fraction(b)) for r, e, b in zip(residual, exact, right, strict=False)
    ]
    assert any(gaps)
    assert all(
        gap <= bound
        for gap, bound in zip(gaps, np.abs(hidden) + 2e-16 * abs(residual), strict=True)
    )


def test_a_tiny_entry_that_is_wrong_fails_the_proof():
    chain = compile_chain(narrow_escape(700)).solved.stopped
    right = (np.arange(chain.end) == chain.end - 1) * 1.0
    solution, verdicts = Elimination(chain).solve(right), []
    for factor in (1, 1.001):
        solution[0] *= factor
        residual, hidden = residual_of(chain, solution, right, False)
        verdicts.append(
            is_proven(chain, SparseLU(chain), solution, abs(residual) + hidden, False, 1e-8)
        )
    assert (verdicts, solution[0] < 1e-6) == ([True, False], True)


def test_gmres_says_so_if_it_has_not_converged(monkeypatch):
    chain = compile_chain(Board(3000, random_jumps(3000, 1))).chain
    assert Krylov(chain).solve(chain.step_cost) == pytest.approx(
        SparseLU(chain).solve(chain.step_cost)
    )
    monkeypatch.setattr(krylov, "MAX_ITERATIONS", 5)
    with pytest.raises(np.linalg.LinAlgError):
        Krylov(chain).solve(chain.step_cost)


@pytest.mark.slow
def test_the_jumps_figures_stop_at_their_budget_with_a_note():
    report = analyze(Board(1000, snakes(1000, 200, 60, 0)))
    priced = [jump for jump in report.jumps if jump.effect is not None]
    assert 0 < len(priced) < 200
    assert f"effect is left out for {200 - len(priced)} of the 200" in " ".join(report.notes)
    assert max(report.jumps, key=lambda jump: jump.expected_uses) in priced


@pytest.mark.parametrize("method", [DenseLU, SparseLU, Krylov, Walk])
@pytest.mark.parametrize("die", ["d6", "2d6"])
def test_each_method_proves_a_usual_board_without_help(method, die):
    # A broken fast method would otherwise hide behind the slow ones that take over.
    game = compile_chain(Board(400, random_jumps(400, 3)), Rules(die=die, overshoot="win"))
    steps = game.matrix.toarray()[:-1, :-1]
    direct = np.linalg.solve(np.eye(len(steps)) - steps, np.ones(len(steps)))
    assert methods.proven_solution(game.chain, method).times == pytest.approx(direct, rel=1e-10)


@pytest.mark.parametrize("eliminating", ["decimal", "wide"])
def test_the_bound_of_each_elimination_covers_its_true_error(monkeypatch, eliminating):
    use_only(monkeypatch, None, eliminating)
    turns = analyze(*HARD["cruel"]).solo.turns
    assert abs(Fraction(turns.mean) / turns.exact - 1) <= turns.error_bound < 1e-12
