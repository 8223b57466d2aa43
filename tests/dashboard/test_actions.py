"""What each action does to a version, without a browser."""

import base64
import re

import pytest

from solver import Board, Design, Rules, analyze, expected_turns, load
from solver.dashboard import actions
from solver.dashboard.version import Version
from solver.game.cards import Card
from tests.dashboard.helpers import Desk

START = Design(Board(100, {4: 14, 96: 6}, {23: 1}), labels={4: "Up", 23: "Mud"})
TUNE = {"goal": "solo", "solo": "30", "how": "tune"}
MAKE = TUNE | {"how": "make"}


def upload(text):
    return "preview", {"name": "new.txt", "data": base64.b64encode(text.encode()).decode()}


def test_add_move_and_remove():
    desk = Desk(START)
    desk.do("add", {"cell": 30, "end": 50})
    desk.do("set", "first-4", {"cell": 5})
    desk.do("set-one", "first-4", "end", " 15 ")
    desk.do("remove", "first-96")
    assert (desk.design.board.jumps, desk.design.labels) == ({5: 15, 30: 50}, {5: "Up", 23: "Mud"})
    assert list(desk.version.rows.items()) == [("first-4", 5), ("first-23", 23), ("a0-30", 30)]


def test_an_edit_follows_its_jump_and_never_hits_another():
    desk = Desk(START)
    assert "shares its start" in desk.refusal("set-one", "first-4", "cell", "96")
    desk.do("set-one", "first-4", "end", "20")
    assert desk.design.board.jumps == {4: 20, 96: 6}
    desk.do("remove", "first-4")
    desk.do("add", {"cell": 4, "end": 9})
    assert "no longer on the board" in desk.refusal("set-one", "first-4", "end", "30")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("add", {"cell": 14, "end": 4}), "cycle"),
        (
            ("add", {"cell": "7", "end": ""}),
            "“To” needs a whole number from 0 to 100. It was empty",
        ),
        (("set-one", "first-4", "cell", "x"), "“From” needs a whole number"),
        (("set-one", "first-23", "miss_turn", ""), "“Turns missed” needs a whole number from 0 to"),
        (
            ("set", "first-23", {"miss_turn": "1.5"}),
            "“Turns missed” needs a whole number from 0 to",
        ),
        (("set", 4, {"miss_turn": 1}), "starts a jump"),
        (("resize", "20"), "deletes 1 miss-a-turn cell, 1 label and 1 snake."),
        (("resize", "901"), "“Cells” needs a whole number from 9 to 900"),
        (("rule", "seconds_per_turn", ""), "“Seconds per turn” must be above 0"),
        (("start", 3, "5"), "no longer a seat 4"),
        (upload('{"size": 901, "jumps": []}'), "python -m solver"),
        (("search", TUNE | {"solo": "0"}), "above 0"),
    ],
)
def test_an_invalid_edit_gives_its_reason_and_changes_nothing(edit, words):
    assert words in Desk(START).refusal(*edit)


def test_refusals_name_controls_and_no_flags():
    desk = Desk(Design(load("classic").board, Rules(roll_again_on=[6])))
    assert desk.refusal("rule", "die", "d4").startswith("“Roll again after” lists 6")
    assert "--" not in desk.refusal("edge-jumps", False)
    assert desk.result["notice"]["remedies"] == []


def test_a_fault_in_the_code_does_not_block_later_actions(monkeypatch):
    monkeypatch.setitem(actions._ACTIONS, "add", lambda *_: 1 / 0)
    assert "changed nothing" in Desk(START).refusal("add", {})


def test_an_edit_that_changes_nothing_makes_no_version():
    desk = Desk(START)
    assert (desk.do("set-one", "first-4", "label", "Up"), desk.result["version"]) == (None, None)


def test_every_rule_can_be_set():
    desk = Desk(START)
    for edit in [
        ("rule", "players", "3"),
        ("rule", "die", "d8"),
        ("rule", "overshoot", "bounce"),
        ("rule", "seconds_per_turn", "15"),
        ("face", "enter_on", 1, True),
        ("face", "enter_on", 8, True),
        ("face", "enter_on", 1, False),
        ("start", 2, "10"),
        ("rule", "players", "4"),
        ("face", "roll_again_on", 8, True),
        ("rule", "three_sixes", "skip"),
        ("rule", "answer_chance", "0.6"),
        ("rule", "capture", True),
        ("questions", "ladders"),
        ("set", 50, {"questions": True}),
    ]:
        assert desk.do(*edit) is None
    expected = {"die": "d8", "overshoot": "bounce", "enter_on": [8], "seconds_per_turn": 15}
    expected |= {"roll_again_on": [8], "three_sixes": "skip", "answer_chance": 0.6, "capture": True}
    assert desk.design.rules == Rules(start=[0, 0, 10, 0], **expected)
    assert desk.design.board.questions == (4, 50)


def test_lifting_the_placement_rule_is_one_step():
    desk = Desk(START)
    assert "final cell" in desk.refusal("add", {"cell": 80, "end": 100})
    desk.accept_offer()
    assert desk.design.board.jumps[80] == 100


def test_pasted_text_is_shown_before_it_replaces_the_design():
    desk = Desk(START)
    notice = desk.do("preview", {"text": "snakes = {40: 2}\nladders = {5: 50}", "cells": "50"})
    assert notice["lines"][:3] == [
        "Understood: 50 cells, 1 ladder, 1 snake.",
        "Ladders: 5 → 50.",
        "Snakes: 40 → 2.",
    ]
    assert (desk.design, "Allow jumps" in notice["remedies"][0]["label"]) == (START, True)
    desk.accept_offer()
    assert desk.design.board == Board(50, {5: 50, 40: 2}, edge_jumps=True)


def test_the_user_is_asked_if_a_file_counts_from_zero():
    desk = Desk(START)
    assert "from 0?" in desk.do(*upload("3 13\n61 0"))["lines"][0]
    desk.accept_offer()
    desk.accept_offer()
    assert (desk.design.board.jumps, desk.design.rules.start) == ({4: 14, 62: 1}, 1)


def test_the_notes_on_a_file_outlast_edits():
    desk = Desk(START)
    desk.do(*upload("5 25"))
    desk.accept_offer()
    desk.do("add", {"cell": 30, "end": 50})
    assert "100 cells are assumed" in desk.words()
    assert "assumed" not in desk.words(**{"notes-read": "a1"})
    assert desk.version.opened.board.jumps == {5: 25}


def test_a_kept_jump_stays_kept_when_it_is_dragged():
    desk = Desk(Design(Board(100, {4: 74})))
    desk.do("keep", "first-4", True)
    desk.do("set", "first-4", {"cell": 5})
    desk.do("search", TUNE | {"solo": "28"})
    assert desk.design.board.jumps[5] == 74
    assert expected_turns(desk.design.board) == pytest.approx(28, abs=0.01)


@pytest.mark.slow
def test_the_verdict_gives_its_tolerance_and_lasts_only_while_it_is_true():
    desk, target = Desk(load("classic")), {"goal": "mean", "mean": "6"}
    desk.do("search", TUNE | target)
    assert analyze(desk.design.board).game.minutes.mean == pytest.approx(6, abs=0.5)
    desk.do("name", "Mine")
    assert "from 5.5 to 6.5" in desk.words(panel="target", **target)
    assert "Target met" not in desk.words(panel="target", goal="mean", mean="7")
    desk.do("rule", "players", "3")
    assert "Target met" not in desk.words(panel="target", **target)


def test_a_new_board_keeps_the_name_and_the_labels_or_asks():
    desk = Desk(start := load("classroom"))
    desk.do("search", MAKE)
    made = desk.design
    assert made.board.jumps != start.board.jumps
    assert made.name == start.name

    def by_kind(design):
        ends = design.board.jumps
        return {(text, ends.get(cell, cell) > cell) for cell, text in design.labels.items()}

    assert by_kind(made) == by_kind(start)
    assert "no place for 3 labels" in desk.refusal("search", MAKE | {"snakes": "3"})
    desk.accept_offer()
    assert len(desk.design.labels) == len(start.labels) - 3


def test_pasted_lists_make_a_labelled_board_and_resizing_keeps_the_words():
    desk = Desk(Design(Board(64)))
    desk.do(
        "search",
        MAKE | {"solo": "22", "good": "- Shared\n- Helped", "bad": "Pushed", "words": "one\ntwo"},
    )
    jumps, labels = desk.design.board.jumps, desk.design.labels
    kinds = {text: jumps[cell] > cell if cell in jumps else None for cell, text in labels.items()}
    assert kinds == {"Shared": True, "Helped": True, "Pushed": False, "one": None, "two": None}
    assert "9 games in 10 end within" in desk.words(panel="target", goal="solo", solo="22")
    desk.do("resize", "144")
    desk.accept_offer()
    assert sorted(desk.design.labels.values()) == sorted(labels.values())
    assert "deletes 1 label." in Desk(Design(Board(64), labels={60: "far"})).refusal("resize", "50")


def test_a_jump_takes_over_a_cells_text_or_question_only_once_that_is_agreed():
    board = Board(100, {4: 14}, questions=[20])
    desk = Desk(Design(board, labels={4: "Up", 9: "dog", 12: "cat"}))
    assert "'Up', would replace that text" in desk.refusal("set", "first-4", {"cell": 9})
    desk.accept_offer()
    assert "the text 'cat'" in desk.refusal("add", {"cell": 12, "end": 30})
    desk.accept_offer()
    assert "has a question" in desk.refusal("set-one", "first-4", "cell", "20")
    assert (desk.design.board.jumps, desk.design.labels) == ({9: 14, 12: 30}, {9: "Up", 12: "cat"})


def test_agreeing_and_lifting_the_placement_rule_take_a_click_each():
    desk = Desk(Design(Board(100), labels={9: "dog"}))
    assert "final cell" in desk.refusal("add", {"cell": 9, "end": 100})
    assert "'dog'" in desk.accept_offer()["lines"][0]
    assert desk.accept_offer() is None
    assert desk.design.board.jumps == {9: 100}


def test_where_every_cell_asks_a_jump_leaves_the_questions_alone():
    desk = Desk(Design(Board(30, questions="all")))
    assert desk.do("add", {"cell": 4, "end": 14}) is None
    assert desk.do("set", "first-4", {"cell": 6}) is None
    assert desk.design.board == Board(30, {6: 14}, questions="all")
    desk.do("remove", "first-4")
    assert desk.design.board == Board(30, questions="all")
    assert sorted(desk.version.rows.values()) == list(range(1, 31))


def test_a_row_keeps_its_name_while_it_is_empty_and_never_joins_another():
    desk = Desk(START)
    desk.do("set-one", "first-23", "label", "")
    desk.do("set-one", "first-23", "miss_turn", "0")
    desk.do("name", "Meanwhile")
    assert desk.do("set-one", "first-23", "cell", "24") is None
    assert desk.do("set-one", "first-23", "questions", True) is None
    assert desk.design.board == Board(100, {4: 14, 96: 6}, questions=[24])
    assert "a row for the jump 4 → 14 already" in desk.refusal("set-one", "first-23", "cell", "4")
    desk.do("set-one", "first-23", "questions", False)
    desk.do("remove", "first-23")
    assert list(desk.version.rows) == ["first-4", "first-96"]


def test_a_label_that_was_corrected_outlasts_the_next_new_board():
    desk = Desk(Design(Board(64)))
    desk.do("search", MAKE | {"solo": "22", "good": "Sharde\nHelped"})
    (name,) = (name for name, spot in desk.version.spots.items() if spot.label == "Sharde")
    desk.do("set-one", name, "label", "1. Shared")
    box = re.search(r'name="good".*?>(.*?)</', desk.html(panel="target", how="make"), re.DOTALL)[1]
    desk.do("search", MAKE | {"solo": "22", "good": box})
    assert sorted(desk.design.labels.values()) == ["1. Shared", "Helped"]


def test_the_cells_field_yields_to_a_file_that_says():
    desk = Desk(START)
    for text, cells in (('{"size": 100, "jumps": [[4, 14]]}', 100), ("4 14", 120)):
        lines = desk.do("preview", {"text": text, "cells": "120"})["lines"]
        assert lines[0].startswith(f"Understood: {cells} cells")


def test_the_preview_lists_the_labels_and_lets_their_column_be_chosen():
    desk = Desk(START)
    assert "Shared" in desk.do(*upload("Type,From,To,Good or bad deed\nladder,4,14,Shared"))["html"]
    desk.accept_offer()
    assert (desk.design.labels, "Not used" in desk.words()) == ({4: "Shared"}, False)
    desk.do(*upload("From,To,Label,Hindi\n4,14,Shared,बाँटा\n16,6,Pushed,"))
    desk.amend(labels="Hindi")
    desk.accept_offer()
    assert desk.design.labels == {4: "बाँटा"}


def test_an_example_in_a_refusal_keeps_its_lines():
    assert "\n    4 14\n    16 6\n" in Desk(START).refusal(*upload("Nothing here"))


def test_the_deck_and_the_language():
    desk = Desk(Design(Board(), cards=["Old"]))
    desk.do("add-cards", {"cards": "7 × 8 | 56\n6 × 6 | 35", "agreed": True})
    desk.do("remove-card", "first-0")
    desk.do("set-card", "a0-1", "answer", "36")
    desk.do("language", "es")
    assert (desk.design.cards, desk.design.language) == (
        (Card("7 × 8", "56"), Card("6 × 6", "36")),
        "es",
    )
    assert "no longer in the deck" in desk.refusal("remove-card", "first-0")
    assert "has no question" in desk.refusal("set-card", "a0-0", "question", " ")


def test_a_chance_to_finish_in_time_is_a_goal():
    desk = Desk(load("garden"))
    desk.do("search", TUNE | {"goal": "chance", "chance": "50", "within": "25"})
    assert sum(analyze(desk.design.board).solo.turns.pmf[:26]) == pytest.approx(0.5, abs=0.005)


def test_each_action_of_a_request_is_made_on_the_one_before():
    edits = [["add", {"cell": 30, "end": 50}], ["add", {"cell": 4, "end": 9}], ["name", "Mine"]]
    batch = [{"id": f"a{number}", "edit": edit} for number, edit in enumerate(edits)]
    version, results = actions.perform_all(Version.of(START, "first"), batch)
    assert [result["on"] for result in results] == ["first", "a0", "a0"]  # The second is refused.
    assert (version.design.name, version.design.board.jumps) == ("Mine", {4: 14, 30: 50, 96: 6})
