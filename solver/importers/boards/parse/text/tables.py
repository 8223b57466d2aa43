"""The rows of a table with a header, from a spreadsheet or Markdown: a record for each jump."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from solver.errors import SolverError, refuse
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.rows import TextRow, number_in_cell
from solver.importers.boards.tree import Fault, Node, truth_or_text
from solver.importers.boards.words import role_named
from solver.importers.cell_errors import cell_errors
from solver.support.caching import cached_property
from solver.words.text import listed, quoted

_COMMENT = re.compile(r"#(\s|\d*$)")  # "# old", but not a label's "#kind" or a spreadsheet's #N/A.


@dataclass
class JumpColumns:
    """The columns of one jump. A row may hold several, as when snakes stand beside ladders."""

    kind: str | None
    ends: list[int]  # From left to right.
    holds_pairs: bool = False  # Whether there is just one such column, with cells like "62 → 19".
    others: list[int] = field(default_factory=list)  # Such as its label's.


@dataclass
class Table:
    """Reads the rows under one header."""

    header: list[str]
    delimiter: str
    jumps: list[JumpColumns]  # From left to right.
    boards: set[str] = field(default_factory=set)  # The values so far under Board or Level.

    def records(self, row: TextRow) -> list[Node] | None:
        """A record for each jump in a row. None if the row is not the table's."""
        cells = [cell if cell.strip("-–—") else "" for cell in row.cells(self.delimiter)]
        refuse(cell_errors(row.line, cells, self._used_columns))
        reached = self.jumps[: bisect_left(self.jumps, len(cells), key=lambda jump: jump.ends[0])]
        ends = [cells[column] for jump in reached for column in jump.ends if column < len(cells)]
        if _is_remark(cells, ends):
            return None
        if len(cells) > len(self.header):
            return [Node(value=Fault("it has more fields than the header."), line=row.line)]
        filled = [jump for jump in reached if self._fields(jump.ends, cells, row.line)]
        return [
            node
            for jump in filled or self.jumps[:1]
            for node in self._records(jump, cells, row.line)
        ]

    @cached_property
    def _used_columns(self) -> list[int]:
        named = (column for column, name in enumerate(self.header) if role_named(name))
        return sorted({*named, *(column for jump in self.jumps for column in jump.ends)})

    def _fields(self, columns: list[int], cells: list[str], line: int) -> list[Node]:
        """A node for each filled cell in these columns, named by the header."""
        reached = columns[: bisect_left(columns, len(cells))]
        return [
            Node(self.header[column] or f"column {column + 1}", cells[column], line=line)
            for column in reached
            if cells[column]
        ]

    def _records(self, jump: JumpColumns, cells: list[str], line: int) -> list[Node]:
        ends = self._fields(jump.ends, cells, line)
        others = self._fields(jump.others, cells, line)
        self._refuse_second_board(others)
        for part in others:
            if role_named(part.name) != "label":
                part.value = truth_or_text(part.value)
        if jump.holds_pairs:
            return self._records_of_pairs(jump, "".join(end.value for end in ends), others, line)
        # The empty "cell" marks it as a record, even if both its ends are missing.
        return [Node(jump.kind or "", parts=[*ends, *others, Node("cell")], line=line)]

    def _records_of_pairs(
        self, jump: JumpColumns, cell: str, others: list[Node], line: int
    ) -> list[Node]:
        """The pairs in one cell, each with the `others` of its row; or else the cell as text."""
        pairs = pairs_in(cell, line)
        for pair in pairs:
            for end, role in zip(pair.parts, ("from", "to"), strict=True):
                end.name = end.name or role
            pair.name = pair.name or jump.kind or ""
            pair.parts += others
        return pairs or [Node(value=cell, line=line)]

    def _refuse_second_board(self, fields: list[Node]) -> None:
        self.boards.update(part.value for part in fields if part.name.lower() in ("board", "level"))
        if len(self.boards) > 1:
            names = listed(map(quoted, sorted(self.boards)))
            raise SolverError(f"The table has the boards {names}. Keep one board a file.")


def _is_remark(cells: list[str], ends: list[str]) -> bool:
    """True for a comment, a total or words alone. `ends` are the cells of the jumps' ends."""
    first = cells[0] if cells else ""
    if first.lower() == "total" or (_COMMENT.match(first) and ends[:1] in ([first], [], [""])):
        return True
    if any(number_in_cell(end) is not None or pairs_in(end) for end in ends):
        return False
    return len(cells) < 2 or not re.search(r"\d", "".join(cells))
