"""Who plays, what they are told, and what their fingers do."""

from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from solver import Board, Design, Rules, draw, load
from tests.gamefile.helpers import button, cells, name_field, roll

pytestmark = pytest.mark.slow

PLAIN = Design(Board(400), Rules(die="d50"))
QUIZ = Design(Board(4, questions=[1]), Rules(die=[1, 4]), cards=[("7 × 8", "56")])


def test_a_new_game_asks_who_plays_and_the_rules_follow(play):
    page = play(Design(Board(30), Rules(die=[2], start=[0, 3, 5, 7])))
    assert cells(page) == [0, 3, 5, 7]
    button(page, "Who plays?").tap()
    page.get_by_role("radio", name="2").check()
    page.get_by_role("checkbox", name="Player 2 Computer").check()
    button(page, "New game").tap()
    assert cells(page) == [0, 0]
    page.locator("[data-roll]").tap()
    page.wait_for_timeout(1000)
    expect(page.locator('[data-seat="2"]')).to_have_attribute("data-at", "0")  # It takes its time.
    assert cells(page) == [2, 2]
    button(page, "Take back").tap()
    assert cells(page) == [0, 0]
    button(page, "How to play").tap()
    expect(page.get_by_text("2 players take turns.")).to_be_visible()


@pytest.mark.parametrize(("chance", "cell"), [(1, 1), (0, 0)])
def test_the_computer_answers_by_the_rules_chance(play, chance, cell):
    page = play(replace(QUIZ, rules=Rules(die=[1], answer_chance=chance)), "players=2&computer=1")
    expect(page.locator("#answer")).to_have_text(f"{'Right' if chance else 'Wrong'}: 56")
    assert cells(page) == [cell, 0]


@pytest.mark.parametrize(
    ("rolls", "words"),
    # One roll in four wins, so a game outlasts n turns with the chance 0.75 ** n.
    [("4", "7 games"), ("9,4", "5 games"), ("9,9,9,9,9,9,4", "1 game"), ("9," * 8 + "4", "Hardly")],
)
def test_a_game_alone_is_compared_with_the_distribution(play, rolls, words):
    page = play(Design(Board(4), Rules(die=[4, 9, 9, 9])), f"players=1&rolls={rolls}")
    expect(page.locator("#comparison")).to_contain_text(words)


def test_a_quiz_ends_with_each_score_and_the_missed_cards(play):
    page = play(QUIZ, "rolls=1,1,4&answers=n,y")
    assert page.inner_text("#review").split("\n") == [
        *("Player 1: 0 of 1 right", "7 × 8", "56"),
        "Player 2: 1 of 1 right",
    ]


def test_every_message_can_be_read_on_a_phone(play):
    design = load("water")
    page = play(design)
    box = page.locator('[data-cell="61"]').bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(page.locator("#cell-text")).to_have_text(design.labels[61])
    assert page.locator("#cell-text").bounding_box()["height"] > 30
    button(page, "Close").tap()
    button(page, "How to play").tap()
    assert all(label in page.inner_text("#rules") for label in design.labels.values())
    expect(page.locator("#rules-dialog")).to_have_class("more")


def test_six_names_are_whole_and_big_enough_for_a_finger(play):
    page = play(PLAIN, "players=6")
    for player in range(1, 7):
        (field := name_field(page, player)).fill("Maximiliana Josephine"[: 3 * player + 3])
        assert field.evaluate("(input) => input.scrollWidth <= input.clientWidth")
        assert field.bounding_box()["height"] >= 44
    expect(button(page, "Take back")).to_be_in_viewport(ratio=1)


def test_two_tabs_lose_no_game_and_share_no_dice(browser, tmp_path):
    draw(PLAIN).save(path := tmp_path / "game.html")
    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:

        def tab():
            (page := context.new_page()).goto(path.as_uri())
            return page

        first, second = tab(), tab()
        name_field(first, 1).fill("Ada")
        played = [roll(second) for _ in range(4)]
        second.close()
        first.reload()
        first.close()
        third, fourth = tab(), tab()
        assert cells(third) == cells(fourth) == played[-1]
        assert [roll(third) for _ in range(4)] != [roll(fourth) for _ in range(4)]


def test_a_double_tap_answers_nothing_and_rolls_once(play):
    page = play(QUIZ, "rolls=1")
    button(page, "Show the answer").dblclick(delay=60)
    expect(page.locator("#answer")).to_have_text("56")
    expect(button(page, "Wrong")).to_be_visible()
    page = play(PLAIN)
    page.locator("[data-roll]").dblclick(delay=60)
    assert cells(page)[1] == 0


def test_after_take_back_space_rolls(play):
    page = play(PLAIN, "rolls=4,6,2")
    button(page, "Take back").click()
    page.keyboard.press("Space")
    assert cells(page) == [6, 6]


CANCEL = {"roll_again_on": [6], "three_sixes": "cancel", "capture": True, "start": [0, 5]}


@pytest.mark.parametrize(
    ("board", "rules", "script", "words", "tone"),
    [
        (Board(4), {}, "5", "you need the exact roll", ""),
        (Board(9), {"enter_on": [1, 6]}, "5", "You need 1 or 6 to enter", ""),
        (Board(9, questions=[5]), {}, "5&answers=n", "Wrong answer", "bad"),
        (Board(4), {"overshoot": "bounce"}, "5", "bounce back from the end to 3", ""),
        (Board(30, {3: 20, 20: 12}), {}, "3", "Up to 20! Back to 12!", "bad"),
        (Board(30), CANCEL, "1,2,6,6,6", "Player 2 goes to 7", "bad"),
    ],
)
def test_the_news_says_why(play, board, rules, script, words, tone):
    news = play(Design(board, Rules(**rules)), f"rolls={script}").locator("#news")
    expect(news).to_contain_text(words)
    expect(news).to_have_class(tone)


def test_a_weighted_die_is_rolled_by_its_weights(play):
    page = play(Design(Board(400), Rules(die={1: 1, 2: 8, 3: 1})), "players=1")
    page.clock.install()
    for _ in range(100):
        page.locator("[data-roll]").dispatch_event("click")
        page.clock.run_for(500)
    kept = page.evaluate("JSON.parse(Object.values(sessionStorage)[0]).rolls")
    faces = Counter(each["face"] for each in kept)
    assert faces[2] > 0.56 * faces.total() > 50  # A fair die gives a third.
