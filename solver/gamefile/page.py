"""Puts the page together: the drawing, the rules card, the design, the data and the script."""

import hashlib
import json
import re
from itertools import accumulate
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from solver.design import Design
from solver.errors import LimitError
from solver.files.disk import MAX_FILE_BYTES
from solver.files.game_file import design_element
from solver.game.cards import Card
from solver.game.dice import face_text
from solver.gamefile.geometry import extent_with_pieces, geometry
from solver.gamefile.moves import move_table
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
SCRIPTS = "data", "chance", "game", "record", "motion", "pieces", "die", "news", "question", "main"


def game_page(design: Design, time: PlayingTime) -> bytes:
    """The game file of a design, in UTF-8. `time` is for its rules card."""
    say = design.phrases
    carried = design_element(design)
    moves = move_table(design.board, design.rules)
    drawing = Drawing(Layout(design), COLOUR, Overlay())
    title = printable(design.name).strip() or say("title")
    data = _data(drawing.layout) | {
        "moves": moves,
        "id": hashlib.sha256(carried.encode()).hexdigest(),
    }
    extent = extent_with_pieces(drawing.layout)
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = templates.from_string(_read("page.html")).render(
        say=say,
        title=title,
        design=carried,
        board=svg_document(extent, drawing.whole(), role="img", aria_label=title),
        shape=round(extent.real / extent.imag, 3),
        colours=COLOUR.seats[: design.rules.players],
        rules=rules_card(design),
        time=time_sentences(design, time),
        key=drawing.captions.key(),
        drawn_jumps=design.drawn_jumps,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style="".join(map(_read, STYLES)),
        script=_script(),
    )
    written = page.encode(errors="replace")
    if len(written) > MAX_FILE_BYTES:
        raise LimitError(
            f"The game file would be over the limit of {MAX_FILE_BYTES // 10**6} MB. "
            "Use fewer cards or cells."
        )
    return written


def _data(layout: Layout) -> dict[str, Any]:
    """What the script needs besides the moves."""
    design = layout.design
    faces, weights = design.rules.odds
    total = sum(weights)
    keys = [key for key in catalogue(DEFAULT_LANGUAGE) if key.startswith("game_")]
    return geometry(layout) | {
        "starts": design.rules.starts,
        "faces": faces,
        "faceTexts": list(map(face_text, faces)),
        "limits": [ways / total for ways in accumulate(weights)],
        "colours": COLOUR.seats,
        "labels": layout.labels,
        "cards": list(map(_card, design.cards)),
        "words": {key.removeprefix("game_"): design.phrases(key) for key in keys},
    }


def _card(card: Card) -> dict[str, Any]:
    question, answer = map(printable_lines, card)
    return {
        "question": question,
        "answer": answer,
        "choices": [
            {"text": printable(choice), "isRight": choice == card.answer} for choice in card.choices
        ],
    }


def _script() -> str:
    """The modules as one, since a page that stands alone has nowhere to import from."""
    modules = "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    return re.sub(r"(?m)^import .*\n|^export ", "", modules)


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
