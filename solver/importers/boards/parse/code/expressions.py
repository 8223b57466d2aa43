"""The values that source code shows without being run: literals, constants and their sums."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from math import prod
from typing import Any

from solver.importers.boards.parse.code.tokens import Token

Known = dict[str, int | None]

MOST_TOKENS_IN_AN_ARRAY = 30

_WORDS = {"true": True, "false": False, "null": None, "none": None, "nil": None}
_DOTS = (".", "::", "->")
_SUM = re.compile(r"-?\d{1,18}(?:[-+*]\d{1,9}){0,3}")
_DASHED = re.compile(r"\d[-+](?!1$)")


def dotted_name(tokens: list[Token], end: int) -> tuple[str, int]:
    """The name such as board.addSnake that stops at `end`, and where it starts."""
    words: list[str] = []
    while end and tokens[end - 1].kind == "word" and len(words) < 6:
        words.append(tokens[end - 1].text.strip("$#"))
        end -= 1
        if end < 2 or tokens[end - 1].text not in _DOTS or tokens[end - 2].kind != "word":
            break
        end -= 1
    return ".".join(reversed(words)), end


class Expressions:
    """Knows the numbers that have been declared so far. One that changes is no longer known."""

    def __init__(self) -> None:
        self._constants: Known = {}
        self._variables: Known = {}

    def remember(self, name: str, number: int | None, declaration: list[Token]) -> None:
        is_constant = name.isupper() or any(t.text in ("const", "final") for t in declaration)
        for known in (self._variables, self._constants) if is_constant else (self._variables,):
            known[name] = number if known.get(name, number) == number else None

    def value(self, tokens: list[Token]) -> list[Any]:
        """The one value that the tokens stand for, or none."""
        first = tokens[0]
        if (number := self.number(tokens)) is not None:
            return [number]
        if len(tokens) == 2 and first.text == "+" and tokens[1].kind == "number":
            return [f"+{tokens[1].text}"]
        if len(tokens) > 1:
            return []
        if first.kind == "string":
            return [re.sub(r"\\(['\"\\])", r"\1", first.unquoted)]
        if first.kind == "word" and first.text.lower() in _WORDS:
            return [_WORDS[first.text.lower()]]
        return [first.text] if first.kind == "number" else []

    def number(self, tokens: list[Token]) -> int | None:
        """SIZE - 1 and 10 * 10 are numbers, but 62-19 may be a jump."""
        return _sum(tokens, self._constants)

    def array_length(self, tokens: list[Token]) -> int:
        """For new int[N], [-1] * N and their like: the one number beside the filling. Else 0."""
        flat = list(islice(_flattened(tokens), MOST_TOKENS_IN_AN_ARRAY + 1))
        if len(flat) > MOST_TOKENS_IN_AN_ARRAY or len(flat) == len(tokens):
            return 0
        runs = [list(run) for is_sum, run in groupby(flat, self._is_in_sum) if is_sum]
        numbers = {_sum(run[run[0].text == "*" :], self._variables) for run in runs}
        lengths = [number for number in numbers if number not in (None, 0, -1)]
        return lengths[0] or 0 if len(lengths) == 1 else 0

    def _is_in_sum(self, token: Token) -> bool:
        return (
            token.kind == "number" or token.text in ("+", "-", "*") or token.text in self._variables
        )


def _sum(tokens: list[Token], known: Known) -> int | None:
    if len(tokens) > 8 or any(a.kind == b.kind != "mark" for a, b in pairwise(tokens)):
        return None
    has_name = any(token.kind == "word" for token in tokens)
    text = "".join(str(known.get(t.text)) if t.kind == "word" else t.text for t in tokens)
    text = text.replace("_", "")
    if not _SUM.fullmatch(text) or (not has_name and _DASHED.search(text)):
        return None
    return sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[\d*]+", text))


def _flattened(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.inside:
            yield from _flattened(token.inside)
            yield token
