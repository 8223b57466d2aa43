"""What `check` says is wrong, under each kind of rule, and how it is called."""

import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from solver import Board, Rules, SolverError, check, load
from solver.referee.die_test import DieTest
from tests.referee.games import JUMPS, log, play

BOARD = Board(30, JUMPS)


def test_a_die_with_no_six_fails_only_when_it_is_tested(cli):
    lines = log([move for seed in range(10) for move in play(seed, sides=5)])
    Path("b.json").write_text(json.dumps({"size": 30, "jumps": list(JUMPS.items())}))
    Path("log").write_text("\n".join(lines))
    assert cli("check b.json --log log").status == 0
    ran = cli("check b.json --log log --test-die --json")
    assert (ran.status, ran.json["fits"], ran.json["line"]) == (1, [{"die": "d5"}], None)
    assert ran.json == check(BOARD, log=Path("log"), test_die=True).to_dict()
    assert check(BOARD, log=log(play(1)), test_die=True)


def test_the_rolls_that_show_a_missing_face():
    # No 6 has the chance (5/6)^n. Times 2 tails, 6 faces and 3 for combining the tests, that
    # passes 0.001 between 57 and 58.
    passes = [DieTest(Rules(), Counter(n % 5 + 1 for n in range(k))).passes for k in (57, 58)]
    assert passes == [True, False]


@pytest.mark.parametrize("rolls", [20, 160, 5000])
@pytest.mark.slow
def test_a_fair_die_fails_less_than_once_in_a_thousand(rolls):
    rules, samples = Rules(), np.random.default_rng(rolls).multinomial(rolls, [1 / 6] * 6, 40_000)
    tests = (DieTest(rules, Counter(dict(enumerate(counts, 1)))) for counts in samples)
    assert sum(not test.passes for test in tests) < 40


def test_lengths_name_the_missing_snake():
    classic, die, lengths = load("classic"), random.Random(1), []
    jumps = {start: end for start, end in classic.board.jumps.items() if start != 87}
    for _ in range(8000):
        cell = turns = 0
        while cell < 100:
            target = cell + die.randint(1, 6)
            cell, turns = cell if target > 100 else jumps.get(target, target), turns + 1
        lengths.append(turns)
    assert check(classic, lengths=lengths).fits[0] == {"without": 87}


def test_equal_moves_on_one_line_are_numbered_by_place():
    move = {"player": "Ann", "roll": 2, "from": 0, "to": 2}
    assert "move 2 of 2" in check(BOARD, log=[json.dumps([move, move])]).notes[0]


def test_a_new_game_may_begin_with_a_player_who_never_entered():
    moves = [("Ann", 1, 0, 0, 0), ("Bo", 6, 0, 1, 1), ("Cy", 2, 0, 0, 0), ("Ann", 3, 0, 0, 0)]
    moves += [("Bo", 3, 1, 4, 4)]
    board, rules = Board(4), Rules(enter_on=[6])
    assert check(board, rules, log=log(moves * 3))
    assert check(board, rules, log=log([*moves, ("Cy", 6, 0, 1, 1), ("Ann", 2, 0, 0, 0)]))
    assert check(board, rules, log=log([*moves, ("Cy", 6, 0, 2, 2)])).line == 6


def test_action_cells_and_backward_faces_on_paper():
    board = Board(12, {5: 0, 3: 6, 6: 9}, roll_again_cells=[2], chains="one")
    rules = Rules(die=[-2, 0, 2, 3])
    moves = [("Ann", 2, 0, 2, 2), ("Ann", 3, 2, 5, 0), ("Bo", 3, 0, 3, 6), ("Ann", -2, 0, 0, 0)]
    moves += [("Bo", 0, 6, 6, 6), ("Ann", 0, 0, 0, 0), ("Bo", -2, 6, 4, 4)]
    assert check(board, rules, log=log(moves))
    assert "Ann should roll again" in str(check(board, rules, log=log([moves[0], moves[2]])))
    fits = check(board.changed(chains="full"), rules, log=log(moves)).fits
    assert fits == [{"chains": "one"}, {"without": 6}]


@pytest.mark.parametrize("output", ["", "--json"])
def test_our_own_games_with_action_cells_agree(cli, output):
    jumps = [[3, 11], [11, 21], [14, 0], {"from": 8, "to": 6, "sign": True}]
    Path("b.json").write_text(json.dumps({"size": 30, "jumps": jumps, "questions": [14, 4]}))
    for seed in range(8):
        game = "b.json --roll-again-cells 5,21 --die -2,0,1,3,5" + " --chains one" * (seed % 2)
        Path("log").write_text(cli(f"play {game} --seed {seed} {output}").out, "utf-8")
        ran = cli(f"check {game} --log log")
        assert ran.status == 0, ran


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "one of move, log and lengths"),
        ({"log": log(play(1)), "lengths": [9]}, "one of move, log and lengths"),
        ({"log": [3]}, "list of strings"),
        ({"log": "no-such-file"}, "no such file"),
        ({"lengths": []}, "no lengths"),
        ({"lengths": 9}, "This is an int"),
        ({"lengths": [9, 9.5]}, "9.5"),
        ({"lengths": [9, float("nan")]}, "nan"),
        ({"lengths": [9, None]}, "not a flat list"),
        ({"lengths": [9], "of": "games"}, "of must be"),
        ({"lengths": [9], "test_die": True}, "are for a log"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(SolverError, match=words):
        check(BOARD, **arguments)
