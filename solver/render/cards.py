"""A question card's two sides, for page.typ. Lengths are in points."""

import re
from typing import Any

from solver.game.cards import Card
from solver.render.sheets import text_block

CARD_SIZES = 22, 17, 14, 12, 10, 8.5  # A side has the largest that takes few enough lines.
CARD_HEIGHT = 50  # For text, without the card growing.
HEIGHT_FOR_A_BREAK = 14  # A card grows by this for each typed line break, before its text shrinks.


def card_sides(card: Card, line_width: float) -> dict[str, Any]:
    """The question with any choices, and the answer."""
    question = _side([*card.question.split("\n"), *card.lettered_choices], line_width)
    answer = _side(card.lettered_answer.split("\n"), line_width)
    # The answer is printed upside down, where 6 looks like 9, and 18 like 81.
    reads_both_ways = re.fullmatch(r"[01689\W]*[01689][01689\W]*", card.answer) and not card.choices
    return {"question": question, "answer": answer | {"is_underlined": bool(reads_both_ways)}}


def _side(paragraphs: list[str], line_width: float) -> dict[str, Any]:
    """The text in the largest size at which it fits a card, or else in the least."""
    room = CARD_HEIGHT + HEIGHT_FOR_A_BREAK * (len(paragraphs) - 1)
    whole = text_block(" ".join(paragraphs), line_width)
    for size in CARD_SIZES:
        lines = [
            line for text in paragraphs for line in text_block(text, line_width / size)["lines"]
        ]
        if len(lines) * whole["leading"] * size <= room:
            break
    return whole | {"lines": lines, "size": size, "is_underlined": False}
