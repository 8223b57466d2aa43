"""CSV and TSV with a header row, as spreadsheets save them."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solver.errors import SolverError
from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.records import add_object
from solver.files.sizes import GRID, set_size
from solver.files.words import END_ROLES, measure_named, role_named, whole
from solver.text import quoted

DELIMITERS = ",;\t| "
MAX_ROWS_ABOVE_HEADER = 50
SEP_LINE = re.compile(r'\A"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)


class Header(NamedTuple):
    delimiter: str
    line: int
    names: list[str]


def find_header(text: str) -> Header | None:
    """The first row that names both ends of a jump, under any delimiter."""
    for delimiter in sep[1] if (sep := SEP_LINE.match(text)) else DELIMITERS:
        try:
            for line, row in islice(_rows(text, delimiter), MAX_ROWS_ABOVE_HEADER):
                roles = [role_named(name)[0] for name in row]
                is_prose = delimiter == " " and not all(roles)
                has_ends = any(a in roles and b in roles for a, b in END_ROLES)
                if has_ends and not is_prose and not _numbers(row):
                    return Header(delimiter, line, row)
        except SolverError:
            continue
    return None


def read_table(draft: Draft, text: str, header: Header) -> None:
    """Fill a draft from the rows under the header."""
    groups = _column_groups(draft, header)
    measures = []
    for line, row in _rows(text, header.delimiter):
        place, filled = f"Line {line}", [field for field in row if field]
        if row == header.names:
            continue
        if (
            len(filled) == 2
            and (measure := measure_named(filled[0]))
            and (_numbers(filled) or GRID.fullmatch(filled[1]))
        ):
            measures.append((measure, filled[0], filled[1]))
        elif line < header.line and len(_numbers(row)) > 1:
            draft.faults.append(f"{place} has numbers, but is above the header. Move or remove it.")
        elif line < header.line or (len(filled) == 1 and not re.search(r"\d", filled[0])):
            draft.notes.append(
                f"{place} was taken as a title or remark: {quoted(' '.join(filled))}."
            )
        elif any(row[len(header.names) :]):
            draft.faults.append(
                f"{place} has more fields than the header. "
                f"Put text with a {quoted(header.delimiter)} in it in double quotes."
            )
        else:
            _add_row(draft, place, row + [""] * (len(header.names) - len(row)), header, groups)
    set_size(draft, measures)
    if not draft.jumps and not draft.faults:
        raise unsupported("The table has a header, but no jumps.")


def _column_groups(draft: Draft, header: Header) -> list[list[int]]:
    """The columns of each jump in a row: snakes and ladders may stand side by side."""
    by_kind: dict[str | None, list[int]] = defaultdict(list)
    for column, name in enumerate(header.names):
        role, kind = role_named(name)
        if role is None:
            draft.unused[name or f"column {column + 1}"] = None
        elif header.names.index(name) < column:
            raise SolverError(
                f"Line {header.line}: the column {quoted(name)} is repeated. Keep one."
            )
        else:
            by_kind[kind].append(column)
    shared = by_kind.pop(None, [])
    return [columns + shared for columns in by_kind.values()] or [shared]


def _add_row(
    draft: Draft, place: str, row: list[str], header: Header, groups: list[list[int]]
) -> None:
    records = [{header.names[i]: row[i] for i in group if row[i]} for group in groups]
    with_ends = [
        record
        for record in records
        if any(role_named(name)[0] not in ("label", "kind") for name in record)
    ]
    for record in with_ends or records[:1]:
        add_object(draft, place, record, None)


def _numbers(row: list[str]) -> list[str]:
    return [field for field in row if type(whole(field)) is int]


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the line it starts on."""
    lines, start = io.StringIO(SEP_LINE.sub("", text)), 1
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            if any(_swallows_rows(field, delimiter) for field in row):
                raise csv.Error("a quotation mark is not closed")
            fields = [field.strip() for field in row]
            while fields and not fields[-1]:
                fields.pop()
            if fields and not _is_comment(fields):
                yield start, fields
            start = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise SolverError(f"Line {start} is not valid CSV: {error}.") from None


def _is_comment(fields: list[str]) -> bool:
    """A # also heads a column of row numbers, and may open a label."""
    return (
        fields[0].startswith("#")
        and len(_numbers(fields)) < 2
        and (sum(role_named(field)[0] is not None for field in fields) < 2)
    )


def _swallows_rows(field: str, delimiter: str) -> bool:
    return any(len(_numbers(line.split(delimiter))) > 1 for line in field.split("\n")[1:])
