"""The rows of a table with a header, from a spreadsheet or Markdown: a record for each jump."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from solver.errors import SolverError, refuse
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.rows import Row, number_in_cell, without_comment
from solver.importers.boards.tree import Fault, Node, truth_or_text
from solver.importers.boards.words import role_named
from solver.importers.cell_errors import cell_errors
from solver.support.caching import cached_property
from solver.words.text import listed, quoted

_LONGEST_FOOTER = 999  # Characters. No more of a row is searched for numbers.

_COMMENT = re.compile(r"#(\s|\d*$)")  # "# old", but not a label's "#kind" or a spreadsheet's #N/A.
# "Total", or the first three words of a sentence.
_FOOTER = re.compile(r"(?i)total|sum\b|count\b|[^\W\d]+ [^\W\d]+ [^\W\d]")
_BACKWARDS = re.compile(r"\b(?:to|end)\W+(?:from|start)\b", re.IGNORECASE)  # "Snakes (to, from)"


@dataclass
class JumpColumns:
    """The columns of one jump. A row may hold several, as when snakes stand beside ladders.

    - `kind`: the kind that the header gives the jump, if any.
    - `ends`: the indexes of the columns of its ends, from left to right.
    - `holds_pairs`: whether there is just one such column, with cells such as "62 → 19".
    - `others`: the indexes of its other columns, such as a label.
    """

    kind: str | None
    ends: list[int]
    holds_pairs: bool = False
    others: list[int] = field(default_factory=list)


@dataclass
class Table:
    """Reads the rows under one header.

    - `header`: the name of each column.
    - `delimiter`: what stands between the cells.
    - `jumps`: the columns of each jump in a row, from left to right.
    - `boards`: the values so far in a column named Board or Level. A second one is refused.
    """

    header: list[str]
    delimiter: str
    jumps: list[JumpColumns]
    boards: set[str] = field(default_factory=set)

    def records(self, row: Row) -> list[Node] | None:
        """A record for each jump in a row. None if the row is not the table's."""
        cells = [cell if cell.strip("-–—") else "" for cell in row.cells(self.delimiter)]
        refuse(cell_errors(row.line, cells, self._used_columns))
        reached = self.jumps[: bisect_left(self.jumps, len(cells), key=lambda jump: jump.ends[0])]
        ends = [cells[column] for jump in reached for column in jump.ends if column < len(cells)]
        if self._is_remark(row, cells, ends):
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

    def _is_remark(self, row: Row, cells: list[str], ends: list[str]) -> bool:
        """True for a footer, a comment or words alone. `ends` are the cells of the jumps' ends."""
        first_cell = cells[0] if cells else ""
        starts_with_end = self.jumps[0].ends[0] == 0
        has_one_number = len(re.findall(r"\d+", row.text[:_LONGEST_FOOTER])) == 1
        if starts_with_end and has_one_number and _FOOTER.match(first_cell):
            return True
        if _COMMENT.match(first_cell) and (starts_with_end or len(ends) - ends.count("") < 2):
            return True
        if any(map(self._is_readable_end, ends)):
            return False
        return len(cells) < 2 or not re.search(r"\d", "".join(cells))

    def _is_readable_end(self, cell: str) -> bool:
        if self.jumps[0].holds_pairs:
            return bool(pairs_in(cell))
        return number_in_cell(cell) is not None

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
        for end in ends:
            end.value = without_comment(end.value)
        # The empty "cell" marks it as a record, even if both its ends are missing.
        return [Node(jump.kind or "", parts=[*ends, *others, Node("cell")], line=line)]

    def _records_of_pairs(
        self, jump: JumpColumns, cell: str, others: list[Node], line: int
    ) -> list[Node]:
        """The pairs in one cell, each with the `others` of its row; or else the cell as text."""
        pairs = pairs_in(re.sub(r"<br ?/?>", "; ", cell), line)
        roles = ("to", "from") if _BACKWARDS.search(self.header[jump.ends[0]]) else ("from", "to")
        for pair in pairs:
            for end, role in zip(pair.parts, roles, strict=False):
                end.name = end.name or role
            pair.name = pair.name or jump.kind or ""
            pair.parts += others
        return pairs or [Node(value=cell, line=line)]

    def _refuse_second_board(self, fields: list[Node]) -> None:
        self.boards.update(part.value for part in fields if part.name.lower() in ("board", "level"))
        if len(self.boards) > 1:
            names = listed(map(quoted, sorted(self.boards)))
            raise SolverError(f"The table has the boards {names}. Keep one board a file.")
