"""The dashboard's page, without a browser. The board's gestures are in test_browser.py."""

import tomllib

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.boards import cruel
from solver import Board, Design, Rules, analyze, load
from solver.bundled import APP_SCRIPT
from solver.files.links import START_VARIABLE, from_link, to_link

PANELS = ["Length", "Jumps", "Edit as table", "Rules", "Design to a target"]


class Page:
    def __init__(self, link=None, panel="Length"):
        self.app, self.panel = AppTest.from_file(str(APP_SCRIPT), default_timeout=60), panel
        if link is not None:
            self.app.query_params["board"] = link
        self.run()

    def run(self):
        self.app.session_state["panel"] = self.panel
        assert not self.app.run().exception

    def set(self, kind, label, value):
        next(w for w in getattr(self.app, kind) if w.label == label).set_value(value)
        self.run()

    def click(self, label):
        self.set("button", label, True)

    @property
    def figures(self):
        return [metric.value for metric in self.app.metric]

    @property
    def design(self):
        return self.app.session_state["session"].design


def test_it_opens_on_the_classic_board():
    assert Page().figures == ["39.23", "8.7", "14.5 min", "50.8%"]


def test_the_app_command_chooses_the_first_board(monkeypatch):
    monkeypatch.setenv(START_VARIABLE, to_link(load("toddler")))
    assert Page().design == load("toddler")


def test_every_rule_is_a_control_and_ends_up_in_the_link():
    page = Page(panel="Rules")
    page.set("selectbox", "Players", 3)
    page.set("selectbox", "Die", "d8")
    page.set("selectbox", "If you roll past the end", "bounce")
    page.set("multiselect", "Roll needed to enter", [1, 8])
    page.set("multiselect", "Roll again after", [8])
    page.set("number_input", "Seconds per turn", 15.0)
    page.set("number_input", "Seat 3 starts on", 10)
    link = page.app.query_params["board"]
    assert from_link(link if isinstance(link, str) else link[0]).rules == Rules(
        die="d8",
        overshoot="bounce",
        enter_on=[1, 8],
        roll_again_on=[8],
        start=[0, 0, 10],
        seconds_per_turn=15,
    )


def test_changes_are_against_the_baseline_and_can_be_undone():
    page = Page(panel="Rules")
    page.set("selectbox", "If you roll past the end", "win")
    assert (page.figures[0], page.app.metric[0].delta) == ("35.83", "-3.39")
    page.click("Pin as baseline")
    page.click("Undo")
    assert (page.figures[0], page.app.metric[0].delta) == ("39.23", "+3.39")
    assert page.app.selectbox(key="overshoot").value == "stay"
    page.click("Unpin")
    assert page.app.metric[0].delta == "+0.00"
    page.click("Redo")
    page.click("Blank board")
    assert page.figures[0] == "33.33"
    page.click("Undo")
    assert page.figures[0] == "35.83"


def test_shrinking_never_drops_jumps():
    page = Page(panel="Rules")
    page.set("number_input", "Cells", 90)
    assert "71 → 91" in page.app.error[0].value
    assert page.app.number_input(key="size").value == 100
    page.set("number_input", "Cells", 30)
    page.click("Delete them and shrink the board")
    assert page.design.board == Board(30, {4: 14, 16: 6}, edge_jumps=True)
    page.click("Undo")
    assert page.design == load("classic")


def test_refusals_name_controls_and_no_flags():
    page = Page(to_link(Design(load("classic").board, Rules(roll_again_on=[6]))), "Rules")
    page.set("selectbox", "Die", "d4")
    assert page.app.error[0].value.startswith("“Roll again after” lists 6")
    page.set("toggle", "Jumps may touch the first and last cell", False)
    assert page.app.error[0].value.replace("\\", "").endswith("the final cell. Move it.")


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize(
    "design",
    [
        Design(Board(9)),
        Design(Board(900, {5: 800})),
        Design(Board(40, dict.fromkeys(range(20, 26), 15))),
        Design(Board(400, cruel(400))),
        Design(load("classic").board, Rules(die="2d6")),
    ],
    ids=["smallest", "largest", "unwinnable", "cruel", "uncertain"],
)
def test_awkward_boards_show_no_nan(design, panel):
    page = Page(to_link(design), panel)
    assert page.design == design
    assert not any("nan" in f"{m.value}{m.delta}".lower() for m in page.app.metric)


def test_a_board_that_may_not_finish_says_so():
    warning = Page(to_link(Design(load("classic").board, Rules(die="2d6")))).app.warning[0].value
    assert all(
        words in warning.replace("\\", "") for words in ("63.9%", "finish: 99.", "such a roll")
    )


def test_a_damaged_link_gets_a_message():
    page = Page("1.nonsense")
    assert "damaged" in page.app.error[0].value
    assert page.figures[0] == "39.23"


def test_simulation_and_the_fraction():
    page = Page()
    page.click("Check by simulation")
    assert "agree with 100,000" in page.app.success[0].value
    page.set("toggle", "Show the exact fraction", True)
    assert page.app.code[0].value.startswith("2258375825384032734")


def test_designing_to_a_target_is_one_undoable_edit():
    page = Page(panel="Design to a target")
    page.click("Design it")
    assert 19.5 <= analyze(page.design.board).game.minutes.percentiles["90"] <= 20
    page.click("Undo")
    assert page.design == load("classic")


def test_a_new_board_drops_a_shipped_name_and_a_failure_drops_the_old_verdict():
    page = Page(panel="Design to a target")
    page.set("radio", "How", "Make a new board")
    page.click("Design it")
    assert (page.design.name, len(page.app.success)) == ("", 1)
    page.set("number_input", "Minutes", 0.0)
    page.click("Design it")
    assert ("above 0" in page.app.error[0].value, len(page.app.success)) == (True, 0)


def test_the_defaults_are_private():
    config = tomllib.loads((APP_SCRIPT.parent / ".streamlit" / "config.toml").read_text())
    assert (config["server"]["address"], config["server"]["showEmailPrompt"]) == (
        "127.0.0.1",
        False,
    )
    assert config["browser"]["gatherUsageStats"] is False
