"""The jumps and the miss-a-turn cells as tables, for editing by keyboard.

A table keeps the rows it was opened with and reports all changes since, which are folded into
the design. It is opened afresh only when the design is no longer what the table shows, so the
keyboard focus survives an edit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from solver.dashboard.session import Session
from solver.design.edits import Row, jump_rows, miss_rows, with_rows
from solver.game.design import MAX_TEXT_LENGTH, Design

_DEFAULTS = {"Turns": 1}


@dataclass
class _Sheet:
    key: str
    opened_with: list[Row]
    shows: list[Row] | None  # None after a refused edit, which the table must forget.


def show(session: Session) -> None:
    st.caption(
        "Enter edits a cell, and Tab goes to the next. The last row adds one, which counts once "
        "it has both numbers. Select a row and press Delete to remove it."
    )
    st.markdown("**Snakes and ladders**")
    _table(session, "jumps", ("From", "To", "Label"), jump_rows)
    st.markdown("**Miss-a-turn cells**")
    _table(session, "misses", ("Cell", "Turns", "Label"), miss_rows)


def folded(rows: list[Row], changes: dict[str, Any], columns: tuple[str, ...]) -> list[Row]:
    """The rows after an editor's changes. A new row counts once it has both its numbers."""
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    for index, cells in changes["edited_rows"].items():
        records[int(index)] |= {
            name: v for name, v in cells.items() if v is not None or name == "Label"
        }
    kept = [record for i, record in enumerate(records) if i not in changes["deleted_rows"]]
    values = ([record.get(name) for name in columns] for record in kept + changes["added_rows"])
    return [
        (int(a), int(b), label or "") for a, b, label in values if a is not None and b is not None
    ]


def _table(
    session: Session, name: str, columns: tuple[str, ...], rows_of: Callable[[Design], list[Row]]
) -> None:
    import pandas as pd

    state, rows = st.session_state, rows_of(session.design)
    sheet = state.get(f"{name}-sheet")
    if sheet is None or sheet.shows != rows or sheet.key not in state:
        state.sheets = state.get("sheets", 0) + 1
        sheet = state[f"{name}-sheet"] = _Sheet(f"{name}-{state.sheets}", rows, rows)

    def on_change() -> None:
        entered = folded(sheet.opened_with, state[sheet.key], columns)
        accepted = session.edit(lambda design: with_rows(design, **{name: entered}))
        sheet.shows = rows_of(session.design) if accepted else None

    types = dict(zip(columns, ("Int64", "Int64", "string"), strict=True))
    config = {
        column: st.column_config.NumberColumn(step=1, width="small", default=_DEFAULTS.get(column))
        for column in columns[:2]
    }
    st.data_editor(
        pd.DataFrame(sheet.opened_with, columns=columns).astype(types),
        key=sheet.key,
        on_change=on_change,
        num_rows="dynamic",
        hide_index=True,
        height=min(35 * (len(sheet.opened_with) + 2) + 3, 388),
        placeholder="",
        column_config=config
        | {"Label": st.column_config.TextColumn(width="large", max_chars=MAX_TEXT_LENGTH)},
    )
