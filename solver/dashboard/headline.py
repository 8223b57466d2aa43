"""The four headline figures, each with its change against the baseline."""

from typing import Any

import streamlit as st

from solver.analysis.all_figures import Analysis
from solver.dashboard.view import View
from solver.words.text import figure

# Each figure's label, decimals, unit and explanation.
_METRICS = (
    ("Expected turns", 2, "", "The exact mean for one piece playing alone."),
    ("Typical minutes", 1, "", "The mean time until one of the players has won."),
    ("9 in 10 end in", 1, " min", "Nine games in ten are over within this time."),
    ("First seat wins", 1, "%", "The chance that the player who goes first wins."),
)


class Headline:
    """Figures that would mean a wait show as "…" until `finish`."""

    def __init__(self, view: View) -> None:
        self._view, self._cards = view, list[Any]([st] * len(_METRICS))
        self._is_waiting = view.analysis.model.is_race_slow or view.baseline.model.is_race_slow
        self._show(waits=False)

    def finish(self) -> None:
        if self._is_waiting:
            self._show(waits=True)

    def _show(self, waits: bool) -> None:
        analysis = self._view.analysis
        nows, befores = (_figures(each, waits) for each in (analysis, self._view.baseline))
        if analysis.game.players != self._view.baseline.game.players:
            befores[-1] = None  # A fair share differs too, so the change would mislead.
        for index, (label, decimals, unit, about) in enumerate(_METRICS):
            now, before = nows[index], befores[index]
            change = None if now is None or before is None else _short(now - before, decimals, "+")
            value = _missing(analysis, index)
            if now is not None:
                value = (analysis.game.about if index else "") + _short(now, decimals) + unit
            self._cards[index] = self._cards[index].metric(
                label,
                value,
                change,
                "off",
                help=f"{about} ≈ marks an estimate." if "≈" in value else about,
                border=True,
                height="stretch",
                delta_arrow="auto" if change and change.strip("+0.") else "off",
            )


def _figures(analysis: Analysis, waits: bool) -> list[float | None]:
    game, mean = analysis.game, analysis.solo.turns.mean
    if analysis.model.is_race_slow and not waits:
        return [mean, None, None, None]
    first_seat = game.win_probability[0] * 100 if game.win_probability else None
    return [mean, game.minutes.mean, game.minutes.percentiles["90"], first_seat]


def _short(value: float, decimals: int, sign: str = "") -> str:
    """At most seven characters, so that it fits its card.

    >>> _short(39.225, 2), _short(12345.6, 2), _short(9.2e13, 2)
    ('39.23', '12,346', '9.2e13')
    """
    if abs(value) < 1e5:
        return figure(value, decimals if abs(value) < 1000 else 0, sign)
    digits, exponent = f"{value:{sign}.1e}".split("e")
    return f"{digits}e{int(exponent)}"


def _missing(analysis: Analysis, index: int) -> str:
    """A figure is missing because it is infinite, still to come, or past a limit."""
    model = analysis.model
    if index == 0:
        return "–" if model.is_certain else "∞"
    return "…" if model.is_race_slow else "∞" if model.race and model.race.never else "–"
