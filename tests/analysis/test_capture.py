"""The whole game under every mix of rules, against a model that lists every state."""

from unittest.mock import patch

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from solver import Board, Game, Rules, SeededDie, SolverError, analyze, simulate
from solver.analysis.race import joint_chain
from solver.analysis.race.chances import win_chances
from solver.analysis.race.game_figures import GameFigures
from solver.game.shortcuts import tensors_hold
from tests.support import oracle
from tests.support.strategies import games

ROUNDS = 120
SMALL = Board(20, {3: 11, 11: 15, 18: 6}, {8: 2}, questions=[3, 18])


def small_games(**options):
    return games(max_size=9, max_players=3, **options)


@given(small_games(capture=True))
@pytest.mark.slow
def test_every_figure_equals_the_listed_model(game):
    report = analyze(*game)
    wins = oracle.by_turn(*game, oracle.first_state(game[1].starts), ROUNDS * game[1].players)[0]
    assert report.game.estimate is None
    survivals = report.model.race.survivals(ROUNDS)
    assert survivals[:-1] - survivals[1:] == pytest.approx(wins, abs=1e-9)
    if report.model.race.rounds_to_settle(1e-11) < ROUNDS:
        seats = game[1].players
        assert report.game.win_probability == pytest.approx(
            [sum(wins[s::seats]) for s in range(seats)], abs=1e-8
        )
        assert (report.game.finish_probability == 1) == (sum(wins) > 1 - 1e-8)
    if sum(wins) > 1 - 1e-11:
        turns = list(enumerate(wins, 1))
        assert report.game.turns.mean == pytest.approx(sum(t * p for t, p in turns), rel=1e-8)
        rounds = sum(-(-t // game[1].players) * p for t, p in turns)
        assert report.game.rounds.mean == pytest.approx(rounds, rel=1e-8)


@given(small_games(), st.integers(0, 12))
@pytest.mark.slow
def test_the_chances_from_any_position_equal_the_listed_model(game, moves):
    board, rules = game
    report = analyze(*game)
    assume(report.game.finish_probability == 1 and report.model.race.rounds_to_settle(1e-9) < 60)
    loop = Game(board, rules, SeededDie(rules.die, moves))
    played = [made.done.position for made in loop.play(moves).made]
    now = [loop.first_position, *played][-1]
    assume(all(piece.cell < board.size for piece in now.pieces))
    pieces, found = (seats[now.seat :] + seats[: now.seat] for seats in (now.pieces, now.found))
    wins = oracle.whole_game(board, rules, ROUNDS, state=(pieces, now.sixes, found or None))[0]
    ours = win_chances(report.model, {now: 1}).wins
    assert ours[now.seat :] + ours[: now.seat] == pytest.approx(wins, abs=1e-5)


@given(games(max_size=9, max_players=3, capture=True))
@pytest.mark.slow
def test_the_tensors_equal_the_listed_positions(game):
    assume(tensors_hold(*game))
    fast = analyze(*game).game
    assume(fast.finish_probability == 1 and fast.turns.mean < 500)  # Longer ones are slow to list.
    expected = [fast.turns.mean, fast.questions.mean, *fast.win_probability]
    with patch.object(joint_chain, "tensors_hold", return_value=False):
        listed = analyze(*game).game
        assert listed.estimate is None
        found = [listed.turns.mean, listed.questions.mean, *listed.win_probability]
    assert found == pytest.approx(expected, rel=1e-7, abs=1e-9)


def test_three_players_on_the_classic_board(classic):
    game = analyze(classic, Rules(capture=True, players=3)).game
    assert game.turns.mean == pytest.approx(71.2997215, abs=1e-7)
    assert game.win_probability == pytest.approx([0.33929077, 0.33313433, 0.32757490], abs=1e-8)


@pytest.mark.slow
def test_four_players_get_a_labelled_estimate(cli):
    report = cli("classic --capture --players 4 --json").json
    game, error = report["game"], report["game"]["estimate"]["standard_error"]
    assert error["turns"] <= 0.002 * game["turns"]["mean"]
    assert game["turns"]["mean"] == pytest.approx(86.811455, abs=4 * error["turns"])
    exact = [0.25561526, 0.25167779, 0.24800192, 0.24470503]
    assert game["win_probability"] == pytest.approx(exact, abs=4 * max(error["win_probability"]))
    text = " ".join(cli("classic --capture --players 4").out.split())
    assert all(words in text for words in ("≈14.5 minutes", "seat 1 ≈2", "estimates", "--thorough"))


def test_thorough_raises_the_limit(monkeypatch):
    monkeypatch.setattr(joint_chain, "MAX_POSITIONS", 100)
    rules = Rules(capture=True, roll_again_on=[6], three_sixes="cancel", start=[1, 1, 4])
    rough, exact = (analyze(SMALL, rules, thorough=flag).game for flag in (False, True))
    assert exact.estimate is None
    assert rough.turns.mean == pytest.approx(
        exact.turns.mean, abs=4 * rough.estimate.standard_error.turns
    )


def test_seen_is_a_labelled_estimate_that_follows_chains():
    rules = Rules(capture=True)
    report = analyze(SMALL, rules)
    for jump in report.jumps:
        exact = oracle.whole_game(SMALL, rules, 60, jump.start)[1]
        assert jump.seen == pytest.approx(exact, abs=4 * jump.seen_standard_error)
    assert any("is an estimate" in note for note in report.notes)


def test_a_capture_can_free_a_trapped_piece():
    # With two dice, 11 is a trap. But only one piece can stand there.
    report = analyze(Board(12), Rules(die="2d6", capture=True))
    assert (report.solo.trap_cells, report.game.finish_probability) == ([11], 1)
    assert report.game.turns.mean == pytest.approx(
        oracle.whole_game(Board(12), report.model.rules, 1500)[2]
    )


@pytest.mark.parametrize("most", [10**6, 1])
def test_captures_can_go_on_for_ever(monkeypatch, most):
    monkeypatch.setattr(joint_chain, "MAX_POSITIONS", most)
    report = analyze(Board(5), Rules(die=[1], capture=True))
    assert (report.solo.turns.mean, report.game.finish_probability, report.game.turns.mean) == (
        5,
        0,
        None,
    )
    assert any("somebody wins in only" in note for note in report.notes)


@pytest.mark.slow
def test_games_that_are_too_long_are_left_out_and_not_simplified():
    report = analyze(Board(5), Rules(die={1: 1, 9: 10**9}, capture=True))
    assert (report.game.win_probability, report.game.finish_probability) == (None, None)
    assert any("whole game" in note for note in report.notes)


def test_simulation_catches_the_figures_of_a_game_without_capture(monkeypatch):
    assert simulate(SMALL, Rules(capture=True), games=50_000).agrees
    monkeypatch.setattr(GameFigures, "turns", analyze(SMALL).game.turns)
    assert not simulate(SMALL, Rules(capture=True), games=50_000).agrees


@pytest.mark.slow
def test_from_here_sets_the_players_and_leaves_home_alone():
    rules = Rules(capture=True, start=[4, 2])
    game = analyze(SMALL, rules, at=[3, 12, 12]).game
    wins, _, turns = oracle.whole_game(SMALL, rules, 60, state=oracle.first_state([3, 12, 12]))
    assert (game.players, game.turns.mean) == (3, pytest.approx(turns, rel=1e-6))
    assert game.win_probability == pytest.approx(wins, abs=1e-7)


@pytest.mark.parametrize(
    ("at", "words"),
    [([5], "2 to 6"), ([5, 20], "final cell"), ([11, 0], "jump starts"), (7, "2 to 6")],
)
def test_a_position_that_cannot_be_is_refused(at, words):
    with pytest.raises(SolverError, match=words):
        analyze(SMALL, at=at)


@pytest.mark.slow
def test_estimated_chances_in_mid_game_are_near_the_listed_model(monkeypatch):
    monkeypatch.setattr(joint_chain, "MAX_POSITIONS", 1)
    rules = Rules(capture=True, players=3, start=[12, 0, 5])
    chances = win_chances(analyze(SMALL, rules).model, {Game(SMALL, rules).first_position: 1})
    assert chances.is_estimate
    assert chances.wins == pytest.approx(oracle.whole_game(SMALL, rules, ROUNDS)[0], abs=0.02)
