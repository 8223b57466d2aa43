from playwright.sync_api import expect

from solver import Game, ScriptedDie
from solver.game.step import is_drawn

# Plays each script through the address, and gives the pieces' cells and whose turn it is.
ENDINGS = """async (scripts) => {
  const endings = [];
  for (const script of scripts) {
    await new Promise((done) => {
      addEventListener("hashchange", done, { once: true });
      location.hash = script;
    });
    const rows = [...document.querySelectorAll("#players li:not([hidden])")];
    endings.push([
      rows.map((_, seat) => +document.querySelector(`[data-seat="${seat + 1}"]`).dataset.at),
      rows.findIndex((row) => row.getAttribute("aria-current") === "true"),
      document.querySelector("#cheer").open,
    ]);
  }
  return endings;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def cells(page):
    expect(page.locator("[data-roll]")).to_have_attribute("aria-disabled", "false")
    seats = range(1, page.locator("[data-seat]").count() + 1)
    return [int(page.get_attribute(f'[data-seat="{seat}"]', "data-at")) for seat in seats]


def roll(page):
    page.locator("[data-roll]").tap()
    return cells(page)


def ending(design, rolls, answers):
    game = Game(design, die=ScriptedDie(rolls), answers=answers)
    last = game.play().made[-1]
    move, position = last.move, last.done.position
    is_over = move.to == design.board.size or is_drawn(design.board, position)
    seat = move.player - 1 if is_over else position.seat
    return [[piece.cell for piece in position.pieces], seat, is_over]


def name_field(page, player):
    return page.get_by_role("textbox", name=f"Player {player}")
