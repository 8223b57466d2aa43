"""What a file says, before it is validated. Every format ends in this one path to a Design."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from solver.design import Design, layout_faults, word_faults
from solver.errors import PlacementError, SolverError
from solver.game.board import DEFAULT_SIZE, Board
from solver.game.cards import Card
from solver.game.cells import CELL_KINDS
from solver.game.rules import Rules
from solver.game.values import is_whole
from solver.pictures.illustration import Illustration
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.messages import Message
from solver.words.text import listed, quoted

# A larger size is taken as a side only if the jumps reach well into its square.
MAX_USUAL_SIDE = 16


@dataclass
class Draft:
    """What a file says. Any value may still be wrong: `build` finds out.

    The parts of the design:

    - `jumps`: each jump's start and end.
    - `special`: for each kind of special cell, by its key, that argument of `Board`.
    - `size`, `edge_jumps`, `chains`: as in `Board`. The size is None if the file gives none.
    - `rules`: the arguments of `Rules`.
    - `pictures`: the file's own, by name. Labels and cards have been given theirs.
    - `name`, `labels`, `columns`, `shape`, `cards`, `language`, `text`, `signs`, `schema`,
      `prompt`: as in `Design`.

    What else could be the labels:

    - `texts`: for each column or key that holds text, that text by cell.
    - `label_column`: the one of those that `labels` came from, if any.

    How the size and the numbering were read:

    - `size_may_be_side`: whether a size of 10 may mean 10 × 10.
    - `size_is_last_cell`: whether the size is the last cell's number, rather than a count.
    - `size_note`: a note on where the size was found.
    - `size_doubt`: a fault, unless the user gives the size.
    - `sign_of_zero`: why the cells seem to be numbered from 0. A fault, unless the user says.
    - `sheet`, `sheets`: of a workbook, the sheet that was read and all that could be.
    - `is_matrix`: whether the file is a matrix with −1 for each plain cell.
    - `sent_back`: the cells that say "back to the start", so that their 0 is no such sign.
    - `plain_cells`: the tiles that are listed, and do nothing.

    What the user is told:

    - `notes`: what was assumed.
    - `faults`: what is wrong.
    - `unused`: the keys and columns that were not read, as an ordered set.
    - `turned`: the jumps whose kind set their direction, each as "62 → 19".
    - `directions`: how many jumps have each named kind, and are written as each kind.
    - `ignores_kinds`: whether the file's one word, such as ladder, stands for any jump.
    """

    jumps: list[tuple[int, int]] = field(default_factory=list)
    special: dict[str, Any] = field(default_factory=lambda: {key: [] for key in CELL_KINDS})
    labels: dict[int, Any] = field(default_factory=dict)
    texts: dict[str, dict[int, str]] = field(default_factory=dict)
    label_column: str = ""
    rules: dict[str, Any] = field(default_factory=dict)
    name: Any = ""
    size: Any = None
    size_may_be_side: bool = False
    size_is_last_cell: bool = False
    size_note: str = ""
    size_doubt: str = ""
    sign_of_zero: str = ""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    is_matrix: bool = False
    sent_back: list[int] = field(default_factory=list)
    plain_cells: list[int] = field(default_factory=list)
    columns: Any = 0
    shape: Any = "rows"
    prompt: Any = ""
    edge_jumps: Any = False
    chains: Any = "full"
    signs: list[int] = field(default_factory=list)
    pictures: dict[str, Illustration | None] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    language: Any = DEFAULT_LANGUAGE
    text: dict[str, Any] = field(default_factory=dict)
    schema: str = ""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unused: dict[str, None] = field(default_factory=dict)
    turned: list[str] = field(default_factory=list)
    directions: Counter[tuple[str, str]] = field(default_factory=Counter)
    ignores_kinds: bool = False

    @property
    def special_cells(self) -> list[int]:
        """The special cells that another program's file lists."""
        entries = (entry for cells in self.special.values() for entry in cells)
        return [entry[0] if isinstance(entry, tuple) else entry for entry in entries]

    def add(self, other: "Draft") -> None:
        """Merge in the cells that another part of the same file describes."""
        self.jumps += other.jumps
        for key, cells in other.special.items():
            self.special[key] += cells
        self.signs += other.signs
        self.sent_back += other.sent_back
        self.plain_cells += other.plain_cells
        self.labels |= other.labels
        for column, texts in other.texts.items():
            self.texts.setdefault(column, {}).update(texts)
        self.label_column = self.label_column or other.label_column
        self.notes += other.notes
        self.faults += other.faults
        self.unused |= other.unused
        self.turned += other.turned

    def add_jumps_of(self, other: "Draft", source: str) -> None:
        """Merge in a second file's jumps, and its size if this has none. `source` is its name."""
        self.jumps += other.jumps
        self.labels |= {
            start: other.labels[start] for start, _ in other.jumps if start in other.labels
        }
        self.signs = self.signs + other.signs
        self.notes += other.notes
        self.faults += [f"{source}: {fault}" for fault in other.faults]
        self.unused |= other.unused
        self.turned += other.turned
        self.sign_of_zero = self.sign_of_zero or other.sign_of_zero
        if self.size is None:
            self.size = other.size
            self.size_may_be_side = other.size_may_be_side
            self.size_is_last_cell = other.size_is_last_cell
            self.size_note = other.size_note
            self.size_doubt = self.size_doubt or other.size_doubt
        if other.rules or any(other.special.values()) or other.size not in (None, self.size):
            self.notes.append(f"Only the jumps of {source} were used, not its size or rules.")

    def override(
        self, size: int | None, edge_jumps: bool, from_zero: bool | None = None, **rules: Any
    ) -> None:
        """Replace what the file says with what the user says.

        `size`, `edge_jumps` and `from_zero` are as in `load`. `rules` are arguments of `Rules`.
        """
        if from_zero is not None:
            self.sign_of_zero = ""
        if from_zero:
            self._add_one()
        if size is not None:
            self.size = size
            self.size_may_be_side = False
            self.size_note = self.size_doubt = ""
        self.edge_jumps = edge_jumps or self.edge_jumps
        if isinstance(rules.get("start"), list):
            self.rules.pop("players", None)  # A list of starts sets the players.
        if "die" in rules:
            self.rules.pop("choose_die", None)  # Those would take its place.
        self.rules |= rules

    def take_labels_from(self, column: str) -> None:
        """Use one of `texts` in place of the column that was taken. "" is no column."""
        if column == self.label_column:
            return
        if self.label_column:
            self.unused[self.label_column] = None
            taken = self.texts[self.label_column]
            self.labels = {cell: text for cell, text in self.labels.items() if cell not in taken}
        self.unused.pop(column, None)
        self.labels |= self.texts.get(column, {})
        self.label_column = column

    def _add_one(self) -> None:
        """Renumber the cells from 1. What is not a number is left for `build` to refuse."""
        if self.is_matrix:
            raise SolverError(Message("matrix-from-zero"))
        self.jumps = [(start + 1, end + 1) for start, end in self.jumps]
        self.signs = _one_up(self.signs)
        self.special = {key: _one_up(cells) for key, cells in self.special.items()}
        self.labels = {cell + 1: label for cell, label in self.labels.items()}
        self.texts = {
            column: {cell + 1: text for cell, text in texts.items()}
            for column, texts in self.texts.items()
        }
        self.rules = self.rules | {"start": _one_up(self.rules.get("start", 0))}
        if self.size_is_last_cell:
            self.size = _one_up(self.size)
            self.size_note = ""
        self.notes = [*self.notes, "1 was added to the number of each cell, and of the start."]

    def build(self) -> Design:
        """The design, or one error that lists every fault."""
        if doubts := self._doubts():
            raise SolverError(*dict.fromkeys(self.faults), *doubts)
        size, size_notes = self._size()
        faults = [*dict.fromkeys(self.faults), *layout_faults(self.columns, self.shape)]
        faults += word_faults(self.name, self.labels, self.cards, self.language, self.text)
        try:
            rules = Rules(**self.rules)
        except SolverError as error:
            faults += error.faults
        try:
            board = Board(
                size, self.jumps, edge_jumps=self.edge_jumps, chains=self.chains, **self.special
            )
        except SolverError as error:
            if isinstance(error, PlacementError) and not faults:
                raise
            faults += error.faults
            if self.size is None and self._highest_cell() > size:
                faults.append(Message("no-size", size=size))
        if faults:
            raise SolverError(*faults)
        return Design(
            board,
            rules,
            name=self.name,
            labels=self.labels,
            columns=self.columns,
            shape=self.shape,
            prompt=self.prompt,
            notes=self._all_notes(size_notes),
            cards=self.cards,
            language=self.language,
            text=self.text,
            signs=self.signs,
            schema=self.schema,
        )

    def _doubts(self) -> list[str]:
        """The questions that only the user can settle."""
        doubts: list[str] = []
        if self.sign_of_zero:
            doubts.append(Message("from-zero", sign=self.sign_of_zero))
        if self.size_doubt:
            doubts.append(self.size_doubt)
        return doubts

    def _all_notes(self, size_notes: list[str]) -> tuple[str, ...]:
        notes = self.notes + size_notes
        if self.turned:
            notes.append(f"The kind of jump set the direction of {listed(self.turned, most=4)}.")
        if self.unused:
            notes.append(Message("unused", names=listed(map(quoted, self.unused), most=30)))
        return tuple(dict.fromkeys(notes))

    def _size(self) -> tuple[Any, list[str]]:
        """The number of cells, and any note on how it was settled."""
        if self.size is None:
            return DEFAULT_SIZE, [f"No size is stated, so {DEFAULT_SIZE} cells are assumed."]
        if self.size_may_be_side and is_whole(self.size) and self._jumps_show_side(self.size):
            cells = self.size**2
            return cells, [f"The jumps show that the size {self.size} is the side: {cells} cells."]
        return self.size, [self.size_note] if self.size_note else []

    def _jumps_show_side(self, side: int) -> bool:
        """True if at least half the jumps pass `side`, and all of them fit in its square."""
        beyond = sum(max(jump) > side for jump in self.jumps)
        highest = self._highest_cell()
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
