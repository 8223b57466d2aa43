"""Players' choices: the best play, its proof, and what is said of it."""

import csv
from dataclasses import replace
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, reject, settings

from solver import (
    Board,
    Design,
    Game,
    Rules,
    ScriptedDie,
    SeededDie,
    SolverError,
    Target,
    analyze,
    check,
    draw,
    expected_turns,
    load,
    make_board,
    simulate,
    what_if,
)
from solver.exports.moves import policy_csv
from solver.files.links import from_link, to_link
from solver.game.explorer import Explorer
from solver.game.shortcuts import step_table
from solver.render.rules_card import rules_card
from solver.words.language import languages
from tests.support import oracle
from tests.support.strategies import games_with_choices

CLASSIC = load("classic").board
PICK = Rules(die="2d6", pick="one")


@pytest.mark.slow
@settings(max_examples=120)
@given(games_with_choices())
def test_each_strategy_against_the_separate_model(game):
    board, rules = game
    try:
        mean = oracle.mean_turns(board, rules)
        wins = oracle.whole_game(board, rules, 40)[0] if rules.players == 2 else None
    except TimeoutError:
        reject()
    report = analyze(board, rules)
    assert (report.solo.turns.exact or inf) == mean
    assert (report.solo.turns.mean or inf) == pytest.approx(mean, rel=1e-11)
    if wins and sum(wins) > 1 - 1e-6 and not report.game.estimate:
        assert report.game.win_probability == pytest.approx(wins, abs=2e-6)
    fast, plain = step_table(board, rules), Explorer(board, rules).steps
    for name in ("successors", "turns", "targets", "asks", "rides", "lands", "earns"):
        assert (getattr(fast, name) == getattr(plain, name)).all()


def test_a_quick_die_that_risks_a_trap_is_never_best():
    # From 5, no face of either die finishes.
    assert analyze(Board(6), Rules(choose_die=[[5, 6, 6, 6], [2]])).choices.turns == {
        "best": 3,
        "furthest": None,
        "random": None,
    }


def test_where_no_play_is_sure_to_finish_the_best_goes_furthest():
    board, rules = Board(7), Rules(choose_die=[[2], [4, 4, 7]])
    best, furthest = (analyze(board, replace(rules, strategy=s)) for s in ("best", "furthest"))
    assert best.solo.finish_probability == furthest.solo.finish_probability == pytest.approx(1 / 3)


def test_options_that_floats_cannot_tell_apart_are_settled_in_fractions():
    # On two cells, a die needs 1 / P(2) turns.
    worse, better = {"2": 1, "9": 1}, {"2": "1.00000000000000000001", "9": 1}
    mean = expected_turns(Board(2), Rules(choose_die=[worse, better]), exact=True)
    assert mean == 1 + Fraction(10**20, 10**20 + 1)


def test_a_very_slow_game_is_still_proven():
    dice = [{"2": "1e-20", "9": 1}, {"2": "2e-20", "9": 1}]
    turns = analyze(Board(2), Rules(choose_die=dice)).solo.turns
    assert turns.mean == pytest.approx(5e19, rel=1e-12)
    assert turns.error_bound < 1e-8


def test_effects_are_for_the_play_on_the_changed_board():
    snake = next(jump for jump in analyze(CLASSIC, PICK).jumps if jump.start == 87)
    assert snake.effect == pytest.approx(0.14, abs=0.005)
    board, rules = Board(14, {3: 9}), Rules(die="d3", either_way=True)
    added = what_if(board, rules).means[11, 2]
    assert added == pytest.approx(oracle.mean_turns(Board(14, {3: 9, 11: 2}), rules))


def test_skill_in_words():
    report = analyze(CLASSIC, PICK)
    assert "beats one who always goes furthest in 55% of games." in report._repr_html_()
    assert analyze(CLASSIC).to_dict()["choices"] is None


def test_pieces_that_meet_get_an_estimate():
    # No piece can come to this hold cell, so the game is the same as without it.
    exact = analyze(Board(30), Rules(die="2d6", pick="any")).choices
    held = analyze(Board(30, hold_cells=[1]), Rules(die="2d6", pick="any", start=2)).choices
    free = analyze(Board(30), Rules(die="2d6", pick="any", start=2)).choices
    assert exact.standard_error is None
    assert held.best_beats == pytest.approx(free.best_beats, abs=4 * held.standard_error)


@pytest.mark.parametrize(
    ("board", "rules", "advice"),
    [
        (Board(20), Rules(optional_ladders=True), "The choices make no difference"),
        (Board(20, {3: 17}), Rules(optional_ladders=True), "climbing is always right"),
        (Board(20), Rules(choose_die=["d2", "d6"], overshoot="win"), "throwing d6 is always right"),
    ],
)
def test_advice(board, rules, advice):
    assert any(advice in note for note in analyze(board, rules).notes)


def test_a_real_choice_gets_no_advice():
    assert not any("always right" in note for note in analyze(CLASSIC, PICK).notes)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"pick": "one"}, "needs several dice"),
        ({"either_way": True, "die": [-1, 2]}, "moves back"),
        ({"die": "2d2", "pick": "one", "roll_again_on": [1, 2]}, "need never end"),
        ({"choose_die": ["d6", [6]], "roll_again_on": [6]}, "need never end"),
        ({"die": "2d6", "pick": "one", "enter_on": [12]}, "never shows"),
        ({"choose_die": "d4"}, "a list"),
        ({"strategy": "clever"}, "best, furthest or random"),
    ],
)
def test_refusals(rules, words):
    with pytest.raises(SolverError, match=words):
        Rules(**rules)


def test_a_turn_that_a_player_could_keep_going_is_refused():
    board = Board(9, roll_again_cells=[3, 4])
    Design(board, Rules(die=[1]))
    with pytest.raises(SolverError, match="roll-again cells 3"):
        Design(board, Rules(die=[1], either_way=True))


def test_a_scripted_roll_must_fit_the_die_that_the_strategy_throws():
    rules = Rules(choose_die=["d2", "d8"], overshoot="win")
    assert Game(Board(30), rules, ScriptedDie([7])).play().moves[0].to == 7
    with pytest.raises(SolverError, match="d8, which best play chooses here, never shows 9"):
        Game(Board(30), rules, ScriptedDie([9])).play()
    rolls = {move.roll for move in Game(Board(300), rules, SeededDie(seed=1)).play().moves}
    assert rolls == set(range(1, 9))


def test_check_accepts_any_legal_choice_however_it_is_logged():
    design = Design(Board(30, {5: 20}), replace(PICK, either_way=True, optional_ladders=True))
    rows = [(0, "5+2", 5), (5, "3", 2), (2, "-1", 1), (1, "4+6", 20)]
    log = [{"player": 1, "from": a, "roll": roll, "to": b} for a, roll, b in rows]
    assert check(design, log=log, players=1)
    assert not check(design, log=[log[0] | {"to": 7}], players=1)


@pytest.mark.parametrize("strategy", ["best", "furthest", "random"])
def test_simulation_agrees(strategy):
    rules = Rules(choose_die=["d4", "2d3"], pick="any", either_way=True, strategy=strategy)
    assert simulate(Board(16, {3: 11, 14: 6}), rules, games=5000).agrees


def test_the_policy_as_rows():
    # Two steps of 2 finish. A step of 1 first makes it three.
    design = Design(Board(4), Rules(choose_die=[[1], [2]]))
    rows = list(csv.DictReader(policy_csv(design).decode().splitlines()))
    dice = [(row["die"], row["best"], row["extra_turns"]) for row in rows[:2]]
    assert dice == [("1,", "false", "1.0"), ("2,", "true", "0.0")]


def test_the_best_play_on_the_board():
    # The ladder from 2 leads to where every roll meets a snake.
    board = Board(12, {2: 5, 6: 3, 7: 3, 11: 3})
    rules = Rules(die=[1, 2, 6], optional_ladders=True)
    assert 'data-advice="2"' in draw(board, rules, best_play=True)._repr_svg_()
    assert "→2 ×" in draw(board, rules, best_play=2)._repr_svg_()
    with pytest.raises(SolverError, match="depends on the roll"):
        draw(CLASSIC, PICK, best_play=True)


@pytest.mark.parametrize("language", languages())
def test_the_card_explains_each_choice(language):
    def card(**rules):
        return " ".join(rules_card(Design(CLASSIC, Rules(die="2d6", **rules), language=language)))

    changes = [{"pick": "one"}, {"pick": "any"}, {"either_way": True}, {"optional_ladders": True}]
    changes += [{"choose_die": ["d4", "2d6", [0, 4, 4], {1: 1, 2: 3}]}, {}]
    assert len({card(**change) for change in changes}) == len(changes)
    assert "{" not in card(**changes[-2])


def test_choices_survive_a_link():
    design = Design(
        CLASSIC, Rules(choose_die=["d4", [0, 4, 4], {1: 0.25, 2: 0.75}], strategy="random")
    )
    assert from_link(to_link(design)) == design


@pytest.mark.slow
def test_a_design_meets_its_target_under_the_best_play():
    made = make_board(
        Design(Board(30), Rules(die="2d4", pick="one")), Target(turns=10, tolerance=0.1)
    )
    assert oracle.mean_turns(made.design.board, made.design.rules) == pytest.approx(10, abs=0.1)
    assert any("A class will go furthest" in sentence for sentence in made.playing_time())


@pytest.mark.slow
def test_skill_is_set_beside_a_fair_share_where_games_are_drawn(cli):
    # The only ladder is always worth climbing, so half of the 77.4% of won games is fair.
    assert "a fair share is about 39%" in " ".join(cli("goose --optional-ladders").out.split())
    Path("odd.json").write_text('{"size": 9, "jumps": [], "rules": {"die": [2]}}')
    assert "beats" not in cli("odd.json --either-way").out
