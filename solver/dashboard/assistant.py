"""Design to a target. The result is one undoable edit."""

from functools import partial
from typing import Any

import streamlit as st

from solver.dashboard.session import Session
from solver.dashboard.widgets import as_markdown
from solver.design.make import make_board, usual_count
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


def show(session: Session) -> None:
    design = session.design
    goal, amount = st.columns([2, 1])
    unit, percentile, first = _GOALS[chosen := goal.selectbox("Goal", list(_GOALS))]
    value = amount.number_input(unit.capitalize(), 0.5, 1e5, first, 1.0, "%g", key=f"goal-{chosen}")
    how = st.radio(
        "How",
        [_TUNE, _MAKE],
        0 if design.board.jumps else 1,
        horizontal=True,
        label_visibility="collapsed",
    )
    search = (
        partial(tune_board, **_tuning(design))
        if how == _TUNE
        else partial(make_board, **_making(design))
    )
    free = st.toggle("Let jumps cross, share an end or stay in one row")
    state = st.session_state
    if st.button("Design it", type="primary", icon=":material/auto_fix_high:"):
        state.seed = state.get("seed", -1) + 1  # Another click gives another board.
        bar = st.progress(0.0, f"Searching for up to {TIME_LIMIT} seconds…")
        target: Any = {unit: value, "percentile": percentile}
        try:
            state.outcome = search(
                design,
                Target(**target),
                free=free,
                seed=state.seed,
                time_limit=TIME_LIMIT,
                progress=bar.progress,
            )
        except SolverError as error:
            bar.error(as_markdown(error.faults))
        else:
            session.edit(lambda _: state.outcome.design)
            st.rerun()
    if (outcome := state.get("outcome")) and outcome.design == design:
        report = as_markdown([str(outcome), *map(str, outcome.changes)])
        (st.success if outcome.met else st.warning)(report)


def _tuning(design: Design) -> dict[str, Any]:
    jumps, (left, right) = design.board.jumps, st.columns([2, 1])
    names = {start: f"{start} → {end}" for start, end in jumps.items()}
    keep = left.multiselect(
        "Never move",
        list(names),
        format_func=lambda a: names.get(a, ""),
        placeholder="Any may move",
        key="keep",
    )
    most = right.number_input("Most changes", 1, value=None, placeholder="No limit")
    return {"keep": [start for start in keep if start in jumps], "max_changes": most}


def _making(design: Design) -> dict[str, Any]:
    size, kinds = design.board.size, ("snakes", "ladders")
    return {
        kind: column.number_input(kind.capitalize(), 0, size // 2, usual_count(size))
        for kind, column in zip(kinds, st.columns(2), strict=True)
    }
