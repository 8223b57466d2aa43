"""One jump from one record, in any format: which way it goes, and when that is a fault."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from solver.files.draft import Draft
from solver.files.words import (
    END_ROLES,
    kind_listed,
    kind_named,
    kinds_in,
    lists_jumps,
    role_named,
    whole,
)
from solver.game.board import kind_of
from solver.text import quoted


def add_jump(
    draft: Draft,
    place: str,
    ends: tuple[Any, Any],
    kind: str | None = None,
    *,
    directed: bool = False,
    label: Any = None,
) -> None:
    """`directed` ends are stated as start and end; otherwise a `kind` sets their order."""
    start, end = whole(ends[0]), whole(ends[1])
    if type(start) is not int or type(end) is not int:
        draft.faults.append(f"{place}: {quoted(start)} and {quoted(end)} must be whole numbers.")
        return
    if kind and start != end and kind != kind_of(start, end):
        if directed:
            draft.faults.append(
                f"{place}: the {kind} from {quoted(start)} to {quoted(end)} goes "
                f"{'up' if end > start else 'down'}. Swap its ends, or change its kind."
            )
            return
        start, end = end, start
        draft.turned.append(f"{quoted(start)} → {quoted(end)}")
    draft.jumps.append((start, end))
    if label not in (None, ""):
        draft.labels[start] = str(label) if type(label) in (int, Decimal) else label


def add_object(draft: Draft, place: str, record: Mapping[str, Any], kind: str | None) -> None:
    """A jump from named values: a JSON object, or a table's row under its header."""
    values: dict[str, Any] = {}
    kinds, doubts = {kind}, []
    for key, value in record.items():
        role, named_kind = role_named(key)
        is_kind_word = isinstance(value, str) and len(value) > 1 and kind_named(value)
        if (role == "kind" and kind_named(value)) or (role is None and is_kind_word):
            kinds.add(kind_named(value))
        elif role in (None, "kind") or (role == "label" and role in values):
            draft.unused[key] = None
            if role == "kind" or (isinstance(value, bool) and kinds_in(key)):
                doubts.append(key)
        elif role in values:
            draft.faults.append(f"{place}: {quoted(key)} repeats another key. Keep one.")
        else:
            values[role] = value
            kinds.add(named_kind)
    kinds.discard(None)
    present = [pair for pair in END_ROLES if set(pair) <= set(values)]
    present = present or [p for p in [("from", "top"), ("bottom", "to")] if set(p) <= set(values)]
    if len(present) != 1:
        draft.faults.append(f'{place}: {quoted(dict(record))} needs one "from" and one "to".')
    elif len(kinds) > 1:
        draft.faults.append(f"{place} is given both as a snake and as a ladder. Keep one.")
    elif doubts and not kinds:
        given = f"{doubts[0]} {quoted(record[doubts[0]])}"
        draft.faults.append(f"{place}: the {given} is not understood. Use type: snake or ladder.")
    else:
        _add_named_ends(draft, place, values, present[0], kinds.pop() if kinds else None)


def _add_named_ends(
    draft: Draft, place: str, values: dict[str, Any], roles: tuple[str, str], kind: str | None
) -> None:
    if kind is None and roles != ("from", "to"):
        kind = "snake" if "head" in roles else "ladder"
        draft.notes.append(f"A jump given as {roles[0]} and {roles[1]} was taken to be a {kind}.")
    directed = "from" in roles or "to" in roles or ("head" in roles and kind == "snake")
    ends = values[roles[0]], values[roles[1]]
    add_jump(draft, place, ends, kind, directed=directed, label=values.get("label"))


def add_jumps(draft: Draft, key: str, entries: Any, kind: str | None = None) -> None:
    """Every jump of a map from start to end, or of a list of pairs, objects or one-entry maps."""
    if isinstance(entries, dict) and entries and all(map(lists_jumps, entries)):
        for name, inner in entries.items():
            add_jumps(draft, name, inner, kind_listed(name) or kind)
    elif isinstance(entries, dict) and entries and not is_number_map(entries):
        add_object(draft, f"In {key}", entries, kind)
    elif isinstance(entries, dict):
        for ends in entries.items():
            add_jump(draft, f"In {key}", ends, kind, directed=True)
    elif isinstance(entries, list):
        for number, entry in enumerate(entries, 1):
            place = f"Entry {number} of {key}"
            if isinstance(entry, list) and len(entry) == 2:
                add_jump(draft, place, (entry[0], entry[1]), kind)
            elif is_number_map(entry):
                add_jumps(draft, key, entry, kind)
            elif isinstance(entry, dict):
                add_object(draft, place, entry, kind)
            else:
                draft.faults.append(
                    f"{place}: {quoted(entry)} is not a jump. Write a pair such as [4, 14]."
                )
    else:
        draft.faults.append(
            f"{key} must be a list of jumps such as [[4, 14]], not {quoted(entries)}."
        )


def is_number_map(value: object) -> bool:
    """True for a mapping such as {"4": 14}."""
    return isinstance(value, dict) and any(type(whole(key)) is int for key in value)
