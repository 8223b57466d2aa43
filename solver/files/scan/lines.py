"""What each row of a text holds, taken alone or under a header: jumps, settings, or neither."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from solver.errors import LimitError
from solver.files.scan.pairs import pairs_in
from solver.files.scan.records import MOST_USUAL_MISSES
from solver.files.scan.rows import Row, delimiters_of, number_in_cell, rows_of
from solver.files.scan.settings import series_in, settings_in
from solver.files.scan.tables import Table, table_under
from solver.files.scan.tree import Fault, Node
from solver.files.scan.words import (
    ENDS,
    MISSES,
    kind_in,
    kind_named,
    kinds_in,
    lists_jumps,
    measure_named,
    role_named,
    words_in,
)
from solver.text import quoted

MAX_OTHER_LINES = 5000

COMMENT = re.compile(r"(?:^|\s|(?<=\d))(?:#(?!\d{1,3} ?[:=)])|//).*", re.DOTALL)
_ARROW_AND_LABEL = re.compile(
    r"(.{0,40}?\d ?(?:->|→|=>) ?\d{1,9})(?: ?[:(–—-] ?| )([^\W\d][^→>]{0,500}?)\)?"
)


@dataclass(eq=False)
class Line:
    number: int
    text: str
    jumps: list[Node] = field(default_factory=list)
    settings: list[Node] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # If it is a row with no header.
    is_header: bool = False
    in_table: bool = False
    aside: str = ""  # The header of its Markdown table, if that is about something else.

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith(("#", "//"))

    @property
    def words(self) -> str:
        return self.text.lstrip("#/ ") if self.is_comment else COMMENT.sub("", self.text)

    @property
    def numbers(self) -> list[int]:
        """Its whole numbers, if it holds nothing else."""
        words = re.split(r'[\s,;"]+', COMMENT.sub("", self.text).strip(' \t,;"'))
        return list(map(int, words)) if all(w.isdecimal() and len(w) < 10 for w in words) else []

    @property
    def is_bare(self) -> bool:
        """True if it holds jumps, and nothing but their order says which way they go."""
        return bool(self.jumps) and not any(jump.name or is_directed(jump) for jump in self.jumps)

    @property
    def label_leads(self) -> bool:
        return (
            bool(self.cells)
            and number_in_cell(self.cells[0]) is None
            and not kind_named(self.cells[0])
        )


def is_directed(jump: Node) -> bool:
    return any(part.name for part in jump.parts[:2])


def goes_up(jump: Node) -> bool:
    start, end = [*(part.number or 0 for part in jump.parts[:2]), 0, 0][:2]
    return end > start


def lines_of(text: str) -> list[Line]:
    lines, others = [], 0
    for line in _lines(list(rows_of(text)), delimiters_of(text)):
        lines.append(line)
        others += not line.jumps
        if others > MAX_OTHER_LINES:
            raise LimitError(f"Over {MAX_OTHER_LINES:,} lines are not jumps, so this is no board.")
    _settle_hashes(lines)
    _settle_kinds(lines)
    return lines


def _lines(rows: list[Row], delimiters: str) -> Iterator[Line]:
    table, aside, above = None, "", Line(0, "")
    for at, row in enumerate(rows):
        if "|" not in row.text or row.is_underlined:  # A Markdown table has ended.
            table, aside = None if table and table.delimiter == "|" else table, ""
        line = Line(row.line, row.text)
        if not row.text[0].isdigit():
            found = table_under(row, rows[at + 1 : at + 4], delimiters, rows[at - 1 : at])
            table, line.is_header = found or table, bool(found)
            line.settings = series_in(rows, at) or settings_in(
                row, delimiters, only_sizes=bool(table)
            )
        if line.is_header:
            line.settings = []
        elif row.is_underlined and _is_of_other_things(row, above):
            line.aside = aside = " ".join(row.cells("|"))
        elif not _is_surely_a_setting(line, table):
            _read_jumps(line, row, table, delimiters)
            line.aside = aside if line.is_bare or not (line.jumps or line.settings) else ""
        if above.jumps[1:] and above.text.rstrip().endswith(",") and line.is_bare:
            for jump in line.jumps:
                jump.name = above.jumps[-1].name  # A long list goes on.
        yield (above := line)


def _is_of_other_things(header: Row, above: Line) -> bool:
    roles = set(map(role_named, header.cells("|")))
    return not kinds_in(header.text) and not kind_in(above.text[:40]) and roles.isdisjoint(ENDS)


def _is_surely_a_setting(line: Line, table: Table | None) -> bool:
    """snake.1.head=62 is one, though snake.62=19 is a jump."""
    names = (
        word
        for setting in line.settings
        if " " not in setting.name
        for word in words_in(setting.name)
    )
    is_series = any(setting.is_flat for setting in line.settings)
    return (
        is_series
        or bool(table and line.settings)
        or any(role_named(word) in ENDS for word in names)
    )


def _read_jumps(line: Line, row: Row, table: Table | None, delimiters: str) -> None:
    if table and (records := table.records(row)) is not None:
        line.jumps, line.in_table = records, True
    elif not (table and line.is_comment):
        line.jumps = _jumps_alone(line, row, delimiters)
        if table and line.is_bare:
            line.jumps = _fault(line, "it is not split into columns as the header is.")
    line.settings = [] if line.jumps else line.settings


def _jumps_alone(line: Line, row: Row, delimiters: str) -> list[Node]:
    """A # in a spreadsheet's label is no comment."""
    bare = COMMENT.sub("", row.text)
    pairs = pairs_in(bare, row.line)
    if pairs and bare == row.text and bare.replace(",", "").replace(" ", "").isdigit():
        return pairs
    for delimiter in (mark for mark in delimiters if mark in row.text):
        cells = [cell for cell in row.cells(delimiter) if cell]
        if (not pairs or bare != row.text or any(map(kind_named, cells[:9]))) and (
            jumps := _row(line, cells)
        ):
            line.cells = cells
            return jumps
    if not pairs and (found := _ARROW_AND_LABEL.fullmatch(bare.strip())):
        for pair in (pairs := pairs_in(found[1], row.line)):
            pair.parts.append(Node("label", found[2]))
    return pairs


def _row(line: Line, cells: list[str]) -> list[Node]:
    """Two numbers, perhaps a kind, and text."""
    ends = [cell for cell in cells if number_in_cell(cell) is not None and "#" not in cell]
    if len(ends) != 2:
        return []
    labels = [cell for cell in cells if cell not in ends and not kind_named(cell)]
    kinds = {kind for cell in cells if (kind := kind_named(cell))}
    is_commented_out = line.is_comment and (cells[0] not in labels or cells[0].startswith("//"))
    if len(kinds) > 1 or is_commented_out or not all(map(_is_label, labels)):
        return []
    parts = [Node(value=value) for value in (*ends, ", ".join(labels)) if value]
    if (
        labels
        and MISSES.match(labels[0].lower())
        and not kinds
        and (parts[1].number or 0) <= MOST_USUAL_MISSES
    ):
        return _fault(
            line,
            f"{quoted(labels[0])} may be a label, or what the cell does. "
            "Add a header that calls its column label or type.",
        )
    return [Node(min(kinds, default=""), parts=parts, line=line.number)]


def _is_label(text: str) -> bool:
    """4.5 is a slip, a lone letter may be an unknown kind, and "size,10,10" is no jump."""
    is_slip = re.fullmatch(r"[\d\s.,+-]*|[A-Za-z]|#\s*\d+\s*", text) and not re.fullmatch(
        r"#\d+", text
    )
    return not (is_slip or measure_named(text) or lists_jumps(text) or pairs_in(text))


def _fault(line: Line, reason: str) -> list[Node]:
    return [Node(value=Fault(reason), line=line.number)]


def _settle_hashes(lines: list[Line]) -> None:
    """A row that starts with # is a comment, unless labels come first in this file."""
    rows = [line for line in lines if line.jumps and not line.in_table]
    others = [line for line in rows if not line.is_comment]
    if others and not any(line.label_leads for line in others):
        for line in (line for line in rows if line.is_comment):
            line.jumps, line.cells = [], []


def _settle_kinds(lines: list[Line]) -> None:
    """In a column that holds the kind of most rows, any other word is a kind too."""
    rows = [line for line in lines if line.cells]
    columns = Counter(
        at for line in rows for at, cell in enumerate(line.cells[:4]) if kind_named(cell)
    )
    for column in (column for column, count in columns.items() if count >= len(rows) / 2):
        for line in rows:
            ends = [cell for cell in line.cells if number_in_cell(cell) is not None]
            if (
                not any(map(kind_named, line.cells))
                and line.cells[column:]
                and line.cells[column] not in ends
            ):
                fields = zip(("from", "to", "type"), (*ends[:2], line.cells[column]), strict=True)
                line.jumps, line.cells = (
                    [Node(parts=[Node(*f) for f in fields], line=line.number)],
                    [],
                )
