"""Reads moves whose facts have keys: JSON objects, and key=value lines."""

import json
import re
from collections.abc import Iterable, Iterator

from solver.errors import SolverError
from solver.referee.reading.columns import column_of, entry_of
from solver.referee.reading.entry import Entry, is_whole_number

_SETTING = re.compile(r"\b(\w+)=([^\s,;]*)")  # A key and its value: dice=4
# The same in an object that is not JSON, as Python or JavaScript prints one: 'dice': 4
_MEMBER = re.compile(r"""\b(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|[^,}\s]*)""")

_Record = tuple[int, dict[str, str], str]  # Its line, its values by column, and its text.


def objects(text: str) -> list[Entry]:
    """The moves in objects that have a roll and an end, wherever they stand in the `text`."""
    return _moves(_objects(text), {"roll", "end"}) if "{" in text else []


def settings(lines: list[str]) -> list[Entry]:
    """The moves in `lines` such as: player=Ann dice=4 old_pos=10 new_pos=14."""
    records = (
        (number, {column_of(key): value for key, value in _SETTING.findall(line)}, "")
        for number, line in enumerate(lines, 1)
        if "=" in line
    )
    return _moves(records, {"player", "roll", "end"})


def _moves(records: Iterable[_Record], needed: set[str]) -> list[Entry]:
    """The records with the `needed` columns. Among those, half a move is refused."""
    entries, halves = [], []
    for line, values, text in records:
        if needed <= values.keys():
            entries.append(entry_of(line, values, text))
        elif {"player", "start", "end"} <= values.keys() or (
            is_whole_number(values.get("roll", "")) and values.keys() & {"player", "start", "end"}
        ):
            halves.append((line, min(needed - values.keys())))
    if entries and halves:
        line, lacking = halves[0]
        what = "cell to end on" if lacking == "end" else lacking
        raise SolverError(
            f"Line {line:,} looks like a move, but has no {what}. Give every move the same keys."
        )
    return entries


def _objects(text: str) -> Iterator[_Record]:
    """Every object, with those inside it left out of its values."""
    unclosed: list[tuple[int, int, list[str]]] = []  # The line, the start, and the text so far.
    line, place = 1, 0
    for brace in re.finditer(r"[{}]", text):
        line += text.count("\n", place, brace.start())
        if unclosed:
            unclosed[-1][2].append(text[place : brace.start()])
        place = brace.end()
        if brace[0] == "{":
            unclosed.append((line, brace.start(), []))
        elif unclosed:
            first_line, start, pieces = unclosed.pop()
            own = '"{…}"'.join(pieces)
            yield first_line, _members(own), text[start : min(place, start + 400)]
    if unclosed:
        unclosed[-1][2].append(text[place:])
    for first_line, _, pieces in unclosed:
        if _members("".join(pieces)).keys() & {"player", "roll"}:
            raise SolverError(f"Line {first_line:,} begins a move that has no closing brace.")


def _members(inside: str) -> dict[str, str]:
    try:
        members = json.loads(f"{{{inside}}}").items()
    except (ValueError, RecursionError):
        members = [(key, value.strip("\"'")) for key, value in _MEMBER.findall(inside)]
    return {column_of(key): "null" if value is None else str(value) for key, value in members}
