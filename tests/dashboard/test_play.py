"""The Play tab, and the new rules' controls, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from solver import Board, Design, Rules, analyze, load
from solver.dashboard.panels.play import chances_in
from tests.dashboard.helpers import button, download, downloaded, jump, mean, tab
from tests.support import oracle
from tests.support.browser import centre, drag
from tests.support.pictures import pdf_text

# Every roll is a 2, so only the answers decide.
QUIZ = Design(
    Board(10, {2: 8}, questions=[2]), Rules(die=[2], answer_chance=0.5), cards=[("<b>7 × 8", "56")]
)


def player(page):
    tab(page, "Play")
    return page.frame_locator("#player iframe")


def roll(game):
    expect(game.locator("[data-roll]")).to_have_attribute("aria-disabled", "false")
    game.locator("[data-roll]").click()


def is_on(game, seat, cell):
    expect(game.locator(f'[data-seat="{seat}"]')).to_have_attribute("data-at", str(cell))


def test_a_game_with_a_question_and_the_chances_after_each_move(visit):
    page = visit(QUIZ)
    game, chances = player(page), page.locator("#chances b")
    expect(chances).to_have_text(["75.0%", "25.0%"])  # Player 2 needs luck twice.
    for seat, answer, cell, after in [
        (1, "Wrong", 2, ["50.0%", "50.0%"]),
        (2, "Right", 8, ["0.0%", "100.0%"]),
    ]:
        roll(game)
        expect(game.get_by_text("<b>7 × 8")).to_be_visible()
        button(game, "Show the answer").click()
        button(game, answer).click()
        is_on(game, seat, cell)
        expect(chances).to_have_text(after)
    assert downloaded(page) == QUIZ


def test_the_chances_take_in_a_roll_whose_question_waits():
    design = Design(Board(3, {1: 3}, edge_jumps=True, questions=[1]), Rules(die=[1, 2]))
    model = analyze(design).model
    wrong = chances_in(model, [{"face": 1, "answer": False}]).wins[0]
    assert wrong == pytest.approx(oracle_wins(design, [0, 1])[1])
    assert chances_in(model, [{"face": 1}]).wins[0] == pytest.approx(0.75 + 0.25 * wrong)


def oracle_wins(design, cells):
    return oracle.whole_game(design.board, design.rules, 60, state=oracle.first_state(cells))[0]


def test_an_edit_asks_before_it_ends_a_game(visit):
    page = visit(Design(Board(30), Rules(die=[2])))
    game = player(page)
    roll(game)
    is_on(game, 1, 2)
    expect(page.locator("#chances")).to_contain_text("100.0%")
    tab(page, "Length")
    drag(page, 5, 17)
    button(page, "No, thanks").click()
    is_on(player(page), 1, 2)
    tab(page, "Length")
    drag(page, 5, 17)
    button(page, "End the game").click()
    expect(jump(page, 5, 17)).to_be_attached()
    is_on(player(page), 1, 0)


def test_a_question_is_marked_from_a_cells_menu(visit):
    page = visit()
    page.mouse.click(*centre(page, 4))
    page.get_by_label("Ask a question here").check()
    expect(page.locator('[data-question="4"]')).to_be_attached()
    drag(page, 4, 5)
    assert downloaded(page).board.questions == (5,)


def test_a_drag_does_not_wait_for_slow_figures(visit):
    slow = Rules(capture=True, players=3, roll_again_on=[4, 5, 6])
    page = visit(Design(load("classic").board, slow))
    before = mean(page).inner_text()
    drag(page, 79, 81)
    expect(jump(page, 79, 81)).to_be_attached()
    expect(mean(page)).not_to_have_text(before)
    expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text("…")
    expect(page.get_by_text("Solving for all the pieces")).to_be_visible()
    button(page, "Undo").click()
    expect(jump(page, 79, 81)).to_have_count(0)


def test_a_teacher_pastes_lists_and_prints_the_set(visit):
    page = visit(Design(Board(64)))
    tab(page, "Design to a target")
    page.get_by_label("Make a new board").check()
    page.get_by_label("Minutes", exact=True).fill("8")
    page.get_by_label("A message for each ladder").fill("1. Compartí\n2. Ayudé")
    page.get_by_label("A message for each snake").fill("Grité")
    button(page, "Design it").click()
    expect(page.get_by_text("Target met")).to_be_visible()
    tab(page, "Cards")
    page.get_by_label("Type or paste questions").fill("¿Dos y dos? | cuatro")
    button(page, "Add these cards").click()
    page.get_by_role("button", name=re.compile(r"Add \d+ cards?")).click()
    button(page, "Ask on every snake and ladder").click()
    button(page, "Print").click()
    page.get_by_label("Language of the page").select_option("es")
    page.get_by_label("Add pieces").check()
    text = pdf_text(download(page, "PDF").path().read_bytes())
    assert all(
        words in text for words in ("Ayudé", "Grité", "SALIDA", "Fichas", "cuatro", "una tarjeta")
    )


def test_slow_chances_are_estimated_at_once_and_then_exact(visit):
    page = visit(Design(load("classic").board, Rules(capture=True, players=3, roll_again_on=[6])))
    game, chances = player(page), page.locator("#chances")
    expect(chances).to_contain_text("until the exact one is ready")
    roll(game)
    expect(chances).not_to_contain_text("estimated", timeout=90_000)
    assert "≈" not in chances.inner_text()


def test_the_player_fills_the_screen_with_six_chances_beside_it(visit):
    cards = [{"question": "Which has rings?", "answer": "Saturn", "choices": ["Mars", "Saturn"]}]
    design = Design(Board(63, questions="all"), Rules(players=6, die=[3]), cards=cards)
    page = visit(design, size=(1920, 1080))
    game = player(page)
    button(page, "Fill the screen").click()
    expect(page.locator("#player aside b")).to_have_count(6)
    expect(page.locator("#player aside")).to_be_in_viewport(ratio=1)
    roll(game)
    button(game, "B) Saturn").click()
    assert game.locator("#question").bounding_box()["height"] > 80
    button(game, "Continue").click()
    is_on(game, 1, 3)


def test_a_wrong_answer_that_the_rules_call_impossible_still_has_chances():
    rules = Rules(die=[3], answer_chance=1, capture=True)
    model = analyze(Board(21, {3: 12}, questions=[3]), rules).model
    assert chances_in(model, [{"face": 3, "answer": False}]).wins == pytest.approx([0, 1])
