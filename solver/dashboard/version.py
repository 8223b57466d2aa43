"""One version of the work, as the browser keeps it and sends it back with every request."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from solver.design import Card, Design
from solver.errors import LimitError, SolverError
from solver.files.links import to_link
from solver.files.writing import to_bytes
from solver.loading import read_draft
from solver.workshop.edits import Spot, check_editable, spots_of

MAX_STEM_BYTES = 120  # Well within the 255 that file systems allow a name.


@dataclass(frozen=True)
class Version:
    """A design, and what the designer knows about it. `id` is that of the action that made it.

    `rows` gives each spot a name that follows it when it moves. An edit names its spot that way,
    so one made while others are on their way cannot hit another spot. `kept` has the names of the
    jumps that tuning must not move. `verdict` is what the search said of this very board.
    """

    id: str
    design: Design
    opened: Design
    opened_by: str
    notes: tuple[str, ...] = ()
    rows: Mapping[str, int] = field(default_factory=dict)
    kept: frozenset[str] = frozenset()
    verdict: Mapping[str, Any] | None = None
    card_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, design: Design, made_by: str) -> "Version":
        """A design that has just been opened."""
        names = tuple(f"{made_by}-{index}" for index in range(len(design.cards)))
        return cls(made_by, design, design, made_by, design.notes, card_names=names).with_design(
            design
        )

    @property
    def cards(self) -> dict[str, Card]:
        """The deck, by names that serve as those of `rows` do."""
        return dict(zip(self.card_names, self.design.cards, strict=True))

    def with_cards(self, cards: Mapping[str, Card]) -> "Version":
        design = replace(self.design, cards=list(cards.values()))
        return replace(self, design=design, card_names=tuple(cards))

    def with_design(self, design: Design, moved: Mapping[int, int] | None = None) -> "Version":
        """`moved` says to which cell any spots have gone."""
        check_editable(design.board.size)
        cells, moved = list(spots_of(design)), moved or {}
        names = {moved.get(cell, cell): name for name, cell in self.rows.items()}
        rows = {name: cell for cell, name in names.items() if cell in cells}
        rows |= {f"{self.id}-{cell}": cell for cell in cells if cell not in names}
        same_game = (design.board, design.rules) == (self.design.board, self.design.rules)
        verdict = self.verdict if same_game else None
        return replace(self, design=design, rows=rows, kept=self.kept & set(rows), verdict=verdict)

    @property
    def spots(self) -> dict[str, Spot]:
        """By name, oldest first, so that a table's rows stay where they are."""
        spots = spots_of(self.design)
        return {name: spots[cell] for name, cell in self.rows.items()}

    def spot(self, name: str | int) -> Spot:
        """The spot of that name; or, for a number, whatever is on that cell."""
        if isinstance(name, int):
            return spots_of(self.design).get(name, Spot(name))
        if name not in self.rows:
            raise SolverError("That is no longer on the board, so the edit was not made.")
        return self.spots[name]

    def to_wire(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "file": to_bytes(self.design).decode(),
            "stem": file_stem(self.design),
            "link": link_of(self.design),
            "opened": to_bytes(self.opened).decode(),
            "opened_by": self.opened_by,
            "notes": self.notes,
            "rows": list(self.rows.items()),
            "kept": sorted(self.kept),
            "verdict": self.verdict,
            "card_names": self.card_names,
        }

    @classmethod
    def from_wire(cls, wire: Mapping[str, Any]) -> "Version":
        return cls(
            wire["id"],
            design_in(wire["file"]),
            design_in(wire["opened"]),
            wire["opened_by"],
            tuple(wire["notes"]),
            dict(wire["rows"]),
            frozenset(wire["kept"]),
            wire["verdict"],
            tuple(wire["card_names"]),
        )


@lru_cache(maxsize=64)
def design_in(file: str) -> Design:
    return read_draft(file.encode()).build()


@lru_cache(maxsize=8)
def link_of(design: Design) -> str | None:
    """None if the design has too much text for a link."""
    try:
        return to_link(design)
    except LimitError:
        return None


def file_stem(design: Design) -> str:
    """A file name from the design's name, in any script.

    >>> from solver import Board
    >>> file_stem(Design(Board(), name="साँप और सीढ़ी: Class 4/B"))
    'साँप-और-सीढ़ी-class-4-b'
    """
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in design.name.lower())
    stem = "-".join("".join(kept).split()).encode()[:MAX_STEM_BYTES]
    return stem.decode(errors="ignore").strip("-") or "board"
