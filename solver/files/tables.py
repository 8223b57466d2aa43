"""CSV and TSV with a header row, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from solver.errors import SolverError
from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.records import add_object
from solver.files.sizes import measure_in, set_size
from solver.files.words import END_ROLES, ENDS, heading_kind, role_named, whole
from solver.text import quoted

DELIMITERS = ",;\t| "
HEAD_CHARACTERS, HEAD_ROWS = 100_000, 50  # Where a header is looked for.
SEP_LINE = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)

_AFTER_NUMBER = re.compile(r"^([0-9]+)\s+#.*")


@dataclass
class _Group:
    """The columns of one jump. Snakes and ladders may stand side by side."""

    kind: str | None
    columns: dict[str, int] = field(default_factory=dict)  # By role.

    @property
    def has_ends(self) -> bool:
        return sum(role in ENDS for role in self.columns) >= 2


def table_delimiter(text: str) -> str | None:
    """The delimiter under which some row is a header, and a row of numbers follows it."""
    for delimiter in sep[1] if (sep := SEP_LINE.match(text)) else DELIMITERS:
        has_header = False
        try:
            for _, row in islice(_rows(text[:HEAD_CHARACTERS], delimiter), HEAD_ROWS):
                if has_header and _numbers(row):
                    return delimiter
                has_header |= _is_header(row, delimiter)
        except SolverError:
            if has_header:
                return delimiter
    return None


def read_table(draft: Draft, text: str, delimiter: str) -> None:
    """Fill a draft. Headers and headings hold for the rows under them, up to the next."""
    header: list[str] = []
    groups: list[_Group] = []
    headings: list[str | None] = []
    measures: list[tuple[str, str, Any]] = []
    for line, row in _rows(text, delimiter):
        place, filled = f"Line {line}", [value for value in row if value]
        words = " ".join(filled)
        if header and len(_numbers(row)) > 1 and not row[len(header) :]:
            _add_row(draft, place, dict(enumerate(row)), header, groups, headings)
        elif _is_header(row, delimiter):
            header, groups = row, _groups(place, row)
        elif all(map(heading_kind, filled)):
            headings = [heading_kind(value) for value in row]
        elif measure := measure_in(words, bare=not header):
            measures.append((measure[0], place, measure[1]))
        elif len(re.findall(r"\b\d+\b", words)) < 2 and not header:
            draft.notes.append(f"{place} was taken as a title: {quoted(words)}.")
        elif len(filled) == 1 and not re.search(r"\d", words):
            draft.notes.append(f"{place} was taken as a remark: {quoted(words)}.")
        elif not header:
            draft.faults.append(f"{place} has numbers, but is above the header. Move or remove it.")
        elif row[len(header) :]:
            draft.faults.append(f"{place} has more fields than the header: {quoted(row)}.")
        else:
            _add_row(draft, place, dict(enumerate(row)), header, groups, headings)
    set_size(draft, measures)
    if not draft.jumps and not draft.faults:
        raise unsupported("The table has a header, but no jumps.")


def _is_header(row: list[str], delimiter: str) -> bool:
    roles = [role_named(name)[0] for name in row]
    is_prose = delimiter == " " and not (all(roles) and "".join(row).isalpha())
    has_ends = any(a in roles and b in roles for a, b in END_ROLES)
    return has_ends and not is_prose and len(_numbers(row)) < 2


def _groups(place: str, header: list[str]) -> list[_Group]:
    groups: list[_Group] = []
    for column, name in enumerate(header):
        role, kind = role_named(name)
        if role in ENDS:
            group = next((g for g in groups if g.kind == kind and not g.has_ends), None)
            if group is None or role in group.columns:
                groups.append(group := _Group(kind))
            group.columns[role] = column
    for group in groups:
        if not group.has_ends:
            name = quoted(header[min(group.columns.values())])
            raise SolverError(f"{place}: the column {name} is repeated, or lacks its other end.")
    return groups


def _add_row(
    draft: Draft,
    place: str,
    row: dict[int, str],
    header: list[str],
    groups: list[_Group],
    headings: list[str | None],
) -> None:
    """Each other column, such as a label, goes with the last jump that starts to its left."""
    firsts = [min(group.columns.values()) for group in groups]
    others = [column for column in row if role_named(header[column])[0] not in ENDS]
    filled = [group for group in groups if any(map(row.get, group.columns.values()))]
    for group in filled or groups[:1]:
        first = min(group.columns.values())
        own = [c for c in others if max((f for f in firsts if f <= c), default=firsts[0]) == first]
        record: dict[str, str] = {}
        for column in sorted([*group.columns.values(), *own]):
            if row.get(column):
                record.setdefault(header[column] or f"column {column + 1}", row[column])
        kinds = [kind for kind in headings[: first + 1] if kind] or [k for k in headings if k]
        add_object(draft, place, record, kinds[-1] if kinds and not group.kind else None)


def _numbers(row: list[str]) -> list[str]:
    return [value for value in row if type(whole(value)) is int]


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the line it starts on."""
    lines, start = io.StringIO(SEP_LINE.sub("", text)), 1
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            if any(row) and (values := _values(row, delimiter)):
                yield start, values
            start = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise SolverError(f"Line {start} is not valid CSV: {error}.") from None


def _values(row: list[str], delimiter: str) -> list[str]:
    """A row without its padding, arrows and comments."""
    for value in row:
        if any(len(_numbers(line.split(delimiter))) > 1 for line in value.split("\n")[1:]):
            raise csv.Error("a quotation mark is not closed")
    values = [_AFTER_NUMBER.sub(r"\1", value.strip()) for value in row]
    if delimiter == " ":
        values = [value for value in values if value not in ("->", "→")]
    while values and not values[-1]:
        values.pop()
    # A # also heads a column of row numbers, opens a label, and opens a spreadsheet's #N/A.
    is_comment = values and re.match(r"#(\s|\d*$)", values[0]) and not _is_header(values, delimiter)
    return [] if is_comment else values
