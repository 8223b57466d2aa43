"""Editing by mouse and keyboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from solver import Board, Design, Rules, expected_turns, load
from tests.dashboard.helpers import button, downloaded, jump, mean, notice, tab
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


def test_the_new_mean_follows_the_pointer_without_the_server(visit):
    page = visit()
    page.evaluate("WebSocket.prototype.send = () => {}; null")
    drag(page, 29, 27, drop=False)
    expect(page.locator(".readout")).to_contain_text("38.05 turns (−1.18)")
    assert "color-mix" in page.locator('[data-cell="70"]').get_attribute("style")
    page.keyboard.press("Escape")
    page.mouse.up()
    drag(page, 47, 48, drop=False)
    expect(page.locator(".readout")).to_contain_text("39.60 turns")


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
    for keys in ("Tab", "Tab", "Tab", "7", "Tab", "9", "Enter", "8", "Tab", "3", "Enter"):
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


def test_a_refused_new_row_stays_until_it_is_dealt_with(visit):
    page = visit(ONE_LADDER, delay_ms=300)
    tab(page, "Edit as table")
    page.get_by_label("From, new row").focus()
    for start, end in ((4, 30), (7, 17), (8, 8), (9, 19)):
        page.keyboard.type(str(start))
        page.keyboard.press("Tab")
        page.keyboard.type(f"{end}\n")
    expect(page.locator("#jump-rows tbody tr")).to_have_count(3)
    page.reload()
    expect(page.get_by_text("Not added.")).to_have_count(2)
    expect(page.get_by_text("Not added.").first).to_contain_text("shares its start")
    page.get_by_label("From, refused row").first.fill("5")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not added.")).to_have_count(1)
    button(page, "Discard the refused row").click()
    expect(page.get_by_text("Not added.")).to_have_count(0)
    assert downloaded(page).board.jumps == {4: 14, 5: 30, 7: 17, 9: 19}


def test_arrows_select_the_value_and_deleting_keeps_the_focus(visit):
    page = visit(Design(Board(100, {}, {23: 1, 30: 1, 40: 1, 50: 1})))
    tab(page, "Edit as table")
    page.get_by_label("Turns missed, cell 23").focus()
    for key in ("ArrowDown", "3", "Enter"):
        page.keyboard.press(key)
    button(page, "Delete cell 40").press("Enter")
    button(page, "Delete cell 23").press("Enter")
    expect(page.locator("#cell-rows tbody tr")).to_have_count(2)
    expect(button(page, "Delete cell 30")).to_be_focused()
    assert downloaded(page).board.miss_turn == {30: 3, 50: 1}


def test_a_drag_is_priced_under_a_value_that_is_still_being_typed(visit):
    page = visit(ONE_LADDER, delay_ms=300)
    tab(page, "Rules")
    page.get_by_label("Die", exact=True).fill("d4")
    drag(page, 30, 50, drop=False)
    promised = f"{expected_turns(Board(100, {4: 14, 30: 50}, {23: 1}), Rules(die='d4')):.2f}"
    assert "turns" not in page.locator(".readout").inner_text()
    expect(page.locator(".readout")).to_contain_text(promised)
    page.mouse.up()
    expect(jump(page, 30, 50)).to_be_attached()
    expect(mean(page)).to_have_text(promised)


def test_a_jump_from_a_word_asks_first_and_shrinking_takes_the_focus(visit):
    page = visit(load("animales"))
    drag(page, 9, 20)
    expect(notice(page)).to_contain_text("la oveja")
    button(page, "Start the jump there").click()
    expect(jump(page, 9, 20)).to_be_attached()
    tab(page, "Rules")
    page.get_by_label("Cells", exact=True).fill("20")
    page.keyboard.press("Tab")
    expect(button(page, "Delete them and shrink the board")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Cells", exact=True)).to_be_focused()


def test_a_drop_after_a_rest_shows_all_four_figures_before_the_server_answers(visit):
    page = visit(delay_ms=600)
    drag(page, 79, 81, drop=False)
    page.wait_for_timeout(2500)
    page.mouse.up()
    ahead = page.locator(".forecast").all_inner_texts()
    expect(jump(page, 79, 81)).to_be_attached()
    assert ahead == page.get_by_test_id("stMetricValue").all_inner_texts()
    assert (len(ahead), ahead[0]) == (4, "41.95")


def test_the_menu_makes_signs_roll_again_cells_and_a_way_back_to_the_start(visit):
    page = visit(Design(Board(30, {5: 18})))
    page.mouse.click(*centre(page, 5))
    page.get_by_label("Draw it as a sign").check()
    expect(page.locator(".sign")).to_have_text("+13")
    page.mouse.click(*centre(page, 27))
    page.get_by_label("Roll again here").check()
    button(page, "Save").click()
    page.mouse.click(*centre(page, 2))
    button(page, "Back to start from here").click()
    expect(jump(page, 2, 0)).to_be_attached()
    assert downloaded(page) == Design(Board(30, {5: 18, 2: 0}, roll_again_cells=[27]), signs=[5])


@pytest.mark.parametrize("waits", [False, True])
def test_both_ends_of_a_row_are_typed_one_after_the_other(visit, waits):
    page = visit(ONE_LADDER)
    tab(page, "Edit as table")
    page.get_by_label("From, the jump from 4").fill("14")
    page.keyboard.press("Tab")
    if waits:
        expect(notice(page)).to_contain_text("same cell")
    page.keyboard.type("30\n")
    expect(jump(page, 14, 30)).to_be_attached()
    expect(notice(page)).to_be_hidden()


def test_a_refusals_button_is_one_tab_away_and_its_row_stays_with_the_board(visit):
    page = visit(ONE_LADDER)
    tab(page, "Edit as table")
    page.get_by_label("From, new row").fill("1")
    page.keyboard.press("Tab")
    page.keyboard.type("38\n")
    expect(page.locator("tr.refused")).to_be_visible()
    page.keyboard.press("Tab")
    expect(button(page, "Allow jumps on the first and last cell")).to_be_focused()
    page.keyboard.press("Escape")
    button(page, "Open").click()
    button(page, "Blank board").click()
    expect(jump(page, 4, 14)).to_have_count(0)
    expect(page.locator("tr.refused")).to_have_count(0)


def test_an_open_menu_follows_undo(visit):
    page = visit(ONE_LADDER)
    page.mouse.click(*centre(page, 50))
    before = mean(page).inner_text()
    page.get_by_label("Roll again here").check()
    expect(mean(page)).not_to_have_text(before)
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Roll again here")).not_to_be_checked()
    page.get_by_label("Roll again here").check()
    button(page, "Save").click()
    assert downloaded(page).board.roll_again_cells == (50,)


def test_a_dragged_sign_keeps_its_number(visit):
    page = visit(Design(Board(100, {24: 27}), signs=[24]))
    drag(page, 24, 45, drop=False)
    moved = f"{expected_turns(Board(100, {45: 48})):.2f} turns"
    expect(page.locator(".readout")).to_contain_text(f"Forward 45 → 48\n{moved}")
    page.mouse.up()
    assert downloaded(page).board.jumps == {45: 48}


def test_a_deck_is_printed_by_default(visit):
    page = visit(load("times-tables"))
    button(page, "Print").click()
    expect(page.get_by_label("Add pieces")).to_be_checked()
