"""Reads moves whose facts have keys: JSON objects, and key=value lines."""

import json
import re
from collections.abc import Iterable, Iterator

from solver.errors import SolverError
from solver.referee.reading.columns import (
    END,
    INNER_OBJECT,
    PLAYER,
    ROLL,
    Columns,
    EntryReader,
    Facts,
    columns_of,
)
from solver.referee.reading.entry import FIRST_CELLS, Entry, UnclearLogError, is_whole_number

MOST_QUOTED = 400  # The characters of an object that are kept to show it.

_SETTING = re.compile(r'\b(\w++)=("[^"]*+"|[^\s,;()]*+)')  # A key and its value: dice=4
# The same in an object that is not JSON, as Python or JavaScript prints one: 'dice': 4
_MEMBER = re.compile(r"""\b(\w+)["']?\s*:\s*("[^"]*"|'[^']*'|[^,}\s]*)""")
_BRACES = re.compile(r"\{(?:[^{}]*+\})?|\}")  # An object with none inside it, or else one brace.
_JSON = json.JSONDecoder()

_Record = tuple[int, Columns, Facts, str]  # With its line first, and its text last.


def objects(text: str) -> list[Entry]:
    """The moves in objects that have a roll and an end, wherever they stand in the `text`."""
    return _moves(_objects(text), {"roll", "end"}) if "{" in text else []


def settings(lines: list[str]) -> list[Entry]:
    """The moves in `lines` such as: player=Ann dice=4 old_pos=10 new_pos=14."""
    return _moves(_settings(lines), {"player", "roll", "end"})


def _moves(records: Iterable[_Record], needed: set[str]) -> list[Entry]:
    """The records with the `needed` columns. Among those, half a move is refused."""
    moves, halves, standings = EntryReader(), [], []
    for line, columns, facts, text in records:
        if needed <= columns.present:
            moves.add(line, facts, text)
        elif {"player", "start", "end"} <= columns.present or (
            is_whole_number(facts[ROLL]) and columns.present & {"player", "start", "end"}
        ):
            halves.append((line, min(needed - columns.present)))
        elif {"player", "end"} <= columns.present:
            standings.append((line, facts[PLAYER], facts[END]))
    halves += [(line, "roll") for line in _unexplained(standings, moves.entries)]
    if moves.entries and halves:
        line, lacking = min(halves)
        what = "cell to end on" if lacking == "end" else lacking
        raise UnclearLogError(
            f"Line {line:,} looks like a move, but has no {what}. Give every move the same keys."
        )
    return moves.entries


def _unexplained(standings: list[tuple[int, str, str]], moves: list[Entry]) -> list[int]:
    """The lines that put a player on a cell where none of the player's `moves` starts or ends."""
    if not standings:
        return []
    visited = {(move.player, str(cell)) for move in moves for cell in (move.start, move.end)}
    return [
        line
        for line, player, cell in standings
        if cell.isdecimal() and cell not in map(str, FIRST_CELLS) and (player, cell) not in visited
    ]


def _settings(lines: list[str]) -> Iterator[_Record]:
    for number, line in enumerate(lines, 1):
        if "=" in line:
            parts = _SETTING.split(line)  # Other text, a key, its value, other text, and so on.
            columns = columns_of(tuple(parts[1::3]))
            values = [value.strip('"') for value in parts[2::3]] if '"' in line else parts[2::3]
            yield number, columns, columns.facts(values), ""


def _objects(text: str) -> Iterator[_Record]:
    """Every object, with those inside it left out of its values."""
    unclosed: list[tuple[int, int, list[str]]] = []  # The line, the start, and the text so far.
    line, start, end = 1, 0, 0
    for found in _BRACES.finditer(text):
        line += text.count("\n", start, found.start())
        if unclosed:
            unclosed[-1][2].append(text[end : found.start()])
        start, end = found.span()
        braces = found[0]
        if braces == "{":
            unclosed.append((line, start, []))
        elif braces != "}":
            yield _object(line, braces, shown=braces)
        elif unclosed:
            first_line, opening, pieces = unclosed.pop()
            own = f'"{INNER_OBJECT}"'.join(pieces)
            yield _object(first_line, f"{{{own}}}", text[opening : min(end, opening + MOST_QUOTED)])
    if unclosed:
        unclosed[-1][2].append(text[end:])
    for first_line, _, pieces in unclosed:
        _, columns, _, _ = _object(first_line, f"{{{''.join(pieces)}}}", shown="")
        if columns.present & {"player", "roll"}:
            raise SolverError(f"Line {first_line:,} begins a move that has no closing brace.")


def _object(line: int, text: str, shown: str) -> _Record:
    """The record for the `text` of one object, braces included."""
    try:
        members = _JSON.raw_decode(text)[0]
        keys, values = tuple(members), members.values()
    except (ValueError, RecursionError):
        pairs = _MEMBER.findall(text)
        keys, values = tuple(key for key, _ in pairs), [value.strip("\"'") for _, value in pairs]
    columns = columns_of(keys)
    facts = columns.facts(values)
    if None in facts:
        facts = tuple("null" if fact is None else fact for fact in facts)
    return line, columns, tuple(map(str, facts)), shown[:MOST_QUOTED]
