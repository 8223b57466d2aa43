"""Controls for every rule, and for the board's name and size."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from solver.dashboard.session import Session
from solver.dashboard.widgets import bound
from solver.design.edits import MAX_CELLS, MIN_CELLS, allow_edge_jumps, change_rules, resize
from solver.errors import SolverError
from solver.game.design import Design
from solver.game.dice import die_text
from solver.game.rules import MAX_PLAYERS, MIN_PLAYERS

_DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "2d6"]
_OVERSHOOT = {"stay": "Stay where you are", "bounce": "Bounce back", "win": "Win anyway"}
_LABELS = {
    "seconds_per_turn": "Seconds per turn",
    "enter_on": "Roll needed to enter",
    "roll_again_on": "Roll again after",
}


def show_name(session: Session) -> None:
    name = bound(session, "name", session.design.name, lambda d, text: replace(d, name=text))
    options: Any = {"placeholder": "Name this board", "label_visibility": "collapsed"}
    st.text_input("Board name", **options, **name)


def show(session: Session) -> None:
    design, rules = session.design, session.design.rules

    def rule(name: str, value: object) -> Any:
        return bound(session, name, value, partial(_set_rule, name))

    players, seconds, overshoot = st.columns(3)
    players.selectbox(
        "Players", range(MIN_PLAYERS, MAX_PLAYERS + 1), **rule("players", rules.players)
    )
    pace = rule("seconds_per_turn", float(rules.seconds_per_turn))
    seconds.number_input(_LABELS["seconds_per_turn"], step=1.0, format="%g", **pace)
    named: Callable[[str], str] = _OVERSHOOT.__getitem__
    overshoot.selectbox(
        "If you roll past the end",
        list(_OVERSHOOT),
        format_func=named,
        **rule("overshoot", rules.overshoot),
    )

    die, enter, again = st.columns(3)
    text, faces = die_text(rules.die), rules.odds.faces
    about = "Or type your own: 3d4, faces such as 1,1,2,3, or weights such as 1:0.32,2:0.68."
    dice = list(dict.fromkeys([*_DICE, text]))
    die.selectbox("Die", dice, accept_new_options=True, help=about, **rule("die", text))
    entry, extra = (
        rule("enter_on", list(rules.enter_on)),
        rule("roll_again_on", list(rules.roll_again_on)),
    )
    enter.multiselect(_LABELS["enter_on"], faces, placeholder="Any roll", **entry)
    again.multiselect(_LABELS["roll_again_on"], faces, placeholder="Never", **extra)

    for seat, (column, start) in enumerate(
        zip(st.columns(max(rules.players, 3)), rules.starts, strict=False)
    ):
        control = bound(session, f"start-{seat}", start, partial(_set_start, seat))
        column.number_input(
            f"Seat {seat + 1} starts on", 0, help=None if seat else "0 is off the board.", **control
        )

    cells, columns, _ = st.columns(3)
    cells.number_input(
        "Cells", MIN_CELLS, MAX_CELLS, **bound(session, "size", design.board.size, resize)
    )
    width = bound(session, "columns", design.columns, lambda d, n: replace(d, columns=n))
    columns.number_input("Columns", 1, **width)
    edges = bound(session, "edge_jumps", design.board.edge_jumps, allow_edge_jumps)
    st.toggle("Jumps may touch the first and last cell", **edges)


def _set_rule(name: str, design: Design, value: object) -> Design:
    try:
        return change_rules(design, **{name: value})
    except SolverError as error:
        raise SolverError(*map(_with_label, error.faults)) from None


def _with_label(fault: str) -> str:
    """A fault opens with the rule's name in a file, which the page never shows."""
    name, _, rest = fault.partition(" ")
    return f"“{_LABELS[name]}” {rest}" if name in _LABELS else fault


def _set_start(seat: int, design: Design, cell: int) -> Design:
    starts = list(design.rules.starts)
    starts[seat] = cell
    return change_rules(design, start=cell if len(set(starts)) == 1 else starts)
