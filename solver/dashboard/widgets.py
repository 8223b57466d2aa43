"""Helpers that keep Streamlit's controls in step with the design, and users' text as text."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import streamlit as st

from solver.dashboard.session import Session
from solver.game.design import Design
from solver.text import printable

MOST_LINES = 8

_FLAG_HINT = re.compile(r", or [a-z ]+ with --[a-z-]+( \(.*?\))?| \(--[a-z-]+\)")


def bound(session: Session, key: str, value: object, edit: Callable[[Design, Any], Design]) -> Any:
    """Arguments for a control that shows `value` and makes `edit` when it is changed."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def on_change() -> None:
        entered = st.session_state[key]
        session.edit(lambda design: edit(design, entered))

    return {"key": key, "on_change": on_change}


def without_flags(faults: Iterable[str]) -> list[str]:
    """Faults without the part of their advice that is for the command line.

    >>> without_flags(["Add one, or give it with --size.", "Let them cross (--free)."])
    ['Add one.', 'Let them cross.']
    """
    return [_FLAG_HINT.sub("", fault) for fault in faults]


def as_markdown(sentences: Sequence[str]) -> str:
    """Sentences on lines of their own, with nothing left for Markdown to act on."""
    lines = [line for sentence in sentences[:MOST_LINES] for line in sentence.split("\n")]
    if len(sentences) > MOST_LINES:
        lines.append(f"And {len(sentences) - MOST_LINES:,} more.")
    # Streamlit finds links, emoji codes and arrows after it has undone the backslashes, so those
    # also get an invisible word joiner.
    escaped = (re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", printable(line).strip()) for line in lines)
    return "  \n".join(re.sub(r"(:|@|www|<)(?=[^\s])", "\\1\u2060", line) for line in escaped)


def html_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A table to read, whose cells are shown as typed."""

    def cells(name: str, row: Sequence[str]) -> str:
        return (
            "<tr>"
            + "".join(f"<{name}>{escape(printable(cell))}</{name}>" for cell in row)
            + "</tr>"
        )

    body = "".join(cells("td", row) for row in rows)
    st.html(
        f'<div class="figures"><table><thead>{cells("th", headings)}</thead>{body}</table></div>'
    )
