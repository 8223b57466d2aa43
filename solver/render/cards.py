"""A question card's two sides, for page.typ. Lengths are in points."""

import re
from typing import Any

from solver.game.cards import Card
from solver.pictures.illustration import picture_of
from solver.render.board import svg_document
from solver.render.layout import Box
from solver.render.markup import image
from solver.render.sheets import text_block

CARD_SIZES = 22, 17, 14, 12, 10, 8.5  # A side has the largest that takes few enough lines.
CARD_HEIGHT = 50  # For text, without the card growing.
HEIGHT_FOR_A_BREAK = 14  # A card grows by this for each typed line break, before its text shrinks.
LETTER_ROOM = 2  # Before an option, in units of the font size.
PICTURE_STRIP, PICTURE_SQUARE = 240 + 90j, 84 + 84j


def card_sides(card: Card, line_width: float, is_grey: bool) -> dict[str, Any]:
    """The question with any picture and choices, and the answer. Both run in one direction."""
    letters = [choice[:2] for choice in card.lettered_choices]
    options = list(zip(letters, card.choices, strict=True))
    answer = [option for option in options if option[1] == card.answer][:1]
    # Over options, a picture would make the card so tall that a page holds only two.
    beside = PICTURE_SQUARE.real if options and picture_of(card.question) else 0
    sides = {
        "question": _side([*_unlettered(card.question), *options], line_width - 1.1 * beside),
        "answer": _side(answer or _unlettered(card.answer), line_width),
    }
    if options:
        sides["answer"]["rtl"] = sides["question"]["rtl"]
    picture = _picture_svg(card.question, is_grey, PICTURE_SQUARE if beside else PICTURE_STRIP)
    sides["question"] |= {"picture": picture, "beside": beside}
    # The answer is printed upside down, where 6 looks like 9, and 18 like 81.
    reads_both_ways = re.fullmatch(r"[01689\W]*[01689][01689\W]*", card.answer) and not options
    sides["answer"]["is_underlined"] = bool(reads_both_ways)
    return sides


def key_entry(card: Card, most_width: float, is_grey: bool) -> dict[str, Any]:
    """The card's row in the answer key. An option's letter is on the same side as on the card."""
    question = text_block(card.question, most_width)
    answer = text_block(card.lettered_answer, most_width)
    if card.choices:
        answer["rtl"] = question["rtl"]
    return {"picture": _picture_svg(card.question, is_grey), "question": question, "answer": answer}


def _picture_svg(text: str, is_grey: bool, room: complex = PICTURE_STRIP) -> str | None:
    """The text's picture, if it has one, in the middle of so much room."""
    if not (picture := picture_of(text)):
        return None
    box = Box(0j, room).holding(picture.aspect)
    return svg_document(room, image(picture, *box, str(text), is_grey))


def _unlettered(text: str) -> list[tuple[str, str]]:
    return [("", line) for line in text.split("\n") if str(text)]


def _side(paragraphs: list[tuple[str, str]], line_width: float) -> dict[str, Any]:
    """Paragraphs, each after any letter, in the largest size that fits a card or else the least."""
    room = CARD_HEIGHT + HEIGHT_FOR_A_BREAK * (len(paragraphs) - 1)
    whole = text_block(" ".join(text for _, text in paragraphs), line_width)
    for size in CARD_SIZES:
        wrapped = [
            (letter, text_block(text, line_width / size - LETTER_ROOM * bool(letter))["lines"])
            for letter, text in paragraphs
        ]
        count = sum(len(lines) for _, lines in wrapped)
        if count * whole["leading"] * size <= room:
            break
    return whole | {
        "lines": [line for letter, lines in wrapped if not letter for line in lines],
        "options": [{"letter": letter, "lines": lines} for letter, lines in wrapped if letter],
        "line_count": count,
        "size": size,
        "is_underlined": False,
        "picture": None,
        "beside": 0,
    }
