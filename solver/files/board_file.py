"""Reads the project's own board file. Each format only adds keys to the one before."""

import difflib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from solver.errors import SolverError
from solver.files.draft import Draft
from solver.files.json_text import UNREADABLE, load_json
from solver.files.named_pictures import put_picture, read_pictures, with_picture
from solver.files.typed import as_text, whole
from solver.game.cards import as_card
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.rulebook import RULEBOOK, Rule
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.messages import Message
from solver.words.text import listed, quoted

FORMAT = 4
# Any file may use these.
SETTINGS = "name", "columns", "shape", "edge_jumps", "chains", "miss_turn", "rules"
_WORDS = ("language", "labels", "prompt", "cards", "text", "pictures")
KEYS = tuple(dict.fromkeys(["$schema", "format", "size", "jumps", *SETTINGS, *CELL_KINDS, *_WORDS]))
JUMP_KEYS = ("from", "to", "label", "sign", "picture")
TURNS_KEYS = ("cell", "turns", "label", "picture")  # Of a cell that has a count of turns.


def is_board_file(tree: object) -> bool:
    """True if parsed JSON or YAML has a "format", or has "jumps" and only a board file's keys."""
    return isinstance(tree, dict) and ("format" in tree or {"jumps"} <= set(tree) <= set(KEYS))


def draft_of(data: bytes) -> Draft | None:
    """What a board file says. None if it is another kind of file, or is spelt more loosely."""
    draft = Draft()
    try:
        document = load_json(data.decode("utf-8-sig"), draft.faults)
    except UNREADABLE:
        return None
    if not is_board_file(document) or not are_plain_jumps(document.get("jumps", [])):
        return None
    read_board_file(draft, document)
    return draft


def are_plain_jumps(jumps: object) -> bool:
    """Whether this is a list of jumps as the schema has them."""
    return isinstance(jumps, list) and all(map(_is_plain_jump, jumps))


def _is_plain_jump(jump: Any) -> bool:
    if type(jump) is list and len(jump) == 2:
        start, end = jump
    elif type(jump) is dict:
        others = {key: type(value) for key, value in jump.items() if key not in ("from", "to")}
        if not others.items() <= {("label", str), ("sign", bool), ("picture", str)}:
            return False
        start, end = jump.get("from"), jump.get("to")
    else:
        return False
    return type(start) is int and type(end) is int and start > 0 and end >= 0


def _refuse_jumps(draft: Draft, jumps: Any) -> None:
    draft.faults.append(f'jumps must be like [{{"from": 4, "to": 14}}], not {quoted(jumps)}.')


def read_board_file(
    draft: Draft,
    document: dict[str, Any],
    add_loose_jumps: Callable[[Draft, Any], None] = _refuse_jumps,
) -> None:
    """Fill a draft from a document of any format.

    `add_loose_jumps` is given the value of "jumps", if that is not as the schema has it.
    """
    version = whole(document.get("format", FORMAT))
    if type(version) is int and version > FORMAT:
        raise SolverError(
            f"This file is in format {quoted(version)}, which is later than this release reads "
            f"(format {FORMAT}). Upgrade the solver."
        )
    if type(version) is not int or version < 1:
        draft.faults.append(f"format must be from 1 to {FORMAT}, not {quoted(version)}.")
    draft.faults += _unknown_keys(document, KEYS, "the file")
    read_pictures(draft, document.get("pictures", {}))
    jumps = document.get("jumps", [])
    if "jumps" not in document:
        draft.faults.append('The file has no "jumps". Write "jumps": [] for a board without any.')
    if are_plain_jumps(jumps):
        _add_plain_jumps(draft, jumps)
    else:
        if "format" in document and isinstance(jumps, list):
            draft.faults += _unknown_jump_keys(jumps)
        add_loose_jumps(draft, _without_signs(draft, jumps))
    for jump in jumps if isinstance(jumps, list) else ():
        if isinstance(jump, dict) and "picture" in jump:
            put_picture(draft, whole(jump.get("from")), jump)
    draft.sign_of_zero = _sign_of_zero(draft, document)
    draft.schema = str(document.get("$schema", ""))
    draft.size = whole(document.get("size"))
    read_settings(draft, document)
    _read_words(draft, document)


def _add_plain_jumps(draft: Draft, jumps: list[Any]) -> None:
    for jump in jumps:
        if type(jump) is list:
            draft.jumps.append((jump[0], jump[1]))
        else:
            draft.jumps.append((jump["from"], jump["to"]))
            if jump.get("label"):
                draft.labels[jump["from"]] = jump["label"]
            if jump.get("sign"):
                draft.signs.append(jump["from"])


def _without_signs(draft: Draft, jumps: Any) -> Any:
    """Loosely written jumps, without their signs, which the draft is given, and pictures."""
    if not isinstance(jumps, list):
        return jumps
    rest = [dict(jump) if isinstance(jump, dict) else jump for jump in jumps]
    for jump in (jump for jump in rest if isinstance(jump, dict)):
        jump.pop("picture", None)
        is_sign = jump.pop("sign", False)
        if is_sign is True:
            draft.signs.append(whole(jump.get("from")))
        elif is_sign is not False:
            wanted = "true or false"
            draft.faults.append(
                Message("must-be", rule="sign", wanted=wanted, given=quoted(is_sign))
            )
    return rest


def _sign_of_zero(draft: Draft, document: Mapping[str, Any]) -> str:
    """A jump to 0 goes back to the start. But a bare list of jumps may be another program's."""
    is_surely_ours = bool(draft.signs or document.keys() - {"jumps", "size", "name"})
    suspect = (jump for jump in draft.jumps if jump[0] == 0 or not (jump[1] or is_surely_ours))
    return next((f"it has the jump {start} → {end}" for start, end in suspect), "")


def _unknown_jump_keys(jumps: list[Any]) -> Iterator[str]:
    for number, jump in enumerate(jumps, 1):
        # An entry such as {"4": 14} has a cell for its key.
        if isinstance(jump, dict) and not any(map(str.isdecimal, jump)):
            yield from _unknown_keys(jump, JUMP_KEYS, f"entry {number} of jumps")


def read_settings(draft: Draft, document: Mapping[str, Any]) -> None:
    """Fill a draft with a document's special cells, and its keys that are in SETTINGS."""
    name = document.get("name", "")
    draft.name = str(name) if type(name) is int else name
    draft.columns = whole(document.get("columns", 0))
    shape = document.get("shape", "rows")
    draft.shape = shape.strip().lower() if isinstance(shape, str) else shape
    draft.edge_jumps = document.get("edge_jumps", False)
    draft.chains = document.get("chains", "full")
    for key, kind in CELL_KINDS.items():
        if key in document:
            _read_special_cells(draft, kind, document[key])
    rules = document.get("rules", {})
    if not isinstance(rules, dict):
        draft.faults.append(
            f'rules must be an object such as {{"die": "d6"}}, not {quoted(rules)}.'
        )
        return
    draft.faults += _unknown_keys(rules, RULEBOOK, "rules")
    for name in rules.keys() & RULEBOOK.keys():
        draft.rules[name] = _rule_value(RULEBOOK[name], rules[name])


def _rule_value(rule: Rule, value: Any) -> Any:
    """A rule's value as `Rules` takes it, from a file that may have put numbers in quotes."""
    if isinstance(value, list):
        return _with_whole_numbers(value)
    if isinstance(value, str):
        typed = rule.parse(value)  # As after the rule's flag, where 10,0 is a list and not ten.
        if isinstance(typed, list) or not isinstance(whole(value), int):
            return typed
    return value if isinstance(value, Decimal) and isinstance(rule.default, float) else whole(value)


def _with_whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_whole_numbers(part) for key, part in value.items()}
    return list(map(_with_whole_numbers, value)) if isinstance(value, list) else whole(value)


def _read_special_cells(draft: Draft, kind: CellKind, cells: object) -> None:
    if not kind.most_turns:
        draft.special[kind.key] = list(map(whole, cells)) if isinstance(cells, list) else cells
        return
    example = {"cell": 23, "turns": 1}
    for entry in _entries(draft, kind.key, cells, TURNS_KEYS, example, whole_keys=example):
        draft.special[kind.key].append((entry["cell"], entry["turns"]))
        if entry.get("label") is not None:
            draft.labels[entry["cell"]] = as_text(entry["label"])
        put_picture(draft, entry["cell"], entry)


def _read_words(draft: Draft, document: Mapping[str, Any]) -> None:
    """Fill a draft with what is printed: the language, labels, cards and sentences."""
    draft.language = document.get("language", DEFAULT_LANGUAGE)
    draft.prompt = document.get("prompt", "")
    _read_labels(draft, document.get("labels", []))
    _read_cards(draft, document.get("cards", []))
    text = document.get("text", {})
    if isinstance(text, dict):
        draft.text = text
    else:
        draft.faults.append(f"text must be an object of sentences by key, not {quoted(text)}.")


def _read_labels(draft: Draft, labels: object) -> None:
    example = {"cell": 9, "label": "dog"}
    known = [*example, "picture"]
    for entry in _entries(draft, "labels", labels, known, example, whole_keys=["cell"]):
        if "label" in entry or "picture" not in entry:
            label = as_text(entry.get("label"))
            if str(draft.labels.setdefault(entry["cell"], label)) != str(label):
                draft.faults.append(f"Cell {entry['cell']} has two labels. Keep one.")
        put_picture(draft, entry["cell"], entry)


def _read_cards(draft: Draft, cards: object) -> None:
    example = {"question": "7 × 8", "answer": "56"}
    known = [*example, "choices", "picture"]
    for entry in _entries(draft, "cards", cards, known, example, whole_keys=[]):
        question = with_picture(draft, as_text(entry.get("question", "")), entry)
        answer = as_text(entry.get("answer", ""))
        choices = entry.get("choices", [])
        texts = list(map(as_text, choices)) if isinstance(choices, list) else choices
        draft.cards.append(as_card((question, answer, texts)))


def _entries(
    draft: Draft,
    key: str,
    entries: object,
    known: Collection[str],
    example: Mapping[str, Any],
    whole_keys: Iterable[str],
) -> Iterator[dict[str, Any]]:
    """The valid objects in a list. Each of the others adds a fault to the draft.

    - `key`: the list's key in the file.
    - `entries`: its value.
    - `known`: the keys that an object may have.
    - `example`: a valid object, to show in messages.
    - `whole_keys`: the keys that need a whole number. Only "turns" has a default, which is 1.
    """
    like = json.dumps(example, ensure_ascii=False)
    if not isinstance(entries, list):
        draft.faults.append(f"{key} must be a list such as [{like}], not {quoted(entries)}.")
        return
    for number, entry in enumerate(entries, 1):
        given = entry if isinstance(entry, dict) else {}
        draft.faults += _unknown_keys(given, known, f"entry {number} of {key}")
        numbers = {name: whole(({"turns": 1} | given).get(name)) for name in whole_keys}
        if given and all(type(value) is int for value in numbers.values()):
            yield given | numbers
        else:
            draft.faults.append(f"Entry {number} of {key} must be like {like}.")


def _unknown_keys(keys: Iterable[str], known: Collection[str], place: str) -> list[str]:
    """A fault for each key that is not `known`. `place` names the object that has the keys."""
    faults = []
    for key in keys:
        if key not in known:
            nearest = difflib.get_close_matches(key[:40].lower(), known, n=1, cutoff=0.65)
            fix = f"Did you mean {nearest[0]!r}?" if nearest else f"Use {listed(known, 'or')}."
            faults.append(f"Unknown key {quoted(key)} in {place}. {fix}")
    return faults
