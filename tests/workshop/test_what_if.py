import math
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from solver import Board, Rules, SolverError, expected_turns, what_if
from solver.game.endless import EndlessTurnError
from tests.support.boards import cruel
from tests.support.strategies import games


def afresh(board, rules, start, end):
    """NaN if the jump is refused, or goes to 0, which is not offered."""
    if end == 0:
        return math.nan
    try:
        return expected_turns(board.changed(jumps=[*board.jumps.items(), (start, end)]), rules)
    except EndlessTurnError:
        return math.inf
    except SolverError:
        return math.nan


def assert_equals_solving_afresh(board, rules, pairs):
    means = what_if(board, rules).means
    for start, end in pairs:
        expected = pytest.approx(afresh(board, rules, start, end), rel=1e-7, nan_ok=True)
        assert means[start, end] == expected, (start, end)


@given(games(max_size=13))
@pytest.mark.slow
def test_every_value_equals_solving_afresh(game):
    assert_equals_solving_afresh(*game, product(range(game[0].size + 1), repeat=2))


@pytest.mark.parametrize("size", [22, 28, 40, 100, 400])
@pytest.mark.parametrize("rules", [Rules(), Rules(roll_again_on=[3, 6], overshoot="bounce")])
def test_cruel_boards(size, rules):
    board, random = Board(size, cruel(size), {12: 2}), np.random.default_rng(size)
    starts = random.choice([cell for cell in range(size) if cell not in board.jumps], 40)
    assert_equals_solving_afresh(
        board, rules, zip(starts, random.integers(size, size=40), strict=True)
    )


def test_the_classic_paradoxes(classic):
    means = what_if(classic).means
    assert (round(means[79, 81], 3), round(means[29, 27], 3)) == (41.949, 38.045)
    assert means[29, 27] < expected_turns(classic) < means[79, 81]  # A snake helps; a ladder harms.
    assert_equals_solving_afresh(classic, Rules(), [(29, 27), (79, 81)])


def test_only_a_jump_off_99_makes_two_dice_finish(classic):
    priced = what_if(classic, Rules(die="2d6"))
    assert priced.mean is None
    assert {c.start for c in priced.candidates if c.mean} == {99}


def test_the_limit_is_stated():
    assert what_if(Board(900)).means[2, 899] < expected_turns(Board(900))
    with pytest.raises(SolverError, match="900 cells"):
        what_if(Board(901))


def test_a_chance_too_small_for_a_float_is_not_taken_for_none():
    with pytest.raises(SolverError, match="1e-240"):
        what_if(Board(100, {65: 15}), Rules(die={1: "1e-29", 50: 1}, overshoot="win"))


def test_what_would_take_too_long_is_left_out_and_said(monkeypatch):
    monkeypatch.setattr(sys.modules["solver.workshop.what_if.all_jumps"], "MAX_WORK", 0)
    monkeypatch.setattr("solver.workshop.what_if.diversions.MOST_UNKNOWNS", 0)
    priced = what_if(Board(20, questions=[5, 9]))
    assert priced.left_out == [5, 9]
    assert {2, 5, 9} & {candidate.start for candidate in priced.candidates} == {2}
    with pytest.raises(SolverError, match="take too long"):
        what_if(Board(20), Rules(roll_again_on=[6], three_sixes="skip"))


@pytest.mark.slow
def test_three_sixes_on_a_large_board_need_no_solve_of_their_own(monkeypatch):
    monkeypatch.setattr(sys.modules["solver.workshop.what_if.all_jumps"], "MAX_WORK", 0)
    board = Board(240, {30: 7, 60: 110, 200: 0}, {36: 2}, questions=[24, 30])
    rules = Rules(roll_again_on=[6], three_sixes="cancel")
    assert_equals_solving_afresh(board, rules, [(12, 30), (24, 36), (24, 3), (230, 234), (7, 60)])
