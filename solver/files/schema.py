"""The JSON schema of a board file. `make schema` writes it to docs/board.schema.json."""

import json
from typing import Any

from solver.files.board_file import FORMAT
from solver.game.board import DEFAULT_SIZE
from solver.game.board_checks import CHAINS, MAX_BOARD_CELLS
from solver.game.cards import MAX_CHOICES, MAX_TEXT_LENGTH
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.grid import SHAPES
from solver.game.rulebook import RULEBOOK
from solver.pictures.illustration import MAX_PICTURES

_CELL = {"$ref": "#/$defs/cell"}
_TEXT = {"$ref": "#/$defs/text"}
_PICTURE = {"picture": {"description": "A key of pictures, or sign:well.", "type": "string"}}


def _object(required: list[str], properties: dict[str, Any]) -> dict[str, Any]:
    strict = {"type": "object", "required": required, "additionalProperties": False}
    return strict | {"properties": properties}


def _showing(key: str, required: list[str], properties: dict[str, Any]) -> dict[str, Any]:
    """An object that has a text under this key, or a picture, or both."""
    either = {"anyOf": [{"required": [key]}, {"required": ["picture"]}]}
    return _object(required, {**properties, key: _TEXT, **_PICTURE}) | either


def _list(description: str, items: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "type": "array", "items": items}


def _whole(least: int, most: int, **more: Any) -> dict[str, Any]:
    return {"type": "integer", "minimum": least, "maximum": most, **more}


def _special_cell(kind: CellKind) -> dict[str, Any]:
    if not kind.most_turns:
        return _CELL
    turns = _whole(1, kind.most_turns, default=1)
    return _object(["cell"], {"cell": _CELL, "turns": turns, "label": _TEXT, **_PICTURE})


def schema() -> dict[str, Any]:
    """The JSON schema of a board file in the latest format."""
    end = _whole(0, MAX_BOARD_CELLS, description="0 is back to the start.")
    sign = {"description": "Draw it as a sign, such as +3.", "type": "boolean"}
    ends = {"from": _CELL, "to": end}
    jump = _object(["from", "to"], {**ends, "label": _TEXT, "sign": sign, **_PICTURE})
    pair = {"type": "array", "prefixItems": [_CELL, end], "minItems": 2, "maxItems": 2}
    choices = _list("The answer is the text of one.", _TEXT) | {"maxItems": MAX_CHOICES}
    rules = {
        key: {
            "description": f"{rule.label}: {rule.about}.",
            "default": rule.filed(rule.default),
            **rule.schema,
        }
        for key, rule in RULEBOOK.items()
    }
    keys = {
        "$schema": {"type": "string"},
        "format": {"enum": list(range(1, FORMAT + 1))},
        "name": _TEXT,
        "size": _whole(2, MAX_BOARD_CELLS, default=DEFAULT_SIZE, description="How many cells."),
        "columns": _CELL | {"description": "The board's width, in cells."},
        "shape": {"description": "How the cells lie.", "enum": list(SHAPES), "default": "rows"},
        "edge_jumps": {
            "description": "Allow jumps from cell 1, to cell 1 and to the final cell.",
            "type": "boolean",
            "default": False,
        },
        "chains": {
            "description": "Whether a roll follows jumps to the end, or takes one at most.",
            "enum": list(CHAINS),
            "default": "full",
        },
        "jumps": _list("Up is a ladder, down is a snake.", {"oneOf": [jump, pair]}),
        **{key: _list(kind.about, _special_cell(kind)) for key, kind in CELL_KINDS.items()},
        "language": {"description": "The printed page's.", "type": "string", "default": "en"},
        "labels": _list("What other cells show.", _showing("label", ["cell"], {"cell": _CELL})),
        "prompt": _TEXT | {"description": "What to do on a plain cell's word or picture."},
        "cards": _list(
            "The deck for the question cells.",
            _showing("question", [], {"answer": _TEXT, "choices": choices}),
        ),
        "text": {
            "description": "The printed page's own sentences, by key.",
            "type": "object",
            "additionalProperties": _TEXT,
        },
        "pictures": {
            "description": "The images that cells, jumps and cards name.",
            "type": "object",
            "maxProperties": MAX_PICTURES,
            "additionalProperties": {
                "type": "string",
                "pattern": "^data:image/(png|jpeg|webp|gif);",
            },
        },
        "rules": _object([], rules),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Snakes and Ladders board, format {FORMAT}",
        "description": "Rules between keys, such as no cycles, are checked by the solver.",
        **_object(["jumps"], keys),
        "$defs": {
            "cell": _whole(1, MAX_BOARD_CELLS),
            "text": {"type": "string", "maxLength": MAX_TEXT_LENGTH},
        },
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
