"""Figures from outside: published ones, credited in the data, and a separate exact calculation."""

import json
from fractions import Fraction

import pytest

from solver import analyze
from solver.loading import read_draft
from tests.support import DATA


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
def test_three_sixes_questions_and_capture(case):
    report = solve(case)[1].to_dict(exact=True)
    assert_holds(report["solo"], case["solo"])
    assert_holds(report["game"], case.get("game", {}), rel=2e-9)
