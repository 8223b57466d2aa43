"""The dashboard in a real browser, started by `python -m solver app`."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.browser import APP, CHROMIUM, centre, chromium, drag, served
from solver import Board, Design, expected_turns, load
from solver.files.links import to_link

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH or in $CHROMIUM")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def site():
    with served(*APP) as address, chromium() as browser:
        yield address, browser


@pytest.fixture
def visit(site):
    address, browser = site
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    problems = []
    context.on("request", lambda r: address in r.url or problems.append(r.url))
    context.on("weberror", lambda error: problems.append(str(error.error)))

    def open_page(design=None):
        page = context.new_page()
        page.goto(f"{address}/?board={to_link(design)}" if design else address)
        expect(page.locator('[data-cell="5"]')).to_be_visible()
        expect(button(page, "Check by simulation")).to_be_visible()
        return page

    yield open_page
    context.close()
    assert problems == []


def button(page, name):
    return page.get_by_role("button", name=name).filter(visible=True).first


def mean(page):
    return page.get_by_test_id("stMetricValue").first


def jump(page, start, end):
    return page.locator(f'[data-from="{start}"][data-to="{end}"]')


def test_the_board_and_the_figures_show_without_scrolling(visit):
    page = visit()
    for part in (page.locator(".picture svg.marks"), page.get_by_test_id("stMetric").last):
        expect(part).to_be_in_viewport(ratio=1)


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


def test_the_new_mean_follows_the_pointer_without_the_server(visit, classic):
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
    expect(page.locator(".hint")).to_contain_text("shares its start")
    expect(jump(page, 30, 50)).to_be_attached()
    drag(page, 80, 100)
    button(page, "Allow jumps on the first and last cell").click()
    expect(jump(page, 80, 100)).to_be_attached()


def test_ten_rapid_drags_give_ten_edits(visit):
    page = visit(Design(Board(100)))
    for start in range(11, 21):
        drag(page, start, start + 40)
    expect(page.locator("[data-from]")).to_have_count(10)
    button(page, "Undo").click()
    expect(page.locator("[data-from]")).to_have_count(9)


def test_a_label_shows_as_typed_and_survives_a_reload_in_this_tab_only(visit):
    page, label = visit(), "<i>x</i> **x**"
    opened = page.url
    page.mouse.click(*centre(page, 16))
    page.get_by_label("Label").fill(label)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: url != opened)
    page.reload()
    expect(page.locator(".labels")).to_contain_text(label)
    page.get_by_role("tab", name="Jumps").click()
    expect(page.locator(".figures")).to_contain_text(label)
    expect(visit().locator(".labels")).to_have_text("")


def test_typing_is_kept_on_clicking_away_but_not_on_escape(visit):
    page = visit()
    for cell, label in ((16, "Kept"), (47, "Dropped")):
        page.mouse.click(*centre(page, cell))
        page.get_by_label("Label").fill(label)
    page.keyboard.press("Escape")
    expect(page.locator(".labels")).to_have_text("Kept")
    page.get_by_label("Board name").fill("My lesson")
    with page.expect_download() as download:
        button(page, "Download").click()
    saved = load(download.value.path())
    assert (saved.name, saved.labels) == ("My lesson", {16: "Kept"})


def test_back_never_leaves_an_older_design_in_the_address(visit):
    page = visit()
    opened, entries = page.url, page.evaluate("history.length")
    drag(page, 79, 81)
    page.wait_for_url(lambda url: url != opened)
    assert page.evaluate("history.length") == entries


def test_the_design_panel_keeps_its_settings(visit):
    page = visit()
    page.get_by_role("tab", name="Design to a target").click()
    minutes = page.get_by_role("spinbutton", name="Minutes")
    minutes.fill("12")
    minutes.press("Enter")
    page.get_by_role("tab", name="Rules").click()
    expect(page.get_by_text("Seconds per turn")).to_be_visible()
    page.get_by_role("tab", name="Design to a target").click()
    expect(minutes).to_have_value("12")


def test_upload_and_download(visit, tmp_path):
    page, path = visit(), tmp_path / "mine.csv"
    path.write_text("from;to;label;*a* :smile: www.x.org\n1;38;Go;spare\n16;6;;")
    button(page, "Open").click()
    page.locator("input[type=file]").set_input_files(path)
    button(page, "Allow jumps on the first and last cell").click()
    expect(page.locator("[data-from]")).to_have_count(2)
    note = page.get_by_text("Not used").inner_text()
    assert "*a* :smile: www.x.org" in note.replace("\u2060", "")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert load(download.value.path()) == load(path, edge_jumps=True)
    button(page, "Print").click()
    with page.expect_download() as download:
        button(page, "PDF").click()
    assert "Go" in PdfReader(download.value.path()).pages[0].extract_text()


def test_the_table_edits_by_keyboard_in_step_with_the_board(visit):
    page = visit(Design(Board(100, {4: 14})))
    page.get_by_role("tab", name="Edit as table").click()
    grid = page.get_by_test_id("data-grid-canvas").first
    expect(grid.get_by_test_id("glide-cell-2-0")).to_have_text("14")
    grid.focus()
    page.keyboard.press("ArrowRight", delay=200)
    for end in (24, 34):
        page.keyboard.press("Enter", delay=200)
        page.locator(".gdg-input").fill(str(end))
        page.keyboard.press("Enter", delay=200)
        expect(jump(page, 4, end)).to_be_attached()
        page.keyboard.press("ArrowUp", delay=200)
    drag(page, 34, 44)
    expect(grid.get_by_test_id("glide-cell-2-0")).to_have_text("44")
