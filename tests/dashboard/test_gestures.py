"""Editing by mouse, touch and keyboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from solver import Board, Design, expected_turns
from tests.dashboard.helpers import button, downloaded, jump, mean, tab
from tests.support.browser import centre, drag

ONE_LADDER = Design(Board(100, {4: 14}, {23: 1}))


def test_drag_move_delete_undo_and_redo(visit):
    page = visit()
    drag(page, 79, 81)
    expect(mean(page)).to_have_text("41.95")
    drag(page, 47, 48)
    drag(page, 81, 82)
    expect(jump(page, 48, 26)).to_be_attached()
    expect(jump(page, 79, 82)).to_be_attached()
    page.mouse.click(*centre(page, 79))
    button(page, "Delete").click()
    expect(mean(page)).to_have_text("39.60")
    button(page, "Undo").click()
    expect(jump(page, 79, 82)).to_be_attached()
    button(page, "Redo").click()
    expect(mean(page)).to_have_text("39.60")


def test_a_jump_can_start_under_another_and_by_touch(visit):
    page = visit()
    touch = page.context.new_cdp_session(page)
    for kind, cells in (("Start", [55]), ("Move", [65]), ("Move", [77]), ("End", [])):
        points = [dict(zip("xy", centre(page, cell), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(jump(page, 55, 77)).to_be_attached()
    page.touchscreen.tap(*centre(page, 7))
    expect(page.locator(".menu")).to_be_visible()
    page.get_by_role("tab", name="Length").tap()
    expect(page.locator(".menu")).to_be_hidden()
    page.touchscreen.tap(*centre(page, 3))
    button(page, "Miss a turn on 3").tap()
    expect(page.locator('[data-miss="3"]')).to_be_attached()


def test_no_tap_falls_through_to_the_menu(visit):
    page = visit(design := Design(Board(9, {2: 8, 5: 3})))
    for cell in (2, 5):
        box = page.locator(f'[data-cell="{cell}"]').bounding_box()
        for down in (0.05, 0.15, 0.3, 0.9):
            page.touchscreen.tap(box["x"] + 0.65 * box["width"], box["y"] + down * box["height"])
            expect(page.locator(".menu")).to_be_visible()
        page.keyboard.press("Escape")
    assert downloaded(page) == design


def test_the_new_mean_follows_the_pointer_without_the_server(visit):
    page = visit()
    network, frames = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.on("Network.webSocketFrameSent", frames.append)
    drag(page, 29, 27, drop=False)
    expect(page.locator(".readout")).to_contain_text("38.05 turns (−1.18)")
    assert "color-mix" in page.locator('[data-cell="70"]').get_attribute("style")
    page.keyboard.press("Escape")
    page.mouse.up()
    drag(page, 47, 48, drop=False)
    expect(page.locator(".readout")).to_contain_text("39.60 turns")
    assert frames == []


def test_a_large_board_asks_for_its_preview(visit):
    page = visit(Design(Board(400)))
    drag(page, 5, 300, drop=False)
    expect(page.locator(".readout")).to_contain_text(f"{expected_turns(Board(400, {5: 300})):.2f}")


def test_a_refused_edit_gives_its_reason_and_one_click_lifts_the_edge_rule(visit):
    page = visit(Design(Board(100, {4: 14, 30: 50})))
    drag(page, 30, 4)
    expect(page.get_by_role("alert")).to_contain_text("shares its start")
    expect(jump(page, 30, 50)).to_be_attached()
    drag(page, 80, 100)
    button(page, "Allow jumps on the first and last cell").click()
    expect(jump(page, 80, 100)).to_be_attached()


def test_typing_goes_to_the_label_and_only_escape_drops_it(visit):
    page = visit()
    for cell, keys in ((16, "Keptt"), (49, "Dropped")):
        page.mouse.click(*centre(page, cell))
        page.keyboard.press("Backspace")
        page.keyboard.type(keys)
        page.keyboard.press("Backspace")
    page.keyboard.press("Escape")
    saved = downloaded(page)
    assert (saved.labels, len(saved.board.jumps)) == ({16: "Kept"}, 19)


@pytest.mark.parametrize("delay_ms", [0, 300])
def test_the_table_edits_by_keyboard_in_step_with_the_board(visit, delay_ms):
    page = visit(ONE_LADDER, delay_ms)
    tab(page, "Edit as table")
    page.get_by_label("From, the jump from 4").fill("")
    for keys in ("50", "60", "Up"):
        page.keyboard.type(keys)
        page.keyboard.press("Tab")
    for keys in ("Tab", "Tab", "7", "Tab", "9", "Enter", "8", "Tab", "3", "Enter"):
        page.keyboard.press(keys)
    expect(page.locator("#jump-rows tbody tr")).to_have_count(3)
    drag(page, 9, 19)
    expect(page.get_by_label("To, the jump from 7")).to_have_value("19")
    button(page, "Delete the jump from 7").press("Enter")
    expect(button(page, "Delete the jump from 8")).to_be_focused()
    saved = downloaded(page)
    assert (saved.board.jumps, saved.labels) == ({8: 3, 50: 60}, {50: "Up"})


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [("To, the jump from 4", "", "14"), ("Turns missed, cell 23", "x", "1")],
)
def test_a_refused_field_shows_the_design_again_and_keeps_the_focus(visit, field, typed, value):
    page = visit(ONE_LADDER)
    tab(page, "Edit as table")
    page.get_by_label(field).fill(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(f"“{field.split(',')[0]}” needs")
    expect(page.get_by_label(field)).to_have_value(value)
    expect(page.get_by_label(field)).to_be_focused()


def test_a_refused_new_row_is_given_back(visit):
    page = visit(ONE_LADDER)
    tab(page, "Edit as table")
    page.get_by_label("From, new row").fill("4")
    page.get_by_label("To, new row").fill("30")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("shares its start")
    expect(page.get_by_label("To, new row")).to_have_value("30")
