"""The four headline figures, each with its change against the baseline."""

import streamlit as st

from solver.analysis.report import Analysis
from solver.dashboard.view import View
from solver.text import figure

# Each figure's label, decimals, unit and explanation.
_METRICS = (
    ("Expected turns", 2, "", "The exact mean for one piece playing alone."),
    ("Typical minutes", 1, "", "The mean time until one of the players has won."),
    ("9 in 10 end in", 1, " min", "Nine games in ten are over within this time."),
    ("First seat wins", 1, "%", "The chance that the player who goes first wins."),
)


def show(view: View) -> None:
    figures = zip(_METRICS, _figures(view.analysis), _figures(view.baseline), strict=True)
    for (label, decimals, unit, about), now, before in figures:
        value = _missing(view.analysis) if now is None else _short(now, decimals) + unit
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


def _figures(analysis: Analysis) -> list[float | None]:
    game = analysis.game
    first_seat = game.win_probability[0] * 100 if game.win_probability else None
    return [analysis.solo.turns.mean, game.minutes.mean, game.minutes.percentiles["90"], first_seat]


def _short(value: float, decimals: int, sign: str = "") -> str:
    """At most seven characters, so that it fits its card.

    >>> _short(39.225, 2), _short(12345.6, 2), _short(9.2e13, 2)
    ('39.23', '12,346', '9.2e13')
    """
    if abs(value) < 1e5:
        return figure(value, decimals if abs(value) < 1000 else 0, sign)
    digits, exponent = f"{value:{sign}.1e}".split("e")
    return f"{digits}e{int(exponent)}"


def _missing(analysis: Analysis) -> str:
    """A figure is missing because it is infinite, or because it is past a limit."""
    return "∞" if analysis.model.race and not analysis.model.is_certain else "–"
