"""PDF and PNG. The shapes are SVG; typst sets all the words, which it shapes correctly."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.dice import DieSpec, die_name, read_die
from solver.render import kit
from solver.render.board import svg_document
from solver.render.cards import card_sides
from solver.render.fonts import Fonts, typst
from solver.render.label_room import key_notes
from solver.render.layout import LEAST_POINTS
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR, MONO, Palette
from solver.render.rules_card import PlayingTime
from solver.render.sheets import MARGIN, OVERLAP, PAPERS, Face, PrintOptions, text_block
from solver.words.messages import Message
from solver.words.text import listed

MAX_PRINTED_CELLS = 900
# typst holds every line of every card at once. At these limits it fits in 2 GB.
MAX_KIT_CARDS, MAX_KIT_LINES = 2000, 7000
SMALL_CELL = 0.25  # Points to a unit: a cell of 9 mm, as on A4 with 400 cells.
PIXELS_PER_INCH = 200

_HEADINGS = "how_to_play", "key", "joining"
_KIT_WORDS = "pieces", "die", "spinner", "cards"


def typeset(
    design: Design, kind: str, overlay: Overlay, time: PlayingTime, options: PrintOptions
) -> tuple[bytes, list[str]]:
    """The bytes of a "pdf" or "png" file, and any warnings about it.

    A PNG is a picture, so it has no rules card, which `time` is for, and no page height.
    """
    if design.board.size > MAX_PRINTED_CELLS:
        raise LimitError(
            f"PDF and PNG are made for up to {MAX_PRINTED_CELLS} cells. Ask for an SVG."
        )
    fonts = Fonts(options.fonts)
    palette = MONO if options.mono else COLOUR
    say = design.phrases
    face = Face(design, overlay, time if kind == "pdf" else None, options)
    warnings: list[str] = []
    data = _face_data(face) | {
        "height": face.paper[1] if kind == "pdf" else None,
        "say": {key: say(key) for key in _phrase_keys(options)},
        "poster": _poster(design, options),
        "kit": _kit(design, palette, options, warnings) if options.kit else None,
    }
    if design.cards and not design.board.questions:
        warnings.append(Message("unasked"))
    warnings += fonts.warnings("".join(_strings(data)))
    data |= {"ink": palette.ink, "frame": palette.frame, "rtl": say.is_right_to_left}
    data |= {"lang": say.language_code, "fonts": fonts.families, "maths_fonts": fonts.for_maths}
    if any(line.is_picture for line in face.drawing.words) and not fonts.for_pictures:
        warnings.append("No font has emoji in colour. Install Noto Color Emoji.")
    data |= {"picture_fonts": fonts.for_pictures, "is_grey": palette.is_grey}
    board = svg_document(face.drawing.extent, face.drawing.shapes())
    if kind == "pdf" and not face.is_key_on_face and options.paper == "a4":
        warnings += key_notes(design)
    return _compile(kind, data, board, fonts), warnings + _size_warnings(face)


def _compile(kind: str, data: dict[str, Any], board: str, fonts: Fonts) -> bytes:
    """Run page.typ on its two inputs: the data, and the board's shapes as SVG."""
    try:
        output: bytes = typst().compile(
            Path(__file__).with_name("page.typ").read_bytes(),
            font_paths=fonts.book,
            format=kind,
            ppi=PIXELS_PER_INCH,
            sys_inputs={"data": json.dumps(data), "board": board},
        )
    except typst().TypstError as error:
        raise SolverError(f"The page could not be typeset: {error.message}") from None
    return output


def _phrase_keys(options: PrintOptions) -> list[str]:
    """The keys of the catalogue's phrases that page.typ prints itself."""
    keys = list(_HEADINGS)
    if options.kit:
        keys += [*_KIT_WORDS, *(f"{key}_help" for key in _KIT_WORDS), "answer"]
    return keys


def _face_data(face: Face) -> dict[str, Any]:
    drawing = face.drawing
    key, key_columns = face.key(drawing)
    words = [
        {"text": w.text, "x": w.at.real, "y": w.at.imag, "size": w.size, "room": w.room}
        | {
            "colour": w.colour,
            "bold": w.is_bold,
            "rtl": w.is_right_to_left,
            "picture": w.is_picture,
        }
        for w in drawing.words
    ]
    return {
        "title": text_block(face.title, math.inf)
        | {"lines": face.title_lines, "size": face.title_size},
        "width": face.paper[0],
        "margin": MARGIN,
        "zoom": face.zoom,
        "leading": face.leading,
        "points_per_unit": drawing.layout.points_per_unit,
        "board_width": drawing.extent.real,
        "words": words,
        "rules": face.rules,
        "time": face.time,
        "key": key,
        "key_columns": key_columns,
        "is_key_on_face": face.is_key_on_face,
    }


def _poster(design: Design, options: PrintOptions) -> dict[str, Any] | None:
    columns, rows = options.sheets
    names = [
        [design.phrases("sheet", row=row + 1, column=column + 1) for column in range(columns)]
        for row in range(rows)
    ]
    poster = {"columns": columns, "rows": rows, "overlap": OVERLAP, "names": names}
    return poster if columns * rows > 1 else None


def _kit(
    design: Design, palette: Palette, options: PrintOptions, warnings: list[str]
) -> dict[str, Any]:
    """The kit's data for page.typ. What the user should know of it is added to `warnings`."""
    wide, high = PAPERS[options.paper]
    rollers = [_roller(design, die, palette, warnings) for die in kit.dice_to_make(design.rules)]
    if design.board.questions and not design.cards:
        warnings.append("The board has question cells but no cards, so the kit has none.")
    cards = _cards(design, line_width=wide / 2 - MARGIN - 24)
    shapes = {"pieces": kit.pieces(design.rules.players, palette), "rollers": rollers}
    return shapes | {"width": wide, "height": high, "shape_width": kit.WIDTH, "cards": cards}


def _roller(design: Design, die: DieSpec, palette: Palette, warnings: list[str]) -> dict[str, str]:
    """A die's net or its spinner, with its name if there are dice to choose from."""
    name = die_name(die) if len(design.rules.dice) > 1 else ""
    if faces := kit.cube_faces(die):
        return {"kind": "die", "name": name, "shape": kit.die_net(faces)}
    shape, thin = kit.spinner(read_die(die)[1], palette)
    if thin:
        warnings.append(f"On the spinner, {listed(thin)} are too thin to number. Use real dice.")
    return {"kind": "spinner", "name": name, "shape": shape}


def _cards(design: Design, line_width: float) -> list[dict[str, Any]]:
    cards, lines = [], 0
    for card in design.cards:
        cards.append(card_sides(card, line_width))
        lines += sum(len(side["lines"]) for side in cards[-1].values())
        if len(design.cards) > MAX_KIT_CARDS or lines > MAX_KIT_LINES:
            raise LimitError(
                f"A kit holds up to {MAX_KIT_CARDS:,} cards, with {MAX_KIT_LINES:,} lines of text. "
                f"This deck has {len(design.cards):,} cards. Split it between several boards."
            )
    return cards


def _strings(data: Any) -> Iterator[str]:
    """Every string in nested dicts and lists."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)


def _size_warnings(face: Face) -> list[str]:
    layout = face.drawing.layout
    least_points = min(layout.number_size, layout.least_size) * layout.points_per_unit
    if least_points < LEAST_POINTS - 0.05:
        return ["Some text is under 8 points. Try A3, or a poster."]
    if layout.points_per_unit < SMALL_CELL:
        return ["The cells are small. Try A3, or a poster."]
    return []
