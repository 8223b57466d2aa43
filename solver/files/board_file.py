"""Format 1, the project's own board file: reading its keys, and writing it."""

import difflib
import json
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any

from solver.design import Design
from solver.errors import SolverError
from solver.files.draft import Draft
from solver.files.records import add_jumps, is_number_map
from solver.files.words import whole
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.text import listed, quoted

FORMAT = 1
SETTINGS = ("name", "columns", "edge_jumps", "miss_turn", "rules")
KEYS = ("$schema", "format", "size", "jumps", *SETTINGS)
JUMP_KEYS = ("from", "to", "label")
MISS_KEYS = ("cell", "turns", "label")


def is_board_file(tree: object) -> bool:
    """True if it says so, or has jumps and no key from elsewhere."""
    return isinstance(tree, dict) and ("format" in tree or {"jumps"} <= set(tree) <= set(KEYS))


def read_board_file(draft: Draft, document: dict[str, Any]) -> None:
    """Fill a draft from a format 1 document."""
    version = whole(document.get("format", FORMAT))
    if type(version) is int and version > FORMAT:
        raise SolverError(
            f"This file is in format {quoted(version)}, which is later than this release reads "
            f"(format {FORMAT}). Upgrade the solver."
        )
    if type(version) is not int or version != FORMAT:
        draft.faults.append(f"format must be {FORMAT}, not {quoted(version)}.")
    draft.faults += _unknown_keys(document, KEYS, "the file")
    jumps = document.get("jumps", [])
    if "jumps" not in document:
        draft.faults.append('The file has no "jumps". Write "jumps": [] for a board without any.')
    if "format" in document and isinstance(jumps, list):
        for number, jump in enumerate(jumps, 1):
            if isinstance(jump, dict) and not is_number_map(jump):
                draft.faults += _unknown_keys(jump, JUMP_KEYS, f"entry {number} of jumps")
    add_jumps(draft, "jumps", jumps)
    draft.size = whole(document.get("size"))
    read_settings(draft, document)


def read_settings(draft: Draft, document: Mapping[str, Any]) -> None:
    """Read the keys in SETTINGS, which any JSON or YAML file may use."""
    name = document.get("name", "")
    draft.name = str(name) if type(name) is int else name
    draft.columns = whole(document.get("columns", 0))
    draft.edge_jumps = document.get("edge_jumps", False)
    _read_misses(draft, document.get("miss_turn", []))
    rules = document.get("rules", {})
    if not isinstance(rules, dict):
        draft.faults.append(
            f'rules must be an object such as {{"die": "d6"}}, not {quoted(rules)}.'
        )
        return
    draft.faults += _unknown_keys(rules, RULEBOOK, "rules")
    for name in rules.keys() & RULEBOOK.keys():
        value = rules[name]
        draft.rules[name] = list(map(whole, value)) if isinstance(value, list) else whole(value)


def _read_misses(draft: Draft, entries: object) -> None:
    example = '{"cell": 23, "turns": 1}'
    if not isinstance(entries, list):
        draft.faults.append(f"miss_turn must be a list such as [{example}], not {quoted(entries)}.")
        return
    for number, entry in enumerate(entries, 1):
        given = entry if isinstance(entry, dict) else {}
        draft.faults += _unknown_keys(given, MISS_KEYS, f"entry {number} of miss_turn")
        cell, turns = whole(given.get("cell")), whole(given.get("turns", 1))
        if type(cell) is not int or type(turns) is not int:
            draft.faults.append(
                f"Entry {number} of miss_turn must be like {example}: {quoted(entry)}."
            )
            continue
        draft.miss_turn.append((cell, turns))
        if given.get("label") is not None:
            draft.labels[cell] = given["label"]


def _unknown_keys(keys: Iterable[str], known: Collection[str], place: str) -> list[str]:
    faults = []
    for key in keys:
        if key not in known:
            nearest = difflib.get_close_matches(key[:40].lower(), known, n=1, cutoff=0.65)
            fix = f"Did you mean {nearest[0]!r}?" if nearest else f"Use {listed(known, 'or')}."
            faults.append(f"Unknown key {quoted(key)} in {place}. {fix}")
    return faults


def to_document(design: Design) -> dict[str, Any]:
    """The design as format 1, with every default filled in."""

    def labelled(cell: int, entry: dict[str, Any]) -> dict[str, Any]:
        return entry | {"label": design.labels[cell]} if cell in design.labels else entry

    board = design.board
    return {
        "format": FORMAT,
        "name": design.name,
        "size": board.size,
        "columns": design.columns,
        "edge_jumps": board.edge_jumps,
        "jumps": [labelled(a, {"from": a, "to": b}) for a, b in board.jumps.items()],
        "miss_turn": [labelled(c, {"cell": c, "turns": n}) for c, n in board.miss_turn.items()],
        "rules": _rules_document(design.rules),
    }


def _rules_document(rules: Rules) -> dict[str, Any]:
    if not isinstance(rules.overshoot, str):
        raise SolverError(
            "A board file cannot hold your own movement rule. Save it with a named one."
        )
    values = {name: getattr(rules, name) for name in RULEBOOK}
    if isinstance(rules.die, Mapping):
        values["die"] = {str(face): _exactly(weight) for face, weight in rules.die.items()}
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


def _exactly(weight: Decimal) -> int | float | str:
    """A weight with more digits than a float keeps is written in quotes."""
    if weight == int(weight):
        return int(weight)
    return float(weight) if Decimal(repr(float(weight))) == weight else str(weight)


def to_bytes(design: Design) -> bytes:
    """The file: one key a line, and one jump a line."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def written(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {encode(entry)}" for entry in value) + "\n  ]"
        return encode(value)

    lines = [f'  "{key}": {written(value)}' for key, value in to_document(design).items()]
    # Half a surrogate pair has no UTF-8 form, and this writes it as the JSON escape it came from.
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")
