"""Writes a design as a board file, in the lowest format that holds it."""

import json
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from solver.design import Design
from solver.errors import SolverError
from solver.game.cards import Card
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.rule_values import DOUBLES
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.pictures.illustration import picture_of
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.text import CONTROLS

# The first format that has each key. Format 1's keys are always written, the others only if needed.
_FORMAT_OF = {key: kind.format for key, kind in CELL_KINDS.items()}
_FORMAT_OF |= dict.fromkeys(["language", "labels", "cards", "text"], 2) | {"chains": 3}
_FORMAT_OF |= dict.fromkeys(["shape", "pictures", "prompt"], 4)


def to_document(design: Design) -> dict[str, Any]:
    """The board file's JSON value."""
    board, signs = design.board, set(design.signs)
    unwritten_labels = dict(design.labels)  # Jumps and special cells take theirs out of this.

    def labelled(cell: int, entry: dict[str, Any]) -> dict[str, Any]:
        return entry | _shown(design, "label", unwritten_labels.pop(cell, ""))

    def jump(start: int, end: int) -> dict[str, Any]:
        return (
            {"from": start, "to": end, "sign": True}
            if start in signs
            else {"from": start, "to": end}
        )

    def cells_of(kind: CellKind) -> list[Any]:
        cells = getattr(board, kind.key)
        if not kind.most_turns:
            return list(cells)
        return [labelled(cell, {"cell": cell, "turns": turns}) for cell, turns in cells.items()]

    kinds = CELL_KINDS.values()
    keys = {
        "name": design.name,
        "size": board.size,
        "columns": design.columns,
        "shape": "" if design.shape == "rows" else design.shape,
        "edge_jumps": board.edge_jumps,
        "chains": "" if board.chains == "full" else board.chains,
        "jumps": [labelled(start, jump(start, end)) for start, end in board.jumps.items()],
        **{kind.key: cells_of(kind) for kind in kinds if kind.format == 1},
        "language": "" if design.language == DEFAULT_LANGUAGE else design.language,
        **{kind.key: cells_of(kind) for kind in kinds if kind.format > 1},
        "labels": [labelled(cell, {"cell": cell}) for cell in list(unwritten_labels)],
        "prompt": design.prompt,
        "cards": [_card_document(design, card) for card in design.cards],
        "text": dict(design.text),
        "pictures": {name: picture.uri for picture, name in design.pictures.items()},
    }
    needed = {key: value for key, value in keys.items() if value or _FORMAT_OF.get(key, 1) == 1}
    rules = _rules_document(design.rules)
    formats = [_FORMAT_OF.get(key, 1) for key in needed] + [RULEBOOK[key].format for key in rules]
    if _has_values_of_format_3(design):
        formats.append(3)
    if _has_values_of_format_4(design):
        formats.append(4)
    return {"format": max(formats), **needed, "rules": rules}


def _has_values_of_format_3(design: Design) -> bool:
    """Whether a key of an earlier format holds what only format 3 allows."""
    die = design.rules.die
    has_low_face = not isinstance(die, str) and min(die) <= 0
    has_choices = any(card.choices for card in design.cards)
    return has_low_face or has_choices or bool(design.signs) or 0 in design.board.jumps.values()


def _has_values_of_format_4(design: Design) -> bool:
    """The same for format 4: pictures, doubles, weights, and jumps that need one-jump chains."""
    if isinstance(die := design.rules.die, Mapping) and any(map(_is_new_weight, die.values())):
        return True
    try:
        if design.board.chains == "one":
            design.board.changed(chains="full")
    except SolverError:
        return True
    texts = [*design.labels.values(), *(card.question for card in design.cards)]
    return any(map(picture_of, texts)) or DOUBLES in design.rules.roll_again_on


def _is_new_weight(weight: Decimal | Fraction) -> bool:
    """Before format 4, a weight was a decimal with up to 30 digits on each side of the point."""
    return isinstance(weight, Fraction) or weight >= 10**30 or int(weight.as_tuple().exponent) < -30


def _shown(design: Design, key: str, text: str) -> dict[str, Any]:
    """The text under this key, and the name of its picture. Either is left out if there is none."""
    entry = {key: str(text)} if str(text) else {}
    picture = picture_of(text)
    return entry | {"picture": design.pictures.get(picture, picture.name)} if picture else entry


def _card_document(design: Design, card: Card) -> dict[str, Any]:
    others = {"answer": card.answer, "choices": list(card.choices)}
    return _shown(design, "question", card.question) | {k: v for k, v in others.items() if v}


def _rules_document(rules: Rules) -> dict[str, Any]:
    if not isinstance(rules.overshoot, str):
        raise SolverError(
            "A board file cannot hold your own movement rule. Save it with a named one."
        )
    unusual = rules.unusual()
    keys = [key for key, rule in RULEBOOK.items() if rule.format == 1 or key in unusual]
    return {key: _json_value(RULEBOOK[key].filed(getattr(rules, key))) for key in keys}


def _json_value(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(face): _json_value(weight) for face, weight in value.items()}
    if isinstance(value, Decimal):
        return _exactly(value)
    if isinstance(value, Fraction):
        return str(value)
    return list(map(_json_value, value)) if isinstance(value, tuple) else value


def _exactly(weight: Decimal) -> int | float | str:
    """A JSON value that equals the weight: text, if it has more digits than a float keeps."""
    if weight == int(weight):
        return int(weight)
    return float(weight) if Decimal(repr(float(weight))) == weight else str(weight)


def to_bytes(design: Design) -> bytes:
    """The board file in UTF-8, with one key a line, one jump a line, and controls escaped."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def written(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {encode(entry)}" for entry in value) + "\n  ]"
        return encode(value)

    document = ({"$schema": design.schema} if design.schema else {}) | to_document(design)
    lines = ",\n".join(f'  "{key}": {written(value)}' for key, value in document.items())
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", f"{{\n{lines}\n}}\n").encode()
