"""What a file says, before it is validated. Every format ends in this one path to a Design."""

from dataclasses import dataclass, field
from typing import Any, cast

from solver.design import Card, Design, columns_faults, word_faults
from solver.errors import PlacementError, SolverError
from solver.game.board import DEFAULT_SIZE, Board
from solver.game.cells import CELL_KINDS, MISS_TURN
from solver.game.rules import Rules
from solver.game.values import is_whole
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.messages import Message
from solver.words.text import listed, quoted

MAX_USUAL_SIDE = 16


@dataclass
class Draft:
    """What a file says. Any value may still be wrong: `build` finds out."""

    jumps: list[tuple[int, int]] = field(default_factory=list)
    # For each kind of cell, by its key: that argument of Board.
    special: dict[str, Any] = field(default_factory=lambda: {key: [] for key in CELL_KINDS})
    labels: dict[int, Any] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)
    name: Any = ""
    size: Any = None
    size_may_be_side: bool = False
    size_is_last_cell: bool = False
    size_note: str = ""  # Where the size was found.
    size_doubt: str = ""  # A fault, unless the user gives the size.
    sign_of_zero: str = ""  # A fault, unless the user says where the numbers start.
    is_matrix: bool = False
    plain_cells: list[int] = field(default_factory=list)  # Tiles that are listed, and do nothing.
    columns: Any = 0
    edge_jumps: Any = False
    cards: list[Card] = field(default_factory=list)
    language: Any = DEFAULT_LANGUAGE
    text: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unused: dict[str, None] = field(default_factory=dict)  # Keys and columns, in order.
    turned: list[str] = field(default_factory=list)  # Jumps whose kind set their direction.

    @property
    def miss_turn(self) -> list[tuple[int, int]]:
        """The only special cells that other people's files are read for."""
        return cast(list[tuple[int, int]], self.special[MISS_TURN.key])

    def add(self, other: "Draft") -> None:
        """Merge in the cells that another part of the same file describes."""
        self.jumps += other.jumps
        self.miss_turn.extend(other.miss_turn)
        self.plain_cells += other.plain_cells
        self.labels |= other.labels
        self.notes += other.notes
        self.faults += other.faults
        self.unused |= other.unused
        self.turned += other.turned

    def add_jumps_of(self, other: "Draft", source: str) -> None:
        """Merge a second file's jumps in."""
        self.jumps += other.jumps
        self.labels |= {a: other.labels[a] for a, _ in other.jumps if a in other.labels}
        self.notes += other.notes
        self.faults += [f"{source}: {fault}" for fault in other.faults]
        self.unused |= other.unused
        self.turned += other.turned
        self.sign_of_zero = self.sign_of_zero or other.sign_of_zero
        if self.size is None:
            self.size, self.size_may_be_side = other.size, other.size_may_be_side
            self.size_is_last_cell, self.size_note = other.size_is_last_cell, other.size_note
            self.size_doubt = self.size_doubt or other.size_doubt
        if other.rules or any(other.special.values()) or other.size not in (None, self.size):
            self.notes.append(f"Only the jumps of {source} were used, not its size or rules.")

    def override(
        self, size: int | None, edge_jumps: bool, from_zero: bool | None = None, **rules: Any
    ) -> None:
        """Let flags replace what the file says."""
        if from_zero is not None:
            self.sign_of_zero = ""
        if from_zero:
            self._add_one()
        if size is not None:
            self.size, self.size_may_be_side = size, False
            self.size_note = self.size_doubt = ""
        self.edge_jumps = edge_jumps or self.edge_jumps
        if isinstance(rules.get("start"), list):
            self.rules.pop("players", None)  # A list of starts sets the players.
        self.rules |= rules

    def _add_one(self) -> None:
        """Renumber the cells from 1. What is not a number is left for `build` to refuse."""
        if self.is_matrix:
            raise SolverError(Message("matrix-from-zero"))
        self.jumps = [(start + 1, end + 1) for start, end in self.jumps]
        self.special = {key: _one_up(cells) for key, cells in self.special.items()}
        self.labels = {cell + 1: label for cell, label in self.labels.items()}
        self.rules = self.rules | {"start": _one_up(self.rules.get("start", 0))}
        if self.size_is_last_cell:
            self.size, self.size_note = _one_up(self.size), ""
        self.notes = [*self.notes, "1 was added to the number of each cell, and of the start."]

    def build(self) -> Design:
        """The design, or one error that lists every fault."""
        zero = Message("from-zero", sign=self.sign_of_zero) if self.sign_of_zero else ""
        if doubts := [doubt for doubt in (zero, self.size_doubt) if doubt]:
            raise SolverError(*dict.fromkeys(self.faults), *doubts)
        size, notes = self._size()
        faults = [*dict.fromkeys(self.faults), *columns_faults(self.columns)]
        faults += word_faults(self.name, self.labels, self.cards, self.language, self.text)
        try:
            rules = Rules(**self.rules)
        except SolverError as error:
            faults += error.faults
        try:
            board = Board(size, self.jumps, edge_jumps=self.edge_jumps, **self.special)
        except SolverError as error:
            if isinstance(error, PlacementError) and not faults:
                raise
            faults += error.faults
            if self.size is None and self._highest_cell() > size:
                faults.append(Message("no-size", size=size))
        if faults:
            raise SolverError(*faults)
        if self.turned:
            notes.append(f"The kind of jump set the direction of {listed(self.turned, most=4)}.")
        if self.unused:
            notes.append(Message("unused", names=listed(map(quoted, self.unused), most=30)))
        all_notes = tuple(dict.fromkeys(self.notes + notes))
        printed = self.cards, self.language, self.text
        return Design(board, rules, self.name, self.labels, self.columns, all_notes, *printed)

    def _size(self) -> tuple[Any, list[str]]:
        if self.size is None:
            return DEFAULT_SIZE, [f"No size is stated, so {DEFAULT_SIZE} cells are assumed."]
        if self.size_may_be_side and is_whole(self.size) and self._jumps_show_side(self.size):
            cells = self.size**2
            return cells, [f"The jumps show that the size {self.size} is the side: {cells} cells."]
        return self.size, [self.size_note] if self.size_note else []

    def _jumps_show_side(self, side: int) -> bool:
        """One jump past the size is more likely a slip; so is a square that stays mostly empty."""
        beyond, highest = sum(max(jump) > side for jump in self.jumps), self._highest_cell()
        fits = highest <= side**2 and (side <= MAX_USUAL_SIDE or highest > side**2 / 4)
        return fits and beyond > 0 and beyond >= len(self.jumps) / 2

    def _highest_cell(self) -> int:
        return max(map(max, self.jumps), default=0)


def _one_up(cells: Any) -> Any:
    """A cell, a cell with its turns, or a list of either, numbered one higher."""
    if isinstance(cells, tuple):
        return _one_up(cells[0]), cells[1]
    if isinstance(cells, list):
        return list(map(_one_up, cells))
    return cells + 1 if is_whole(cells) else cells
