"""The game file in a real browser, offline."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from solver import Board, Design, Rules, load
from solver.game.throws import roll_text
from tests.gamefile.helpers import ENDINGS, button, cells, ending, name_field, roll
from tests.support.strategies import games

pytestmark = pytest.mark.slow

FRUIT = {"question": "Which is a fruit?", "answer": "Pear", "choices": ["Rice", "Pear", "Milk"]}
QUIZ = Design(Board(30, {3: 17, 20: 5}, questions=[3]), labels={3: "Shared a toy"}, cards=[FRUIT])


def assert_plays_as_game(play, design, rolls, answers, lengths):
    said = ",".join("y" if answer else "n" for answer in answers)
    scripts = [f"rolls={','.join(map(roll_text, rolls[:n]))}&answers={said}" for n in lengths]
    expected = [ending(design, rolls[:n], answers) for n in lengths]
    assert play(design).evaluate(ENDINGS, scripts) == expected


@settings(suppress_health_check=list(HealthCheck), deadline=None, max_examples=20)
@given(games(), st.randoms(use_true_random=True))
def test_scripted_games_end_as_game_says(play, game, random):
    design = Design(*game)
    rolls = random.choices([roll for roll, _ in design.rules.rolls], k=60)
    answers = random.choices([True, False], k=60)
    assert_plays_as_game(play, design, rolls, answers, [1, 3, 6, 10, 15, 25, 40, 60])


def test_a_cancelled_turn_brings_back_a_captured_piece_and_its_turns_to_miss(play):
    rules = Rules(start=[0, 1, 0], roll_again_on=[6], three_sixes="cancel", capture=True)
    design = Design(Board(40, {}, {4: 2}, roll_again_cells=[9]), rules)
    rolls = [4, 5, 6, 6, 6, 6, 3, 1, 2, 1, 1, 1]
    assert_plays_as_game(play, design, rolls, [], range(1, len(rolls) + 1))


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1024, 768), (1920, 1080)])
@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_board_and_roll_fit_the_screen(play, size, language):
    design = replace(load("water"), language=language, rules=Rules(players=6))
    page = play(design, "rolls=4", size)
    for part in ("#board > svg", "[data-roll]", "#news", "#help"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".cells").bounding_box()["width"] > 0.75 * min(size)
    assert page.get_attribute("html", "dir") == {"en": "ltr", "ar": "rtl"}[language]


def test_a_whole_game_with_motion_by_keyboard(play):
    design = Design(Board(6, {2: 5}), Rules(die=[2], overshoot="win"), labels={2: "Up we go"})
    page = play(design, reduced_motion="no-preference")
    name_field(page, 1).fill("Ada")
    page.keyboard.press("Enter")
    assert cells(page) == [0, 0]
    for after in ([5, 0], [5, 5]):
        page.keyboard.press("Space")
        page.keyboard.press("Space")  # Too soon, so it does nothing.
        assert cells(page) == after
        expect(page.get_by_role("status")).to_contain_text("Up we go")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Ada wins!")
    button(page, "Play again").click()
    assert cells(page) == [0, 0]


def test_reduced_motion_has_no_animation(play):
    page = play(Design(Board(6)), "rolls=6")
    expect(page.get_by_role("dialog")).to_contain_text("Player 1 wins!")
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(("choice", "cell"), [("B) Pear", 17), ("A) Rice", 3)])
def test_a_choice_is_tapped(play, choice, cell):
    page = play(QUIZ, "rolls=3,1")
    expect(page.locator("#stakes")).to_have_text(
        "If you are right Up to 17! If you are wrong Go to 3."
    )
    button(page, choice).tap()
    button(page, "Continue").tap()
    assert cells(page) == [cell, 0]
    assert ("Shared a toy" in page.inner_text("#news")) == (cell == 17)


def test_with_no_deck_the_players_judge_and_a_card_put_away_comes_back(play):
    page = play(replace(QUIZ, cards=()), "rolls=3")
    page.keyboard.press("Escape")
    assert roll(page) == [0, 0]
    button(page, "Right").tap()
    assert cells(page) == [17, 0]


def test_no_card_repeats_until_the_deck_is_used_up(play):
    deck = [(f"Q{number}", f"A{number}") for number in range(4)]
    page = play(Design(Board(9, questions=[1]), Rules(die=[1]), cards=deck))
    seen = []
    for _ in range(8):
        roll(page)
        expect(page.locator("#answer")).to_be_empty()
        button(page, "Show the answer").tap()
        seen.append((page.inner_text("#question"), page.inner_text("#answer")))
        button(page, "Wrong").tap()
    assert sorted(seen[:4]) == sorted(seen[4:]) == deck


def test_reload_take_back_and_new_game(play):
    page = play(Design(Board(400), Rules(die="d50")), "rolls=4,6")
    name_field(page, 2).fill("Bo")
    first_game = [roll(page) for _ in range(5)]
    page.reload()
    assert cells(page) == first_game[-1]
    expect(name_field(page, 2)).to_have_value("Bo")
    button(page, "Take back").tap()
    assert cells(page) == first_game[-2]
    assert roll(page) == first_game[-1]
    button(page, "New game").tap()
    button(page, "Keep playing").tap()
    assert cells(page) == first_game[-1]
    later_games = []
    for _ in range(2):
        button(page, "New game").tap()
        button(page, "New game").tap()
        assert cells(page) == [0, 0]
        later_games.append([roll(page) for _ in range(5)])
    assert later_games[0] != later_games[1]


def test_users_text_stays_text(play):
    text = "</script><!--<b id=x>{{ 1 }}"
    design = replace(QUIZ, name=text, labels={3: text}, cards=[(text, text)])
    page = play(replace(design, text={"game_right": text}), "rolls=3")
    button(page, "Show the answer").tap()
    assert [page.inner_text(part) for part in ("h1", "#question", "#answer")] == [text] * 3
    button(page, text).tap()
    name_field(page, 2).fill("</script><b id=x>")
    expect(page.locator("#news .headline")).to_have_text(text)
    expect(page.locator("#turn")).to_have_text("Your turn, </script><b id=x>")
    expect(page.locator("#x")).to_have_count(0)


@pytest.mark.parametrize(("script", "word"), [("rolls=1,7", "7"), ("rolls=1&answers=hm", "hm")])
def test_a_bad_script_is_named_and_not_played(play, script, word):
    page = play(QUIZ, script)
    expect(page.get_by_role("status")).to_contain_text(f"The address has {word},")
    assert cells(page) == [0, 0]


def test_the_rules_are_a_tap_away_and_show_without_scripts(play):
    page = play(QUIZ)
    button(page, "How to play").tap()
    expect(page.get_by_text("The first to reach 30 wins.")).to_be_visible()
    page = play(QUIZ, java_script_enabled=False)
    assert page.get_by_text("The first to reach 30 wins.").is_visible()
    assert page.locator('[data-cell="14"]').is_visible()
    assert not page.locator("[data-roll]").is_visible()
