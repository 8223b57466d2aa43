"""The time that questions take, and who sets it."""

import io
from pathlib import Path

import pytest

from solver import Board, Rules, analyze, load


def test_questions_take_20_seconds_unless_the_board_says_otherwise(cli):
    # Seat 1 is asked on cell 1 and wins on its second turn. Seat 2 is asked once in between.
    rules = Rules(die=[1], answer_chance=1, seconds_per_question=45)
    game = analyze(Board(2, questions=[1]), rules).game
    assert (game.questions.mean, game.minutes.mean, game.minutes.percentiles["50"]) == (2, 2, 2)
    Path("deck.txt").write_text("7 × 8 | 56")
    cli("design --cards deck.txt -o x.json")
    untimed = analyze(Board(2, questions=[1]), Rules(die=[1], answer_chance=1)).game
    assert untimed.minutes.mean * 60 == pytest.approx(3 * 10 + 2 * 20)
    cli("design --cards deck.txt --seconds-per-question 0 -o y.json")
    assert [load(f"{name}.json").rules.seconds_per_question for name in "xy"] == [20, 0]


def test_a_board_on_standard_input_keeps_its_own_time_for_questions(cli, monkeypatch):
    board = b'{"format": 3, "size": 30, "jumps": [], "rules": {"seconds_per_question": 0}}'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(board)))
    Path("deck.txt").write_text("7 × 8 | 56")
    cli("design - --cards deck.txt -o x.json")
    assert load("x.json").rules.seconds_per_question == 0
