"""The Play tab, and the new rules' controls, in a real browser."""

import re

from playwright.sync_api import expect

from solver import Board, Design, Rules, load
from tests.dashboard.helpers import Desk, button, download, downloaded, jump, mean, tab
from tests.support.browser import centre, drag
from tests.support.pictures import pdf_text

# Every roll is a 2, so only the answers decide.
QUIZ = Design(
    Board(10, {2: 8}, questions=[2]), Rules(die=[2], answer_chance=0.5), cards=[("<b>7 × 8", "56")]
)


def piece(page, seat):
    return page.locator(f'.piece[data-seat="{seat}"]')


def test_a_game_with_a_question_and_the_chances_after_each_move(visit):
    page = visit(QUIZ)
    tab(page, "Play")
    chances = page.locator("#chances b")
    expect(chances).to_have_text(["75.0%", "25.0%"])  # Player 2 needs luck twice.
    button(page, "Roll").click()
    expect(page.get_by_text("<b>7 × 8")).to_be_visible()
    expect(page.get_by_text("56", exact=True)).to_be_hidden()
    button(page, "Wrong").click()
    expect(piece(page, 1)).to_have_attribute("data-on", "2")
    expect(chances).to_have_text(["50.0%", "50.0%"])
    button(page, "Roll").click()
    button(page, "Right").click()
    expect(piece(page, 2)).to_have_attribute("data-on", "8")
    drag(page, 5, 7)
    button(page, "Roll").dblclick()
    expect(page.get_by_text("Player 2 wins!")).to_be_visible()
    expect(chances).to_have_text(["0.0%", "100.0%"])
    assert downloaded(page) == QUIZ
    button(page, "New game").click()
    expect(piece(page, 2)).to_have_attribute("data-on", "0")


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
    expect(page.get_by_text("Solving for captures")).to_be_visible()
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
        words in text for words in ("Ayudé", "Grité", "SALIDA", "Fichas", "cuatro", "una pregunta")
    )


def log(page):
    return page.locator("#log li")


def test_a_click_can_be_taken_back_and_the_game_is_not_wiped_by_accident(visit):
    page = visit(QUIZ)
    tab(page, "Play")
    button(page, "Roll").click()
    expect(page.get_by_text("Right: go up to 8. Wrong: land on 2.")).to_be_visible()
    expect(page.locator("#asking")).to_be_attached()
    button(page, "Right").press("Enter")
    expect(piece(page, 1)).to_have_attribute("data-on", "8")
    expect(button(page, "Roll")).to_be_focused()
    button(page, "Take back").click()
    button(page, "Wrong").click()
    expect(piece(page, 1)).to_have_attribute("data-on", "2")
    button(page, "New game").click()
    button(page, "No, thanks").click()
    tab(page, "Rules")
    page.get_by_label("Seconds per turn").fill("20")
    tab(page, "Play")
    expect(piece(page, 1)).to_have_attribute("data-on", "2")


def test_a_board_that_is_opened_again_gets_fresh_dice(visit):
    page, games = visit(), []
    tab(page, "Play")
    for _ in range(2):
        button(page, "Open").click()
        button(page, "Blank board").click()
        expect(page.get_by_label("Board name")).to_have_value("")
        expect(log(page)).to_have_count(1)
        button(page, "Roll").click(click_count=8)
        expect(log(page)).to_have_count(8)
        games.append(log(page).all_inner_texts())
    assert games[0] != games[1]


def test_slow_chances_are_estimated_at_once_and_become_exact_however_fast_the_rolls(visit):
    page = visit(Design(load("classic").board, Rules(capture=True, players=3, roll_again_on=[6])))
    tab(page, "Play")
    chances = page.locator("#chances")
    expect(chances).to_contain_text("until the exact one is ready")
    for _ in range(150):
        button(page, "Roll").click()
        page.wait_for_timeout(500)
        button(page, "Take back").click()
        if "estimated" not in chances.inner_text():
            break
    assert "≈" not in chances.inner_text()


def test_a_question_and_six_chances_fit_a_projector(visit):
    cards = [("Which planet in our solar system is known for the rings that circle it?", "Saturn")]
    design = Design(Board(64, questions="all"), Rules(players=6), cards=cards)
    page = visit(design, size=(1024, 768))
    tab(page, "Play")
    button(page, "Roll").click()
    page.get_by_text("Show the answer").click()
    for part in ("#roll", ".question", "#chances", ".picture"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_wrong_answer_that_the_rules_call_impossible_still_has_chances():
    desk = Desk(
        Design(Board(20, {3: 12}, questions=[3]), Rules(die=[3], answer_chance=1, capture=True))
    )
    key = re.search(r'data-game="(.*?)"', desk.html(panel="play"))[1]
    words = desk.words(panel="play", play={"game": key, "seed": 0, "clicks": "rn"})
    assert "wrong answer" in words
    assert "Chance to win from here" in words
