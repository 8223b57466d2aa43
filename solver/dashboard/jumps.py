"""What each jump is worth, and the advice that follows."""

import streamlit as st

from solver.analysis.advice import advice
from solver.analysis.report import omissions
from solver.dashboard.session import Session, analysis_of
from solver.dashboard.widgets import as_markdown, html_table
from solver.game.board import kind_of
from solver.text import figure, percent


def show(session: Session) -> None:
    design, analysis = session.design, analysis_of(session.design)
    with st.spinner("Pricing each jump…"):
        notes = [*advice(analysis.model, analysis.jumps), *omissions(analysis)]
    if notes:
        st.info(as_markdown(notes), icon=":material/lightbulb:")
    if not analysis.jumps:
        st.write("There are no jumps yet. Drag from one cell to another to add one.")
        return
    headings = ["Jump", "Seen at the table", "Uses per solo game", "Effect on turns", "Label"]
    rows = [
        [
            f"{kind_of(jump.start, jump.end).capitalize()} {jump.start} → {jump.end}",
            percent(jump.seen),
            figure(jump.expected_uses),
            figure(jump.effect, 2, "+"),
            design.labels.get(jump.start, ""),
        ]
        for jump in analysis.jumps
    ]
    shown = len(headings) - (not design.labels)
    st.caption(
        "Seen: the chance that some player takes the jump before the game ends. "
        "Effect: the expected turns with the jump, minus those without it."
    )
    with st.container(key="jump-figures"):
        html_table(headings[:shown], [row[:shown] for row in rows])
