"""The four headline figures, each with its change against the baseline."""

from typing import Any, Literal, NamedTuple

import streamlit as st

from solver.analysis.all_figures import Analysis
from solver.dashboard.background import wait_for
from solver.dashboard.view import View
from solver.words.text import figure, percent


class KeyFigure(NamedTuple):
    label: str
    decimals: int
    unit: str
    about: str


MEAN = KeyFigure("Expected turns", 2, "", "The exact mean for one piece playing alone.")
MINUTES = KeyFigure("Typical minutes", 1, "", "The mean time until one of the players has won.")
MOST = KeyFigure("9 in 10 end in", 1, " min", "Nine games in ten are over within this time.")
FIRST_SEAT = KeyFigure("First seat wins", 1, "%", "The chance that the player who goes first wins.")
CARDS = MEAN, MINUTES, MOST, FIRST_SEAT


class Figure(NamedTuple):
    value: float
    is_estimate: bool = False


class Headline:
    """The cards on the page. Figures that would mean a wait show as "…" until `finish`."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._places: dict[KeyFigure, Any] = dict.fromkeys(CARDS, st)
        self._models = view.analysis.model, view.baseline.model
        self._is_waiting = any(model.methods.is_slow for model in self._models)
        self._show()

    def finish(self) -> None:
        if self._is_waiting:
            for model in self._models:
                wait_for(model, "race")
            self._show()

    def _show(self) -> None:
        analysis, baseline = self._view.analysis, self._view.baseline
        nows, befores = _ready_figures(analysis), _ready_figures(baseline)
        if analysis.game.players != baseline.game.players:
            befores.pop(FIRST_SEAT, None)  # A fair share differs too, so the change would mislead.
        for card, value in zip(CARDS, words(analysis), strict=True):
            change = None
            if card in nows and card in befores:
                change = _change(card, nows[card], befores[card])
            has_estimate = "≈" in f"{value}{change}"
            self._places[card] = self._places[card].metric(
                card.label,
                value,
                change,
                "off",
                help=f"{card.about} ≈ marks an estimate." if has_estimate else card.about,
                border=True,
                height="stretch",
                delta_arrow=_arrow(change or ""),
            )


def words(analysis: Analysis) -> list[str]:
    """What each card shows."""
    ready = _ready_figures(analysis)
    return [
        _in_words(card, ready[card]) if card in ready else _why_missing(card, analysis)
        for card in CARDS
    ]


def _ready_figures(analysis: Analysis) -> dict[KeyFigure, Figure]:
    """Those that exist, and mean no wait."""
    mean, game = analysis.solo.turns.mean, analysis.game
    figures = {} if mean is None else {MEAN: Figure(mean)}
    if analysis.model.methods.is_slow:
        return figures
    values = {MINUTES: game.minutes.usual, MOST: game.minutes.percentiles["90"]}
    if game.win_probability:
        values[FIRST_SEAT] = 100 * game.win_probability[0]
    is_estimate = game.estimate is not None
    return figures | {card: Figure(v, is_estimate) for card, v in values.items() if v is not None}


def _in_words(card: KeyFigure, now: Figure) -> str:
    if card is FIRST_SEAT:
        return percent(now.value / 100, now.is_estimate)
    about = "≈" if now.is_estimate else ""
    return about + _short(now.value, card.decimals) + card.unit


def _change(card: KeyFigure, now: Figure, before: Figure) -> str:
    about = "≈" if now.is_estimate or before.is_estimate else ""
    return about + _short(now.value - before.value, card.decimals, "+")


def _arrow(change: str) -> Literal["up", "down", "off"]:
    if not change.strip("≈+0."):
        return "off"
    return "down" if change.lstrip("≈").startswith("-") else "up"


def _short(value: float, decimals: int, sign: str = "") -> str:
    """A number in at most seven characters, so that it fits its card.

    >>> _short(39.225, 2), _short(12345.6, 2), _short(9.2e13, 2)
    ('39.23', '12,346', '9.2e13')
    """
    if abs(value) < 1e5:
        return figure(value, decimals if abs(value) < 1000 else 0, sign)
    digits, exponent = f"{value:{sign}.1e}".split("e")
    return f"{digits}e{int(exponent)}"


def _why_missing(card: KeyFigure, analysis: Analysis) -> str:
    """The sign for a figure that is still to come, infinite, or past a limit."""
    model = analysis.model
    if card is MEAN:
        return "–" if model.is_certain else "∞"
    if model.methods.is_slow:
        return "…"
    return "∞" if model.race and model.race.never else "–"
