"""Follows "Adding a rule" in docs/extending.md on a copy of the source."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow

TRIAL = """
import json
from dataclasses import replace
from solver import *
from solver.analysis.race.chances import win_chances
from solver.cli.main import main
from solver.exports.chain import prism_model
from solver.render.rules_card import rules_card

board, rules = Board(4, {3: 2}), Rules(die="d2", overshoot="win", second_wind=True)
save(Design(board, replace(rules, second_wind=False)), "toy.json")
main(["export", "toy.json", "--second-wind", "-o", "toy.json"])
toy = load("toy.json")
_, after_the_snake = list(Game(toy, die=ScriptedDie([2, 2, 1])).moves())[-1]
capture = analyze(board, replace(rules, capture=True))
try:
    matrix = turn_matrix(toy).tolist()
except SolverError as error:
    matrix = str(error)
print(json.dumps({
    "mean": str(expected_turns(toy, exact=True)),
    "wins": analyze(toy).game.win_probability,
    "chances": win_chances(analyze(toy).model, after_the_snake).wins,
    "what_if": what_if(Board(4), rules).means[3, 2],
    "simulated": simulate(toy, games=20_000).agrees,
    "capture_is_estimated": bool(capture.game.estimate),
    "card": " ".join(rules_card(toy)),
    "matrix": matrix,
    "prism": prism_model(toy).decode(),
}))
"""


def apply(diff, folder):
    for hunk in diff.split("--- ")[1:]:
        name, *lines = hunk.splitlines()
        before, after = (
            "".join(f"\n{line[1:]}" for line in lines if line[0] in kept) + "\n"
            for kept in (" -", " +")
        )
        source = (folder / name).read_text("utf-8")
        assert source.count(before) == 1, before
        (folder / name).write_text(source.replace(before, after), "utf-8")


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    shutil.copytree(ROOT / "solver", folder / "solver")
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    apply(re.search(r"```diff\n(.*?)```", page, re.DOTALL)[1], folder)
    return json.loads(subprocess.check_output([sys.executable, "-c", TRIAL], cwd=folder))


def test_the_figures_on_paper(toy):
    # After the snake any roll wins. So from 2 a piece needs 3/2 turns, from 1 9/4, and from 0 23/8.
    assert (toy["mean"], toy["what_if"]) == ("23/8", pytest.approx(23 / 8))
    # A piece takes 2, 3 or 4 turns with chances 1/4, 5/8 and 1/8. Seat 1 wins the ties.
    first = 1 / 4 + 5 / 8 * 3 / 4 + 1 / 8 * 1 / 8
    assert toy["wins"] == pytest.approx([first, 1 - first])
    # Player 2 is on 2, and must roll a 2 now: player 1 has just slid.
    assert toy["chances"] == pytest.approx([0.5, 0.5])
    assert toy["simulated"]


def test_no_fast_path_takes_the_rule_for_one_that_it_knows(toy):
    assert toy["capture_is_estimated"]
    assert "no such matrix" in toy["matrix"]
    assert "cell=2 & sixes=0 & rolled=0 & began=0 & doubles=1 ->" in toy["prism"]


def test_the_rules_card_has_it(toy):
    assert "twice as long" in toy["card"]
