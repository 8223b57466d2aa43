"""What a lecturer and a designer hand on: the canonical form, a worked solution, a report page."""

import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from solver import Board, Design, Rules, SolverError, canonical_form, expected_turns, load, save

HALF = Fraction(1, 2)
# From 0 and from 1, a coin moves a piece by 1 or 2. Cell 2 sends it back to 1, and 3 is the finish.
SMALL = Design(Board(3, {2: 1}, edge_jumps=True), Rules(die="d2"))


@pytest.mark.parametrize("exact", [True, False])
def test_the_canonical_form_on_paper(exact):
    form = canonical_form(SMALL, exact=exact)
    assert form.cells == [0, 1]
    assert (form.Q.tolist(), form.R.tolist()) == ([[0, 1], [0, HALF]], [[0], [HALF]])
    assert form.N.tolist() == [[1, 2], [0, 2]]
    # From 1 the turns are geometric with p = 1/2, whose variance is (1 − p) / p².
    assert (form.mean.tolist(), form.variance.tolist()) == ([3, 2], [2, 2])
    assert isinstance(form.N[0, 0], Fraction) == exact


def test_the_classic_form_leaves_out_the_jumps_starts():
    form = canonical_form(load("classic-48"))
    assert len(form.cells) == 100 - 19
    # As Althoen, King and Schilling's method gives for this edition.
    assert (form.mean[0], np.sqrt(form.variance[0])) == pytest.approx((39.598, 25.6), abs=0.05)


def test_a_trap_leaves_no_fundamental_matrix():
    with pytest.raises(SolverError, match="From 9 there is no way"):
        canonical_form(Board(10), Rules(die="2d2"))


def test_the_worked_solution_has_the_fractions_and_prints_users_text(cli):
    save(Design(SMALL.board, SMALL.rules, name=r"50% \input{x} & $_#^~"), "x.json")
    assert cli("export x.json --format latex -o x.tex").status == 0
    text = Path("x.tex").read_text("utf-8")
    assert r"50\% \textbackslash{}input\{x\} \& \$\_\#\textasciicircum{}\textasciitilde{}" in text
    assert r"1 & 0 & \frac{1}{2} \\" in text
    assert r"\frac{1}{64}" in text  # The sixth term of the distribution.


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("export classic --format latex -o x.tex", "up to 30 cells"),
        ("export toddler --format matrix -o x.tex", "latex"),
    ],
)
def test_a_wrong_request_for_latex_writes_nothing(cli, command, words):
    assert (words in cli(command).err, Path("x.tex").exists()) == (True, False)


def test_the_matrix_in_fractions(cli):
    assert "1/6" in cli("export toddler --format matrix --exact").out


def test_weights_may_be_fractions_and_any_float(cli):
    # A 2 wins at once, and a 1 needs a second turn.
    thirds = Rules(die={1: Fraction(1, 3), 2: Fraction(2, 3)}, overshoot="win")
    assert expected_turns(Board(2), thirds, exact=True) == Fraction(4, 3)
    save(Design(Board(2)), "x.json")
    report = cli("x.json --die 1:1/3,2:2/3 --overshoot win --exact --json").json
    assert report["solo"]["turns"]["exact"] == "4/3"
    for tiny in (7.85e-16, 5e-324):
        assert expected_turns(Board(2), Rules(die={1: 1, 2: tiny})) == pytest.approx(2)


def test_the_report_page_works_offline_and_users_text_stays_text(cli):
    save(Design(load("classic").board, Rules(die="2d6", pick="one"), name="<script>"), "x.json")
    assert cli("classic x.json -o report.html").status == 0
    page = Path("report.html").read_text("utf-8")
    assert ("<script" in page, "&lt;script&gt;" in page) == (False, True)
    assert re.findall(r'(?:src|href)="(?!data:|#)', page) == []
    shown = "39.23", "87 → 24", "The lead changes", "A player who plans", "Mean turns for one piece"
    assert [words for words in shown if words not in page] == []


def test_what_if_shows_jumps_that_differ(cli):
    rows = cli("what-if classic").out.split("Shorten it most")[1].splitlines()[1:6]
    ends = [re.search(r"→ (\d+)", row)[1] for row in rows]
    assert len(set(ends)) == 5


def test_a_jump_that_the_game_needs_is_called_that(cli):
    save(Design(Board(5, {2: 3}), Rules(die=[2])), "x.json")
    assert "without it, some games could not be finished" in " ".join(cli("x.json").out.split())
