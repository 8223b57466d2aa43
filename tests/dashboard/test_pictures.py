"""Pictures in the designer: dropping them, keeping them, and printing a pack."""

import base64
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from solver import Board, Design, load, load_picture
from tests.dashboard.helpers import button, download, downloaded, notice, ready, rename, tab
from tests.support.browser import APP, centre, drag, served
from tests.support.pictures import pdf_text, photo

BLANK = Design(Board(36), name="Fruit")

DROP = """([files, x, y]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  }
  const options = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true };
  document.elementFromPoint(x, y).dispatchEvent(new DragEvent("drop", options));
}"""


def drop(page, at, files):
    encoded = [(name, base64.b64encode(data).decode()) for name, data in files.items()]
    page.evaluate(DROP, [encoded, *at])


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def shown(page):
    return page.locator('.picture image[href^="data:image/webp;base64,"]')


def test_dropped_pictures_fill_the_cells_in_order_and_one_undo_takes_them_off(visit, tmp_path):
    page = visit(BLANK)
    files = {"pear 10.jpg": photo(1), "pear 2.jpg": photo(2), "ice_cream.jpg": photo(3)}
    drop(page, centre(page, 5), files)
    expect(shown(page)).to_have_count(3)
    labels = downloaded(page).labels
    assert {cell: str(text) for cell, text in labels.items()} == {
        5: "ice cream",
        6: "pear 2",
        7: "pear 10",
    }
    (tmp_path / "pear.jpg").write_bytes(files["pear 2.jpg"])
    assert labels[6] == load_picture(tmp_path / "pear.jpg", "pear 2")
    button(page, "Undo").click()
    expect(shown(page)).to_have_count(0)


def test_a_file_that_is_no_picture_is_refused_by_its_name(visit):
    page = visit(BLANK)
    drop(page, centre(page, 5), {"a.jpg": photo(1), "notes.png": b"Not a picture"})
    expect(notice(page)).to_contain_text("notes.png cannot be used.The picture is not a kind")
    assert downloaded(page).labels == {}


def test_pictures_become_cards_and_lines_of_a_list(visit):
    page = visit(BLANK)
    tab(page, "Cards")
    drop(page, middle(page.locator("#paste-cards")), {"cat.jpg": photo(1), "dog.jpg": photo(2)})
    expect(page.locator("#deck img")).to_have_count(2)
    assert [card.answer for card in downloaded(page).cards] == ["cat", "dog"]
    tab(page, "Design to a target")
    page.get_by_label("Make a new board").check()
    page.get_by_label("Minutes", exact=True).fill("4")
    words = page.locator('textarea[name="words"]')
    drop(page, middle(words), {"sun.jpg": photo(3), "moon.jpg": photo(4)})
    expect(words).to_have_value("[moon.jpg] moon\n[sun.jpg] sun")
    button(page, "Design it").click()
    expect(shown(page)).to_have_count(2)


def test_thirty_photos_are_kept_once_and_outlive_the_server_and_the_tab(visit, context):
    with served(*APP) as address:
        page = visit(BLANK, address=address)
        drop(page, centre(page, 2), {f"{number}.jpg": photo(number) for number in range(30)})
        expect(shown(page)).to_have_count(30)
        stored = "JSON.stringify({ ...sessionStorage }).length"
        before = page.evaluate(stored)
        for number in range(5):
            rename(page, f"Fruit {number}")
        design = downloaded(page)
        assert page.evaluate(stored) < 1.5 * before
        button(page, "Copy link").click()
        expect(notice(page)).to_contain_text("too big for a link")
    with served(*APP, port=urlsplit(address).port):
        page.reload()
        expect(shown(ready(page))).to_have_count(30)
        drag(page, 33, 35)
        assert downloaded(page) == replace(design, board=Board(36, {33: 35}))
        page.close()
        page = visit(address=address)
        page.locator("#recent").get_by_role("button", name="Fruit 4").click()
        expect(shown(page)).to_have_count(30)
        assert downloaded(page).labels == design.labels


def test_several_of_my_boards_print_as_a_pack_and_as_a_report(visit):
    first = visit(load("toddler"))
    rename(first, "Easy")
    downloaded(first)
    page = visit(load("times-tables"))
    rename(page, "Hard")
    for kind in ("PDF", "Report"):
        button(page, "Print").click()
        page.locator("#pack").get_by_label("Easy").check()
        data = download(page, kind).path().read_bytes()
        text = pdf_text(data) if kind == "PDF" else data.decode()
        assert 0 <= text.index("Hard") < text.index("Easy")
        page.keyboard.press("Escape")


@pytest.mark.parametrize("width", [360, 600])
def test_a_picture_in_a_narrow_table_leaves_room_for_its_caption(visit, width):
    page = visit(BLANK, size=(width, 640))
    drop(page, middle(page.locator(".picture")), {"apple.jpg": photo(1)})
    expect(shown(page)).to_have_count(1)
    tab(page, "Edit as table")
    caption = page.locator("#cell-rows td:has(img) input")
    expect(caption).to_have_value("apple")
    assert caption.evaluate("field => field.scrollWidth <= field.clientWidth")
