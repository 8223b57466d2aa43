"""Distributions, races and per-jump figures, against paper and a separate calculation."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given

from solver import Board, Game, Rules, ScriptedDie, analyze, expected_turns
from solver.analysis.piece.overlays import shortest_route
from tests.support import oracle
from tests.support.boards import cruel, random_jumps
from tests.support.strategies import games

WALL = dict.fromkeys(range(20, 26), 15)


def test_a_geometric_game_on_paper():
    report = analyze(Board(6), Rules(players=2, seconds_per_turn=30))
    turns = report.solo.turns
    assert (turns.min, turns.mode, turns.percentiles[50], turns.percentiles["99"]) == (1, 1, 4, 26)
    assert turns.std == pytest.approx(math.sqrt(30))
    assert turns.pmf[:3] == pytest.approx([0, 1 / 6, 5 / 36])
    assert len(turns.pmf) == 115  # (5/6)^114 is the first power below 1e-9.
    assert report.game.win_probability == pytest.approx([6 / 11, 5 / 11])
    assert report.game.rounds.mean == pytest.approx(36 / 11)
    assert report.game.minutes.mean == pytest.approx(3)
    assert (report.game.turns.percentiles["50"], report.game.rounds.percentiles["90"]) == (4, 7)


def test_a_percentile_that_is_reached_exactly():
    assert analyze(Board(4), Rules(overshoot="win")).solo.turns.percentiles["50"] == 1


def test_a_percentile_that_is_only_approached():
    # Half the pieces stick on 5; the others wait for a 2 on cell 4.
    report = analyze(Board(6, {2: 4, 3: 5}), Rules(die=[2, 3]))
    assert report.solo.finish_probability == pytest.approx(0.5)
    assert (report.solo.turns.percentiles["25"], report.solo.turns.percentiles["50"]) == (2, None)
    assert report.solo.turns.mean_if_finished == pytest.approx(3)


def test_a_game_without_chance():
    report = analyze(Board(1000), Rules(die=[1], start=[0, 1]))
    assert (report.solo.turns.std, report.solo.turns.mode) == (0, 1000)
    assert (report.game.win_probability, report.game.turns.mean) == ([0, 1], 1998)


def test_an_unwinnable_board_is_a_result():
    report = analyze(Board(40, WALL))
    assert (report.solo.finish_probability, report.game.finish_probability) == (0, 0)
    assert report.solo.trap_cells == list(range(20))
    assert {report.solo.turns.mean, report.solo.turns.min, report.game.rounds.mean} == {None}
    assert report.jumps[0].expected_uses is None
    assert report.jumps[0].seen == pytest.approx(1)
    assert "cannot be finished" in report.notes[0]


def test_a_trap_that_cannot_be_reached_changes_nothing():
    rules = Rules(start=30)
    walled, open_ = analyze(Board(40, WALL), rules), analyze(Board(40), rules)
    assert (walled.solo.trap_cells, walled.solo.finish_probability) == ([], 1)
    assert walled.solo.turns.exact == open_.solo.turns.exact
    assert walled.solo.turns.std == pytest.approx(open_.solo.turns.std)
    assert walled.game.turns.mean == pytest.approx(open_.game.turns.mean)
    assert walled.cells[5].turns_left is None


def test_the_table_has_a_mean_if_one_seat_is_sure_to_finish():
    game = analyze(Board(40, WALL), Rules(start=[0, 39])).game
    assert game.win_probability == pytest.approx([0, 1])
    assert game.turns.mean == pytest.approx(12)


@pytest.mark.parametrize("size", [100, 400, 1000])
def test_cruel_boards_are_exponential(size):
    report = analyze(Board(size, cruel(size)), Rules(players=4))
    turns, close = report.solo.turns, {"rel": 1e-10}
    assert turns.std == pytest.approx(turns.mean, **close)
    for rank, length in turns.percentiles.items():
        assert length == pytest.approx(-turns.mean * math.log(1 - int(rank) / 100), **close)
    assert report.game.win_probability == pytest.approx([0.25] * 4, **close)
    assert report.game.turns.mean == pytest.approx(turns.mean, **close)


@pytest.mark.parametrize(
    "jumps",
    [
        cruel(150) | cruel(150, offset=200),
        {2: 12, 3: 152} | cruel(130, offset=10) | {140: 399} | cruel(200, offset=150),
    ],
    ids=["one after the other", "side by side"],
)
@pytest.mark.slow
def test_two_slow_stretches_are_not_mistaken_for_one(jumps):
    report = analyze(Board(400, jumps))
    assert report.solo.turns.mean == pytest.approx(report.solo.turns.exact, rel=1e-12)
    assert report.solo.turns.percentiles["50"] is None
    assert any("distribution is left out" in note for note in report.notes)


@given(games())
@pytest.mark.slow
def test_the_distribution_equals_a_separate_calculation(game):
    board, rules = game
    solo = analyze(board, rules).solo
    expected = [0, *oracle.solo_by_turn(board, rules, 80)]
    assert [*solo.turns.pmf, *[0] * 81][:81] == pytest.approx(expected, abs=1e-9)
    assert sum(solo.turns.pmf) == pytest.approx(solo.finish_probability, abs=2e-9)
    assert solo.turns.min == next((turn for turn, p in enumerate(expected) if p), None)


@given(games())
@pytest.mark.slow
def test_the_moments_are_those_of_the_distribution(game):
    solo = analyze(*game).solo
    assume(solo.finish_probability > 0.01)
    pmf = [(turn, p / solo.finish_probability) for turn, p in enumerate(solo.turns.pmf)]
    mean = sum(turn * p for turn, p in pmf)
    assert solo.turns.mean_if_finished == pytest.approx(mean, rel=1e-5)
    if solo.finish_probability == 1:
        variance = sum((turn - mean) ** 2 * p for turn, p in pmf)
        assert solo.turns.std**2 == pytest.approx(variance, rel=1e-5, abs=1e-6)


@given(games(max_size=9, max_players=3, capture=False))
@pytest.mark.slow
def test_the_table_and_seen_equal_a_separate_calculation(game):
    report = analyze(*game)
    assume(report.model.race.rounds_to_settle(1e-10) < 150)
    wins, _, turns = oracle.whole_game(*game, 150)
    assert report.game.win_probability == pytest.approx(wins, abs=1e-9)
    assert sum(wins) == pytest.approx(report.game.finish_probability, abs=1e-9)
    if report.game.finish_probability == 1:
        assert report.game.turns.mean == pytest.approx(turns, rel=1e-7)
        for jump in report.jumps[:2]:
            assert jump.seen == pytest.approx(
                oracle.whole_game(*game, 150, jump.start)[1], abs=1e-9
            )


def test_a_board_too_large_for_dense_stepping():
    board = Board(260, random_jumps(260, 1), {100: 2, 7: 1})
    rules = Rules(roll_again_on=[6], overshoot="bounce")
    expected = oracle.solo_by_turn(board, rules, 70)
    assert analyze(board, rules).solo.turns.pmf[1:71] == pytest.approx(expected, abs=1e-13)


@given(games())
def test_the_shortest_game_can_be_played(game):
    board, rules = game
    turns = analyze(board, rules).solo.turns
    assume(turns.min is not None)
    state, used, answers = oracle.first_state(rules.starts[:1]), 0, list(turns.min_answers)
    for roll in turns.min_rolls:
        right, wrong = (oracle.roll_once(board, rules, state, roll, a) for a in (True, False))
        rolled = right if right == wrong or answers.pop(0) else wrong
        ((cell, missed),) = rolled.pieces
        state = (oracle.Piece(cell),), *oracle.state_after(rules, state, rolled)[1:]
        used += missed + (not rolled.goes_on)
    assert (cell, used, answers) == (board.size, turns.min, [])


def test_cells_and_chained_jumps_on_paper():
    # Every game is 1, then 2 → 4 → 6, then 7, two missed turns, and 8.
    board, rules = Board(8, {2: 4, 4: 6}, {7: 2}), Rules(die=[1])
    report = analyze(board, rules)
    assert [cell.expected_landings for cell in report.cells] == [0, 1, 0, 0, 0, 0, 1, 1, 1]
    assert [cell.turns_left for cell in report.cells] == [6, 5, 4, 5, 4, 5, 4, 1, 0]
    assert [(j.expected_uses, j.seen, j.effect) for j in report.jumps] == [(1, 1, -2), (1, 1, -2)]
    assert report.solo.rolls.mean == 4
    assert Game(board, rules, ScriptedDie([1] * 7)).play().winner == 1


def test_what_the_classic_jumps_are_worth(classic):
    jumps = {jump.start: jump for jump in analyze(classic, Rules(players=4)).jumps}
    assert (round(jumps[87].seen, 3), round(jumps[16].seen, 3)) == (0.409, 0.669)
    without = oracle.mean_turns(classic.without_jump(28), Rules())
    assert jumps[28].effect == pytest.approx(expected_turns(classic) - without)


@pytest.mark.parametrize(
    ("extra", "rules", "words"),
    [
        ({79: 81}, {}, "Ladders that make the game longer: 79 → 81 (+2.72 turns)"),
        ({29: 27}, {}, "29 → 27 (-1.18 turns)"),
        ({}, {"enter_on": [6]}, "Never taken: 4 → 14"),
        ({2: 5}, {"die": "1:1,2:0.01,3:1,4:1,5:1,6:1"}, "Hardly ever taken"),
        ({}, {"die": "d20"}, "A long wait at the finish"),
    ],
)
def test_advice(classic, extra, rules, words):
    board = classic.changed(jumps={**classic.jumps, **extra})
    assert words in " ".join(analyze(board, Rules(**rules)).notes)


def walls(count):
    """Five snakes to cell 2, then a gap, so many times."""
    return {cell: 2 for wall in range(count) for cell in range(3 + 6 * wall, 8 + 6 * wall)}


def test_the_other_figures_are_refined_when_the_mean_is():
    assert analyze(Board(1200, walls(13))).cells[-1].expected_landings == pytest.approx(1, rel=1e-9)
    even = analyze(Board(3), Rules(die={2: "1e-14", 3: "1e-14", 4: 1})).solo
    assert even.finish_probability == pytest.approx(0.5, rel=1e-11)
    geometric = analyze(Board(2), Rules(die={2: "1e-14", 3: 1})).solo.turns
    assert geometric.std == pytest.approx(1e14, rel=1e-11)


def test_a_small_effect_beside_a_huge_mean():
    board = Board(180, walls(25) | {168: 158})
    exact = oracle.mean_turns(board, Rules()) - oracle.mean_turns(board.without_jump(168), Rules())
    assert analyze(board).jumps[-1].effect == pytest.approx(exact, rel=1e-9)


def test_turns_of_countless_rolls_have_a_mean_but_no_distribution():
    report = analyze(Board(10), Rules(die={1: "1e-17", 6: 1}, roll_again_on=[6]))
    assert report.solo.turns.mean == pytest.approx(4)  # Each turn ends with a 1: 7, 8, 9, 10.
    assert "100 rolls a turn" in report.notes[0]


def test_a_trapped_later_seat_is_named():
    assert (
        "seat 2's start finishes only 0.0%"
        in analyze(Board(40, WALL), Rules(start=[30, 0])).notes[0]
    )


def test_costly_figures_are_left_out_with_a_note():
    report = analyze(Board(120_000, random_jumps(120_000, 0)))
    assert report.solo.turns.std > 0
    assert (report.game.win_probability, report.solo.turns.pmf, report.jumps[0].effect) == (
        None,
    ) * 3
    assert sum("left out" in note for note in report.notes) == 2


def test_a_jump_that_is_sure_to_be_seen_shows_as_certain():
    # A 1 or a 2 cannot step over both 9 and 10, and the ladder from 9 leads to 10.
    certain, avoidable = analyze(Board(30, {9: 10, 10: 20, 22: 5}), Rules(die="d2")).jumps[1:]
    assert (certain.seen, certain.seen_text) == (1, "100.0%")
    assert avoidable.seen < 1
    nearly = analyze(Board(30, {2: 20}), Rules(die={1: 1, 3: "1e-9"})).jumps[0]
    assert (nearly.seen < 1, nearly.seen_text) == (True, ">99.9%")


def test_the_tail_of_a_race_on_paper():
    # Each turn wins one time in 1,000, so nearly all of the race lies in its closed-form tail.
    game = analyze(Board(2), Rules(die={2: 1, 3: 999}, players=3)).game
    miss = 0.999
    assert game.win_probability == pytest.approx(
        [miss**k * 0.001 / (1 - miss**3) for k in range(3)], rel=1e-11
    )
    assert (game.turns.mean, game.rounds.mean) == pytest.approx(
        (1000, 1 / (1 - miss**3)), rel=1e-11
    )
    assert game.turns.percentiles["90"] == math.ceil(math.log(0.1, miss))


def test_the_shortest_route_has_each_roll_and_each_jump():
    board = Board(20, {2: 9, 9: 13, 14: 19}, questions=[14])
    assert shortest_route(analyze(board, Rules(die="d2"))) == [
        [0, 2, 9, 13],
        [13, 14, 19],
        [19, 20],
    ]
    # Only a right answer, which leaves the piece on the snake's head, gets past it.
    board = Board(4, {3: 2}, questions=[3])
    assert shortest_route(analyze(board, Rules(die=[1]))) == [[0, 1], [1, 2], [2, 3], [3, 4]]


def test_a_jump_is_never_taken_only_if_no_seat_can_reach_it():
    board = Board(30, {3: 9, 12: 18})
    notes = " ".join(analyze(board, Rules(start=[20, 10])).to_dict()["notes"])
    assert "Never taken: 3 → 9." in notes


def test_the_last_percentile_of_a_bounded_race_counts_every_seats_turns():
    # With a die of one face, the first seat wins on its 12th turn: the table's 34th.
    assert analyze(Board(12), Rules(die=[1], players=3)).game.turns.percentiles["99"] == 34


def test_the_chance_to_be_over_is_right_far_into_the_tail():
    # On two cells, just one face wins from either, so the length is geometric.
    report = analyze(Board(2))
    assert report.solo.turns.cdf([3, 40]) == pytest.approx([1 - (5 / 6) ** n for n in (3, 40)])
    assert report.game.rounds.cdf(15) == pytest.approx(1 - (5 / 6) ** 30)


def test_a_tiny_spread_keeps_its_digits():
    # The game takes 3 turns, or 2 if either of the first two rolls is the rare face.
    short = 1 - (1 / (1 + Fraction(1, 10**9))) ** 2
    std = analyze(Board(3), Rules(die={1: 1, 2: "1e-9"}, overshoot="win")).solo.turns.std
    assert std == pytest.approx(math.sqrt(short * (1 - short)), rel=1e-8)
