"""Follows the recipes of docs/extending.md on a copy of the project."""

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
from solver.render.rules_card import rules_card

board, rules = Board(4, {3: 2}), Rules(die="d2", overshoot="win", second_wind=True)
save(Design(board, replace(rules, second_wind=False)), "toy.json")
main(["export", "toy.json", "--second-wind", "-o", "toy.json"])
toy = load("toy.json")
after_the_snake = Game(toy, die=ScriptedDie([2, 2, 1])).play().made[-1].done.position
try:
    matrix = turn_matrix(toy).tolist()
except SolverError as error:
    matrix = str(error)
print(json.dumps({
    "mean": str(expected_turns(toy, exact=True)),
    "wins": analyze(toy).game.win_probability,
    "chances": win_chances(analyze(toy).model, {after_the_snake: 1}).wins,
    "what_if": what_if(Board(4), rules).means[3, 2],
    "simulated": simulate(toy, games=20_000).agrees,
    "mud": str(expected_turns(Board(3, mud=[1]), Rules(die="d2", overshoot="win"), exact=True)),
    "card": " ".join(rules_card(toy)),
    "matrix": matrix,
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
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    for name in ("solver", "tests", "boards"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    for diff in re.findall(r"```diff\n(.*?)```", page, re.DOTALL):
        apply(diff, folder)
    return folder


@pytest.fixture(scope="module")
def toy(folder):
    return json.loads(subprocess.check_output([sys.executable, "-c", TRIAL], cwd=folder))


def test_both_recipes_pass_the_conformance_test(folder):
    chosen = "tests/test_conformance.py", "-k", "second_wind or mud or is_tried"
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", *chosen],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stdout[-3000:]
    assert int(re.search(r"(\d+) passed", ran.stdout)[1]) > 30


def test_the_figures_on_paper(toy):
    # After the snake any roll wins. So from 2 a piece needs 3/2 turns, from 1 9/4, and from 0 23/8.
    assert (toy["mean"], toy["what_if"]) == ("23/8", pytest.approx(23 / 8))
    # A piece takes 2, 3 or 4 turns with chances 1/4, 5/8 and 1/8. Seat 1 wins the ties.
    first = 1 / 4 + 5 / 8 * 3 / 4 + 1 / 8 * 1 / 8
    assert toy["wins"] == pytest.approx([first, 1 - first])
    # Player 2 is on 2, and must roll a 2 now: player 1 has just slid.
    assert toy["chances"] == pytest.approx([0.5, 0.5])
    assert toy["simulated"]
    # Through the mud on 1, a piece takes 3 turns. Past it, it takes 2.
    assert toy["mud"] == "5/2"


def test_no_fast_path_takes_the_rule_for_one_that_it_knows(toy):
    assert "no such matrix" in toy["matrix"]


def test_the_rules_card_has_it(toy):
    assert "twice as long" in toy["card"]
