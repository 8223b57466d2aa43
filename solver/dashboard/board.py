"""The board as an editor. board.js handles the pointer; this applies the edits that it sends.

Edits are numbered and sent again until they are acknowledged, so none is lost or made twice.
"""

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from solver.analysis.display import heat, shortest_route
from solver.dashboard.previews import previews
from solver.dashboard.session import Session, analysis_of
from solver.dashboard.widgets import without_flags
from solver.design import edits
from solver.game.board import MAX_MISSED_TURNS
from solver.game.design import MAX_TEXT_LENGTH, Design
from solver.render.board import board_extent, draw_board, svg_document
from solver.render.layout import Layout
from solver.render.overlays import Heat, Overlay
from solver.render.palette import COLOUR
from solver.text import counted, listed

KEY = "editor"

_HEATS = {"Landings": "landings", "Turns left": "turns-left"}
_VIEWS = ["Board", *_HEATS, "Shortest game"]
_EDITS: dict[str, Any] = {
    "add": edits.add_jump,
    "move": edits.move_jump,
    "remove": edits.remove_jump,
    "label": edits.set_label,
    "miss": edits.set_missed_turns,
}
_FILES = {
    kind: Path(__file__).with_suffix(f".{kind}").read_text("utf-8")
    for kind in ("html", "css", "js")
}


def show(session: Session) -> None:
    design, state = session.design, st.session_state
    view = state.get("view") or _VIEWS[0]
    data = _drawing(design, view) | {
        "acknowledged": state.setdefault("acknowledged", {}),
        "refusal": _why_refused(session),
        "mean": analysis_of(design).solo.turns.mean,
        "previews": previews(design.board, design.rules, state.get("wanted_preview")),
        "limits": {"label": MAX_TEXT_LENGTH, "turns": MAX_MISSED_TURNS},
    }
    editor = st.components.v2.component("board_editor", **_FILES)  # type: ignore[arg-type]
    editor(key=KEY, data=data, on_message_change=partial(_receive, session))
    with st.container(horizontal=True, horizontal_alignment="center"):
        options: Any = {"default": _VIEWS[0], "required": True, "label_visibility": "collapsed"}
        st.segmented_control("Show on the board", _VIEWS, key="view", **options)


def _receive(session: Session) -> None:
    if not (message := st.session_state[KEY].message):
        return
    acknowledged = st.session_state.acknowledged
    for number, action, *arguments in message["edits"]:
        if number > acknowledged.get(message["sender"], 0):
            acknowledged[message["sender"]] = number
            session.edit(partial(_apply, action, arguments))
            st.session_state.refused_here = session.refusal
    st.session_state.wanted_preview = message["preview"]


def _why_refused(session: Session) -> str:
    """A gesture's refusal shows on the board too: on a narrow screen the rest is out of sight."""
    refusal = session.refusal
    is_own = refusal is st.session_state.get("refused_here")
    return without_flags(refusal.faults)[0] if refusal and is_own else ""


def _apply(action: str, arguments: list[Any], design: Design) -> Design:
    return _EDITS[action](design, *arguments)  # type: ignore[no-any-return]


@lru_cache(maxsize=32)
def _drawing(design: Design, view: str) -> dict[str, Any]:
    analysis, layout = analysis_of(design), Layout(design)
    overlay = Overlay(
        heat=Heat(*heat(analysis, _HEATS[view])) if view in _HEATS else None,
        traps=analysis.solo.trap_cells,
        route=shortest_route(analysis) if view == "Shortest game" else (),
    )
    extent, shortest = board_extent(layout, overlay), analysis.solo.turns
    caption = ""
    if view == "Shortest game":
        rolls = listed(shortest.min_rolls or [], most=16)
        caption = (
            f"{counted(shortest.min, 'turn')}: roll {rolls}." if shortest.min else "No game ends."
        )
    return {
        "svg": svg_document(extent, draw_board(layout, COLOUR, overlay), aria_label="The board"),
        "caption": caption,
        "size": design.board.size,
        "jumps": [
            {"start": a, "end": b, "from": _point(layout.anchor(a)), "to": _point(layout.end(b))}
            for a, b in design.board.jumps.items()
        ],
        "labels": dict(design.labels),
        "misses": dict(design.board.miss_turn),
        "key": [f"{number}. {label} ({where})" for number, where, label in layout.key()],
    }


def _point(point: complex) -> dict[str, float]:
    return {"x": point.real, "y": point.imag}
