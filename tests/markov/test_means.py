"""The mean and its bound, by every method, against paper and against fractions."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from solver import Board, Rules, analyze, compile_chain, expected_turns
from solver.errors import LimitError
from solver.markov.solvers.dense import DenseLU
from solver.markov.solvers.elimination import Elimination
from solver.markov.solvers.krylov import Krylov
from solver.markov.solvers.methods import methods_for, proven_solution
from solver.markov.solvers.proof import time_bound
from solver.markov.solvers.sparse_lu import SparseLU
from solver.markov.solvers.wide_elimination import WideElimination
from tests.support import oracle
from tests.support.boards import cruel, random_jumps
from tests.support.strategies import games


@pytest.mark.parametrize(
    ("board", "rules", "mean"),
    [
        (Board(6), Rules(), 6),  # One face finishes, from anywhere.
        (Board(3), Rules(die="d2", overshoot="win"), Fraction(9, 4)),  # 1 + 1 + 1/4
        (Board(3), Rules(die="d2"), 3),  # Cells 1 and 2 both need 2 more.
        (Board(6), Rules(enter_on=[6]), 12),  # 6 to enter, 6 to finish.
        (
            Board(2),
            Rules(die="d2", roll_again_on=[1]),
            1 + Fraction(1, 2),
        ),  # Half the games wait on 1.
        (Board(4, {}, {2: 3}), Rules(die=[1]), 7),
        (Board(9, {2: 7}), Rules(die=[1], start=1), 3),
    ],
)
def test_on_paper(board, rules, mean):
    assert expected_turns(board, rules, exact=True) == mean
    assert expected_turns(board, rules) == pytest.approx(mean, rel=1e-14)


def assert_true_bound(board, rules, exact):
    turns = analyze(board, rules).solo.turns
    assert abs(Fraction(turns.mean) - exact) <= exact * Fraction(turns.error_bound)
    assert turns.error_bound <= 1e-12


@given(games())
def test_float_and_fraction_equal_a_separate_calculation(game):
    exact = oracle.mean_turns(*game)
    assert expected_turns(*game, exact=True) == exact
    if exact == math.inf:
        assert expected_turns(*game) == math.inf
    else:
        assert_true_bound(*game, exact)


@pytest.mark.parametrize("size", [20, 28, 34, 46, 58, 70, 100, 400, 1000])
@pytest.mark.parametrize("rules", [Rules(), Rules(roll_again_on=[6], overshoot="bounce")])
def test_cruel_boards(size, rules):
    board = Board(size, cruel(size))
    exact = expected_turns(board, rules, exact=True)
    assert size > 100 or exact == oracle.mean_turns(board, rules)
    assert_true_bound(board, rules, exact)


def test_the_cruel_means_are_the_known_ones():
    assert expected_turns(Board(100, cruel(100))) == 13541327555790
    assert expected_turns(Board(400, cruel(400))) == pytest.approx(1.0945e52, rel=1e-4)


@pytest.mark.parametrize("long_share", [0, 0.5, 1])
@pytest.mark.parametrize("die", ["d6", "1:0.000001,2:0.3333333333333333333333,3:7"])
@pytest.mark.slow
def test_a_thousand_cells(long_share, die):
    board, rules = Board(1000, random_jumps(1000, long_share)), Rules(die=die, overshoot="win")
    assert_true_bound(board, rules, expected_turns(board, rules, exact=True))


def test_a_mean_past_float_range():
    board, rules = Board(400, cruel(400)), Rules(die={1: 10**6, 2: 1, 3: 1, 4: 1, 6: 1})
    assert expected_turns(board, rules, exact=True) > 10**310
    with pytest.raises(OverflowError):
        expected_turns(board, rules)
    report = analyze(board, rules)
    assert report.solo.turns.mean is None
    assert any("too large for a float" in note for note in report.notes)


def wide_elimination(chain):
    return WideElimination(chain, chain.backward_spans()[0])


def dense_wide_elimination(chain):
    return WideElimination(chain, np.arange(chain.end))


@pytest.mark.parametrize(
    "method", [DenseLU, SparseLU, Krylov, Elimination, wide_elimination, dense_wide_elimination]
)
@given(game=games())
@pytest.mark.slow
def test_every_method_solves_both_ways(method, game):
    chain = compile_chain(*game).solved.stopped
    system = np.eye(chain.end) - chain.transitions().toarray()[:-1, :-1]
    factors, right = method(chain), np.arange(1.0, chain.end + 1)
    assert factors.solve(right) == pytest.approx(np.linalg.solve(system, right), rel=1e-7)
    assert factors.solve(right, True) == pytest.approx(np.linalg.solve(system.T, right), rel=1e-7)


@pytest.mark.parametrize(("long_share", "chosen"), [(0, SparseLU), (0.5, Krylov), (1, Krylov)])
def test_the_method_is_chosen_by_shape_and_agrees_with_lu(long_share, chosen):
    chain = compile_chain(Board(8000, random_jumps(8000, long_share))).chain
    assert next(methods_for(chain)) is chosen
    ours = proven_solution(chain, chosen)
    assert ours.error_bound <= 1e-8
    assert ours.times == pytest.approx(SparseLU(chain).solve(chain.step_cost), rel=1e-8)


@pytest.mark.parametrize("error", [1e-3, 1e-10])
def test_a_wrong_answer_gets_no_better_bound_than_it_deserves(classic, error):
    game = compile_chain(classic)
    times = game.solved.solution.times.copy()
    times[40] *= 1 + error
    for precision in (float, np.longdouble):
        assert time_bound(game.chain, times.astype(precision))[0] >= error


def test_a_large_board_with_a_cruel_stretch():
    board = Board(3000, cruel(200, offset=1400))
    exact = expected_turns(board, exact=True)
    assert exact > 1e24
    assert_true_bound(board, Rules(), exact)


def test_what_cannot_be_proven_or_finished_is_refused():
    jumps = {a: b for a, b in random_jumps(40_000, 1).items() if not 9000 < a < 9500}
    with pytest.raises(LimitError, match="exact fraction"):
        expected_turns(Board(40_000, jumps), exact=True)
    with pytest.raises(LimitError, match="proven"):
        expected_turns(Board(40_000, jumps | cruel(400, offset=9000)))


@given(games())
def test_the_chain_is_stochastic_and_ends_on_the_finish(game):
    board, rules = game
    chain = compile_chain(*game)
    passed = board.jumps.keys() - set(board.questions) if board.chains == "full" else set()
    rests = [cell for cell in range(board.size + 1) if cell not in passed]
    assert (
        chain.cells.tolist() if rules.three_sixes == "play" else sorted({*chain.cells})
    ) == rests
    assert chain.matrix.sum(axis=1) == pytest.approx(1)
    assert (chain.matrix[-1, -1], chain.turn_cost[-1]) == (1, 0)
