"""A question card, and the checks on any text that a user gives."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from solver.words.text import quoted

MAX_TEXT_LENGTH = 500
_LETTERS = "ABCDEFGH"
MAX_CHOICES = len(_LETTERS)


class Card(NamedTuple):
    """A question, its answer, and perhaps the `choices` among which that is."""

    question: str
    answer: str = ""
    choices: Sequence[str] = ()

    @property
    def lettered_choices(self) -> list[str]:
        """Such as "B) Pear"."""
        return [
            f"{letter}) {choice}" for letter, choice in zip(_LETTERS, self.choices, strict=False)
        ]

    @property
    def lettered_answer(self) -> str:
        """The answer, after its letter if there are choices."""
        return (
            self.lettered_choices[self.choices.index(self.answer)] if self.choices else self.answer
        )


def as_card(given: Any) -> Card:
    """A card from a question, a pair, or an object as in the file."""
    if isinstance(given, Mapping):
        given = given.get("question"), given.get("answer", ""), given.get("choices", ())
    card = Card(*given) if isinstance(given, list | tuple) and len(given) in (2, 3) else Card(given)
    return card._replace(choices=tuple(card.choices)) if isinstance(card.choices, list) else card


def card_faults(number: int, card: Card) -> Iterator[str]:
    yield from text_faults(f"The question on card {number}", card.question)
    yield from text_faults(f"The answer on card {number}", card.answer)
    if card.question == "":
        yield f"Card {number} has no question. Give it one."
    if card.choices == ():
        return
    if not isinstance(card.choices, tuple) or not 2 <= len(card.choices) <= MAX_CHOICES:
        yield f"The choices on card {number} must be a list of 2 to {MAX_CHOICES}."
        return
    for choice in card.choices:
        yield from text_faults(f"A choice on card {number}", choice)
    if "" in card.choices:
        yield f"A choice on card {number} is empty. Remove it."
    elif card.answer not in card.choices:
        yield (
            f"The answer on card {number}, {quoted(card.answer)}, is none of its choices. "
            "Give the right choice’s text."
        )


def text_faults(what: str, text: object) -> list[str]:
    if not isinstance(text, str):
        return [f"{what} must be text in quotes, not {quoted(text)}."]
    if len(text) > MAX_TEXT_LENGTH:
        return [f"{what} has {len(text):,} characters. Shorten it to {MAX_TEXT_LENGTH}."]
    return []
