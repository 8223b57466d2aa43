"""Reads a log by the user's own patterns."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import parse

from solver.errors import SolverError
from solver.referee.reading.entry import NOT_A_NUMBER, Entry, whole_number
from solver.referee.reading.lines import MAX_SENTENCE_LENGTH
from solver.referee.reading.names import TIME, plain_name
from solver.words.text import listed, quoted

FIELDS = ("player", "roll", "from", "to")
EXAMPLE = "{player}: die={roll}, square {to}"

Match = dict[str, str]  # The text of each field that one pattern found.

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def _text_matching(pattern: str) -> Callable[[str], str]:
    def text(found: str) -> str:
        return found

    parse.with_pattern(pattern)(text)
    return text


_TYPES = {
    # A broken number matches too, so that its line is refused and not passed over.
    "Number": _text_matching(rf"[-+−]?\d+(?:\.\d+)?|{NOT_A_NUMBER}"),
    "Word": _text_matching(r"[^\s,;]*"),
    "Name": _text_matching(r".+?"),
    "LastName": _text_matching(r"\w+(?: \w+)*"),  # No text follows it, to show where it ends.
}


class Patterns:
    """The user's wordings of a move. Raises SolverError for `patterns` that could read none."""

    def __init__(self, patterns: Sequence[str]) -> None:
        fields = [_fields_of(pattern) for pattern in patterns]
        named = {field for each in fields for field in each}
        if "roll" not in named or not named & {"to", "from"}:
            raise SolverError(
                f"The patterns need a {{roll}}, and a {{to}} or a {{from}}, as in '{EXAMPLE}'. "
                "Give several if a move takes several lines."
            )
        self.texts = tuple(patterns)
        self._parsers = [_parser(pattern, "Number") for pattern in patterns]
        # A line with the wording of a whole move is a move, whatever stands for its numbers.
        self._loose_parsers = [
            _parser(pattern, "Word")
            for pattern, each in zip(patterns, fields, strict=True)
            if {"roll", "to"} <= set(each) and re.search(r"[^\W\d]", _FIELD.sub("", pattern))
        ]

    def moves(self, lines: list[str]) -> list[Entry]:
        """The moves in the `lines`."""
        matches = cache(self._matches)
        return joined_moves(matches(line[:MAX_SENTENCE_LENGTH]) for line in lines)

    def _matches(self, line: str) -> list[Match]:
        """The fields of each pattern that is found in a line, from left to right."""
        results = _search(self._parsers, line) or _search(self._loose_parsers, line)
        matches: list[Match] = []
        for result in sorted(results, key=lambda each: max(each.spans.values())):
            found = dict(result.named)
            if "roll" in found and any("roll" in earlier for earlier in matches):
                # Two patterns have found the same roll.
                next(earlier for earlier in matches if "roll" in earlier).update(found)
            else:
                matches.append(found)
        for found in matches:
            if name := found.get("player"):
                found["player"] = plain_name(TIME.sub(" ", name)) or name.strip()
        return matches


def joined_moves(matches: Iterable[list[Match]]) -> list[Entry]:
    """The moves in each line's `matches`. A roll opens one, and its last cell ends it."""
    entries: list[Entry] = []
    player, start = "", None
    is_called = was_called = False  # Whether the next, or the last, roll's player was named.
    for number, on_line in enumerate(matches, 1):
        for found in on_line:
            cells = {key: whole_number(found[key], number) for key in FIELDS[1:] if key in found}
            player = found.get("player", player)
            if "roll" in found:
                start = cells.get("from", start)
                entries.append(Entry(number, player, cells["roll"], start, cells.get("to")))
                was_called, is_called, start = is_called or "player" in found, False, None
            elif "to" not in found:
                start = cells.get("from", start)
                is_called = is_called or "player" in found
            elif entries:
                move = entries[-1]
                if "player" in found and not was_called:  # The name comes after the roll.
                    move.player, was_called = player, True
                if found.get("player", move.player) == move.player:
                    if move.end is None and move.start is None:
                        move.start = cells.get("from")
                    move.end = cells["to"]
    return entries


def _search(parsers: list[parse.Parser], line: str) -> list[parse.Result]:
    results = (parser.search(line) for parser in parsers)
    return [result for result in results if isinstance(result, parse.Result)]


def _fields_of(pattern: str) -> list[str]:
    """The fields that a pattern names. It is refused unless each is known, and there once."""
    known = listed(f"{{{field}}}" for field in FIELDS)
    fields = []
    for found in _FIELD.finditer(pattern):
        if found[1] in FIELDS and found[1] not in fields:
            fields.append(found[1])
        elif found[0] not in ("{{", "}}", "{}"):
            raise SolverError(
                f"The pattern {quoted(pattern)} cannot have {quoted(found[0])} there. The fields "
                f"are {known}, each once. Write {{}} for any other text, and {{{{ for a brace."
            )
    if not fields:
        raise SolverError(f"The pattern {quoted(pattern)} has no field. The fields are {known}.")
    return fields


def _parser(pattern: str, number_type: str) -> parse.Parser:
    def typed(found: re.Match[str]) -> str:
        if found[1] == "player":
            return "{player:LastName}" if found.end() == len(pattern) else "{player:Name}"
        return f"{{{found[1]}:{number_type}}}" if found[1] else found[0]

    return parse.compile(_FIELD.sub(typed, pattern), extra_types=_TYPES)
