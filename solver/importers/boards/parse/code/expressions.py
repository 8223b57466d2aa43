"""The values that source code shows without being run: literals, constants and their sums."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from math import prod
from typing import Any

from solver.importers.boards.parse.code.tokens import Token

Known = dict[str, int | None]  # Each name's number: None if it has none, or has changed.

MOST_TOKENS_IN_AN_ARRAY = 30
_MOST_TOKENS_IN_A_SUM = 8
_MOST_WORDS_IN_A_NAME = 6

_WORDS = {"true": True, "false": False, "null": None, "none": None, "nil": None}
_DOTS = (".", "::", "->")
_SUM = re.compile(r"-?\d{1,18}(?:[-+*]\d{1,9}){0,3}")  # "100", "10*10+1"
# The dash of 62-19, which may be a jump. A last -1 or +1 is taken as arithmetic.
_DASHED = re.compile(r"\d[-+](?!1$)")


def dotted_name(tokens: list[Token], end: int) -> tuple[str, int]:
    """The name, such as board.addSnake, that ends before the index `end`; and its first index."""
    words: list[str] = []
    while end and tokens[end - 1].kind == "word" and len(words) < _MOST_WORDS_IN_A_NAME:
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
        """Record an assignment. `declaration` is what stands before its equals sign."""
        _assign(self._variables, name, number)
        if name.isupper() or any(token.text in ("const", "final") for token in declaration):
            _assign(self._constants, name, number)

    def value(self, tokens: list[Token]) -> list[Any]:
        """A list of the one value that the tokens stand for, even None; or else an empty list."""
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
        """The number that the tokens work out to, as SIZE - 1 does. 62-19 is left as a jump."""
        return _sum(tokens, self._constants)

    def array_length(self, tokens: list[Token]) -> int:
        """The length of the array that `new int[N]`, `[-1] * N` or the like makes; or else 0.

        That is the one number in the tokens besides a filling of 0 or -1.
        """
        flat = list(islice(_flattened(tokens), MOST_TOKENS_IN_AN_ARRAY + 1))
        has_no_brackets = len(flat) == len(tokens)
        if len(flat) > MOST_TOKENS_IN_AN_ARRAY or has_no_brackets:
            return 0
        runs = [list(run) for is_sum, run in groupby(flat, self._is_in_sum) if is_sum]
        sums = [run[1:] if run[0].text == "*" else run for run in runs]
        numbers = {_sum(terms, self._variables) for terms in sums}
        lengths = [number for number in numbers if number and number != -1]
        return lengths[0] if len(lengths) == 1 else 0

    def _is_in_sum(self, token: Token) -> bool:
        return (
            token.kind == "number" or token.text in ("+", "-", "*") or token.text in self._variables
        )


def _assign(known: Known, name: str, number: int | None) -> None:
    has_changed = name in known and known[name] != number
    known[name] = None if has_changed else number


def _sum(tokens: list[Token], known: Known) -> int | None:
    """The value of a short sum of products of whole numbers and known names; or else None."""
    if len(tokens) > _MOST_TOKENS_IN_A_SUM:
        return None
    if any(left.kind == right.kind != "mark" for left, right in pairwise(tokens)):
        return None  # "4 14" must not be joined into 414.
    has_name = any(token.kind == "word" for token in tokens)
    text = "".join(str(known.get(t.text)) if t.kind == "word" else t.text for t in tokens)
    text = text.replace("_", "")
    if not _SUM.fullmatch(text) or (not has_name and _DASHED.search(text)):
        return None
    return sum(prod(map(int, term.split("*"))) for term in re.findall(r"[-+]?[\d*]+", text))


def _flattened(tokens: list[Token]) -> Iterator[Token]:
    """The tokens at every depth. A bracket with content comes both before it and after it."""
    for token in tokens:
        yield token
        if token.inside:
            yield from _flattened(token.inside)
            yield token
