"""Figures from outside: published ones, credited in the data, and a separate exact calculation."""

import json
from fractions import Fraction
from functools import reduce
from operator import getitem

import pytest

from solver import analyze
from solver.loading import read_draft
from tests.support import DATA, oracle, oracle_drama


def cases(name):
    found = json.loads((DATA / name).read_text("utf-8"))
    return pytest.mark.parametrize("case", found, ids=[case["id"] for case in found])


def solve(case):
    design = read_draft(json.dumps(case["board"]).encode()).build()
    return design, analyze(design.board, design.rules, at=case.get("at"))


QUANTITIES = {
    "solo mean turns": lambda a, of: [a.solo.turns.exact],
    "solo fewest turns": lambda a, of: [a.solo.turns.min],
    "solo probability of turn": lambda a, of: [a.solo.turns.pmf[of]],
    "solo percentile": lambda a, of: [a.model.solo_lengths.percentile(rank / 100) for rank in of],
    "solo mode": lambda a, of: [a.solo.turns.mode],
    "solo variance": lambda a, of: [a.solo.turns.std**2],
    "solo std": lambda a, of: [a.solo.turns.std],
    "expected uses of jump": lambda a, of: [j.expected_uses for j in a.jumps if j.start == of],
    "win probability by seat": lambda a, of: a.game.win_probability,
}


@cases("published.json")
def test_published(case):
    ours = QUANTITIES[case["quantity"]](solve(case)[1], case.get("of"))
    for value, published in zip(ours, case["published"].split(", "), strict=True):
        assert abs(Fraction(value) - Fraction(published)) <= case["tolerance"]


def assert_holds(ours, expected, rel=1e-10):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(ours[key], value, rel)
    elif expected is None or isinstance(expected, str):
        assert ours == expected
    else:
        assert ours == pytest.approx(expected, rel=rel)


@cases("house-rules.json")
def test_house_rules(case):
    report = solve(case)[1].to_dict()
    assert_holds(report, {"solo": case["solo"], "game": case["game"]})
    for jump in case.get("jumps", []):
        assert_holds(next(j for j in report["jumps"] if j["from"] == jump["from"]), jump)


@cases("new-rules.json")
@pytest.mark.slow
def test_three_sixes_questions_and_capture(case):
    report = solve(case)[1].to_dict(exact=True)
    assert_holds(report["solo"], case["solo"])
    assert_holds(report["game"], case.get("game", {}), rel=2e-9)


@cases("action-cells.json")
def test_published_games_with_action_cells(case):
    ours = reduce(getitem, case["key"], solve(case)[1].to_dict(within=[6]))
    assert ours == pytest.approx(case["published"], abs=case["tolerance"])


@cases("drama.json")
def test_drama_and_questions_under_mixed_rules(case):
    report = solve(case)[1]
    for key, expected in case["drama"].items():
        error = (report.drama.standard_error or {}).get(key) or 0
        assert error < 0.02 * max(expected, 0.5)  # Or a wide one would let anything pass.
        assert getattr(report.drama, key) == pytest.approx(expected, abs=1e-8 + 4 * error)
    if "solo_mean" in case:
        game, rel = report.game, 0.02 if report.game.estimate else 1e-8
        assert str(report.solo.turns.exact) == case["solo_mean"]
        assert game.turns.mean == pytest.approx(case["table_turns"], rel=rel)
        assert game.win_probability == pytest.approx(case["win_probability"], rel=rel)
        assert game.questions.mean == pytest.approx(case["questions"], rel=rel)


@cases("drama.json")
@pytest.mark.slow
def test_the_stored_drama_is_what_the_separate_model_gives(case):
    design = solve(case)[0]
    game = design.board, design.rules
    ours = oracle_drama.whole_table(*game) if "solo_mean" in case else oracle_drama.apart(*game)
    stored = case["drama"]
    if "solo_mean" in case:
        assert str(oracle.mean_turns(*game)) == case["solo_mean"]
        wins = dict(enumerate(case["win_probability"]))
        stored = {"turns": case["table_turns"], "questions": case["questions"], **wins, **stored}
    assert {key: ours[key] for key in stored} == pytest.approx(stored, abs=2e-9)


@cases("choices.json")
def test_players_choices(case):
    report = solve(case)[1].to_dict(exact=True)
    for key, value, tolerance in case["figures"]:
        assert reduce(getitem, key, report) == pytest.approx(value, abs=tolerance)
    turns = report["solo"]["turns"]
    assert (
        abs(Fraction(turns["mean"]) / Fraction(turns["exact"]) - 1) <= turns["error_bound"] < 1e-12
    )


@cases("goose.json")
def test_the_goose_rules(case):
    report = solve(case)[1]
    assert report.game.estimate is None
    for key, value, tolerance in case["figures"]:
        assert reduce(getattr, key, report) == pytest.approx(value, abs=tolerance)
