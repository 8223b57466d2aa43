"""No work is lost: to haste, a slow network, a restart, or Back and Forward."""

import re

import pytest
from playwright.sync_api import Error, expect
from pypdf import PdfReader

from solver import Board, Design, load
from tests.dashboard.helpers import (
    button,
    download,
    downloaded,
    jump,
    mean,
    notice,
    ready,
    rename,
    tab,
)
from tests.support.browser import APP, centre, drag, free_port, served

BLANK = Design(Board(100))


@pytest.mark.parametrize("delay_ms", [0, 300])
def test_rapid_edits_of_every_kind_then_rapid_undo_and_redo(visit, delay_ms):
    page = visit(BLANK, delay_ms)
    tab(page, "Rules")
    for start in range(11, 16):
        drag(page, start, start + 40)
    drag(page, 55, 65)
    rename(page, "First")
    page.get_by_label("Players").select_option("3")
    rename(page, "Second")
    for name, clicks in (("Undo", 5), ("Redo", 3)):
        for _ in range(clicks):
            button(page, name).click(delay=60)
    saved = downloaded(page)
    assert (saved.name, saved.rules.players) == ("First", 2)
    assert saved.board.jumps == {11: 51, 12: 52, 13: 53, 14: 54, 15: 65}
    expect(page.get_by_label("Board name")).to_have_value("First")
    button(page, "Redo").click()
    expect(page.get_by_label("Players")).to_have_value("3")


def test_the_keyboard_undoes_outside_text_fields(visit):
    page = visit()
    drag(page, 79, 81)
    page.get_by_label("Board name").press("Control+z")
    expect(jump(page, 79, 81)).to_be_attached()
    page.get_by_label("Board name").blur()
    page.keyboard.press("Control+z")
    expect(jump(page, 79, 81)).to_have_count(0)
    page.keyboard.press("Meta+Shift+z")
    expect(jump(page, 79, 81)).to_be_attached()


def test_a_restart_is_announced_and_loses_nothing(visit):
    port = free_port()
    with served(*APP, port=port) as address:
        page, other = visit(address=address), visit(address=address)
        for each in (page, other):
            drag(each, 79, 81)
            expect(jump(each, 79, 81)).to_be_attached()
    expect(page.get_by_text("Offline")).to_be_visible()
    assert downloaded(page).board.jumps[79] == 81
    rename(page, "While it was down")
    assert downloaded(page).name == load("classic").name
    expect(notice(page)).to_contain_text("last good board")
    other.goto("about:blank")
    with pytest.raises(Error):
        other.go_back()
    page.wait_for_timeout(9000)  # Long enough for Streamlit to open a dialog of its own.
    drag(page, 29, 27)
    with served(*APP, port=port):
        expect(jump(page, 29, 27)).to_be_attached()
        expect(page.get_by_text("Offline")).to_be_hidden()
        button(page, "Print").click()
        assert (
            "While it was down" in PdfReader(download(page, "PDF").path()).pages[0].extract_text()
        )
        for _ in range(3):
            button(page, "Undo").click()
        assert downloaded(page) == load("classic")
        other.reload()
        expect(jump(other, 79, 81)).to_be_attached()


def test_back_and_forward_and_reload_keep_the_design_and_its_history(visit, site):
    page = visit()
    for address in (f"{site}/_stcore/health", "about:blank", site):
        page.goto(address)
    entries = ready(page).evaluate("history.length")
    drag(page, 79, 81)
    expect(jump(page, 79, 81)).to_be_attached()
    page.get_by_label("Board name").fill("Still typing")
    assert page.evaluate("history.length") == entries
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/health")
    page.go_forward()
    page.go_forward()
    expect(page.get_by_label("Board name")).to_have_value("Still typing")
    page.reload()
    expect(mean(page)).to_have_text("41.95")
    for _ in range(2):
        button(page, "Undo").click()
    assert downloaded(page) == load("classic")


def test_a_reload_that_began_at_the_address_before_keeps_the_latest_edit(visit):
    page = visit()
    drag(page, 79, 81)
    page.wait_for_url("**/?board=*")
    before = page.url
    rename(page, "Renamed")
    page.wait_for_url(lambda address: address != before)
    page.add_init_script(f"top === window && history.replaceState(null, '', {before!r})")
    page.reload()
    expect(page.get_by_label("Board name")).to_have_value("Renamed")
    expect(button(page, "Undo")).to_be_enabled()


def test_the_address_shares_the_design_with_another_tab_and_no_more(visit):
    page, label = visit(), "<i>x</i> **x**"
    page.mouse.click(*centre(page, 16))
    page.keyboard.type(label + "\n")
    expect(page.locator(".labels")).to_contain_text(label)
    other = visit(address=page.url)
    tab(other, "Jumps")
    expect(other.locator("#jumps")).to_contain_text(label)
    expect(button(other, "Undo")).to_be_disabled()
    expect(visit().locator(".labels")).to_have_text("")


def test_a_damaged_link_gets_a_message_and_stays_in_the_address(visit, site):
    page = visit(address=f"{site}/?board=1.nonsense")
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    assert page.url.endswith("1.nonsense")


def test_a_download_has_the_name_that_is_still_being_typed(visit):
    page = visit(delay_ms=300)
    page.get_by_label("Board name").fill("साँप और सीढ़ी")
    saved = download(page)
    assert saved.suggested_filename == "साँप-और-सीढ़ी.json"
    assert load(saved.path()).name == "साँप और सीढ़ी"


def test_upload_and_download(visit, tmp_path):
    page, path = visit(), tmp_path / "mine.csv"
    path.write_text("from;to;label;*a* :smile: <b>\n1;38;Go;spare\n16;6;;")
    button(page, "Open").click()
    page.locator("input[type=file]").first.set_input_files(path)
    button(page, "Allow jumps on the first and last cell, and open").click()
    expect(page.locator("[data-from]")).to_have_count(2)
    expect(page.get_by_text("Not used").filter(visible=True)).to_contain_text("*a* :smile: <b>")
    assert downloaded(page) == load(path, edge_jumps=True)


def test_a_pasted_board_is_shown_first_and_its_text_is_kept(visit):
    page, text = visit(), "snakes = {62: 19}\nladders = {4: 14}"
    button(page, "Open").click()
    page.get_by_label("Paste your own board").fill(text)
    button(page, "Read it").click()
    expect(page.get_by_role("alert")).to_contain_text("Snakes: 62 → 19.")
    button(page, "No, thanks").click()
    assert downloaded(page) == load("classic")
    button(page, "Open").click()
    expect(page.get_by_label("Paste your own board")).to_have_value(text)
    button(page, "Read it").click()
    button(page, "Open this board").click()
    assert downloaded(page).board.jumps == {4: 14, 62: 19}


def test_an_edit_stops_a_search_and_the_form_keeps_its_settings(visit):
    page = visit(BLANK)
    tab(page, "Design to a target")
    page.get_by_label("Minutes", exact=True).fill("0.01")
    button(page, "Design it").click()
    drag(page, 5, 25)
    expect(page.get_by_role("alert")).to_contain_text("stopped the search")
    tab(page, "Rules")
    tab(page, "Design to a target")
    expect(page.get_by_label("Minutes", exact=True)).to_have_value("0.01")
    expect(page.get_by_label("Change this board a little")).to_be_checked()
    assert downloaded(page).board.jumps == {5: 25}


def test_the_baseline_can_be_pinned(visit):
    page = visit()
    change = page.get_by_test_id("stMetricDelta").first
    drag(page, 79, 81)
    expect(change).to_have_text("+2.72")
    button(page, "Pin as baseline").click()
    button(page, "Undo").click()
    expect(change).to_have_text("-2.72")
    button(page, "Unpin").click()
    expect(change).to_have_text("+0.00")


def test_text_that_is_not_used_yet_outlasts_a_change_of_tab_and_a_reload(visit):
    page = visit()
    tab(page, "Cards")
    page.get_by_label("Type or paste questions").fill("7 × 8 | 56")
    button(page, "Open").click()
    page.get_by_label("Paste your own board").fill("4 14")
    page.keyboard.press("Escape")
    tab(page, "Rules")
    page.reload()
    tab(page, "Cards")
    expect(page.get_by_label("Type or paste questions")).to_have_value("7 × 8 | 56")
    expect(page.get_by_label("Paste your own board")).to_have_value("4 14")


def test_the_size_that_a_file_lacks_is_added_to_that_file(visit, tmp_path):
    page, path = visit(), tmp_path / "mine.txt"
    path.write_text("4 14\n118 6")
    button(page, "Open").click()
    page.get_by_label("Paste your own board").fill("5 25")
    page.get_by_label("Or choose a file").first.set_input_files(path)
    expect(notice(page)).to_contain_text("Type it in “Cells”")
    button(page, "OK").click()
    page.get_by_label("Cells, if it does not say").fill("120")
    page.keyboard.press("Enter")
    button(page, "Open this board").click()
    assert downloaded(page).board == Board(120, {4: 14, 118: 6})


def test_a_file_goes_to_the_server_once_or_not_at_all(visit, tmp_path):
    page, path, sent = visit(delay_ms=3000), tmp_path / "large.txt", []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.webSocketFrameSent", lambda f: sent.append(f["response"]["payloadData"]))
    button(page, "Open").click()
    for size in (18_000_000, 200_000):
        path.write_text("4 14" + " " * size)
        page.get_by_label("Or choose a file").first.set_input_files(path)
        if size > 16e6:
            expect(notice(page)).to_contain_text("18.1 MB, which is over the limit of 16 MB")
    expect(notice(page)).to_be_hidden()
    rename(page, "Meanwhile")
    expect(page.get_by_text("Offline")).to_be_hidden()
    expect(notice(page)).to_contain_text("Understood")
    expect(page).to_have_title(re.compile("^Meanwhile"))
    assert sum(len(frame) > 200_000 for frame in sent) == 1
