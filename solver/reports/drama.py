"""The drama in plain words, beside that of the classic board; and advice where it is poor."""

from functools import cache
from typing import NamedTuple

from solver.analysis.all_figures import Analysis
from solver.analysis.race.drama import Drama
from solver.files.bundled import shipped_boards
from solver.game.rules import Rules
from solver.loading import load
from solver.words.text import figure

# A figure is poor below this share of the classic board's.
POOR_SHARES = {"lead_changes": 0.25, "comeback": 0.6, "close_finish": 0.25}
MOST_IDLE = 0.2

_SENTENCES = {
    "lead_changes": "The lead changes {} times a game",
    "comeback": "The halfway leader loses {} of games",
    "close_finish": "{} of finishes are close",
    "idle": "{} of turns go nowhere",
}
_ADVICE = {
    "lead_changes": "The lead seldom changes. More jumps, or more cells, would mix the order.",
    "comeback": "The halfway leader is seldom caught. A snake near the end would help the others.",
    "close_finish": "Few finishes are close. Shorter jumps would keep the pieces together.",
    "idle": "Many turns go nowhere. Fewer missed turns, or an easier start or finish, would help.",
}


class DramaLine(NamedTuple):
    """A `sentence` with no full stop, and the `classic` board's figure for the same players."""

    sentence: str
    classic: str


@cache
def classic_drama(players: int) -> Drama:
    return Analysis(load(shipped_boards()["classic"]).board, Rules(players=players)).drama


def drama_text(drama: Drama, key: str) -> str:
    """One figure, as a count or a percentage. It is marked if it is an estimate."""
    if (value := getattr(drama, key)) is None:
        return "–"
    about = "≈" if drama.standard_error else ""
    if key == "lead_changes":
        return about + figure(value, 1)
    if 0 < value < 0.005 or 0.995 <= value < 1 - 1e-9:
        return about + ("<1%" if value < 0.5 else ">99%")
    return f"{about}{value:.0%}"


def drama_lines(analysis: Analysis) -> list[DramaLine]:
    """A line for each figure that there is."""
    drama, players = analysis.drama, analysis.game.players
    return [
        DramaLine(sentence.format(drama_text(drama, key)), drama_text(classic_drama(players), key))
        for key, sentence in _SENTENCES.items()
        if getattr(drama, key) is not None
    ]


def drama_advice(analysis: Analysis) -> list[str]:
    """A sentence for each figure that is poor. The rest of a game under way gets none."""
    drama, model = analysis.drama, analysis.model
    if drama.idle is None or model.starts != model.rules.starts:
        return []
    classic = classic_drama(model.rules.players)
    poor = [
        key
        for key, share in POOR_SHARES.items()
        if getattr(drama, key) is not None and getattr(drama, key) < share * getattr(classic, key)
    ]
    if drama.idle > MOST_IDLE:
        poor.append("idle")
    return [_ADVICE[key] for key in poor]
