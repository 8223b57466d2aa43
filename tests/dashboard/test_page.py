"""What the page shows, without a browser."""

import base64
import math
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from solver import Board, Design, Rules, dashboard, load, save
from solver.dashboard import headline as headline_cards
from solver.dashboard.page import PANELS, parts
from solver.dashboard.previews import previews
from solver.dashboard.replies import _ON_THE_PAGE
from solver.dashboard.view import View
from solver.files.bundled import APP_SCRIPT, START_VARIABLE
from solver.files.links import to_link
from solver.words.messages import SENTENCES
from tests.dashboard.helpers import Desk
from tests.support import oracle
from tests.support.boards import cruel

TWO_DICE = Design(load("classic").board, Rules(die="2d6"))
WALLED = Design(Board(40, dict.fromkeys(range(20, 26), 15)))
# Each with its first two headline figures.
AWKWARD = {
    "smallest": (Design(Board(9), Rules(die=[1])), ["9.00", "2.8"]),
    "largest": (Design(Board(900), Rules(die=[1], seconds_per_turn=60)), ["900.00", "1,799"]),
    "unwinnable": (WALLED, ["∞", "∞"]),
    "cruel": (Design(Board(400, cruel(400))), ["1.1e52", "1.8e51"]),
    "uncertain": (TWO_DICE, ["∞", "∞"]),
}


def headline(link=None):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=60)
    if link is not None:
        app.query_params["board"] = link
    assert not app.run().exception
    return [metric.value for metric in app.metric]


def test_it_opens_on_the_classic_board():
    assert headline() == headline("1.nonsense") == ["39.23", "8.7", "14.5 min", "50.8%"]


def test_the_app_command_chooses_the_first_board(monkeypatch, tmp_path):
    save(Design(Board(100)), tmp_path / "first.json")
    monkeypatch.setenv(START_VARIABLE, str(tmp_path / "first.json"))
    assert headline()[0] == "33.33"


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.slow
def test_awkward_boards_show_their_figures_and_no_nan(name):
    design, figures = AWKWARD[name]
    assert headline(to_link(design))[:2] == figures
    pages = [Desk(design).html(panel=panel, fraction=True) for panel in PANELS]
    assert [re.findall(r"\b(?:nan|inf|None)\b", page) for page in pages] == [[]] * len(PANELS)


def test_a_board_that_may_not_finish_says_so_and_who_wins_none():
    words = Desk(TWO_DICE).words()
    assert all(part in words for part in ("63.9%", "finish: 99.", "such a roll", "Nobody 13.0%"))
    assert "finish: 1 to 19." in Desk(WALLED).words()


@pytest.mark.slow
def test_estimates_are_marked_in_the_headline_and_in_the_panels():
    design = Design(load("classic").board, Rules(capture=True, players=4))
    assert [figure[0] for figure in headline(to_link(design))] == ["3", "≈", "≈", "≈"]
    assert "are estimates from" in Desk(design).words()
    assert "estimated by simulation" in Desk(design).words(panel="play")


def test_every_seat_is_named():
    words = Desk(Design(load("classic").board, Rules(players=4))).words()
    assert "Seat 1 26.0% Seat 2 25.3% Seat 3 24.7% Seat 4 24.0%" in words


def test_the_chart_holds_the_baseline_and_rounds_its_tips():
    desk = Desk(Design(Board(12), Rules(die=[1])))
    desk.do("add", {"cell": 2, "end": 11})
    words = desk.words()
    assert "Turn 3 This board: 100.00% Baseline: 0.00%" in words
    assert "Turn 12 This board: 0.00% Baseline: 100.00%" in words


def test_simulation_and_the_fraction():
    desk = Desk(load("classic"))
    words = desk.words(simulation="first 0", fraction=True)
    assert "agree with 100,000" in words
    assert "2258375825384032734" in words
    desk.do("rule", "players", "3")
    assert "agree with" not in desk.words(simulation="first 0")


@pytest.mark.parametrize("panel", PANELS)
def test_users_text_stays_text(panel):
    text = "<img src=x>\"'{{ 7 * 7 }}" + " and more" * 9
    html = Desk(Design(Board(100, {4: 14}), name=text, labels={4: text})).html(panel=panel)
    assert "<img" not in html
    assert "&lt;img src=x&gt;&#34;&#39;{{ 7 * 7 }}" in html


@pytest.mark.parametrize(
    ("drag", "jumps_if_dropped_on"),
    [
        ("add:7", lambda cell: {4: 14, 17: 9, 7: cell}),
        ("end:4", lambda cell: {4: cell, 17: 9}),
        ("cell:4", lambda cell: {cell: 14, 17: 9}),
    ],
)
@pytest.mark.parametrize("rules", [Rules(), Rules(roll_again_on=[6], three_sixes="cancel")])
@pytest.mark.parametrize("asked", [(), (4,), (7, 11)])
def test_a_drags_preview_is_the_mean_after_its_drop(drag, jumps_if_dropped_on, rules, asked):
    encoded = previews(Design(Board(20, {4: 14, 17: 9}, questions=asked), rules), drag)[drag]
    means = np.frombuffer(base64.b64decode(encoded), "<f8")
    for cell in (2, 11, 19):
        questions = [cell if (drag, c) == ("cell:4", 4) else c for c in asked]
        board = Board(20, jumps_if_dropped_on(cell), questions=questions)
        expected = oracle.mean_turns(board, rules)
        assert means[cell] == pytest.approx(float(expected))
    assert math.isnan(means[20])


def test_no_message_names_a_flag_on_the_page():
    assert {code for code, words in SENTENCES.items() if "--" in words} <= _ON_THE_PAGE.keys()


def test_the_defaults_are_private():
    config = tomllib.loads((APP_SCRIPT.parent / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert (config["server"]["showEmailPrompt"], config["browser"]["gatherUsageStats"]) == (0, 0)


def test_a_change_is_marked_if_either_side_is_an_estimate():
    estimate, exact = headline_cards.Figure(9, is_estimate=True), headline_cards.Figure(10)
    change = headline_cards._change
    assert change(headline_cards.MINUTES, estimate, exact) == "≈-1.0"
    assert change(headline_cards.MINUTES, exact, estimate) == "≈+1.0"
    assert change(headline_cards.MINUTES, exact, exact) == "+0.0"


def test_a_win_that_is_not_certain_never_shows_as_100():
    assert headline(to_link(Design(Board(100), Rules(start=[99, 0], die="d3"))))[3] == ">99.9%"


def test_the_shortest_game_has_its_answers_and_the_fraction_its_label():
    desk = Desk(Design(Board(10, {2: 9}, questions=[2]), Rules(die="d2")))
    drawing = next(
        p for p in parts(View(desk.version, None, {"view": "shortest"})) if "drawing" in p
    )
    assert drawing["drawing"]["hint"] == "2 turns: roll 2 and 1; answer right."
    assert "turns for one piece, exactly: " in desk.words(fraction=True)


def test_the_styles_and_the_pages_need_nothing_that_safari_16_4_lacks():
    folder = Path(dashboard.__file__).parent
    files = [*folder.glob("web/*"), *folder.glob("templates/*")]
    newer = re.compile(r"popover|checkVisibility|groupBy|^\s+& |light-dark\(|@scope", re.M)
    assert len(files) > 20
    assert [path.name for path in files if newer.search(path.read_text("utf-8"))] == []
