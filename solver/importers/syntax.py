"""Loose JSON, and YAML, to plain lists and dicts, within limits. A repeated key is a fault."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any

from solver.errors import LimitError, SolverError
from solver.files.json_text import (
    MAX_NESTING,
    UNREADABLE,
    load_json,
    mapping_of,
    outside_strings,
    too_deep,
)

MAX_LENIENT_JSON_CHARACTERS = 32_000  # That parser is slow.
MAX_YAML_CHARACTERS = 250_000
MAX_YAML_VALUES = 100_000  # With every alias written out.

# The start of {4: 14}.
_NUMBER_KEY = re.compile(r"[{,]\s*\d+:")
# Signs of another language: (4, 14) or 4 => 14 or {{4, 14}} or [4] = 14 or [4 14; 9 31]
_OTHER_LITERAL = re.compile(r"\(\s*\d+\s*,|=>|\{\s*\{|\] ?=|\d +\d+ ?;")
# The colon of {4:14}, after which YAML needs a space.
_TIGHT_COLON = re.compile(r"(?<=\d):(?=\d+\s*[,}])")
# What only lenient JSON allows: a comment, a single quote, a trailing comma or a bare key.
_LENIENCY = re.compile(r"//|/\*|'|,\s*+[]}]|[{,]\s*+[A-Za-z_]\w*+\s*+:")
# An escaped backslash, or the two escapes of a character such as an emoji.
_ESCAPE = re.compile(r"(?i)\\\\|(\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2})")


class NotOneValueError(SolverError):
    """Text that opens like JSON, but is several values, or a literal of some other language."""


def parse_json(text: str, faults: list[str]) -> Any:
    """The value in JSON text. Repeated keys are added to `faults`.

    A short text may have comments, trailing commas and bare keys.
    """
    try:
        return load_json(text, faults)
    except LimitError:
        raise
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')}, at line {error.lineno}, column {error.colno}"
        has_more_values = error.msg == "Extra data" and text[error.pos] in "{[,;"
    except UNREADABLE:
        raise SolverError("The JSON holds a number that is too long to read.") from None
    outside = outside_strings(text)
    is_short = len(text) <= MAX_LENIENT_JSON_CHARACTERS
    if is_short:
        import json5

        with suppress(*UNREADABLE):
            return load_json(_ESCAPE.sub(_joined_pair, text), faults, json5)
    # A missing comma or colon must stay an error.
    if (has_more_values or _OTHER_LITERAL.search(outside)) and '"format"' not in text:
        raise NotOneValueError(f"This is not valid JSON: {cause}.")
    if not is_short and _LENIENCY.search(outside):
        raise LimitError(
            f"This is not strict JSON: {cause}. Comments, trailing commas and bare keys are read "
            f"up to {MAX_LENIENT_JSON_CHARACTERS:,} characters, so remove them."
        )
    if '"' not in text or _NUMBER_KEY.search(outside):  # A Python literal such as {4: 14} is YAML.
        with suppress(SolverError):
            return parse_yaml(_TIGHT_COLON.sub(": ", text), faults)
    raise SolverError(f"This is not valid JSON: {cause}.")


def _joined_pair(escape: re.Match[str]) -> str:
    """The character itself, for json5 would leave it as two halves."""
    return str(json.loads(f'"{escape[1]}"')) if escape[1] else escape[0]


def parse_yaml(text: str, faults: list[str]) -> Any:
    """The value in YAML text, loaded safely. Repeated keys are added to `faults`.

    Numbers are read as written: 010 is ten, and 4:14 is not a time.
    """
    import yaml

    if len(text) > MAX_YAML_CHARACTERS:
        raise LimitError(f"YAML is read up to {MAX_YAML_CHARACTERS:,} characters. Use JSON or CSV.")
    # A new subclass, so that these readers do not change PyYAML's own loader.
    loader: Any = type("Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})
    readers = {
        "int": _yaml_number,
        "float": _yaml_number,
        "timestamp": _yaml_text,
        "bool": _yaml_truth,
        "value": _yaml_text,
        "map": partial(_yaml_mapping, faults),
    }
    for tag, reader in readers.items():
        loader.add_constructor(f"tag:yaml.org,2002:{tag}", reader)
    try:
        _check_yaml_limits(yaml.parse(text, loader))
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        place = f", at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SolverError(f"This is not valid YAML: {error.problem}{place}.") from None
    except (yaml.YAMLError, UnicodeError, TypeError):
        raise SolverError(
            "This is not valid YAML: it holds a character or tag it may not."
        ) from None


def _check_yaml_limits(events: Iterable[Any]) -> None:
    """Refuse YAML that would be too large or deep with its aliases written out."""
    import yaml

    anchored: dict[str | None, tuple[int, int]] = {}  # Each anchor's count of values, and height.
    opened: list[tuple[str | None, int]] = []  # Each collection's anchor, and the count before it.
    heights = [0]  # For the document and each open collection: the most levels found inside it.
    count = 0  # The values so far.
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            # An alias to a collection that is still open would be endless.
            anchored[event.anchor] = MAX_YAML_VALUES, 0
            heights.append(0)
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            height = heights.pop() + 1
            anchored[anchor] = count - before, height
            heights[-1] = max(heights[-1], height)
        elif isinstance(event, yaml.AliasEvent):
            size, height = anchored.get(event.anchor, (1, 0))
            count += size
            heights[-1] = max(heights[-1], height)
        else:
            count += 1
        if len(opened) + heights[-1] > MAX_NESTING:
            raise too_deep()
        if count > MAX_YAML_VALUES:
            raise LimitError(f"The YAML has over {MAX_YAML_VALUES:,} values, its aliases counted.")


def _yaml_text(loader: Any, node: Any) -> object:
    return loader.construct_scalar(node)


def _yaml_number(loader: Any, node: Any) -> object:
    text = loader.construct_scalar(node)
    if re.fullmatch(r"-?[0-9]{1,30}", text):  # +10 stays text: it may be a distance.
        return int(text)
    return Decimal(text) if re.fullmatch(r"[-+]?[0-9]*\.[0-9]+", text) else text


def _yaml_truth(loader: Any, node: Any) -> object:
    text = loader.construct_scalar(node)  # A label such as "No" stays text.
    return {"true": True, "false": False}.get(text.lower(), text)


def _yaml_mapping(faults: list[str], loader: Any, node: Any) -> object:
    """A mapping as a dict. Its own keys may replace merged ones, but may not repeat each other."""
    if node.id != "mapping":
        raise TypeError("a !!map tag on something else")
    own = sum(key.tag != "tag:yaml.org,2002:merge" for key, _ in node.value)
    loader.flatten_mapping(node)  # Puts the pairs that `<<` merges in before the mapping's own.
    pairs = [(str(key), value) for key, value in loader.construct_pairs(node, deep=True)]
    merged = len(pairs) - own
    return dict(pairs[:merged]) | mapping_of(faults, pairs[merged:])
