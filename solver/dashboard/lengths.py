"""The distribution of game length, fairness by seat, and the two ways to check the mean."""

from typing import Any

import streamlit as st

from solver.analysis.display import bars, histogram
from solver.analysis.report import Analysis, omissions
from solver.analysis.verdict import Simulation, check_by_playing
from solver.dashboard.session import Session, analysis_of
from solver.dashboard.widgets import as_markdown, html_table
from solver.errors import SolverError
from solver.game.design import Design
from solver.text import figure, fraction_text, percent

MOST_BARS = 150
_SERIES = {"This board": "#2b9bb0", "Baseline": "#e8892b", "Simulated": "#c2408f"}


def show(session: Session) -> None:
    design, analysis = session.design, analysis_of(session.design)
    chart, fairness = st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button("Check by simulation", icon=":material/casino:")
        wants_fraction = st.toggle("Show the exact fraction")
    if wants_fraction:
        fraction = analysis.solo.turns.exact
        st.code(fraction_text(fraction) if fraction else "infinite", None, wrap_lines=True)
    simulation = _simulation(design, analysis, asked)
    with chart:
        _show_distribution(analysis, analysis_of(session.baseline), simulation)
    if wins := analysis.game.win_probability:
        fairness.vega_lite_chart(_fairness_chart(wins))


def _simulation(design: Design, analysis: Analysis, asked: bool) -> Simulation | None:
    """The latest simulation, for as long as the board and its rules stay the same."""
    game, (played, result) = (
        (design.board, design.rules),
        st.session_state.get("simulation", (None, None)),
    )
    with st.container():
        if asked:
            bar = st.progress(0.0, "Playing…")
            try:
                result = check_by_playing(
                    analysis, None, result.seed + 1 if result else 0, bar.progress
                )
                played, _ = st.session_state.simulation = game, result
            except SolverError as error:
                st.warning(as_markdown(error.faults))
            bar.empty()
        if played != game:
            return None
        (st.success if result.agrees else st.error)(str(result))
        rows = [
            [c.name, figure(c.exact, 4), figure(c.simulated, 4), figure(c.z, 2, "+")]
            for c in result.checks
        ]
        with st.expander("Each check"):
            html_table(["Check", "Exact", "Simulated", "Standard errors off"], rows)
    return result  # type: ignore[no-any-return]


def _show_distribution(
    analysis: Analysis, baseline: Analysis, simulation: Simulation | None
) -> None:
    lengths, before = analysis.model.solo_lengths, baseline.model.solo_lengths
    if not (lengths and (binned := histogram(lengths, MOST_BARS))):
        st.info(as_markdown(["There is no length to show."] if lengths else omissions(analysis)))
        return
    step, chances = binned
    series = {"This board": chances}
    if before and baseline is not analysis:
        series["Baseline"] = bars(before, step, len(chances))
    if simulation:
        counts, whole_bars = simulation.solo_turns[1:-1], min(simulation.cap // step, len(chances))
        series["Simulated"] = [
            counts[i * step : (i + 1) * step].sum() / simulation.games for i in range(whole_bars)
        ]
    st.vega_lite_chart(_length_chart(series, step))


def _length_chart(series: dict[str, list[float]], step: int) -> dict[str, Any]:
    marks = {
        "This board": {"type": "area", "opacity": 0.75, "interpolate": "step"},
        "Baseline": {"type": "line", "strokeWidth": 2.2, "interpolate": "step"},
        "Simulated": {"type": "circle", "size": 16, "opacity": 1},
    }
    layers = [
        {
            "mark": marks[name] | {"tooltip": True},
            "data": {
                "values": [
                    {"turns": float((i + 1) * step), "share": float(p), "of": name}
                    for i, p in enumerate(chances)
                ]
            },
        }
        for name, chances in series.items()
    ]
    per = "Share of games" if step == 1 else f"Share per {figure(step, 0)} turns"
    colours = {"domain": list(series), "range": [_SERIES[name] for name in series]}
    turns_format = ",d" if step < 1e4 else ".1e"
    encoding = {
        "x": {
            "field": "turns",
            "type": "quantitative",
            "title": "Turns for one piece to finish",
            "scale": {"nice": False},
            "axis": {"format": turns_format, "tickCount": 8},
        },
        "y": {
            "field": "share",
            "type": "quantitative",
            "title": per,
            "axis": {"format": ".1%", "tickCount": 4},
        },
        "color": {
            "field": "of",
            "type": "nominal",
            "scale": colours,
            "legend": {"title": None, "orient": "top", "offset": 2},
        },
    }
    return {"height": 275, "layer": layers, "encoding": encoding}


def _fairness_chart(wins: list[float]) -> dict[str, Any]:
    rows = [{"seat": f"Seat {n}", "chance": p, "text": percent(p)} for n, p in enumerate(wins, 1)]
    data = {"values": rows}
    title = f"Chance to win (a fair share is {percent(1 / len(wins))})"
    scale = {"domain": [0, max(1.12 * max(wins), 1.12 / len(wins))], "nice": False}
    label = {
        "type": "text",
        "align": "left",
        "dx": 5,
        "color": "#858b94",
        "fontSize": 13,
        "fontWeight": 700,
    }
    return {
        "height": 42 + 21 * len(wins),
        "encoding": {
            "y": {"field": "seat", "type": "nominal", "title": None},
            "x": {
                "field": "chance",
                "type": "quantitative",
                "title": title,
                "scale": scale,
                "axis": {"labels": False, "grid": False},
            },
        },
        "layer": [
            {
                "data": data,
                "mark": {"type": "bar", "color": _SERIES["This board"], "cornerRadiusEnd": 3},
            },
            {"data": data, "mark": label, "encoding": {"text": {"field": "text"}}},
        ],
    }
