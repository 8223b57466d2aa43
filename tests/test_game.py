"""Scripted games, each worked through on paper."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from solver import (
    Board,
    Game,
    Rules,
    ScriptedDie,
    SeededDie,
    SolverError,
    compile_chain,
    expected_turns,
    simulate,
)
from solver.game.explorer import explore
from solver.game.steps import all_steps
from tests.strategies import games


def play(board, rolls, **rules):
    game = Game(board, Rules(**rules), ScriptedDie(rolls)).play()
    return [(m.player, m.roll, m.target, m.to) for m in game.moves], game.winner


def test_jumps_chain_within_one_roll():
    assert play(Board(30, {3: 17, 17: 8}), [3, 4]) == ([(1, 3, 3, 8), (2, 4, 4, 4)], None)


def test_the_first_to_finish_ends_the_game():
    assert play(Board(6), [1, 6, 5]) == ([(1, 1, 1, 1), (2, 6, 6, 6)], 2)


@pytest.mark.parametrize(
    ("overshoot", "move", "winner"),
    [("stay", (1, 5, None, 8), None), ("bounce", (1, 5, 7, 2), None), ("win", (1, 5, 10, 10), 1)],
)
def test_overshoot(overshoot, move, winner):
    assert play(Board(10, {7: 2}), [5], start=8, overshoot=overshoot) == ([move], winner)


def test_a_bounce_off_the_board_is_no_move():
    assert play(Board(3), [6], overshoot="bounce") == ([(1, 6, None, 0)], None)


def test_an_entry_roll_leads_to_cell_one():
    board = Board(50, {1: 38}, edge_jumps=True)
    moves = [(1, 3, None, 0), (2, 6, 1, 38), (1, 1, None, 0), (2, 1, 39, 39)]
    assert play(board, [3, 6, 1, 1], enter_on=[6]) == (moves, None)


def test_rolling_again_even_after_no_move():
    moves = [(1, 6, 6, 6), (1, 6, None, 6), (1, 2, 8, 8), (2, 1, 1, 1)]
    assert play(Board(10), [6, 6, 2, 1], roll_again_on=[6]) == (moves, None)


def test_a_missed_turn_uses_no_roll_and_cancels_an_extra_one():
    missed = 1, None, None, 6
    moves = [(1, 6, 6, 6), (2, 1, 1, 1), missed, (2, 1, 2, 2), missed, (2, 1, 3, 3), (1, 4, 10, 10)]
    assert play(Board(10, {}, {6: 2}), [6, 1, 1, 1, 4], roll_again_on=[6]) == (moves, 1)


def test_staying_on_a_miss_a_turn_cell_is_no_landing():
    moves = [(1, 5, None, 8), (2, 1, 1, 1), (1, 2, 10, 10)]
    assert play(Board(10, {}, {8: 1}), [5, 1, 2], start=[8, 0]) == (moves, 1)


def test_an_endless_game_stops_at_the_cap():
    game = Game(Board(5), Rules(die=[2])).play(max_moves=50)
    assert (len(game.moves), game.winner) == (50, None)


def test_a_roll_that_the_die_cannot_show_is_refused():
    with pytest.raises(SolverError, match="never shows 7"):
        play(Board(), [7])


class BackToStart:
    def target(self, position, roll, size):
        return position + roll if position + roll <= size else 0


def test_a_users_rule_serves_the_loop_the_solver_and_the_simulator():
    board, rules = Board(2), Rules(die="d2", overshoot=BackToStart())
    assert play(board, [1, 1, 2], die="d2", overshoot=BackToStart())[0][-1] == (1, 2, 0, 0)
    # t0 = 1 + t1/2 and t1 = 1 + t0/2.
    assert expected_turns(board, rules, exact=True) == Fraction(2)
    assert simulate(board, rules, games=2000).agrees


def test_a_users_rule_may_not_leave_the_board():
    class Careless:
        def target(self, position, roll, size):
            return position + roll

    with pytest.raises(SolverError, match="from 0 to 10, or None"):
        expected_turns(Board(10), Rules(overshoot=Careless()))


@given(games())
def test_positions_are_never_on_a_jumps_start(game):
    board, rules = game
    moves = Game(board, rules, SeededDie(rules.die, 0)).play(200).moves
    assert all(0 <= move.to <= board.size and move.to not in board.jumps for move in moves)


@given(games())
def test_the_array_path_equals_the_explorer(game):
    for fast, walked in zip(all_steps(*game), explore(*game), strict=True):
        assert np.array_equal(fast, walked)


@given(games())
def test_every_chain_has_the_costs_that_the_methods_need(game):
    chain = compile_chain(*game).chain
    chain.check()
    with pytest.raises(ValueError, match="State 0"):
        replace(chain, costs=0 * chain.costs).check()
