"""Single edits, as pure functions. Each gives a new design or raises the reason why not."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.game.values import FrozenDict
from solver.words.text import quoted

MIN_EDITED_CELLS, MAX_EDITED_CELLS = 9, 900


class Spot(NamedTuple):
    """A cell and all that is on it."""

    cell: int
    end: int | None = None  # Of the jump that starts here, if one does.
    label: str = ""
    special: Mapping[str, int] = FrozenDict()  # For each kind that it is, by key: its turns, or 1.
    is_sign: bool = False  # Whether its jump is drawn as a sign, though it need not be.

    @property
    def kinds(self) -> list[CellKind]:
        return [kind for key, kind in CELL_KINDS.items() if self.special.get(key)]

    @property
    def is_empty(self) -> bool:
        return self.end is None and not self.label and not self.kinds

    def moved_to(self, cell: int) -> "Spot":
        """The spot on another cell. A sign such as +3 keeps its number, and a jump its end."""
        if not (self.is_sign and self.end):
            return self._replace(cell=cell)
        end = self.end + cell - self.cell
        if end < 1:
            raise SolverError(f"On cell {cell}, this sign would lead off the board.")
        return self._replace(cell=cell, end=end)

    def __str__(self) -> str:
        if self.end is not None:
            return f"the jump {self.cell} → {self.end}"
        return f"the {self.kinds[0].noun if self.kinds else 'labelled cell'} {self.cell}"


def check_editable(size: int) -> None:
    """Refuse a board that is too small or too large to be drawn and dragged on."""
    if not MIN_EDITED_CELLS <= size <= MAX_EDITED_CELLS:
        raise LimitError(
            f"The designer takes boards of {MIN_EDITED_CELLS} to {MAX_EDITED_CELLS} cells, not "
            f"{size:,}. The command line takes any size: python -m solver FILE"
        )


def spots_of(design: Design) -> dict[int, Spot]:
    """Every cell with something on it, in order."""
    board, labels, special = design.board, design.labels, design.board.special_cells()

    def spot_on(cell: int) -> Spot:
        kinds = {kind.key: cells[cell] for kind, cells in special.items() if cell in cells}
        return Spot(cell, board.jumps.get(cell), labels.get(cell, ""), kinds, cell in design.signs)

    return {
        cell: spot_on(cell) for cell in sorted({*board.jumps, *labels}.union(*special.values()))
    }


def with_spots(design: Design, spots: Iterable[Spot], size: int | None = None) -> Design:
    """Replace everything that is on the cells. Spots on one cell are joined, if they can be."""
    spots, labels = list(spots), dict[int, str]()
    jumps = [(spot.cell, spot.end) for spot in spots if spot.end is not None]
    special: dict[str, list[Any]] = {key: [] for key in CELL_KINDS}
    for spot in spots:
        for kind in spot.kinds:
            entry = (spot.cell, spot.special[kind.key]) if kind.most_turns else spot.cell
            special[kind.key].append(entry)
    board = design.board.changed(size=size or design.board.size, jumps=jumps, **special)
    for cell, label in ((spot.cell, spot.label) for spot in spots if spot.label):
        if labels.setdefault(cell, label) != label:
            raise SolverError(
                f"Cell {cell} already has the label {quoted(labels[cell])}. Move or delete that."
            )
    signs = [spot.cell for spot in spots if spot.is_sign and spot.end is not None]
    return dataclasses.replace(design, board=board, labels=labels, signs=signs)


def put_spot(design: Design, cell: int | None, spot: Spot | None) -> Design:
    """Take away what is on `cell`, and put `spot` in. Either may be None.

    A jump's own label replaces any text on its start. Where every cell holds a question, the
    questions belong to the cells, so a jump that leaves a cell does not take it along.
    """
    spots = spots_of(design)
    old = spots.pop(cell, None) if cell is not None else None
    has_left = old is not None and (spot is None or spot.cell != old.cell)
    if old and old.end is not None and has_left and design.board.asks_everywhere:
        spots[old.cell] = Spot(old.cell, special=old.special)
    if spot and spot.end is not None and spot.label and spot.cell in spots:
        spots[spot.cell] = spots[spot.cell]._replace(label="")
    return with_spots(design, [*spots.values(), spot] if spot else spots.values())


def change_board(design: Design, **changes: Any) -> Design:
    """The design with other values for these arguments of its Board."""
    return dataclasses.replace(design, board=design.board.changed(**changes))


def change_rules(design: Design, **changes: Any) -> Design:
    """The design with other values for these rules.

    A new number of players cuts a list of starts, or gives the new seats position 0.
    """
    values = {name: getattr(design.rules, name) for name in RULEBOOK} | changes
    if "die" in changes:
        values["choose_die"] = changes.get("choose_die", ())  # Those would take its place.
    if isinstance(values["start"], tuple) and "start" not in changes:
        values["start"] = (values["start"] + (0,) * values["players"])[: values["players"]]
    return dataclasses.replace(design, rules=Rules(**values))


def with_starts(design: Design, starts: list[int]) -> Design:
    """The design with a start for each seat, written as one number if all are the same."""
    return change_rules(design, start=starts if len(set(starts)) > 1 else starts[0])
