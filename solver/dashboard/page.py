"""Lays out the page. The headline figures are sent first, so that they repaint first."""

import os
import time
from functools import partial
from pathlib import Path

import streamlit as st

from solver.dashboard import assistant, board, files, headline, jumps, lengths, rules, tables
from solver.dashboard.session import Session, Version
from solver.errors import LimitError
from solver.files.links import START_VARIABLE, from_link, to_link
from solver.files.store import load

LINK_PARAMETER = "board"
SECONDS_TO_FLUSH = 0.035

_STYLE = Path(__file__).with_name("page.css")
_PANELS = {
    "Length": lengths.show,
    "Jumps": jumps.show,
    "Edit as table": tables.show,
    "Rules": rules.show,
    "Design to a target": assistant.show,
}


def show_page() -> None:
    st.set_page_config(page_title="Snakes and Ladders designer", layout="wide")
    st.html(_STYLE)
    session = _session()
    toolbar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
    with st.container(key="workspace"):
        left, right = st.columns([10, 11], gap="medium")
    with right:
        headline.show_figures(session)
    time.sleep(SECONDS_TO_FLUSH)  # Lets the server's thread send them before this one computes on.
    with left:
        board.show(session)
    with toolbar:
        _show_toolbar(session)
    with right:
        headline.show_status(session)
        _keep_in_link(session)
        tabs = st.tabs(list(_PANELS), key="panel", on_change="rerun")
        for tab, show in zip(tabs, _PANELS.values(), strict=True):
            if tab.open:
                with tab:
                    show(session)


def _session() -> Session:
    if "session" not in st.session_state:
        start = from_link(link) if (link := os.environ.get(START_VARIABLE)) else load("classic")
        session = st.session_state.session = Session(Version(start, start))
        if LINK_PARAMETER in st.query_params:
            session.open(partial(from_link, st.query_params[LINK_PARAMETER]))
            session.past.clear()
    found: Session = st.session_state.session
    return found


def _keep_in_link(session: Session) -> None:
    notice = st.container()
    if session.refusal and not session.past:
        return  # A link that could not be opened stays in the address bar until there is new work.
    try:
        link = to_link(session.design)
    except LimitError as error:
        st.query_params.pop(LINK_PARAMETER, None)
        notice.warning(str(error))
        return
    if st.query_params.get(LINK_PARAMETER) != link:
        st.query_params[LINK_PARAMETER] = link


def _show_toolbar(session: Session) -> None:
    rules.show_name(session)
    st.button("Undo", icon=":material/undo:", on_click=session.undo, disabled=not session.past)
    st.button("Redo", icon=":material/redo:", on_click=session.redo, disabled=not session.future)
    files.show_open(session)
    files.show_downloads(session)
