"""Boards last in the browser, with no Save button."""

import random
import re

import pytest
from playwright.sync_api import expect

from solver import Board, Design, load, save
from solver.files.links import to_link
from tests.dashboard.helpers import button, downloaded, jump, notice, ready, rename
from tests.support import DATA
from tests.support.browser import APP, drag, served

BLANK = Design(Board(100))


def big_deck():
    """Too much text for a link."""
    rng = random.Random(0)
    return Design(Board(100), name="Big", cards=[rng.randbytes(50).hex() for _ in range(700)])


def edited(page, name, start, end):
    rename(page, name)
    drag(page, start, end)
    expect(jump(page, start, end)).to_be_attached()
    return page


def listed(page):
    button(page, "Open").click()
    return page.locator("#my-boards b")


def test_a_board_is_offered_by_name_the_next_day(visit):
    page = edited(visit(), "Water <b>", 79, 81)
    expect(page).to_have_title(re.compile("^Water <b>"))
    page.close()
    page = visit()
    page.locator("#recent").get_by_role("button", name="Water <b>").click()
    expect(jump(page, 79, 81)).to_be_attached()
    expect(page.locator("#recent")).to_be_hidden()
    edited(page, "Water 2", 29, 27)
    expect(listed(page)).to_have_text(["Water 2"])


def test_only_edited_boards_are_kept_and_they_can_be_copied_and_deleted(visit):
    page = edited(visit(BLANK), "Mine", 5, 25)
    expect(listed(page)).to_have_text(["Mine"])
    expect(page.locator("#my-boards img")).to_be_visible()
    button(page, "Blank board").click()
    listed(page)
    button(page, "Copy Mine").click()
    expect(page.get_by_label("Board name")).to_have_value("Mine (copy)")
    expect(listed(page)).to_have_text(["Mine (copy)", "Mine"])
    button(page, "Delete Mine").click()
    button(page, "Delete it").click()
    expect(page.locator("#my-boards b")).to_have_text(["Mine (copy)"])


def test_two_tabs_on_one_board_each_keep_their_work(visit):
    first, second = edited(visit(BLANK), "Shared", 5, 25), visit()
    second.locator("#recent").get_by_role("button", name="Shared").click()
    expect(jump(second, 5, 25)).to_be_attached()
    edited(second, "Second", 6, 26)
    edited(first, "First", 7, 27)
    expect(listed(visit())).to_have_text(["First", "Second"])


def test_a_name_that_is_being_typed_when_the_tab_closes_is_kept(visit):
    page = edited(visit(BLANK), "Old", 5, 25)
    page.get_by_label("Board name").fill("New")
    page.goto("about:blank")
    page = visit()
    page.locator("#recent .kept").click()
    expect(page.get_by_label("Board name")).to_have_value("New")


def test_a_record_of_format_1_still_opens(visit):
    page = visit()
    record = (DATA / "kept-1.json").read_text("utf-8")
    page.evaluate("record => localStorage.setItem('snakes-ladders-board:1', record)", record)
    page = visit()
    button(page, "Muddy lane").click()
    expected = Design(Board(30, {4: 15, 20: 8}), name="Muddy lane", labels={4: "Up", 20: "Down"})
    assert downloaded(page) == expected


@pytest.mark.parametrize(
    ("error", "words"), [("QuotaExceededError", "storage is full"), ("SecurityError", "forbids")]
)
def test_storage_that_fails_is_announced(visit, context, error, words):
    refuse = f"() => {{ throw new DOMException('', '{error}') }}"
    context.add_init_script(f"Storage.prototype.setItem = {refuse}")
    page = visit()
    rename(page, "Lost")
    expect(page.locator("#storage-fault")).to_contain_text(words)


def test_back_from_another_link_has_the_undo_and_even_a_design_with_no_link(visit, tmp_path):
    save(big_deck(), tmp_path / "big.json")
    (tmp_path / "solver.py").write_text("raise SystemExit('A user’s own program')", "utf-8")
    with served("-P", *APP[:3], "big.json", *APP[3:], folder=tmp_path) as address:
        page = edited(visit(address=address), "Bigger", 5, 25)
        page.goto(f"{address}/?board={to_link(load('toddler'))}")
        expect(ready(page).get_by_label("Board name")).to_have_value("First steps")
        page.go_back()
        expect(jump(page, 5, 25)).to_be_attached()
        for _ in range(2):
            button(page, "Undo").click()
        assert downloaded(page) == big_deck()
        button(page, "Copy link").click()
        expect(notice(page)).to_contain_text("too big for a link")


def test_a_damaged_link_is_explained_over_the_work_in_hand(visit, site):
    page = edited(visit(BLANK), "Mine", 5, 25)
    page.goto(f"{site}/?board=1.nonsense")
    for shown in (page, visit(address=f"{site}/?board=1.nonsense")):
        expect(jump(shown, 5, 25)).to_be_attached()
        expect(notice(shown)).to_contain_text("damaged")


def test_the_copied_link_is_the_hosts_and_warns_when_it_is_long(context, site):
    design = Design(Board(100), cards=big_deck().cards[:150])
    frame = f'<iframe src="{site}/?embed=true&board={to_link(design)}" width=1300 height=700>'
    context.route("**/host", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page = context.new_page()
    page.goto(f"{site}/host")
    inside = page.frame_locator("iframe")
    button(inside, "Copy link").click()
    expect(notice(inside)).to_contain_text("over 8 KB")
    expect(inside.get_by_label("The link")).to_have_value(f"{site}/host?board={to_link(design)}")


@pytest.mark.parametrize(("name", "kept"), [("Easy", ["Easy", "Hard"]), ("Hard", ["Hard"])])
def test_a_board_that_is_open_outlasts_its_renaming_in_another_tab(visit, name, kept):
    first, second = edited(visit(BLANK), "Hard", 5, 25), visit()
    second.locator("#recent").get_by_role("button", name="Hard").click()
    expect(jump(second, 5, 25)).to_be_attached()
    edited(second, name, 6, 26)
    first.goto("about:blank")
    expect(listed(page := visit())).to_have_count(len(kept))
    assert sorted(page.locator("#my-boards b").all_inner_texts()) == kept


def test_a_deleted_board_stays_deleted_while_it_is_open(visit):
    first, second = edited(visit(BLANK), "Hard", 5, 25), visit()
    listed(second)
    button(second, "Delete Hard").click()
    button(second, "Delete it").click()
    first.goto("about:blank")
    expect(listed(visit())).to_have_count(0)


def test_a_pasted_board_is_kept_at_once_and_its_own_link_is_no_twin(visit):
    page = visit()
    button(page, "Open").click()
    page.get_by_label("Paste your own board").fill("name: Pasted\n4 14")
    page.get_by_label("Cells, if it does not say").fill("36")
    button(page, "Read it").click()
    expect(notice(page)).to_contain_text("the 36 that you typed in “Cells”")
    button(page, "Open this board").click()
    expect(page.get_by_label("Board name")).to_have_value("Pasted")
    expect(listed(page)).to_have_text(["Pasted"])
    expect(page.get_by_label("Cells, if it does not say")).to_have_value("")
    link = page.url
    page.close()
    expect(listed(edited(visit(address=link), "Pasted", 5, 25))).to_have_text(["Pasted"])
