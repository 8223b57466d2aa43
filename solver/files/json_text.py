"""JSON text to plain lists and dicts, within a limit on depth. A repeated key is a fault."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import partial
from itertools import accumulate
from typing import Any

from solver.errors import LimitError
from solver.words.text import quoted

MAX_NESTING = 20
UNREADABLE = (ValueError, ArithmeticError, RecursionError)  # All that a JSON parser may raise.

# A string with its escapes, or one that is never closed.
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')


def load_json(text: str, faults: list[str], parser: Any = json) -> Any:
    """The value in the text, with decimals kept exact. Repeated keys are added to `faults`.

    `parser` is a module with the `loads` of Python's own, whose errors are raised as they are.
    """
    brackets = re.findall(r"[][{}]", outside_strings(text))
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if any(depth > MAX_NESTING for depth in depths):
        raise too_deep()
    repeats: list[str] = []
    value = parser.loads(text, object_pairs_hook=partial(mapping_of, repeats), parse_float=Decimal)
    faults += repeats
    return value


def outside_strings(text: str) -> str:
    """JSON text without its strings."""
    return _STRING.sub("", text)


def mapping_of(faults: list[str], pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The pairs as a dict. Each repeated key is added to `faults`."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            faults.append(
                f"The key {quoted(key)} is repeated, as {quoted(mapping[key])} "
                f"and as {quoted(value)}. Keep one."
            )
        mapping[key] = value
    return mapping


def too_deep() -> LimitError:
    """The error for a file of any format that nests deeper than MAX_NESTING."""
    return LimitError(f"The file nests deeper than the limit of {MAX_NESTING} levels.")
