import re
from itertools import combinations

import numpy as np
import pytest

from solver import (
    Board,
    Design,
    Rules,
    SolverError,
    Target,
    analyze,
    expected_turns,
    load,
    make_board,
    tune_board,
    turn_matrix,
)

BLANK = Design(Board(100))


def point(cell):
    row, column = divmod(cell - 1, 10)
    return (9 - column if row % 2 else column), row


def touch(first, second):
    """Whether two jumps' lines have a point in common, in whole-number geometry."""
    (a, b), (c, d) = map(point, first), map(point, second)

    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    boxes_meet = all(
        max(a[i], b[i]) >= min(c[i], d[i]) and max(c[i], d[i]) >= min(a[i], b[i]) for i in (0, 1)
    )
    return boxes_meet and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


@pytest.mark.parametrize("turns", [20, 35, 60, 90])
def test_a_new_board_meets_its_target_and_looks_designed(turns):
    board = make_board(BLANK, Target(turns=turns), snakes=9, ladders=7, seed=turns).design.board
    jumps = list(board.jumps.items())
    assert expected_turns(board) == pytest.approx(turns, abs=0.01)
    assert (sum(b < a for a, b in jumps), sum(b > a for a, b in jumps)) == (9, 7)
    assert not any(touch(*pair) for pair in combinations(jumps, 2))
    spans = {abs(point(a)[1] - point(b)[1]) for a, b in jumps}
    assert 0 not in spans
    assert len(spans) >= 3
    assert len({(point(a)[0] // 5, point(a)[1] // 5) for a, _ in jumps}) == 4
    assert min(jump.expected_uses for jump in analyze(board).jumps) > 0.02


def test_the_twenty_minute_lesson():
    start = Design(
        Board(100, {}, {50: 1}), Rules(players=4, roll_again_on=[6]), labels={50: "Rest"}
    )
    made = make_board(start, Target(minutes=20, percentile=90)).design
    assert (made.rules, made.labels) == (start.rules, {50: "Rest"})
    assert 19.5 <= analyze(made.board, made.rules).game.minutes.percentiles["90"] <= 20


@pytest.mark.slow
def test_the_finish_is_made_certain():
    made = make_board(Design(Board(100), Rules(die="2d6")), Target(minutes=6)).design
    assert 99 in made.board.jumps
    assert analyze(made.board, made.rules).game.minutes.mean == pytest.approx(6, abs=0.5)


def test_a_fine_tolerance_with_free_jumps():
    board = make_board(
        BLANK, Target(turns=50.12345, tolerance=1e-4), jumps=10, free=True
    ).design.board
    assert len(board.jumps) == 10
    assert expected_turns(board, exact=True) == pytest.approx(50.12345, abs=1e-4)


def test_a_seed_fixes_the_board():
    first, again, other = (make_board(BLANK, Target(turns=30), seed=s).design for s in (1, 1, 2))
    assert first == again != other


def test_an_impossible_target_gives_the_closest_board():
    outcome = make_board(Design(Board(30)), Target(turns=1), time_limit=0.3)
    assert not outcome.met
    assert outcome.achieved == expected_turns(outcome.design.board)


def test_there_is_a_board_even_with_no_time():
    assert len(make_board(BLANK, Target(turns=30), time_limit=1e-9).design.board.jumps) == 16


def test_jumps_that_cannot_fit_are_refused():
    with pytest.raises(SolverError, match=r"16 jumps do not fit on 36 cells.*--free") as raised:
        make_board(Design(Board(36)), Target(minutes=10), snakes=8, ladders=8)
    most, size = map(
        int, re.search(r"but (\d+) would. A size of (\d+)", str(raised.value)).groups()
    )
    for cells, jumps in ((36, most), (size, 16)):
        counts = {"snakes": jumps // 2, "ladders": jumps - jumps // 2}
        made = make_board(Design(Board(cells)), Target(minutes=5), time_limit=1, **counts)
        assert len(made.design.board.jumps) == jumps


def test_tuning_keeps_what_it_is_told_to_and_labels_follow(classic):
    start = Design(classic, labels={a: f"was {a}" for a in classic.jumps})
    outcome = tune_board(start, Target(turns=30), keep=[28, 80, 87], max_changes=3)
    jumps = outcome.design.board.jumps
    assert expected_turns(outcome.design.board) == pytest.approx(30, abs=0.01)
    assert (jumps[28], jumps[80], jumps[87]) == (84, 100, 24)
    assert {c.after for c in outcome.changes} == jumps.items() - classic.jumps.items()
    assert 1 <= len(outcome.changes) <= 3
    for before, after in outcome.changes:
        assert outcome.design.labels.get(after[0]) == (before and f"was {before[0]}")
        assert not any(touch(after, other) for other in jumps.items() if other != after)


def test_tuning_uses_one_change_if_one_is_enough_and_none_if_none_is_needed(classic):
    mean = expected_turns(classic.changed(jumps={**classic.without_jump(87).jumps, 70: 3}))
    target = Target(turns=mean, tolerance=1e-6)
    assert len(tune_board(Design(classic), target, free=True).changes) == 1
    assert tune_board(Design(classic), Target(turns=39.225)).changes == ()


def test_tuning_stops_at_the_most_changes():
    outcome = tune_board(load("garden"), Target(turns=500), max_changes=1)
    assert (outcome.met, len(outcome.changes)) == (False, 1)


def test_tuning_a_blank_board_adds_jumps():
    outcome = tune_board(BLANK, Target(turns=30))
    assert outcome.met
    assert [change.before for change in outcome.changes] == [None] * len(outcome.design.board.jumps)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"turns": 5, "minutes": 5},
        {"turns": -1},
        {"turns": float("nan")},
        {"turns": 5, "percentile": 90},
    ],
)
def test_a_target_must_make_sense(arguments):
    with pytest.raises(SolverError, match="target"):
        Target(**arguments)


def test_tuning_adds_jumps_where_that_takes_fewer_changes():
    start = Design(Board(100, {4: 14, 20: 38, 40: 59}))
    assert tune_board(start, Target(turns=40), max_changes=2).met


def test_jumps_that_could_not_be_made_useful_are_named():
    # Only ten cells are ever visited, so some of twelve ladders are stepped over.
    start = Design(Board(100), Rules(die=[10]))
    outcome = make_board(start, Target(turns=5), snakes=0, ladders=12, time_limit=1)
    unused = {
        j.start for j in analyze(outcome.design.board, start.rules).jumps if not j.expected_uses
    }
    assert {jump[0] for jump in outcome.unused} == unused != set()
    assert "Hardly ever taken" in str(outcome)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(roll_again_on=[6], three_sixes="restart"),
        Rules(capture=True),
        Rules(answer_chance=0.5),
    ],
    ids=["three sixes", "capture", "questions"],
)
@pytest.mark.parametrize("target", [Target(turns=24), Target(minutes=6)], ids=["turns", "minutes"])
def test_the_target_is_met_under_the_real_rules(rules, target):
    asked = "ladders" if rules.answer_chance == 0.5 else None
    made = make_board(Design(Board(64), rules), target, questions=asked).design
    report = analyze(made.board, rules)
    assert (
        report.solo.turns.mean == pytest.approx(24, abs=0.01)
        if target.turns
        else abs(report.game.minutes.mean - 6) <= 0.5
    )
    ladders = tuple(a for a, b in made.board.jumps.items() if b > a)
    assert made.board.questions == (ladders if asked else ())


def test_a_question_goes_along_with_its_jump_and_a_word_stays():
    start = Design(Board(64, {4: 30, 50: 20}, questions=[4, 50, 9]), labels={9: "dog"})
    tuned = tune_board(
        start, Target(turns=expected_turns(start.board) + 1, tolerance=0.2), max_changes=1
    )
    moved = {before[0]: after[0] for before, after in tuned.changes if before}
    assert moved
    assert set(tuned.design.board.questions) == {moved.get(cell, cell) for cell in (4, 9, 50)}
    assert tuned.design.labels == {9: "dog"}


@pytest.mark.parametrize(("first", "last"), [(90, 30), (60, 59)])
@pytest.mark.slow
def test_a_series_of_levels_gets_harder_at_every_step(cli, first, last):
    ran = cli(f"design --within 25 --target-chance {first}..{last} --count 6 -o level.json --json")
    matrices = [turn_matrix(load(level["file"])) for level in ran.json]
    chances = [100 * np.linalg.matrix_power(matrix, 25)[0, -1] for matrix in matrices]
    assert chances == pytest.approx(np.linspace(first, last, 6), abs=0.5)
    assert (ran.status, max(np.diff(chances)) < 0) == (0, True)


def test_lists_and_questions_of_the_wrong_kind_are_refused_and_not_misread():
    with pytest.raises(TypeError, match="lists of lines"):
        make_board(BLANK, Target(turns=30), good="Share")
    with pytest.raises(SolverError, match="questions must be"):
        make_board(BLANK, Target(turns=30), questions="ladder")
    made = make_board(Design(Board(30)), Target(turns=14, tolerance=3), questions="all")
    assert made.design.board.questions == tuple(range(1, 31))
