"""Choices, geese and pictures in the game file, on a phone."""

import pytest
from playwright.sync_api import expect

from solver import Board, Design, Rules, load, load_picture
from tests.gamefile.helpers import button, cells
from tests.support.pictures import photo

# From the ladder's top a piece needs two more turns, and from its foot it needs four.
LADDER = Design(Board(10, {2: 6}), Rules(die=[2], optional_ladders=True))
DICE = Design(Board(8), Rules(choose_die=[[1], [2]]))


def options(page):
    return page.locator("[data-option]")


@pytest.mark.parametrize(("place", "cell"), [(0, 6), (1, 2)])
@pytest.mark.parametrize("target", ["[data-option]", ".aim"])
def test_an_option_is_tapped_as_a_button_or_as_a_cell(play, target, place, cell):
    page = play(LADDER)
    page.locator("[data-roll]").tap()
    expect(options(page)).to_have_count(2)
    page.wait_for_timeout(500)  # A tap at once would be the second half of a double tap.
    page.locator(target).nth(place).tap()
    expect(options(page)).to_have_count(0)
    assert cells(page) == [cell, 0]


def test_the_hint_marks_the_best_option_and_the_keyboard_chooses(play):
    page = play(LADDER)
    page.keyboard.press("Space")
    expect(options(page)).to_have_count(2)
    page.wait_for_timeout(500)
    button(page, "Hint").tap()
    expect(options(page).first).to_contain_class("hinted")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator('[data-seat="1"]')).to_have_attribute("data-at", "2")


def test_the_chosen_die_is_thrown(play):
    page = play(DICE)
    options(page).last.tap()
    expect(page.locator('[data-seat="1"]')).to_have_attribute("data-at", "2")
    page.wait_for_timeout(500)
    options(page).first.tap()
    expect(page.locator('[data-seat="2"]')).to_have_attribute("data-at", "1")


@pytest.mark.parametrize(("level", "cell"), [("best", 2), ("furthest", 3)])
def test_the_computer_plays_at_its_level(play, level, cell):
    # From 3, the piece only ever reaches the snake on 7. From the foot, it reaches the finish.
    page = play(Design(Board(8, {2: 3, 7: 0}), Rules(die=[2], optional_ladders=True)))
    button(page, "New game").tap()
    page.wait_for_timeout(500)
    page.locator('[name="computer"]').first.check()
    page.locator('[name="level"]').select_option(level)
    page.locator("#restart").tap()
    expect(page.locator('[data-seat="1"]')).to_have_attribute("data-at", str(cell))


def test_a_script_gives_the_dice_of_the_goose(play):
    assert cells(play(load("goose"), "rolls=6+3,2+3")) == [26, 10]


def test_a_card_shows_its_picture_with_its_caption_as_text(play, tmp_path):
    (tmp_path / "cat.jpg").write_bytes(photo(1))
    card = load_picture(tmp_path / "cat.jpg", "What is it?"), "A cat"
    page = play(Design(Board(10, questions=[2]), cards=[card]), "rolls=2")
    image = page.get_by_role("img", name="What is it?")
    expect(image).to_be_in_viewport(ratio=1)
    assert image.evaluate("(image) => image.naturalWidth") > 0
