"""The deck of question cards: a table to type in, and a box to paste into."""

from collections.abc import Callable, Iterator, Mapping

from solver.dashboard.replies import Reply
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.design import Card
from solver.errors import SolverError
from solver.importers.lists import read_cards


def sections(view: View) -> Iterator[str]:
    yield view.html("deck", cards=view.version.cards)


def _paste(version: Version, form: Mapping[str, str]) -> Reply:
    notes: list[str] = []
    cards = read_cards(form["cards"], "", notes)
    added = {f"{version.id}-{index}": card for index, card in enumerate(cards)}
    return Reply(version.with_cards(version.cards | added), notes)


def _set(version: Version, name: str, part: str, text: str) -> Version:
    card = Card(**_card(version, name)._asdict() | {part: text.strip()})
    return version.with_cards(version.cards | {name: card})


def _remove(version: Version, name: str) -> Version:
    _card(version, name)
    return version.with_cards(
        {other: card for other, card in version.cards.items() if other != name}
    )


def _card(version: Version, name: str) -> Card:
    if name not in version.cards:
        raise SolverError("That card is no longer in the deck, so the edit was not made.")
    return version.cards[name]


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "add-cards": _paste,
    "set-card": _set,
    "remove-card": _remove,
    "clear-cards": lambda version: version.with_cards({}),
}
