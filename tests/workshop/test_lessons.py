"""Boards that fill a lesson, and series of boards."""

from pathlib import Path

import pytest

from solver import Board, Design, Rules, Target, analyze, load, make_board, tune_board

FOUR = Design(Board(100), Rules(players=4))


def evenness(design):
    ends = analyze(design).game.minutes.percentiles
    return ends["5"] / ends["90"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("target", [Target(minutes=20, percentile=90), Target(minutes=18)], ids=str)
def test_few_games_on_a_new_board_end_early(target, seed):
    made = make_board(FOUR, target, seed=seed)
    assert (made.met, made.notes, evenness(made.design) >= 0.4) == (True, (), True)


@pytest.mark.slow
def test_where_that_cannot_be_had_a_size_is_named_that_does():
    target = Target(minutes=20)
    made = make_board(Design(Board(100)), target)
    assert (made.met, evenness(made.design) < 0.4) == (True, True)
    size = int(made.notes[-1].split("A size of ")[1].split()[0])
    assert evenness(make_board(Design(Board(size)), target).design) >= 0.4
    assert make_board(Design(Board(100)), target, free=True).notes == ()


@pytest.mark.slow
def test_tuning_makes_it_no_worse():
    before = load("classroom")
    tuned = tune_board(before, Target(minutes=12))
    assert (tuned.met, evenness(tuned.design) >= min(evenness(before), 0.4)) == (True, True)


def test_a_tuned_board_that_ends_sooner_meets_a_time_to_end_within():
    tuned = tune_board(load("toddler"), Target(minutes=20, percentile=90), max_changes=1)
    assert (tuned.met, tuned.achieved < 19.5, "sooner" in str(tuned)) == (True, True, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_quick_level_has_at_most_two_giants(seed):
    made = make_board(Design(Board(100)), Target(chance=90, within=25), seed=seed)
    spans = [abs(end - start) for start, end in made.design.board.jumps.items()]
    assert (made.met, sum(span > 50 for span in spans) <= 2) == (True, True)


def test_a_list_of_targets_may_rise_and_fall(cli):
    assert cli("design --within 25 --target-chance 70,50,60 -o level.json").status == 0
    chances = [analyze(load(f"level-{n}.json")).solo.turns.cdf(25) for n in (1, 2, 3)]
    assert chances == pytest.approx([0.7, 0.5, 0.6], abs=0.005)


def test_thirty_boards_have_thirty_means(cli):
    assert cli("design --size 16 --count 30 -o x.json").status == 0
    means = {round(analyze(load(path)).solo.turns.mean, 4) for path in Path().glob("x-*.json")}
    assert len(means) == 30


def test_running_out_of_boards_is_called_that(cli):
    status, _, err = cli("design --size 6 --snakes 1 --ladders 0 --count 30 -o x.json")
    assert (status, "certain finish" in err, "have run out" in err) == (2, False, True)


def test_a_time_is_met_though_the_first_guess_at_it_is_out_of_reach():
    made = make_board(
        Design(Board(144), FOUR.rules), Target(minutes=25), snakes=6, ladders=6, questions="jumps"
    )
    assert analyze(made.design).game.minutes.mean == pytest.approx(25, abs=0.5)


@pytest.mark.slow
def test_counts_that_are_not_given_are_changed_to_fill_the_time():
    blank = Design(Board(64), FOUR.rules, shape="path")
    made = make_board(blank, Target(minutes=19, percentile=90), questions="jumps")
    assert 18.5 <= analyze(made.design).game.minutes.percentiles["90"] <= 19
