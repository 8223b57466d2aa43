import tracemalloc
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given

from solver import Board, Game, Rules, ScriptedDie, analyze, compile_chain, simulate
from solver.analysis.piece.solo import SoloTurns
from solver.analysis.simulation.check import check_by_playing, table_turns
from solver.analysis.simulation.simulator import Simulator
from solver.analysis.simulation.verdict import Claim, judge
from solver.game import shortcuts
from solver.game.steps import array_steps
from tests.support.boards import cruel
from tests.support.strategies import games

CAP = 40


def play_one_piece(simulator, state, draw):
    """The piece's turns, and the rolls that it was dealt."""
    rolls = []

    def recorded(count):
        draws = draw(count)
        outcomes, per_draw = simulator._outcomes, simulator._rolls_per_draw
        rolls.extend(
            int(outcomes[i]) for i in np.unravel_index(draws[0], [len(outcomes)] * per_draw)
        )
        return draws

    return simulator.play(state, 1, CAP, recorded), rolls


def play_table(board, rules, seat_rolls):
    """The table's turns up to the win, by the game loop. Each seat is dealt its own rolls."""
    script, dice = [], [iter(rolls) for rolls in seat_rolls]
    while True:
        # One more roll shows whose it would be.
        moves = Game(board, rules, ScriptedDie([*script, rules.odds.faces[0]])).play().moves
        rolled = [index for index, move in enumerate(moves) if move.roll is not None]
        moves = moves[: rolled[-1] + 1]
        turns = len(list(groupby(move.player for move in moves)))
        if len(rolled) == len(script) or turns > CAP * rules.players:
            return min(turns, CAP * rules.players + 1)
        script.append(next(dice[moves[-1].player - 1]))


@given(games(max_size=12, capture=False))
@pytest.mark.slow
def test_the_simulator_equals_the_game_loop_on_the_same_rolls(game):
    game = replace(game[0], questions=()), game[1]
    compiled = compile_chain(*game)
    simulator = Simulator(compiled.steps)
    draw = simulator.dice(seed=1)
    turns, rolls = zip(
        *(play_one_piece(simulator, s, draw) for s in compiled.seat_states), strict=True
    )
    dealt = [[compiled.steps.outcomes[outcome].roll for outcome in seat] for seat in rolls]
    assert table_turns(turns)[0] == play_table(*game, dealt)


@given(games(max_size=14, max_players=2))
@pytest.mark.slow
def test_a_correct_solver_passes(game):
    assert simulate(*game, games=300).agrees


@pytest.mark.parametrize("games", [1, 20_000])
@pytest.mark.parametrize("die", ["2d6", "1:0.3200001,2:0.68"])
@pytest.mark.slow
def test_any_die_and_any_number_of_games(classic, die, games):
    assert simulate(classic, Rules(die=die, overshoot="bounce"), games=games).agrees


def failed(analysis):
    return [c.name for c in check_by_playing(analysis, 200_000, 0).checks if not c.agrees]


def test_a_wrong_mean_is_caught(classic, monkeypatch):
    monkeypatch.setattr(SoloTurns, "mean", 39.5984)  # The other edition's: 1% off.
    assert failed(analyze(classic)) == ["solo turns"]


def test_wrong_win_chances_are_caught(classic):
    analysis = analyze(classic)
    analysis.game.win_probability = [0.5, 0.5]
    assert failed(analysis) == ["seat 1 wins", "seat 2 wins"]


def test_a_wrong_shape_is_caught(classic):
    analysis = analyze(classic)
    lengths = analysis.model.lengths.first_seat = replace(analysis.model.solo_lengths)
    lengths.head[20:23] += np.array([0.01, -0.02, 0.01])  # The same mean.
    assert any(name.startswith("shape") for name in failed(analysis))


@pytest.mark.parametrize("capture", [False, True])
@pytest.mark.slow
def test_a_wrong_entry_in_the_array_steps_is_caught(classic, monkeypatch, capture):
    def with_a_slip(board, rules):
        steps = array_steps(board, rules)
        steps.successors[0, 0] = steps.state_of[2]  # The first ladder, 1 → 38, is missed.
        return steps

    monkeypatch.setattr(shortcuts, "array_steps", with_a_slip)
    assert "solo turns" in failed(analyze(classic, Rules(capture=capture)))


def test_a_seed_repeats_a_run(classic):
    first, again, other = (simulate(classic, games=500, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.checks != other.checks


@pytest.mark.parametrize("jumps", [cruel(100), dict.fromkeys(range(20, 26), 15)])
def test_an_endless_board_stops_at_the_cap(jumps):
    result = simulate(Board(100, jumps), games=1000)
    assert (result.agrees, result.cap, result.unfinished) == (True, 1000, 1000)


def test_unfinished_games_are_counted(classic):
    result = simulate(classic, Rules(die="2d6"), games=20_000)
    assert result.agrees
    assert result.unfinished / result.games == pytest.approx((1 - 0.6390667) ** 2, abs=0.01)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(classic):
    def peak(games):
        tracemalloc.start()
        simulate(classic, games=games)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(1_000_000) < 1.2 * peak(100_000)


@pytest.mark.parametrize(("gap", "agrees"), [(2.10, True), (2.12, False)])
def test_the_allowed_gap_is_bernsteins(gap, agrees):
    # By hand: L = ln(4 / 0.0009) = 8.399, b = 30 L / 300, and b + √(b² + 2 · 5.4 L / 100) = 2.110.
    claim = Claim("mean", exact=10, simulated=10 + gap, variance=5.4, span=30)
    assert judge([claim], None, games=100)[0].agrees == agrees
