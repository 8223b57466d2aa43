"""The four headline figures against the baseline, and anything the designer must know now."""

import streamlit as st

from solver.analysis.report import Analysis, finish_warnings
from solver.dashboard.session import Session, analysis_of
from solver.dashboard.widgets import as_markdown, without_flags
from solver.text import figure

# Each figure's label, decimals, unit and explanation.
_METRICS = (
    ("Expected turns", 2, "", "The exact mean for one piece playing alone."),
    ("Typical minutes", 1, "", "The mean time until one of the players has won."),
    ("9 in 10 end in", 1, " min", "Nine games in ten are over within this time."),
    ("First seat wins", 1, "%", "The chance that the player who goes first wins."),
)


def show_figures(session: Session) -> None:
    analysis = analysis_of(session.design)
    figures = zip(
        _METRICS, _figures(analysis), _figures(analysis_of(session.baseline)), strict=True
    )
    with st.container(horizontal=True, key="headline"):
        for (label, decimals, unit, about), now, before in figures:
            value = _missing(analysis) if now is None else _short(now, decimals) + unit
            change = None if now is None or before is None else _short(now - before, decimals, "+")
            moved = change is not None and change.strip("+0.") != ""
            st.metric(
                label,
                value,
                change,
                "off",
                help=about,
                border=True,
                height="stretch",
                delta_arrow="auto" if moved else "off",
            )


def show_status(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        against = "the pinned baseline" if session.pinned else "the board as it was opened"
        st.caption(f"{session.design.rules.players} players. Changes are against {against}.")
        if session.pinned:
            st.button("Unpin", type="tertiary", on_click=session.unpin)
        st.button(
            "Pin as baseline",
            icon=":material/push_pin:",
            type="tertiary",
            on_click=session.pin,
            disabled=session.pinned == session.design,
        )
    with st.container():
        _show_messages(session, analysis_of(session.design))


def _figures(analysis: Analysis) -> list[float | None]:
    game = analysis.game
    first_seat = game.win_probability[0] * 100 if game.win_probability else None
    return [analysis.solo.turns.mean, game.minutes.mean, game.minutes.percentiles["90"], first_seat]


def _short(value: float, decimals: int, sign: str = "") -> str:
    return figure(value, decimals, sign) if abs(value) < 1e5 else f"{value:{sign}.1e}"


def _missing(analysis: Analysis) -> str:
    """A figure is missing because it is infinite, or because it is past a limit."""
    return "∞" if analysis.model.race and not analysis.model.is_certain else "–"


def _show_messages(session: Session, analysis: Analysis) -> None:
    if refusal := session.refusal:
        st.error(as_markdown(without_flags(refusal.faults)))
        if remedy := refusal.remedy:
            st.button(remedy.label, type="primary", on_click=remedy.apply)  # type: ignore[arg-type]
    if warnings := finish_warnings(analysis):
        st.warning(as_markdown(warnings))
    if session.design == session.now.opened and session.design.notes:
        st.info(as_markdown(session.design.notes))
