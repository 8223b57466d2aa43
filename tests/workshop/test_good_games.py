"""Made boards are well spread, fair if asked, and honest about what they could not do."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from solver import Board, Design, Rules, Target, analyze, load, make_board, make_fair, tune_board
from solver.render.captions import Captions
from solver.render.layout import Layout
from solver.workshop.search.fair import head_starts
from tests.dashboard.helpers import Desk
from tests.support import oracle

FOUR = Rules(players=4)
DEEDS = [f"We always remember to turn off the tap while we brush teeth {n}" for n in range(8)]


def faults_of_spread(design):
    """Counted straight from the definition."""
    faults = 0
    for up in (True, False):
        starts = {a for a, b in design.board.jumps.items() if (b > a) == up}
        n, low = len(starts), sum(a <= design.board.size / 2 for a in starts)
        rows = Counter((a - 1) // design.columns for a in starts)
        faults += sum(max(count - max(2, math.ceil(n / 3)), 0) for count in rows.values())
        faults += sum({a + 1, a + 2} <= starts for a in starts)
        faults += max(n // 4 - min(low, n - low), 0)
    return faults


@pytest.mark.parametrize("seed", range(12))
def test_a_new_board_is_well_spread(seed):
    counts = {"jumps": 13} if seed % 3 == 0 else {}
    made = make_board(Design(Board(100), FOUR), Target(minutes=14), seed=seed, **counts)
    assert (made.met, faults_of_spread(made.design), made.notes) == (True, 0, ())


@pytest.mark.parametrize("turns", [25, 50, 60])
@pytest.mark.slow
def test_tuning_does_not_make_the_spread_worse(turns):
    tuned = tune_board(load("classic"), Target(turns=turns, tolerance=0.5))
    assert (tuned.met, bool(tuned.changes)) == (True, True)
    assert faults_of_spread(tuned.design) <= faults_of_spread(load("classic"))


@pytest.mark.slow
def test_a_time_that_no_board_fills_is_met_sooner_and_a_size_is_named():
    target = Target(minutes=25, percentile=90)
    made = make_board(Design(Board(36), FOUR), target, questions="jumps")
    assert (made.met, faults_of_spread(made.design)) == (True, 0)
    assert f"{25 - made.achieved:.1f} minutes sooner" in str(made)
    size = int(made.notes[0].split()[3])
    assert not make_board(Design(Board(size), FOUR), target, questions="jumps").ends_sooner


@pytest.mark.slow
def test_labels_that_go_to_the_key_are_announced_and_an_automatic_size_fits_them():
    cramped = make_board(Board(100), good=DEEDS, bad=DEEDS)
    assert "A size of 64" in cramped.notes[0]
    assert "A size of 64" in Desk(cramped.design).html()
    advised = make_board(Board(64), good=DEEDS, bad=DEEDS)
    assert Captions(Layout(advised.design)).marks == {}
    roomy = make_board(Board(100), good=DEEDS, bad=DEEDS, auto_size=True)
    assert (roomy.met, Captions(Layout(roomy.design)).marks) == (True, {})


@pytest.mark.parametrize("comeback", [50, 65])
@pytest.mark.slow
def test_a_comeback_beside_a_length(comeback):
    made = make_board(
        Design(Board(100), FOUR), Target(minutes=14, tolerance=0.2, comeback=comeback)
    )
    report = analyze(made.design)
    assert 100 * report.drama.comeback == pytest.approx(comeback, abs=1)
    assert report.game.minutes.mean == pytest.approx(14, abs=0.2)


def test_head_starts_even_out_classic(cli):
    assert cli("design classic --players 4 --fair -o x.json").status == 0
    fair, classic = load("x.json"), load("classic")
    wins = analyze(fair).game.win_probability
    assert (fair.rules.starts, fair.board) == ((0, 6, 7, 8), classic.board)  # A snapshot.
    assert max(wins) - min(wins) < 0.005


def test_head_starts_on_a_small_board_are_short():
    plain = replace(load("toddler"), rules=Rules(players=6))
    fair = make_fair(plain)
    before, after = (analyze(design).game.win_probability for design in (plain, fair))
    assert 0 < max(fair.rules.starts) <= 6
    assert max(after) - min(after) < max(before) - min(before)


def test_searches_keep_signs_and_special_cells():
    road = load("road-safety")
    for found in (
        tune_board(road, Target(turns=15, tolerance=0.1)),
        make_board(road, snakes=1, ladders=1),
    ):
        design = found.design
        assert (found.met, design.board.jumps[15]) == (True, 0)
        assert design.board.roll_again_cells == road.board.roll_again_cells
        assert (set(road.signs) <= set(design.signs), design.labels) == (True, road.labels)


def test_a_board_made_in_the_designer_loses_the_shipped_name_and_keeps_its_count():
    labels = {1: "Up", 4: "Higher", 16: "Down", 47: "Lower"}
    desk = Desk(replace(load("classic"), labels=labels))
    desk.do("search", {"goal": "any", "how": "make"})
    assert (desk.design.name, len(desk.design.board.jumps)) == ("", 19)
    assert sorted(desk.design.labels.values()) == sorted(labels.values())


def test_head_starts_are_judged_with_capture():
    design = Design(Board(15, {4: 9}), Rules(die="d3", capture=True))
    found = head_starts(design)
    for gap, rules in ((found.old_gap, design.rules), (found.gap, found.design.rules)):
        first, second = oracle.whole_game(design.board, rules, 200)[0]
        assert gap == pytest.approx(100 * abs(first - second), abs=1e-6)
