"""A tablet and a phone: a finger scrolls, zooms, taps, and edits only once it has rested."""

import pytest
from playwright.sync_api import expect

from solver import Board, Design, load
from tests.dashboard.helpers import button, downloaded, jump
from tests.support.browser import centre

TABLET, PHONE_SIDEWAYS = (768, 800), (740, 360)


class Fingers:
    def __init__(self, page):
        self._page, self._session = page, page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(self, *paths, rest_ms=0):
        """Each path is a finger's first and last point."""
        self.touch("touchStart", *(first for first, _ in paths))
        self._page.wait_for_timeout(rest_ms)
        for step in range(1, 9):
            points = [[a + (b - a) * step / 8 for a, b in zip(*p, strict=True)] for p in paths]
            self.touch("touchMove", *points)
        self.touch("touchEnd")


def test_a_finger_that_rests_drags_and_one_that_taps_opens_the_menu(visit):
    page = visit(size=TABLET)
    before = centre(page, 55)
    Fingers(page).slide((before, centre(page, 77)), rest_ms=700)
    expect(jump(page, 55, 77)).to_be_attached()
    assert centre(page, 55) == before
    page.touchscreen.tap(*centre(page, 67))
    expect(page.locator(".menu")).to_be_visible()
    page.get_by_test_id("stMetric").first.tap()
    expect(page.locator(".menu")).to_be_hidden()
    page.touchscreen.tap(*centre(page, 83))
    button(page, "Miss a turn on 83").tap()
    expect(page.locator('[data-miss="83"]')).to_be_attached()


@pytest.mark.parametrize("cell", [47, 45])
def test_a_swipe_over_the_board_scrolls_and_edits_nothing(visit, cell):
    page = visit(size=TABLET)
    x, y = centre(page, cell)
    Fingers(page).slide(((x, y), (x, y - 200)))
    assert centre(page, cell)[1] < y - 100
    assert downloaded(page) == load("classic")


@pytest.mark.parametrize("rest_ms", [0, 700])
def test_a_pinch_zooms_and_edits_nothing(visit, rest_ms):
    page = visit(size=TABLET)
    paths = [(centre(page, a), centre(page, b)) for a, b in ((65, 82), (55, 29))]
    Fingers(page).slide(*paths, rest_ms=rest_ms)
    assert page.evaluate("visualViewport.scale") > 1
    expect(button(page, "Undo")).to_be_disabled()


def test_a_phone_held_sideways_scrolls_beside_the_board_and_shows_the_whole_menu(visit):
    page = visit(size=PHONE_SIDEWAYS)
    _, y = centre(page, 95)
    Fingers(page).slide(((40, 330), (40, 180)))
    assert centre(page, 95)[1] < y - 50
    page.wait_for_timeout(1500)  # The page glides on.
    page.locator(".picture").evaluate("e => e.scrollIntoView({block: 'center'})")
    for cell in (95, 56, 45, 5):
        page.touchscreen.tap(*centre(page, cell))
        expect(page.locator(".menu")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")


def test_no_tap_falls_through_to_the_menu(visit):
    page = visit(design := Design(Board(9, {2: 8, 5: 3})))
    for cell in (2, 5):
        box = page.locator(f'[data-cell="{cell}"]').bounding_box()
        for down in (0.05, 0.15, 0.3, 0.9):
            page.touchscreen.tap(box["x"] + 0.65 * box["width"], box["y"] + down * box["height"])
            expect(page.locator(".menu")).to_be_visible()
        page.keyboard.press("Escape")
    assert downloaded(page) == design
