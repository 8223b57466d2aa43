"""Reads a log by the user's own patterns."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter

import parse

from solver.errors import SolverError
from solver.referee.reading.entry import NOT_A_NUMBER, Entry
from solver.referee.reading.lines import MAX_SENTENCE_LENGTH
from solver.referee.reading.matches import FIELDS, Match, joined_moves
from solver.referee.reading.names import TIME, plain_name
from solver.words.text import listed, printable, quoted

EXAMPLE = "{player}: die={roll}, square {to}"

_SPACES = re.compile(r"\s+")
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
        self._parsers = [_Parser(pattern, "Number") for pattern in patterns]
        # A line with the wording of a whole move is a move, whatever stands for its numbers.
        self._loose_parsers = [
            _Parser(pattern, "Word")
            for pattern, each in zip(patterns, fields, strict=True)
            if {"roll", "to"} <= set(each) and re.search(r"[^\W\d]", _FIELD.sub("", pattern))
        ]

    def moves(self, lines: list[str]) -> list[Entry]:
        """The moves in the `lines`."""
        matches = cache(self._matches)
        return joined_moves(map(matches, lines))

    def _matches(self, line: str) -> list[Match]:
        """The fields of each pattern that is found in a line, from left to right."""
        text = searched_text(line)
        results = _search(self._parsers, text) or _search(self._loose_parsers, text)
        matches: list[Match] = []
        for _, found in sorted(results, key=itemgetter(0)):
            if "roll" in found and any("roll" in earlier for earlier in matches):
                # Two patterns have found the same roll.
                next(earlier for earlier in matches if "roll" in earlier).update(found)
            else:
                matches.append(found)
        for found in matches:
            if name := found.get("player"):
                found["player"] = plain_name(TIME.sub(" ", name)) or name.strip()
        return matches


def searched_text(line: str) -> str:
    """A `line` as patterns see it. A run of spaces or tabs is one space, as columns are padded."""
    return _SPACES.sub(" ", printable(line[:MAX_SENTENCE_LENGTH]))


class _Parser:
    """One `pattern`, whose numbers are of the `number_type`.

    Its parts between {}s are searched for one after another. As a single expression, a few {}s
    could take minutes to fail on one line.
    """

    def __init__(self, pattern: str, number_type: str) -> None:
        spaced = _SPACES.sub(" ", pattern)
        gaps = [found.span() for found in _FIELD.finditer(spaced) if found[0] == "{}"]
        edges = [0, *chain.from_iterable(gaps), len(spaced)]
        parts = (spaced[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        self._parts = [_compiled(part, number_type) for part in parts]

    def search(self, line: str) -> tuple[int, Match] | None:
        """Where the last field starts in the `line`, and all the fields; or None."""
        fields: Match = {}
        place = last_field = 0
        for part in self._parts:
            found = part.search(line, place, evaluate_result=False) if place <= len(line) else None
            if not isinstance(found, parse.Match):
                return None
            result = found.evaluate_result()
            for name, text in result.named.items():
                is_die = name.startswith("roll") and "roll" in fields
                fields[name.rstrip("0123456789")] = f"{fields['roll']} {text}" if is_die else text
            last_field = max([last_field, *(start for start, _ in result.spans.values())])
            place = found.match.end() + 1  # A {} stands for one character at least.
        return last_field, fields


def _search(parsers: list[_Parser], line: str) -> list[tuple[int, Match]]:
    return [result for parser in parsers if (result := parser.search(line))]


def _fields_of(pattern: str) -> list[str]:
    """The fields that a pattern names. It is refused if one is unknown, or repeated in vain."""
    known = listed(f"{{{field}}}" for field in FIELDS)
    fields = []
    for found in _FIELD.finditer(pattern):
        if found[1] in FIELDS and (found[1] == "roll" or found[1] not in fields):
            fields.append(found[1])
        elif found[0] not in ("{{", "}}", "{}"):
            raise SolverError(
                f"The pattern {quoted(pattern)} cannot have {quoted(found[0])} there. The fields "
                f"are {known}, each once but for dice. Write {{}} for any other text, "
                "and {{ for a brace."
            )
    if not fields:
        raise SolverError(f"The pattern {quoted(pattern)} has no field. The fields are {known}.")
    return fields


def _compiled(pattern: str, number_type: str) -> parse.Parser:
    def typed(found: re.Match[str]) -> str:
        if found[1] == "player":
            return "{player:LastName}" if found.end() == len(pattern) else "{player:Name}"
        name = f"roll{found.start()}" if found[1] == "roll" else found[1]  # There may be several.
        return f"{{{name}:{number_type}}}" if name else found[0]

    return parse.compile(_FIELD.sub(typed, pattern), extra_types=_TYPES)
