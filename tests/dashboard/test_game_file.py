"""The game file, from the designer and back into it."""

from playwright.sync_api import expect

from solver import draw, load
from tests.dashboard.helpers import button, download, downloaded


def test_the_game_file_is_downloaded_and_opened_again(visit, tmp_path):
    design, path = load("times-tables"), tmp_path / "game.html"
    page = visit(design)
    button(page, "Print").click()
    file = download(page, "Game file")
    file.save_as(path)
    assert file.suggested_filename.endswith(".html")
    assert path.read_bytes() == draw(design).render("html")[0]

    page = visit(load("classic"))
    button(page, "Open").click()
    page.get_by_label("Or choose a file").first.set_input_files(path)
    button(page, "Open this board").click()
    expect(page.get_by_label("Board name")).to_have_value(design.name)
    assert downloaded(page) == design
