"""Opening boards, and downloading them as files and pictures."""

import re
import time
from functools import lru_cache, partial

import streamlit as st

from solver.analysis.display import playing_time
from solver.bundled import shipped_boards
from solver.dashboard.session import Session, analysis_of
from solver.dashboard.widgets import as_markdown, without_flags
from solver.errors import SolverError
from solver.files.format1 import to_bytes
from solver.files.store import load
from solver.game.board import Board
from solver.game.design import Design
from solver.render.fonts import Fonts, typst
from solver.render.overlays import Overlay
from solver.render.paper import PAPERS
from solver.render.picture import picture
from solver.text import printable

SECONDS_FOR_LAST_EDIT = 0.3

_MEDIA = {"pdf": "application/pdf", "png": "image/png", "svg": "image/svg+xml"}


def show_open(session: Session) -> None:
    def open_design(design: Design) -> None:
        session.open(lambda: design)
        st.session_state.open_menu = False

    def open_upload() -> None:
        if upload := st.session_state[f"upload-{st.session_state.uploads}"]:
            session.open_file(upload.getvalue(), upload.name)
            st.session_state.uploads += 1  # A new, empty control, so the same file can come again.
            st.session_state.open_menu = False

    with st.popover("Open", icon=":material/folder_open:", key="open_menu", on_change="rerun"):
        key = f"upload-{st.session_state.setdefault('uploads', 0)}"
        st.file_uploader("Your own board: JSON, YAML, CSV or text", key=key, on_change=open_upload)
        with st.container(gap=None):
            for title, design in starting_points().items():
                st.button(title, type="tertiary", on_click=open_design, args=[design])


@lru_cache(maxsize=1)
def starting_points() -> dict[str, Design]:
    """The boards in the Open menu, by name."""
    designs = [load(path) for path in shipped_boards().values()]
    return {"Blank board": Design(Board())} | {design.name: design for design in designs}


def show_downloads(session: Session) -> None:
    design = session.design
    stem = re.sub(r"\W+", "-", design.name.lower()).strip("-")[:60] or "board"
    about = "The board file. The address of this page holds the whole design too: copy it to share."
    st.download_button(
        "Download",
        partial(_latest_file, session),
        f"{stem}.json",
        "application/json",
        key="save",
        on_click="ignore",
        icon=":material/download:",
        help=about,
    )
    with st.popover("Print", icon=":material/print:"):
        paper = st.radio("Paper", list(PAPERS), format_func=str.capitalize, horizontal=True)
        mono = st.toggle("Greyscale, for a photocopier")
        can_print, warnings = _print_check("".join([design.name, *design.labels.values()]))
        with st.container(horizontal=True):
            for kind, media in _MEDIA.items():
                draw = partial(_picture, design, kind, paper, mono)  # Drawn only on a click.
                disabled = kind != "svg" and not can_print
                st.download_button(
                    kind.upper(),
                    draw,
                    f"{stem}.{kind}",
                    media,
                    key=kind,
                    on_click="ignore",
                    disabled=disabled,
                )
        if warnings:
            st.warning(as_markdown(without_flags(warnings)))


def _latest_file(session: Session) -> bytes:
    """The click that asks for the file may also end some typing, which has to arrive first."""
    time.sleep(SECONDS_FOR_LAST_EDIT)
    return to_bytes(session.design)


@lru_cache(maxsize=16)
def _print_check(text: str) -> tuple[bool, list[str]]:
    """Whether PDF and PNG can be made, and what to know first."""
    try:
        typst()
    except SolverError as error:
        return False, [str(error)]
    return True, [] if text.isascii() else Fonts().warnings(printable(text))


def _picture(design: Design, kind: str, paper: str, mono: bool) -> bytes:
    length = playing_time(analysis_of(design))
    return picture(design, kind, Overlay(), length, mono=mono, paper=paper)[0]
