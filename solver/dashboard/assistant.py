"""Design to a target. The result is one undoable edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from solver.dashboard.files import starting_points
from solver.dashboard.session import Session
from solver.dashboard.widgets import as_markdown, without_flags
from solver.design.make import make_board, usual_count
from solver.design.search import Outcome
from solver.design.target import Target
from solver.design.tune import tune_board
from solver.errors import SolverError
from solver.game.design import Design

TIME_LIMIT = 20
_TUNE, _MAKE = "Change this board a little", "Make a new board"
# Each goal's unit, its percentile, and the value first offered.
_GOALS = {
    "Nine games in ten end within": ("minutes", 90, 20.0),
    "A game takes on average": ("minutes", None, 10.0),
    "One piece alone needs on average": ("turns", None, 30.0),
}

Search = Callable[..., Outcome]


def show(session: Session) -> None:
    design, (left, right) = session.design, st.columns([2, 1])
    unit, percentile, first = _GOALS[goal := left.selectbox("Goal", list(_GOALS), **_kept("goal"))]
    value = right.number_input(unit.capitalize(), value=first, step=1.0, format="%g", **_kept(goal))
    table = f"{design.rules.players} players at {design.rules.seconds_per_turn:g} seconds a turn"
    st.caption(
        "The game is made longer or shorter, to come close to this. "
        + (f"It is for {table}, as set under Rules." if unit == "minutes" else "")
    )
    usual = 0 if design.board.jumps else 1
    row: Any = {"horizontal": True, "label_visibility": "collapsed"}
    how = st.radio("How", [_TUNE, _MAKE], usual, **row, **_kept(f"how-{usual}"))
    search = _tuning(design) if how == _TUNE else _making(design)
    free = st.toggle("Let jumps cross, share an end or stay in one row", **_kept("free"))
    if st.button("Design it", type="primary", icon=":material/auto_fix_high:"):
        _run(session, partial(search, free=free), {unit: value, "percentile": percentile})
    if (outcome := st.session_state.get("outcome")) and outcome.design == design:
        report = as_markdown([str(outcome), *map(str, outcome.changes)])
        (st.success if outcome.met else st.warning)(report)


def _run(session: Session, search: Search, target: dict[str, Any]) -> None:
    state = st.session_state
    state.outcome, state.seed = None, state.get("seed", -1) + 1  # Each click gives another board.
    bar = st.progress(0.0, f"Searching for up to {TIME_LIMIT} seconds. Any edit stops the search.")
    try:
        outcome = state.outcome = search(
            Target(**target), seed=state.seed, time_limit=TIME_LIMIT, progress=bar.progress
        )
    except SolverError as error:
        bar.error(as_markdown(without_flags(error.faults)))
    else:
        session.edit(lambda _: outcome.design)
        st.rerun()


def _tuning(design: Design) -> Search:
    jumps, (left, right) = design.board.jumps, st.columns([2, 1])
    names = {start: f"{start} → {end}" for start, end in jumps.items()}
    keep = left.multiselect(
        "Never move",
        list(names),
        format_func=lambda a: names.get(a, ""),
        placeholder="Any may move",
        **_kept("keep"),
    )
    most = right.number_input(
        "Most changes", 1, value=None, placeholder="No limit", **_kept("most-changes")
    )
    return partial(tune_board, design, keep=[a for a in keep if a in jumps], max_changes=most)


def _making(design: Design) -> Search:
    size, kinds = design.board.size, ("snakes", "ladders")
    counts = {
        kind: column.number_input(
            kind.capitalize(), 0, size // 2, usual_count(size), **_kept(f"{kind}-{size}")
        )
        for kind, column in zip(kinds, st.columns(2), strict=True)
    }
    # A new board keeps the user's own name, but not that of a shipped board.
    name = "" if design.name in starting_points() else design.name
    return partial(make_board, replace(design, name=name), **counts)


def _kept(key: str) -> Any:
    """Arguments for a control that keeps its value while another panel is open."""
    return {"key": key, "persist_state": "session"}
