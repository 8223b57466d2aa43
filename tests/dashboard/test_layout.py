"""Nothing overlaps, is cut off or falls below the fold, from a phone to a wide screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from solver import Board, Design, Rules
from solver.dashboard.page import PANELS
from tests.dashboard.helpers import button, tab
from tests.support.boards import cruel

WIDTHS = [360, 430, 600, 768, 900, 901, 1001, 1133, 1366, 1920]
BLOCKS = '.toolbar > :not(dialog), [data-testid="stMetric"], .status, .tabs'
BLOCKS += ", .editor:visible, #player:visible"
# Text that is wider than its box, and anything that sticks out of the screen.
CUT_OFF = """() => [...document.querySelectorAll('.part *, [data-testid="stMetric"] *')]
  .filter((e) =>
    !e.closest("svg, .scrolls, input, select, dialog") && e.clientWidth &&
    (e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > innerWidth)
).map((e) => e.outerHTML.slice(0, 150))"""


def overlap(a, b):
    sides = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[by] - 1 and b[at] < a[at] + a[by] - 1 for at, by in sides)


def test_the_board_and_the_figures_show_without_scrolling(visit):
    page = visit()
    for part in (page.locator(".picture svg.marks"), page.get_by_test_id("stMetric").last):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("panel", [title for title, _ in PANELS.values()])
def test_every_width_with_huge_figures(visit, panel):
    page = visit(Design(Board(100, cruel(100)), Rules(players=5), labels={7: "Long " * 40}))
    tab(page, panel)
    expect(page.locator(".outdated")).to_have_count(0)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        boxes = [block.bounding_box() for block in page.locator(BLOCKS).all()]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), width
        assert page.evaluate(CUT_OFF) == [], width


def test_a_refusal_is_beside_its_field_on_a_phone(visit):
    page = visit()
    page.set_viewport_size({"width": 360, "height": 640})
    tab(page, "Edit as table")
    field = page.get_by_label("To, the jump from 98")
    field.fill("500")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert abs(page.get_by_role("alert").bounding_box()["y"] - field.bounding_box()["y"]) < 200
    button(page, "OK").click()
    expect(page.get_by_role("alert")).to_be_hidden()
