"""Puts the page together: the drawing, the rules card, the design, the data and the script."""

import hashlib
import json
import re
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from solver.design import Design
from solver.errors import LimitError
from solver.files.disk import MAX_FILE_BYTES
from solver.files.game_file import design_element
from solver.game.cards import Card
from solver.game.dice import DieSpec, count_and_sides, die_name, face_text
from solver.game.throws import Throw, roll_text
from solver.gamefile.geometry import extent_with_pieces, geometry
from solver.gamefile.moves import MoveTable
from solver.gamefile.seatings import outpaced, seatings
from solver.pictures.illustration import picture_of
from solver.render.board import Drawing, svg_document
from solver.render.layout import Layout
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR
from solver.render.rules_card import PlayingTime, rules_card, time_sentences
from solver.words.language import DEFAULT_LANGUAGE, catalogue
from solver.words.text import printable, printable_lines

WEB = Path(__file__).with_name("web")
STYLES = "page.css", "dialogs.css"
# Each comes after those that it imports.
SCRIPTS = (
    *("data", "chance", "game", "players", "record", "motion", "pieces", "die", "news"),
    *("question", "options", "ending", "cells", "main"),
)


def game_page(design: Design, time: PlayingTime) -> bytes:
    """The game file of a design, in UTF-8. `time` is for its rules card."""
    say = design.phrases
    carried = design_element(design)
    moves = MoveTable(design).data()
    drawing = Drawing(Layout(design), COLOUR, Overlay())
    title = printable(design.name).strip() or say("title")
    data = _data(drawing.layout) | moves | {"seatings": seatings(design, time)}
    data["id"] = hashlib.sha256(carried.encode()).hexdigest()
    extent = extent_with_pieces(drawing.layout)
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = templates.from_string(_read("page.html")).render(
        say=say,
        title=title,
        design=carried,
        board=svg_document(extent, drawing.whole(), role="img", aria_label=title),
        shape=round(extent.real / extent.imag, 3),
        colours=COLOUR.seats,
        rules=rules_card(design),
        time=time_sentences(design, time),
        messages=drawing.captions.messages(),
        has_choices=design.rules.has_choices,
        drawn_jumps=design.drawn_jumps,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style="".join(map(_read, STYLES)),
        script=_script(),
    )
    written = page.encode(errors="replace")
    if len(written) > MAX_FILE_BYTES:
        raise LimitError(
            f"The game file would be over the limit of {MAX_FILE_BYTES // 10**6} MB. "
            "Use fewer cards, pictures or cells."
        )
    return written


def _data(layout: Layout) -> dict[str, Any]:
    """What the script needs besides the moves."""
    design, say = layout.design, layout.design.phrases
    keys = [key for key in catalogue(DEFAULT_LANGUAGE) if re.fullmatch(r"game_\w+", key)]
    return geometry(layout) | {
        "players": design.rules.players,
        "home": design.rules.home,
        "enterOn": say.either(map(face_text, design.rules.enter_on)),
        "answerChance": float(design.rules.answer_chance),
        "outpaced": outpaced(design),
        "comparisons": [say("game_slow"), *(say("game_faster", tenths) for tenths in range(1, 10))],
        "dice": list(map(_die, design.rules.dice, design.rules.rolls_by_die)),
        "strategy": design.rules.strategy,
        "firstThrows": [roll_text(Throw(dice)) for dice in design.rules.first_throws],
        "colours": COLOUR.seats,
        "labels": layout.labels,
        "pictures": {
            cell: _picture(design, label)
            for cell, label in design.labels.items()
            if picture_of(label)
        },
        "prompt": printable(design.prompt),
        "promptCells": design.prompt_cells,
        "hasOnlyPrompts": design.has_only_prompts,
        "cards": [_card(design, card) for card in design.cards],
        "words": {key.removeprefix("game_"): say(key) for key in keys},
    }


def _die(die: DieSpec, rolls: Sequence[tuple[int, int]]) -> dict[str, Any]:
    """`limits` has the chance of each face or any before it."""
    faces, weights = zip(*rolls, strict=True)
    count, sides = count_and_sides(die)
    total = sum(weights)
    return {
        "name": die_name(die),
        "count": count,
        "sides": sides,
        "faces": [roll_text(face) if isinstance(face, Throw) else face for face in faces],
        "limits": [ways / total for ways in accumulate(weights)],
    }


def _picture(design: Design, text: str) -> str | None:
    """The name that the page's board file has for a text's picture; or a built-in one's address."""
    picture = picture_of(text)
    return design.pictures.get(picture, picture.uri) if picture else None


def _card(design: Design, card: Card) -> dict[str, Any]:
    return {
        "picture": _picture(design, card.question),
        "question": printable_lines(card.question),
        "answer": printable_lines(card.answer),
        "choices": list(map(printable, card.lettered_choices)),
        "right": card.choices.index(card.answer) if card.choices else None,
    }


def _script() -> str:
    """The modules as one, since a page that stands alone has nowhere to import from."""
    modules = "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    return re.sub(r"(?m)^import .*\n|^export ", "", modules)


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
