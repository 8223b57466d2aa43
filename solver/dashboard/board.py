"""The board's drawing, and what web/editor.js needs to know to edit it."""

from functools import lru_cache
from typing import Any

from solver.analysis.piece.overlays import best_choices, best_moves, heat, shortest_route
from solver.dashboard.panels import play
from solver.dashboard.previews import previews
from solver.dashboard.view import View, analysis_of
from solver.design import Design
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.rules import Rules
from solver.game.throws import dice_shown, roll_text
from solver.pictures.illustration import picture_of
from solver.render.board import Drawing, svg_document
from solver.render.layout import Layout
from solver.render.overlays import Heat, Overlay
from solver.render.palette import COLOUR
from solver.words.text import counted, listed
from solver.workshop.editing.edits import Spot

_HINT = "Drag from cell to cell to add a snake or ladder. Drag an end to move it. Click for more."
_TOUCH_HINT = "Hold a cell, then drag to add a snake or ladder, or to move its end. Tap for more."
_BEST_CHOICES = "For the fewest turns: the die to throw, and × on a ladder to decline."
_BEST_MOVES = "For the fewest turns: the cell to move to with this roll. × declines its ladder."
_HEATS = {"landings": "Landings", "turns-left": "Turns left"}
_VIEWS = {"board": "Board", **_HEATS, "shortest": "Shortest game"}


def editor(view: View, is_playing: bool) -> dict[str, Any]:
    """The board's part of the page: its `html`, and its `drawing` for the script."""
    design, rules = view.design, view.design.rules
    views = _VIEWS | ({"best": "Best play"} if rules.has_choices else {})
    shown, rolls = view.chosen("view", views), _rolls_to_show(rules)
    roll = view.chosen("roll", rolls) if shown == "best" else ""
    picture, svg = _drawing(design, shown, roll)
    drawing = {
        "version": view.version.id,
        "svg": svg,
        "size": design.board.size,
        "centres": [_point(picture.layout.centre(cell)) for cell in range(design.board.size + 1)],
        "rows": [_row(name, spot, picture.layout) for name, spot in view.version.spots.items()],
        "kinds": [_kind(kind, design) for kind in CELL_KINDS.values()],
        "mean": view.analysis.solo.turns.mean,
    }
    priced = {} if is_playing else previews(design, view.options.get("preview"))
    drawing |= {"hint": _HINT, "touchHint": _TOUCH_HINT, "previews": priced}
    if shown == "shortest":
        drawing |= {"hint": _shortest_game(view), "touchHint": None}
    if shown == "best":
        drawing |= {"hint": _BEST_MOVES if roll else _BEST_CHOICES, "touchHint": None}
    menus = {
        "views": views,
        "view": shown,
        "rolls": rolls,
        "roll": roll,
        "kinds": CELL_KINDS.values(),
    }
    html = view.html("board", key=picture.captions.key(), is_playing=is_playing, **menus)
    player = play.player(view.version, view.options.get("player")) if is_playing else None
    return {"html": html, "drawing": drawing, "player": player}


def has_key(design: Design) -> bool:
    """Whether some labels have no room on the board."""
    return bool(design.labels and _drawing(design, "board", "")[0].captions.marks)


def _rolls_to_show(rules: Rules) -> dict[str, str]:
    """The menu beside the best play."""
    has_any = len(rules.dice) > 1 or rules.optional_ladders
    rolls = sorted((roll for roll, _ in rules.rolls), key=dice_shown) if rules.has_choices else []
    return ({"": "Any roll"} if has_any else {}) | {
        roll_text(r): f"Roll {roll_text(r)}" for r in rolls
    }


@lru_cache(maxsize=32)
def _drawing(design: Design, shown: str, roll: str) -> tuple[Drawing, str]:
    analysis, layout = analysis_of(design), Layout(design)
    advice = {}
    if shown == "best":
        rolls = {roll_text(each): each for each, _ in design.rules.rolls}
        advice = best_moves(analysis, rolls[roll]) if roll else best_choices(analysis)
    overlay = Overlay(
        advice=advice,
        heat=Heat(shown, heat(analysis, shown)) if shown in _HEATS else None,
        traps=analysis.solo.trap_cells,
        route=shortest_route(analysis) if shown == "shortest" else (),
    )
    picture = Drawing(layout, COLOUR, overlay)
    return picture, svg_document(picture.extent, picture.whole(), aria_label="The board")


def _shortest_game(view: View) -> str:
    turns = view.analysis.solo.turns
    if turns.min is None:
        return "No game ends."
    how = f"roll {listed(map(roll_text, turns.min_rolls or []), most=1000)}"
    if answers := ["right" if is_right else "wrong" for is_right in turns.min_answers]:
        how += f"; answer {listed(answers, most=1000)}"
    return f"{counted(turns.min, 'turn')}: {how}."


def _kind(kind: CellKind, design: Design) -> dict[str, Any]:
    clashes = [other.key for other in CELL_KINDS.values() if kind.clashes_with(other)]
    on_jumps = kind.can_start_jump(design.board.chains)
    return {"key": kind.key, "isAction": kind.is_action, "onJumps": on_jumps, "clashes": clashes}


def _row(name: str, spot: Spot, layout: Layout) -> dict[str, Any]:
    ends = (
        {"from": layout.anchor(spot.cell), "to": layout.end(spot.end)}
        if spot.end is not None
        else {}
    )
    has_picture = bool(picture_of(spot.label))
    return {
        "name": name,
        "has_picture": has_picture,
        **spot._asdict(),
        **{key: _point(at) for key, at in ends.items()},
    }


def _point(at: complex) -> dict[str, float]:
    return {"x": at.real, "y": at.imag}
