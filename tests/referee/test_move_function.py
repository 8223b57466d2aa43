"""Checking a program by its own move function, and by moves given as dicts."""

import pytest

from solver import Board, Rules, SolverError, check, load
from tests.support.boards import classic

JUMPS, CLASSIC = classic(), load("classic")


def right(cell, roll):
    return cell if cell + roll > 100 else JUMPS.get(cell + roll, cell + roll)


def test_a_right_function_agrees_on_every_move():
    verdict = check(CLASSIC, move=right)
    assert (verdict.agrees, verdict.wrong_moves, verdict.moves) == (True, [], 6 * (100 - 19))


def test_one_wrong_move_is_found():
    verdict = check(CLASSIC, move=lambda *move: 94 if move == (94, 6) else right(*move))
    assert (verdict.agrees, verdict.wrong_moves, verdict.fits) == (False, [(94, 6, 94, 100)], [])
    assert "From 94, a roll of 6 should end on 100" in str(verdict)


@pytest.mark.parametrize(
    ("move", "change"),
    [
        (lambda cell, roll: right(cell, min(roll, 100 - cell)), {"overshoot": "win"}),
        (lambda cell, roll: 87 if cell + roll == 87 else right(cell, roll), {"without": 87}),
        (lambda cell, roll: right(cell, roll) if cell else 38 * (roll == 6), {"enter_on": [6]}),
    ],
)
def test_the_rule_that_explains_them_is_named(move, change):
    assert check(CLASSIC, move=move).fits == [change]


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (Board(questions=[5]), {}),
        (Board(), {"either_way": True}),
        (Board(), {"occupied": "block"}),
        (Board(), {"roll_again_on": [6], "three_sixes": "skip"}),
        (Board(), {"die": "2d6", "first_throws": {(3, 6): 26}}),
    ],
)
def test_a_rule_that_needs_more_points_to_the_export(board, rules):
    with pytest.raises(SolverError, match="export --format moves"):
        check(board, Rules(**rules), move=right)


def test_a_log_may_be_dicts():
    log = [
        {"player": 1, "roll": 4, "from": 0, "to": 14},
        {"player": 2, "roll": 1, "from": 0, "to": 1},
    ]
    assert check(CLASSIC, log=log[:1]).agrees
    verdict = check(CLASSIC, log=log)
    assert (verdict.agrees, verdict.line, verdict.expected) == (False, 2, 38)
