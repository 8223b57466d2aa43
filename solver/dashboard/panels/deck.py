"""The deck of question cards: a table to type in, and a form to paste or upload a sheet."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from solver.dashboard.pictures import finder
from solver.dashboard.replies import Choice, Reply
from solver.dashboard.sheets import Form, Menus, content_in, sheet_menu
from solver.dashboard.version import Version
from solver.dashboard.view import View, filled
from solver.game.cards import Card
from solver.game.rules import DEFAULT_RULES
from solver.importers.lists.decks import DeckReading, read_deck
from solver.importers.lists.files import is_csv
from solver.pictures.illustration import captioned, picture_of
from solver.words.text import counted
from solver.workshop.editing.edits import change_rules


def sections(view: View) -> Iterator[str]:
    yield view.html("deck", cards=view.version.cards)


def _paste(version: Version, form: Form) -> Reply:
    """Shows the cards first. The preview's button sends the form again, as `agreed`."""
    notes: list[str] = []
    content = content_in(form, "cards", version.design.language, notes)
    menus = Menus(form, content.sheet or "the text")
    corrections = menus.corrections("question", "answer")
    find = finder(version.design, form)
    reading = read_deck(content.text, is_csv(form.get("name", "")), corrections, True, find)
    if form.get("agreed"):
        added = {f"{version.id}-{index}": card for index, card in enumerate(reading.cards)}
        return Reply(version.with_cards(version.cards | added))
    count = counted(len(reading.cards), "card")
    answers = sum(bool(card.answer) for card in reading.cards)
    lines = [f"Understood: {count}, {answers:,} with answers.", reading.doubt, *notes]
    fields = [*sheet_menu(content.sheet, content.sheets), *_menus(menus, reading)]
    return Reply(
        lines=[*filter(None, lines), *reading.sheet.notes],
        offers={f"Add {count}": ["amend", {"agreed": True}]} if reading.cards else {},
        asks=True,
        html=filled("preview", fields=fields, cards=reading.cards),
    )


def _menus(menus: Menus, reading: DeckReading) -> Iterator[Choice]:
    sheet = reading.sheet
    if len(sheet.rows) > 1 or sheet.heading:
        yield menus.heading(sheet, "It has a heading")
    if len(sheet.columns) > 1:
        yield menus.column(sheet, "question", "Questions", reading.question)
        yield menus.column(sheet, "answer", "Answers", reading.answer, may_be_none=True)
    if len(sheet.columns) > 3:
        yield menus.yes_or_no("options", "It has choices", bool(reading.options))


def _set(version: Version, name: str, part: str, text: str) -> Version:
    """`part` is "question", "answer", or "choices" with one on each line."""
    card, text = version.card(name), text.strip()
    question, answer, choices = card.question, card.answer, list(card.choices)
    if part == "question":
        question = captioned(text, picture_of(question))
    elif part == "answer":
        answer = text
    else:
        choices = [line.strip() for line in text.split("\n") if line.strip()]
        if answer not in choices and len(choices) == len(card.choices):  # It has been reworded.
            answer = choices[card.choices.index(answer)] if choices else answer
    return version.with_cards(version.cards | {name: Card(question, answer, choices)})


def _remove(version: Version, name: str) -> Version:
    version.card(name)
    return version.with_cards(
        {other: card for other, card in version.cards.items() if other != name}
    )


def _set_prompt(version: Version, text: str) -> Version:
    """The prompt's cells ask nothing once it is gone. By itself, it has no wrong answers."""
    design = version.design
    others = design.quiz_cells
    if not others and not design.cards:
        chance = 1 if text.strip() else DEFAULT_RULES.answer_chance
        design = change_rules(design, answer_chance=chance)
    board = design.board.changed(questions=others)
    return version.with_design(replace(design, board=board, prompt=text.strip()))


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "add-cards": _paste,
    "prompt": _set_prompt,
    "set-card": _set,
    "remove-card": _remove,
    "clear-cards": lambda version: version.with_cards({}),
}
