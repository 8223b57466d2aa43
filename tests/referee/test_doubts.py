"""Logs that invite a wrong reading. Each is read rightly or refused, and never blamed."""

import json

import pytest

from solver import Board, Rules, SolverError, check
from tests.referee.games import JUMPS, log, play

BOARD = Board(30, JUMPS)
GAME = play(1) + play(2)
SOLO = play(1, players=1) + play(2, players=1)
GRID = "\n".join(" ".join(f"{10 * row + n:3}" for n in range(1, 11)) for row in range(3))


def test_a_prompt_that_gives_the_cell_names_the_player_and_the_start():
    def wording(name, roll, start, target, to):
        return f"{name}, you are on square {start}. Press enter to roll.\nYou rolled {roll}"

    assert check(BOARD, log=log(GAME, wording)).moves == len(GAME)
    assert check(BOARD, log=log(GAME, wording))
    verdict = check(BOARD, log=log([("Ann", 3, 0, 3, 3), ("Ann", 1, 3, 4, 4)], wording))
    assert "Ann is on 11, not 3" in str(verdict)
    assert "The fault may lie in the move on line 2" in str(verdict)


def test_a_count_of_the_rolls_is_no_roll():
    lines = [f"Roll #{n}: {roll}\nNow at {to}" for n, (_, roll, _, _, to) in enumerate(SOLO, 1)]
    verdict = check(BOARD, log=[*lines, f"The die was rolled {len(SOLO)} times"])
    assert (verdict.agrees, verdict.moves) == (True, len(SOLO))
    with pytest.raises(SolverError, match="no single roll"):
        check(BOARD, log=[line.replace("#", "") for line in lines])


@pytest.mark.parametrize(
    ("dice", "cause"),
    [(("First die", "Second die"), "may be no player"), (("Die", "Die"), "one die of the same")],
)
def test_dice_on_lines_of_their_own_are_not_two_moves(dice, cause):
    lines = [
        f"{name}'s turn\n{dice[0]}: 2\n{dice[1]}: 3\nYou are now on {to}"
        for to in (5, 10, 15)
        for name in ("Ann", "Bo")
    ]
    with pytest.raises(SolverError, match=cause):
        check(Board(30), Rules(die="2d6"), log=lines)


def test_a_move_with_no_roll_is_refused_even_if_it_is_the_last():
    with pytest.raises(SolverError, match="Line 4 looks like a move"):
        check(BOARD, log=[*log(GAME[:3]), "Bo moves 2 steps to cell 30"])


def test_columns_in_another_order_are_not_blamed():
    rows = [f"{name},{roll},{to},{start}" for name, roll, start, _, to in GAME]
    with pytest.raises(SolverError, match="may be swapped"):
        check(BOARD, log=rows)
    assert check(BOARD, log=rows, pattern="{player},{roll},{to},{from}")


def test_a_game_that_is_wrong_throughout_is_still_blamed():
    moves = [("Ann", 1 + n % 2, 0, 0, 2 * n + n // 2 + 2) for n in range(11)]
    verdict = check(Board(30), log=log(moves, "{0} rolled {1} and moved to {4}".format))
    assert (verdict.agrees, verdict.line, verdict.expected) == (False, 1, 1)


@pytest.mark.parametrize(
    "lines",
    [
        ['{"player": "Ann", "roll": 3, "to": 3}', '{"event": "ladder", "from": 3, "to": 11}'],
        [json.dumps({"player": "Ann", "roll": 3, "to": 3, "ladder": {"from": 3, "to": 11}})],
        ["player,roll,to,ladder_top", "Ann,3,3,11"],
    ],
)
def test_a_jump_under_a_key_that_is_not_known_is_not_a_missing_jump(lines):
    with pytest.raises(SolverError, match="seems to go on"):
        check(BOARD, log=lines)


def test_a_missing_jump_is_blamed_though_its_end_is_among_the_numbers():
    verdict = check(BOARD, log=["turn,player,roll,to", "11,Ann,3,3", "12,Ann,1,4"])
    assert (verdict.expected, verdict.fits) == (11, [{"without": 3}])


def test_a_line_that_no_pattern_matches_may_be_the_skipped_players_roll():
    lines = ["Ana tira 2: 2", "Bo tira 4: 4", "Ana saca 6 y espera", "Bo tira 1: 5"]
    with pytest.raises(SolverError, match="line 3 may tell a roll by 'Ana'"):
        check(BOARD, log=lines, pattern="{player} tira {roll}: {to}")
    lines[2] = "Ana espera"
    assert check(BOARD, log=lines, pattern="{player} tira {roll}: {to}").line == 4


def test_advice_does_not_repeat_the_patterns_that_were_given():
    lines = log(GAME, "{0} tira {1} y va a {4}".format)
    lines[5] = "Bo espera con 4"
    with pytest.raises(SolverError, match="Add a --pattern for each other wording"):
        check(BOARD, log=lines, pattern="{player} tira {roll} y va a {to}")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann rolled 5", GRID, "Ann is now at 4"],
        ["Ann rolled 5", "Ann ---> 4"],
        ["10:00:01 - game - INFO - Ann rolled 5 and moved to 4"],
        ["10:00:01 game.go:87: Ann rolled 5, now at 4", "10:00:02 main.go:20: Ann wins"],
        ["Ann rolled 5", "I am on 4"],
        ["Locked. Roll 1 or 6 to open.", "Ann's roll (1-6): 5", "Position: 4"],
        ['{"player": "Ann", "dice": [4, 1], "to": 4}'],
        ["Move(mover=Piece(name=Ann, pos=4), roll=5)"],
        ['<move player="Ann" dice="5" to="4"/>'],
        ["   player  roll  position", "0     Ann     5         4"],
        ["Player\tThrow\tNew Square", "Ann\t5\t4"],
        ["INFO:root:Ann rolled 5 and moved to 4"],
        [",game,round,player,roll,position,hit_snake,hit_ladder", "0,0,1,Ann,5,4,False,False"],
    ],
)
def test_what_stands_around_a_wrong_move_does_not_hide_it(lines):
    verdict = check(BOARD, log=lines)
    assert "The move was read as: player Ann, roll 5, to 4." in verdict.notes


def test_the_size_of_the_board_is_no_cell_that_was_reached():
    lines = ["Ann: 28 + 5 = 33 is over 30, stay at 28"]
    assert check(BOARD, Rules(start=28, overshoot="win"), log=lines).expected == 30


def test_ends_that_are_all_wrong_are_blamed_though_the_starts_add_up():
    verdict = check(BOARD, log=log([(n, r, a, t, b + 1) for n, r, a, t, b in SOLO]))
    assert (verdict.agrees, verdict.line) == (False, 1)


@pytest.mark.parametrize(
    "last", ["Ann throw #4 lands on 6", "Ann: position 2, moves 1", "Ann goes next, and is on 2"]
)
def test_words_that_only_resemble_a_count_or_a_move(last):
    lines = ["Ann rolled 2 and moved to 2", "Bo rolled 1 and moved to 1", last]
    assert check(Board(30), log=lines)


def test_a_move_after_many_numbers_is_no_row_of_a_board():
    lines = ["Ann rolled 2 and moved to 2", "Ann rolled 5", "Ann moved to 20"]
    assert check(BOARD, log=[f"[2024.05.17 12.30.05.123] {line}" for line in lines]).expected == 7


def test_a_roll_is_not_the_end_of_a_missing_snake():
    lines = ["Ann rolled 2 and moved to 2", "Ann rolled 4 and moved to 6"]
    assert check(Board(30, {6: 4}), log=lines).fits == [{"without": 6}]


def test_a_list_of_positions_is_not_the_skipped_players_roll():
    lines = ["Ann rolled 2: 0 -> 2", "Bo rolled 4: 0 -> 4", "Ann: 2, Bo: 4", "Bo rolled 1: 4 -> 5"]
    assert check(BOARD, log=lines).line == 4


def test_rolls_for_who_begins_are_no_moves():
    lines = ["Ana saca 5", "Bo saca 2", "Ana saca 1, va a 1", "Bo saca 4, va a 4"]
    with pytest.raises(SolverError, match="the roll on line 2 has no cell"):
        check(BOARD, log=lines, pattern=["{player} saca {roll}", "va a {to}"])


def test_a_word_before_every_move_is_not_one_player_who_makes_them_all():
    with pytest.raises(SolverError, match="'Engine' stands before every move"):
        check(BOARD, log=log(GAME, "Engine: rolled {1}, now at {4}".format))


def test_a_missing_jump_is_blamed_where_no_player_is_named():
    moves = play(4, jumps={})
    first = next(n for n, move in enumerate(moves, 1) if move[4] in JUMPS)
    assert check(BOARD, log=log(moves, "Rolled {1}, now at {4}".format)).line == first


@pytest.mark.parametrize("jump", ["DEBUG: jump {} => {}", "You fall from {} to {}"])
def test_a_jump_that_is_worded_as_a_move_does_not_give_the_start(jump):
    def wording(name, roll, start, target, to):
        middle = f"{jump.format(target, to)}\n" if target != to else ""
        return f"{name}'s turn\nYou rolled {roll}\n{middle}You're at {to}"

    assert check(BOARD, log=log(GAME, wording))
    assert check(BOARD, log=log([("Ann", 3, 0, 3, 12)], wording)).expected == 11
    assert not check(BOARD, log=["Ann rolled 3 and moved from 3 to 11"])


def test_a_log_whose_cells_are_mostly_unread_does_not_pass():
    wrong = log(play(1, jumps={}), "{0} got {1}\n{0} ~ {4}".format)
    lines = ["Cy got 1 and moved to 1", *wrong[:2], "Cy got 1", *wrong[2:4]]
    with pytest.raises(SolverError, match=r"Too few moves can be checked.* lines 2, 4, 6"):
        check(BOARD, log=lines)


def test_rolls_that_make_no_move_need_no_cell():
    lines = [*["Ann rolled 2"] * 9, "Ann rolled 6 and moved to 1"]
    assert check(BOARD, Rules(enter_on=[6]), log=lines).moves == 10


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Rules: roll 1 to 6, first to 30 wins.", *log(GAME)], "'Rules' has no other move"),
        (["Ann: 1+2=3, now on square 11"], "the 1 may be one of two dice"),
        (
            ["a b Player(Ann) rolled 2: 0 -> 2", "a b Player(Bo) rolled 4: 0 -> 4"],
            "every move",
        ),
        (["Turn,Roll,Pos,Roll,Pos", "1,2,2,4,4"], "two columns named 'Roll'"),
        ([f"{turn} 1 {turn} 2 {2 * turn}" for turn in range(1, 9)], "No move was found"),
    ],
)
def test_what_is_no_player_or_no_single_move_is_refused(lines, cause):
    with pytest.raises(SolverError, match=cause):
        check(BOARD, log=lines)


def test_a_pattern_takes_ends_from_a_list_after_each_round():
    def lines(bo):
        return ["Ana tira 2", "Bo tira 4", "Ana: 2", f"Bo: {bo}", "Ana tira 3", "Bo tira 1"]

    patterns = ["{player} tira {roll}", "{player}: {to}"]
    assert check(BOARD, log=[*lines(4), "Ana: 5", "Bo: 5"], pattern=patterns)
    assert check(BOARD, log=[*lines(4), "Ana: 7", "Bo: 5"], pattern=patterns).line == 5
    assert check(BOARD, log=lines(5), pattern=patterns).line == 2


def test_a_sentence_that_the_log_does_not_bear_out_is_not_blamed():
    lines = log(GAME, "{0} rolled {1}\n{0} ends on {4}".format)
    assert check(BOARD, log=lines)
    lines[12] = lines[12].replace("\n", "\nThe best run so far is from 2 to 29\n")
    with pytest.raises(
        SolverError, match=r"Line 25 was read as: .* from 2, .* goes on from the right"
    ):
        check(BOARD, log=lines)


def test_a_lost_turn_that_is_told_with_no_roll_is_not_the_next_players_fault():
    lines = ["Ann rolled 1, now at 28", "Bo rolled 1, now at 28", "Ann needs an exact roll"]
    with pytest.raises(SolverError, match="line 3 may tell a roll by 'Ann'"):
        check(Board(30), Rules(start=27), log=[*lines, "Bo rolled 1, now at 29"])
