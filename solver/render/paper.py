"""PDF and PNG. The shapes are SVG; typst sets all the words, which it shapes correctly."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.dice import DieSpec, die_name, read_die
from solver.render import kit
from solver.render.board import svg_document
from solver.render.cards import card_sides, key_entry
from solver.render.fonts import Fonts, typst
from solver.render.label_room import key_notes
from solver.render.layout import LEAST_POINTS
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR, MONO, Palette
from solver.render.rules_card import PlayingTime, teacher_times
from solver.render.sheets import BODY_SIZE, MARGIN, OVERLAP, PAPERS, Face, PrintOptions, text_block
from solver.words.messages import Message
from solver.words.text import listed, printable

MAX_PRINTED_CELLS = 900
MAX_PACK = 40  # Boards in one PDF.
# typst holds every line of every card at once. At these limits it fits in 2 GB.
MAX_KIT_CARDS, MAX_KIT_LINES = 2000, 7000
SMALL_CELL = 0.25  # Points to a unit: a cell of 9 mm, as on A4 with 400 cells.
PIXELS_PER_INCH = 200

_HEADINGS = "how_to_play", "key", "joining"
_KIT_WORDS = "pieces", "die", "spinner", "cards"


class Printable(NamedTuple):
    """A design, with what is drawn on it and the figures for its rules card."""

    design: Design
    overlay: Overlay
    time: PlayingTime


def typeset(
    boards: Sequence[Printable], kind: str, options: PrintOptions
) -> tuple[bytes, list[str]]:
    """The bytes of a "pdf" or "png" file, and any warnings about it.

    A PNG is a picture of one board, so it has no rules card and no page height.
    """
    _check_limits([board.design for board in boards], options)
    fonts = Fonts(options.fonts)
    pages, warnings = [], []
    for board in boards:
        own: list[str] = []
        pages.append(_pages(board, kind, options, is_pack=len(boards) > 1, warnings=own))
        name = f"{printable(board.design.name)}: " if len(boards) > 1 else ""
        warnings += [name + warning if name else warning for warning in own]
    cards = [card for data in pages if data["kit"] for card in data["kit"]["cards"]]
    if sum(side["line_count"] for card in cards for side in card.values()) > MAX_KIT_LINES:
        raise _too_many_cards(len(cards))
    warnings += fonts.warnings("".join(_strings(pages)))
    if not fonts.for_pictures and any(line["picture"] for data in pages for line in data["words"]):
        warnings.append("No font has emoji in colour. Install Noto Color Emoji.")
    palette = MONO if options.mono else COLOUR
    style = {"ink": palette.ink, "frame": palette.frame, "is_grey": palette.is_grey}
    typefaces = {"fonts": fonts.families, "maths": fonts.for_maths, "emoji": fonts.for_pictures}
    return _compile(kind, {"boards": pages, "margin": MARGIN} | style | typefaces, fonts), warnings


def _check_limits(designs: Sequence[Design], options: PrintOptions) -> None:
    if any(design.board.size > MAX_PRINTED_CELLS for design in designs):
        raise LimitError(
            f"PDF and PNG are made for up to {MAX_PRINTED_CELLS} cells. Ask for an SVG."
        )
    if len(designs) > MAX_PACK:
        raise LimitError(f"One PDF holds up to {MAX_PACK} boards, not {len(designs)}.")
    if options.kit and (count := sum(len(design.cards) for design in designs)) > MAX_KIT_CARDS:
        raise _too_many_cards(count)


def _too_many_cards(count: int) -> LimitError:
    return LimitError(
        f"A kit holds up to {MAX_KIT_CARDS:,} cards, with {MAX_KIT_LINES:,} lines of text. "
        f"This one has {count:,} cards. Split it between several files."
    )


def _pages(
    board: Printable, kind: str, options: PrintOptions, is_pack: bool, warnings: list[str]
) -> dict[str, Any]:
    """One board's data for page.typ. What the user should know of it is added to `warnings`."""
    design, overlay, time = board
    palette, say = MONO if options.mono else COLOUR, design.phrases
    face = Face(design, overlay, time if kind == "pdf" else None, options)
    if design.cards and not design.board.questions:
        warnings.append(Message("unasked"))
    if kind == "pdf" and not face.is_key_on_face and options.paper == "a4":
        warnings += key_notes(design)
    warnings += _size_warnings(face)
    return _face_data(face) | {
        "shapes": svg_document(face.drawing.extent, face.drawing.shapes()),
        "height": face.paper[1] if kind == "pdf" else None,
        "paper": PAPERS[options.paper],
        "say": {key: say(key) for key in _phrase_keys(options)},
        "rtl": say.is_right_to_left,
        "lang": say.language_code,
        "mark": text_block(design.name.strip(), math.inf),
        "is_pack": is_pack,
        "poster": _poster(design, options),
        "kit": _kit(design, palette, options, warnings) if options.kit else None,
        "teacher": _teacher(board, options) if options.kit or is_pack else None,
    }


def _teacher(board: Printable, options: PrintOptions) -> dict[str, Any]:
    """The teacher's page: the times, what they assume, and the answers."""
    design, _, time = board
    most = (PAPERS[options.paper][0] - 2 * MARGIN) / BODY_SIZE / 2 - 4
    key = [key_entry(card, most, options.mono) for card in design.cards]
    words = {name: design.phrases(name) for name in ("teacher", "answer_key")}
    has_answers = any(card.answer for card in design.cards)
    return words | {"times": teacher_times(design, time), "key": key if has_answers else []}


def _compile(kind: str, data: dict[str, Any], fonts: Fonts) -> bytes:
    try:
        output: bytes = typst().compile(
            Path(__file__).with_name("page.typ").read_bytes(),
            font_paths=fonts.book,
            format=kind,
            ppi=PIXELS_PER_INCH,
            sys_inputs={"data": json.dumps(data)},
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
    line_width = PAPERS[options.paper][0] / 2 - MARGIN - 24
    rollers = [_roller(design, die, palette, warnings) for die in kit.dice_to_make(design.rules)]
    if design.quiz_cells and not design.cards:
        warnings.append("The board has question cells but no cards, so the kit has none.")
    cards = [card_sides(card, line_width, palette.is_grey) for card in design.cards]
    shapes = {"pieces": kit.pieces(design.rules.players, palette), "rollers": rollers}
    return shapes | {"shape_width": kit.WIDTH, "cards": cards}


def _roller(design: Design, die: DieSpec, palette: Palette, warnings: list[str]) -> dict[str, str]:
    """A die's net or its spinner, with its name if there are dice to choose from."""
    name = die_name(die) if len(design.rules.dice) > 1 else ""
    if faces := kit.cube_faces(die):
        return {"kind": "die", "name": name, "shape": kit.die_net(faces)}
    shape, thin = kit.spinner(read_die(die)[1], palette)
    if thin:
        warnings.append(f"On the spinner, {listed(thin)} are too thin to number. Use real dice.")
    return {"kind": "spinner", "name": name, "shape": shape}


def _strings(data: Any) -> Iterator[str]:
    """Every string in nested dicts and lists."""
    if isinstance(data, str):
        yield "" if data.startswith("<svg") else data  # Its words are set apart from it.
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
