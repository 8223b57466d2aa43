"""Scripted games, each worked through on paper."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given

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
from solver.game.explorer import Explorer
from solver.game.steps import array_steps
from tests.support.strategies import games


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


SIXES = {"roll_again_on": [6], "start": [2, 1]}


@pytest.mark.parametrize(
    ("way", "third"),
    [
        ("play", (1, 6, 20, 20)),
        ("skip", (1, 6, None, 14)),
        ("cancel", (1, 6, None, 2)),
        ("restart", (1, 6, None, 1)),
    ],
)
def test_the_third_six_makes_no_move_even_if_it_would_win(way, third):
    moves, winner = play(Board(20), [6, 6, 6, 1], three_sixes=way, **SIXES)
    assert (moves[2:], winner) == (([third], 1) if way == "play" else ([third, (2, 1, 2, 2)], None))


def test_the_count_of_sixes_starts_again_each_turn():
    moves, _ = play(Board(50), [6, 6, 1, 1, 6, 1], three_sixes="restart", **SIXES)
    assert moves[-2:] == [(1, 6, 21, 21), (1, 1, 22, 22)]


def test_cancel_brings_a_captured_piece_back():
    rules = {"three_sixes": "cancel", "roll_again_on": [6], "capture": True, "start": [2, 8, 0]}
    moves, _ = play(Board(40), [1, 1, 1, 6, 6, 6, 1], **rules)
    assert moves[3:] == [(1, 6, 9, 9), (1, 6, 15, 15), (1, 6, None, 3), (2, 1, 10, 10)]


QUIZ = Board(12, {2: 6, 6: 9, 5: 3}, questions=[2, 3, 5, 6, 12])


@pytest.mark.parametrize(
    ("start", "roll", "right", "wrong"),
    [(0, 2, 9, 2), (0, 5, 5, 3), (1, 2, 3, 1), (10, 2, 12, 10)],
    ids=["a foot, and no second question in its chain", "a head", "a plain cell", "the finish"],
)
def test_a_question(start, roll, right, wrong):
    for answer, to in ((True, right), (False, wrong)):
        (move,) = Game(QUIZ, Rules(start=start), ScriptedDie([roll]), [answer]).play().moves
        assert move == (1, roll, start, start + roll, to, answer, ())


def test_a_piece_moves_on_from_a_foot_and_rolls_again_whatever_the_answer():
    game = Game(QUIZ, Rules(roll_again_on=[2]), ScriptedDie([2, 2, 1, 3]), [False]).play()
    assert [(m.player, m.to, m.answer) for m in game.moves] == [(1, 2, False), (1, 4, None)]


def captures(board, rolls, **rules):
    game = Game(board, Rules(capture=True, **rules), ScriptedDie(rolls)).play()
    return [(move.start, move.to, move.captured) for move in game.moves]


def test_a_landing_captures_all_on_its_cell_but_none_that_it_passes():
    board = Board(30, {3: 7, 7: 9}, questions=[7])
    assert captures(board, [2, 1], start=[1, 9, 9]) == [(1, 9, (2, 3)), (1, 2, ())]
    game = Game(board, Rules(capture=True), ScriptedDie([3, 1]), at=[0, 7]).play()
    assert [(move.to, move.captured) for move in game.moves] == [(9, ()), (8, ())]


def test_home_is_safe_and_staying_put_captures_nobody():
    assert captures(Board(30, {5: 2}), [3], start=[2, 2]) == [(2, 2, ())]
    assert captures(Board(10), [5], start=[8, 8, 0]) == [(8, 8, ())]


def test_a_capture_forgives_turns_to_miss_and_going_home_is_no_landing():
    moves = captures(Board(30, {}, {2: 1, 5: 3}), [3, 3, 1], start=2)
    assert moves == [(2, 5, ()), (2, 5, (1,)), (2, 3, ()), (5, 5, ())]


def test_a_seed_repeats_the_answers_too():
    first, again = (Game(QUIZ, Rules(), SeededDie(seed=4)).play().moves for _ in range(2))
    assert [move.answer for move in first] == [move.answer for move in again]
    assert {True, False} <= {
        move.answer for move in first + Game(QUIZ, Rules(answer_chance=0)).play(50).moves
    }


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
    barred = board.jumps.keys() - set(board.questions)
    if board.chains == "one":
        barred -= set(board.jumps.values())
    assert all(0 <= move.to <= board.size and move.to not in barred for move in moves)


@given(games())
def test_the_array_path_equals_the_explorer(game):
    assume(game[1].three_sixes == "play")
    fast, walked = vars(array_steps(*game)), vars(Explorer(*game).steps)
    assert fast["outcomes"] == walked["outcomes"]
    for key in fast.keys() - {"listed", "outcomes"}:
        assert np.array_equal(fast[key], walked[key]), key


@given(games())
def test_every_chain_has_the_costs_that_the_methods_need(game):
    chain = compile_chain(*game).chain
    chain.check()
    with pytest.raises(ValueError, match=r"State \d"):
        replace(chain, costs=0 * chain.costs).check()
