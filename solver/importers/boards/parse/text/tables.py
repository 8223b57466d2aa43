"""Tables with a header, from a spreadsheet or Markdown: a record for each jump in each row."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from solver.errors import SolverError
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.parse.text.prose import NAMES_A_BOARD
from solver.importers.boards.parse.text.rows import Row, number_in_cell, without_comment
from solver.importers.boards.tree import Fault, Node, typed
from solver.importers.boards.words import (
    END_ROLES,
    ENDS,
    MISSES,
    kind_in,
    kinds_in,
    role_named,
    speaks_of_jumps,
)
from solver.words.text import listed, quoted

_STARTS = {start for start, _ in END_ROLES}
_COMMENT = re.compile(r"#(\s|\d*$)")  # A # also opens a label, and a spreadsheet's #N/A.
_FOOTER = re.compile(r"(?i)total|sum\b|count\b|[^\W\d]+ [^\W\d]+ [^\W\d]")
_BACKWARDS = re.compile(r"\b(?:to|end)\W+(?:from|start)\b", re.IGNORECASE)
_NAMES_PAIRS = re.compile(r"→|->|\w to \w|^(?:moves?|cells|squares|positions)$", re.IGNORECASE)


@dataclass
class _Columns:
    """Those of one jump. Snakes and ladders may stand side by side."""

    kind: str | None
    ends: list[int]  # One column, if each of its cells holds a pair.
    holds_pairs: bool = False
    others: list[int] = field(default_factory=list)


@dataclass
class Table:
    header: list[str]
    delimiter: str
    jumps: list[_Columns]
    boards: set[str] = field(default_factory=set)  # The values in a column such as Level.

    def records(self, row: Row) -> list[Node] | None:
        """None for a row that is not the table's, such as a remark or a comment."""
        cells = [cell if cell.strip("-–—") else "" for cell in row.cells(self.delimiter)]
        reached = self.jumps[: bisect_left(self.jumps, len(cells), key=lambda jump: jump.ends[0])]
        ends = [cells[column] for jump in reached for column in jump.ends if column < len(cells)]
        is_comment = cells and _COMMENT.match(cells[0])
        is_footer = len(re.findall(r"\d+", row.text[:999])) == 1 and any(
            map(_FOOTER.match, cells[:1])
        )
        if is_footer and self.jumps[0].ends[0] == 0:
            return None
        if is_comment and (self.jumps[0].ends[0] == 0 or sum(map(bool, ends)) < 2):
            return None
        is_end = (
            pairs_in if self.jumps[0].holds_pairs else lambda end: number_in_cell(end) is not None
        )
        if not any(map(is_end, ends)) and not (cells[1:] and re.search(r"\d", "".join(cells))):
            return None
        if len(cells) > len(self.header):
            return [Node(value=Fault("it has more fields than the header."), line=row.line)]
        filled = [jump for jump in reached if self._fields(jump.ends, cells, row.line)]
        return [
            node
            for jump in filled or self.jumps[:1]
            for node in self._records(jump, cells, row.line)
        ]

    def _fields(self, columns: list[int], cells: list[str], line: int) -> list[Node]:
        reached = columns[: bisect_left(columns, len(cells))]
        return [
            Node(self.header[c] or f"column {c + 1}", cells[c], line=line)
            for c in reached
            if cells[c]
        ]

    def _records(self, jump: _Columns, cells: list[str], line: int) -> list[Node]:
        ends, others = (self._fields(columns, cells, line) for columns in (jump.ends, jump.others))
        self.boards.update(p.value for p in others if p.name.lower() in ("board", "level"))
        if len(self.boards) > 1:
            names = listed(map(quoted, sorted(self.boards)))
            raise SolverError(f"The table has the boards {names}. Keep one board a file.")
        for part in others:
            part.value = part.value if role_named(part.name) == "label" else typed(part.value)
        if not jump.holds_pairs:
            for end in ends:
                end.value = without_comment(end.value)
            # The empty "cell" marks it as a record, even if both its ends are missing.
            return [Node(jump.kind or "", parts=[*ends, *others, Node("cell")], line=line)]
        text = "".join(end.value for end in ends)
        pairs = pairs_in(re.sub(r"<br ?/?>", "; ", text), line)
        roles = ("to", "from") if _BACKWARDS.search(self.header[jump.ends[0]]) else ("from", "to")
        for pair in pairs:
            for end, role in zip(pair.parts, roles, strict=False):
                end.name = end.name or role
            pair.name, pair.parts = pair.name or jump.kind or "", pair.parts + others
        return pairs or [Node(value=text, line=line)]


def table_under(row: Row, below: list[Row], delimiters: str, above: list[Row]) -> Table | None:
    """The table, if the row names the ends of jumps and one of the next rows has some."""
    for delimiter in (*(mark for mark in delimiters if mark in row.text), " "):
        header = row.cells(delimiter)
        if len(header) < 2 or sum(number_in_cell(name) is not None for name in header) > 1:
            continue
        if jumps := _columns(row, header, [other.cells(delimiter) for other in below], delimiter):
            _share_out(
                header, jumps, above[0].cells(delimiter) if above and delimiter != " " else []
            )
            return Table(header, delimiter, jumps)
    return None


def _columns(row: Row, header: list[str], below: list[list[str]], delimiter: str) -> list[_Columns]:
    roles = [role_named(name) for name in header]
    if delimiter == " " and not (all(roles) and "".join(header).isalpha()):
        return []
    has_numbers = any(number_in_cell(cell) is not None for cells in below for cell in cells)
    present = set(roles)
    if has_numbers and any(present.issuperset(pair) for pair in END_ROLES):
        return _paired(row, header)
    return _of_pairs(header, below) or (_of_tiles(header) if has_numbers else [])


def _of_pairs(header: list[str], below: list[list[str]]) -> list[_Columns]:
    """Columns such as Snakes, with "62 → 19" in each cell."""
    named = [
        c for c, name in enumerate(header) if _NAMES_PAIRS.search(name) or speaks_of_jumps(name)
    ]
    filled = {c for c in named for cells in below if c < len(cells) and pairs_in(cells[c])}
    is_sentence = re.search(r"\d|[a-z]{3}\.", "".join(header)) or all(
        len(cells) < 2 for cells in below
    )
    if not filled or is_sentence:
        return []
    columns = [
        c for c in named if c in filled or (kind_in(header[c]) and not role_named(header[c]))
    ]
    return [_Columns(kind_in(header[column]), [column], holds_pairs=True) for column in columns]


def _of_tiles(header: list[str]) -> list[_Columns]:
    """A column for the cell, and one or more for where it leads."""
    roles = [role_named(name) for name in header]
    ends = [c for c, role in enumerate(roles) if role == "to" or (not role and kind_in(header[c]))]
    cell = "cell" if "cell" in roles or "to" not in roles else "id"
    if cell not in roles or not ends or not _STARTS.isdisjoint(roles):
        return []
    return [_Columns(None, sorted([roles.index(cell), *ends]))]


def _paired(row: Row, header: list[str]) -> list[_Columns]:
    """Each column of an end, with the next one of the same kind."""
    jumps: list[_Columns] = []
    waiting: dict[str | None, _Columns] = {}
    for column, name in enumerate(header):
        if (role := role_named(name)) not in ENDS:
            continue
        jump = waiting.pop(kind_in(name), None)
        if jump and role != role_named(header[jump.ends[0]]):
            jump.ends.append(column)
        else:
            jumps.append(waiting.setdefault(kind_in(name), _Columns(kind_in(name), [column])))
    for jump in jumps:
        if len(jump.ends) < 2:
            name = quoted(header[jump.ends[0]])
            raise SolverError(
                f"Line {row.line}: the column {name} is repeated, or lacks its other end."
            )
    return jumps


def _refuse_other_tables(headings: list[str]) -> None:
    """Side by side, a table may be another board's, or hold missed turns."""
    others = [text for text in headings if text and not kinds_in(text)]
    boards = [text for text in others if NAMES_A_BOARD.search(text)]
    misses = [text for text in others if MISSES.search(text.lower())]
    if boards[1:]:
        raise SolverError(f"{listed(map(quoted, boards))} are side by side. Keep one board a file.")
    if misses and any(map(kinds_in, headings)):
        raise SolverError(
            f"The columns under {quoted(misses[0])} are not read. Put those cells in the table of "
            "jumps, with miss a turn in a column named type."
        )


def _share_out(header: list[str], jumps: list[_Columns], headings: list[str]) -> None:
    """Give each jump its other columns, such as a label, and the kind that stands above it."""
    firsts = [jump.ends[0] for jump in jumps]
    taken = {column for jump in jumps for column in jump.ends}
    leading = {role_named(name) or name for name in header[: firsts[0]] if name}
    by_kind = {jump.kind: jump for jump in jumps if jump.kind}
    after_gap = False
    for column, name in enumerate(header):
        after_gap = column not in taken and (after_gap or not name)
        if column not in taken:
            leads = (role_named(name) or name) in leading or (after_gap and bool(name))
            place = bisect_right(firsts, column) - (not leads)
            own = by_kind.get(kind_in(name) or "") if len(by_kind) == len(jumps) else None
            (own or jumps[min(max(place, 0), len(jumps) - 1)]).others.append(column)
    _refuse_other_tables(headings)
    marks = [(column, kind) for column, text in enumerate(headings) if (kind := kind_in(text))]
    if len(marks) > 1:
        for jump in jumps:
            place = bisect_right(marks, jump.ends[0], key=lambda mark: mark[0])
            jump.kind = jump.kind or marks[max(place - 1, 0)][1]
