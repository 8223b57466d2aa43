"""Pictures that are dropped on the designer. web/dropping.js has each read, then places them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PureWindowsPath

from solver.dashboard.replies import Reply
from solver.dashboard.sheets import Form, uploaded
from solver.dashboard.version import Version
from solver.design import Design
from solver.errors import SolverError, blaming
from solver.game.cards import Card
from solver.importers.lists.pictures import Finder, caption_for
from solver.pictures.illustration import Illustration, built_in_pictures, captioned, picture_of
from solver.pictures.photos import from_bytes, from_uri
from solver.words.text import printable
from solver.workshop.editing.edits import put_spot

Dropped = Mapping[str, str]  # Each picture's address, by its file's name.

_PICTURED_LINE = re.compile(r"\[([^\]]+)\] ?(.*)", re.DOTALL)  # As in "[apple.png] apple".


def _read(version: Version, form: Form) -> Reply:
    with blaming(printable(form["name"])):
        return Reply(picture=from_bytes(uploaded(form) or b"", form["name"]).uri)


def _illustrations(dropped: Dropped) -> dict[str, Illustration]:
    return {name: from_uri(uri, caption_for(name)) for name, uri in dropped.items()}


def _put_on_cells(version: Version, name: str | int, dropped: Dropped) -> Version:
    """The first goes on this spot, and the others on the next empty cells.

    With no picture, the spot's own is removed.
    """
    design, spot = version.design, version.spot(name)
    pictures = list(_illustrations(dropped).values())
    taken = {*design.labels, *design.board.jumps, *design.board.action_cells}
    free = [cell for cell in range(spot.cell + 1, design.board.size) if cell not in taken]
    if len(pictures) > len(free) + 1:
        raise SolverError(
            f"From {spot.cell} on, only {len(free) + 1} of the {len(pictures)} pictures fit. "
            "Drop them on an earlier cell, or make the board larger."
        )
    first = pictures[0] if pictures else None
    caption = str(spot.label) or (first.name if first and spot.end is None else "")
    design = put_spot(design, spot.cell, spot._replace(label=captioned(caption, first)))
    others = {cell: captioned(one.name, one) for cell, one in zip(free, pictures[1:], strict=False)}
    return version.with_design(replace(design, labels={**design.labels, **others}))


def _add_cards(version: Version, dropped: Dropped) -> Version:
    """A card for each, whose answer is the picture's name."""
    pictures = enumerate(_illustrations(dropped).values())
    added = {f"{version.id}-{n}": Card(captioned("", one), one.name) for n, one in pictures}
    return version.with_cards(version.cards | added)


def _put_on_card(version: Version, name: str, dropped: Dropped) -> Version:
    if len(dropped) > 1:
        return _add_cards(version, dropped)
    card, picture = version.card(name), next(iter(_illustrations(dropped).values()), None)
    changed = card._replace(question=captioned(card.question, picture))
    return version.with_cards(version.cards | {name: changed})


def _at_hand(design: Design, form: Form) -> dict[str, Illustration]:
    own = {name: picture for picture, name in design.pictures.items()}
    return built_in_pictures() | own | _illustrations(form.get("dropped") or {})


def finder(design: Design, form: Form) -> Finder:
    """Finds what a sheet's Picture column names, among the design's and the dropped pictures."""
    pictures = _at_hand(design, form)

    def find(name: str) -> Illustration:
        if picture := pictures.get(PureWindowsPath(name).name):
            return picture
        raise SolverError("Drop the sheet on Cards together with its pictures.")

    return find


def as_line(design: Design, label: str) -> str:
    """A label as a line of a list, after its picture's name in brackets."""
    picture = picture_of(label)
    name = f"[{design.pictures.get(picture, picture.name)}] " if picture else ""
    return name + printable(label)


def from_lines(design: Design, form: Form, lines: list[str]) -> list[str]:
    """The opposite of `as_line`. Brackets that name no picture are just text."""
    pictures = _at_hand(design, form)
    found = (_PICTURED_LINE.fullmatch(line) for line in lines)
    return [
        captioned(parts[2], pictures[parts[1]]) if parts and parts[1] in pictures else line
        for line, parts in zip(lines, found, strict=True)
    ]


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "read-picture": _read,
    "put-pictures": _put_on_cells,
    "picture-cards": _add_cards,
    "card-picture": _put_on_card,
}
