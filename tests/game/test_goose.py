"""Geese, wells, swaps, blocks and throws that show their dice, in games worked through on paper."""

from dataclasses import replace

import pytest

from solver import Board, Game, Rules, ScriptedDie, SolverError, analyze, check, load
from solver.render.rules_card import rules_card
from solver.words.language import languages

GEESE = Board(30, {2: 9, 20: 3}, move_again_cells=[5, 9, 10, 15, 24, 28])
WELL = Board(30, miss_turn={6: 2}, hold_cells=[4])
BOUNCE = {"overshoot": "bounce"}


@pytest.mark.parametrize(
    ("board", "rules", "rolls", "moves"),
    [
        (GEESE, {}, [5], [(1, 3)]),  # By 5, 10 and 15 to the snake on 20.
        (GEESE, {}, [2], [(1, 9)]),  # A jump that ends on a goose goes no further.
        (GEESE, {"start": 26, **BOUNCE}, [6], [(1, 22)]),  # Back to 28, and then 6 further back.
        (GEESE, {"start": 23}, [5], [(1, 28)]),  # The next leg is no move.
        (GEESE, {"start": 23, "overshoot": "win"}, [5], [(1, 30)]),
        (WELL, {}, [4, 1, 3, 1], [(1, 4), (2, 1), (1, 4), (2, 4), (1, 5), (2, 4)]),
        (WELL, {"roll_again_on": [4]}, [4, 1], [(1, 4), (2, 1), (1, 4)]),
        (WELL, {"occupied": "block"}, [3, 3, 1, 4], [(1, 3), (2, 0), (1, 4), (2, 4)]),
        (WELL, {"occupied": "swap", "start": [1, 2]}, [5, 4, 1], [(1, 6), (2, 6), (1, 3)]),
        (Board(30), {"die": "2d6", "roll_again_on": ["doubles"]}, [(2, 2), (1, 3), (1, 2)],
         [(1, 4), (1, 8), (2, 3)]),
        (Board(30, {28: 0}), {"die": "2d6", "first_throws": {(3, 6): 26}},
         [(6, 3), (4, 5), (1, 1), (3, 6), (3, 6)], [(1, 26), (2, 9), (1, 0), (2, 18), (1, 26)]),
        (Board(30, {6: 12, 12: 6}, roll_again_cells=[6, 12], chains="one"), {}, [6, 1, 1],
         [(1, 12), (1, 13), (2, 1)]),
    ],
)  # fmt: skip
def test_a_scripted_game(board, rules, rolls, moves):
    game = Game(board, Rules(**rules), ScriptedDie(rolls)).play()
    assert [(move.player, move.to) for move in game.moves][: len(moves)] == moves


def test_a_game_is_drawn_when_every_piece_is_held(cli):
    game = Game(Board(30, hold_cells=[3, 4]), Rules(), ScriptedDie([3, 4, 1, 1])).play()
    assert (game.winner, len(game.moves)) == (None, 2)
    assert "draw" in cli("play classic --hold-cells 2,3 --rolls 2,3").out


def test_the_chance_of_a_draw_on_paper():
    # A 3 wins at once. Else two like rolls leave both pieces free, on one cell.
    board, die = Board(3, hold_cells=[1, 2]), {"die": [1, 2, 3], "overshoot": "win"}
    game = analyze(board, Rules(**die)).game
    # Unlike rolls draw: 2/9. From 1 and 1 (1/9), a roll of 1 draws (1/3). From 2 and 2, none does.
    assert 1 - game.finish_probability == pytest.approx(2 / 9 + 1 / 27)


@pytest.mark.parametrize(
    ("board", "rules", "words"),
    [
        ({"jumps": {5: 9}, "move_again_cells": [5]}, {}, "5"),
        ({"questions": [7], "move_again_cells": [7]}, {}, "7"),
        ({"hold_cells": [8], "move_again_cells": [8]}, {}, "8"),
        ({"move_again_cells": [30]}, {}, "30"),
        ({"hold_cells": [8]}, {"start": 8}, "8"),
        ({}, {"occupied": "swap", "capture": True}, "capture"),
        ({}, {"roll_again_on": ["doubles"]}, "doubles"),
        ({}, {"die": "2d6", "first_throws": {(3, 7): 20}}, r"3\+7"),
        ({}, {"die": "2d6", "first_throws": {(3, 6): 31}}, "31"),
    ],
)
def test_a_refusal_names_the_cells(board, rules, words):
    with pytest.raises(SolverError, match=words):
        analyze(Board(30, **board), Rules(**rules))


def test_a_bare_sum_is_refused_only_if_a_rule_needs_the_dice(cli):
    assert cli("play classic --die 2d6 --rolls 9,3+6").status == 0
    refused = cli("play goose --rolls 9")
    assert (refused.status, "+" in refused.err) == (2, True)


def test_several_roll_fields_of_a_pattern_are_the_dice():
    pattern = "{player}: {roll} y {roll}, casilla {to}"
    log = ["Ana: 6 y 3, casilla 26", "Luis: 5 y 4, casilla 53", "Ana: 1 y 1, casilla 28"]
    assert check(load("goose"), log=log, pattern=pattern).agrees
    verdict = check(load("goose"), log=["Ana: 5 y 4, casilla 26"], pattern=pattern)
    assert (verdict.agrees, verdict.expected) == (False, 53)


def test_the_report_and_design_tell_of_draws(cli):
    assert "22.6% of games are drawn" in " ".join(cli("goose").out.split())
    tuned = cli("design goose --target-turns 25 --tolerance 0.5 -o x.json")
    assert (tuned.status, "of games are drawn" in " ".join(tuned.out.split())) == (0, True)
    before, after = load("goose").board, load("x.json").board
    assert (after.move_again_cells, after.hold_cells) == (before.move_again_cells, (31, 52))


@pytest.mark.parametrize("language", languages())
def test_the_card_has_a_sentence_for_each(language):
    def sentences(**changes):
        goose = load("goose")
        board = goose.board.changed(**changes.pop("board", {}))
        rules = replace(goose.rules, **changes)
        return set(rules_card(replace(goose, board=board, rules=rules, language=language)))

    changes = [
        {"board": {"move_again_cells": ()}},
        {"board": {"hold_cells": ()}},
        {"occupied": "share"},
        {"first_throws": {}},
    ]
    assert all(sentences() - sentences(**change) for change in changes)
    assert sentences(occupied="swap") - sentences()
    assert sentences(roll_again_on=["doubles"]) - sentences()
