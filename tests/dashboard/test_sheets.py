"""A pasted or uploaded sheet is shown, and can be corrected, before it is used."""

import base64

from playwright.sync_api import expect

from solver import Board, Design
from solver.game.cards import Card
from tests.dashboard.helpers import Desk, button, downloaded, notice
from tests.importers.test_workbooks import write_xlsx


def test_cards_are_counted_first_and_their_columns_and_heading_can_be_chosen():
    desk = Desk(Design(Board()))
    shown = desk.do("add-cards", {"cards": "English\tFrench\ndog\tchien\ncat\tchat"})
    assert ("3 cards" in shown["lines"][0], desk.design.cards) == (True, ())
    chosen = {"heading": "yes", "question": "1", "answer": "0"}
    desk.amend(**{f"{name} of the text": value for name, value in chosen.items()})
    desk.accept_offer()
    assert desk.design.cards == (Card("chien", "dog"), Card("chat", "cat"))


def test_a_list_with_several_columns_is_shown_before_the_board_is_made():
    desk = Desk(Design(Board(64)))
    form = {"goal": "solo", "solo": "20", "how": "make", "good": "Ann\tShared\nBo\tHelped"}
    assert "Ann" in desk.do("search", form)["html"]
    desk.amend(**{"item of good": "1"})
    desk.accept_offer()
    assert list(desk.design.labels.values()) == ["Shared", "Helped"]


def test_a_sheet_that_is_no_board_offers_the_others(tmp_path):
    write_xlsx(tmp_path / "x.xlsx")
    desk, data = Desk(Design(Board())), base64.b64encode((tmp_path / "x.xlsx").read_bytes())
    offers = desk.do("preview", {"name": "x.xlsx", "data": data.decode()})["remedies"]
    assert "4 → 14" in " ".join(desk.amend(**offers[-1]["edit"][1])["lines"])


def test_an_uploaded_quiz_keeps_its_line_breaks_and_choices_in_the_table(visit, tmp_path):
    rows = [["Question", "A", "B", "Correct"], ["Which\nis even?", 3, 4, "B"]]
    write_xlsx(tmp_path / "quiz.xlsx", {"Quiz": rows})
    page = visit(Design(Board(30)))
    page.get_by_role("tab", name="Cards").click()
    page.get_by_label("Or choose a spreadsheet").set_input_files(tmp_path / "quiz.xlsx")
    expect(notice(page)).to_contain_text("B) 4")
    button(page, "Add 1 card").click()
    page.get_by_label("Choices, card 1").fill("3\n8")
    (card,) = downloaded(page).cards
    assert card == Card("Which\nis even?", "8", ("3", "8"))
