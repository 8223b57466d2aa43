"""Where a move ends, when the log tells that late, in part, or among other numbers."""

import pytest

from solver import Board, SolverError, check

BOARD = Board(10, {3: 7, 8: 2})
TO_NINE = ["Ann rolled a 4 and moved to 4", "Ann rolled a 5 and moved to 9"]


@pytest.mark.parametrize(
    ("first", "second", "listing"),
    [
        ("You", "Computer", "You are on square {}\nComputer is on square {}"),
        ("Ann", "Bo", "Ann is on square {}\nBo is on square {}"),
        ("Player 1", "Player 2", "P1: {} | P2: {}"),
    ],
)
def test_a_list_after_the_round_ends_each_players_move(first, second, listing):
    def log(*cells):
        rolls = [f"{first} rolled a 2", f"{second} rolled a 2"]
        return [*rolls, listing.format(2, 2), *rolls, listing.format(*cells)]

    assert check(BOARD, log=log(4, 4))
    for cells, roll in (((5, 4), first), ((4, 5), second)):
        verdict = check(BOARD, log=log(*cells))
        assert (verdict.expected, verdict.wrong_move) == (4, f"{roll} rolled a 2")


@pytest.mark.parametrize("ending", ["\nAnn wins!", "\nWell done Ann, you win!", " and wins"])
def test_a_win_ends_the_move_on_the_last_cell(ending):
    assert check(BOARD, log=[*TO_NINE, f"Ann rolled a 1{ending}"])
    assert check(BOARD, log=[*TO_NINE, f"Ann rolled a 4{ending}"]).fits == [{"overshoot": "win"}]


@pytest.mark.parametrize(
    "last",
    [
        "Ann rolled a 1 and moved to 10\nAnn finished at position 1",
        "Ann rolled a 5\nAnn must reach 10 exactly",
        "Ann rolled a 5\nPosition 14 is out of the board",
        "Ann rolled 1, moves by 1 to 10",
    ],
)
def test_a_number_that_is_no_cell_is_not_blamed(last):
    assert check(BOARD, log=[*TO_NINE, last])


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann rolled 3 and moved to 3", "Ladder! Up by 4"],
        ["Ann rolled 3 and moved to 3", "Wheee!", "Ann rolled 2 and moved to 9"],
        [*TO_NINE, "Ann rolled 5 and moved to 14", "Nope!", "Ann rolled 1 and moved to 10"],
        ["Ann rolled 4, walks 4 to 4"],
    ],
)
def test_a_move_that_may_be_right_is_refused_and_not_blamed(lines):
    with pytest.raises(SolverError, match="the reading is unsure"):
        check(BOARD, log=lines)


def test_a_jump_that_the_game_really_lacks_is_blamed():
    verdict = check(BOARD, log=["Ann rolled 3 and moved to 3", "Ann rolled 2 and moved to 5"])
    assert (verdict.line, verdict.fits) == (1, [{"without": 3}])
