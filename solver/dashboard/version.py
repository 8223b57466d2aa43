"""One version of the work, as the browser keeps it and sends it back with every request."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from solver.dashboard.thumbnail import thumbnail
from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.files.disk import file_stem
from solver.files.links import to_link
from solver.files.writing import to_bytes
from solver.game.cards import Card
from solver.game.grid import Grid
from solver.loading import read_draft
from solver.words.text import printable
from solver.workshop.editing.edits import Spot, check_editable, spots_of


@dataclass(frozen=True)
class Version:
    """A design, and what the designer knows about it."""

    id: str  # That of the action that made it.
    design: Design
    opened: Design  # The design as it was opened.
    opened_by: str  # The action that opened it.
    notes: tuple[str, ...] = ()  # On what was assumed in opening it.
    # The cell of each row of the tables, by a name that follows the row when it moves. An edit
    # names its row, so one that is made while others are on their way cannot hit another.
    rows: Mapping[str, int] = field(default_factory=dict)
    card_names: tuple[str, ...] = ()  # They serve the deck in the same way.
    kept: frozenset[str] = frozenset()  # The rows of the jumps that tuning must not move.
    verdict: Mapping[str, Any] | None = None  # What a search said of this very board.
    made_by: str = ""  # The action that last made a new board from lists.
    grown_from: Grid | None = None  # The grid that everything was laid out on, if it has grown.

    @classmethod
    def of(cls, design: Design, opened_by: str) -> "Version":
        """A design that has just been opened by this action."""
        names = tuple(f"{opened_by}-{index}" for index in range(len(design.cards)))
        unnamed = cls(opened_by, design, design, opened_by, design.notes, card_names=names)
        return unnamed.with_design(design)

    @property
    def cards(self) -> dict[str, Card]:
        """The deck, by names that serve as those of `rows` do."""
        return dict(zip(self.card_names, self.design.cards, strict=True))

    def card(self, name: str) -> Card:
        if name not in self.cards:
            raise SolverError("That card is no longer in the deck, so the edit was not made.")
        return self.cards[name]

    def with_cards(self, cards: Mapping[str, Card]) -> "Version":
        design = replace(self.design, cards=list(cards.values()))
        return replace(self, design=design, card_names=tuple(cards))

    def with_design(self, design: Design, moved: Mapping[int, int] | None = None) -> "Version":
        """The version with another design. `moved` says to which cell any rows have gone.

        A row that the change empties goes. One that was empty already is still being typed in.
        """
        check_editable(design.board.size)
        filled, were_filled, moved = spots_of(design), spots_of(self.design), moved or {}
        rows = {}
        for name, old_cell in self.rows.items():
            cell = moved.get(old_cell, old_cell)
            is_displaced = old_cell not in moved and cell in moved.values()
            stays_empty = old_cell not in were_filled and cell <= design.board.size
            if not is_displaced and (cell in filled or stays_empty):
                rows[name] = cell
        named = set(rows.values())
        rows |= {f"{self.id}-{cell}": cell for cell in filled if cell not in named}
        same_game = (design.board, design.rules) == (self.design.board, self.design.rules)
        verdict = self.verdict if same_game else None
        return replace(self, design=design, rows=rows, kept=self.kept & set(rows), verdict=verdict)

    @property
    def spots(self) -> dict[str, Spot]:
        """What each row holds, oldest first, so that a table's rows stay where they are."""
        spots = spots_of(self.design)
        return {name: spots.get(cell, Spot(cell)) for name, cell in self.rows.items()}

    def spot(self, name: str | int) -> Spot:
        """The spot of that name; or, for a number, whatever is on that cell."""
        if isinstance(name, int):
            return spots_of(self.design).get(name, Spot(name))
        if name not in self.rows:
            raise SolverError("That is no longer on the board, so the edit was not made.")
        return self.spots[name]

    @property
    def game(self) -> str:
        """A game lasts while this does: until the board is opened again, or plays otherwise."""
        untimed = replace(self.design.rules, seconds_per_turn=1, seconds_per_question=0)
        return f"{self.opened_by}-{zlib.crc32(to_bytes(Design(self.design.board, untimed)))}"

    def to_wire(self) -> dict[str, Any]:
        """As JSON for the browser, with all that it needs to keep and share it on its own."""
        return {
            "id": self.id,
            "game": self.game,
            "name": printable(self.design.name),
            "picture": thumbnail(self.design),
            "file": to_bytes(self.design).decode(),
            "stem": file_stem(self.design.name),
            "link": link_of(self.design),
            "opened": to_bytes(self.opened).decode(),
            "opened_by": self.opened_by,
            "notes": self.notes,
            "rows": list(self.rows.items()),
            "kept": sorted(self.kept),
            "verdict": self.verdict,
            "card_names": self.card_names,
            "made_by": self.made_by,
            "grown_from": self.grown_from,
        }

    @classmethod
    def from_wire(cls, wire: Mapping[str, Any]) -> "Version":
        """A tab that was open during an upgrade may lack the keys that have defaults here."""
        return cls(
            id=wire["id"],
            design=design_in(wire["file"]),
            opened=design_in(wire["opened"]),
            opened_by=wire["opened_by"],
            notes=tuple(wire["notes"]),
            rows=dict(wire["rows"]),
            card_names=tuple(wire["card_names"]),
            kept=frozenset(wire["kept"]),
            verdict=wire["verdict"],
            made_by=wire.get("made_by", ""),
            grown_from=Grid(*wire["grown_from"]) if wire.get("grown_from") else None,
        )


@lru_cache(maxsize=64)
def design_in(file: str) -> Design:
    """The design in a board file's text."""
    return read_draft(file.encode()).build()


@lru_cache(maxsize=8)
def link_of(design: Design) -> str | None:
    """None if the design is too big for a link."""
    try:
        return to_link(design)
    except LimitError:
        return None
