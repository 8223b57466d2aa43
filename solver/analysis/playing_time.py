"""How long a game takes, in a sentence for the printed rules card."""

from solver.analysis.report import Analysis
from solver.text import figure, percent


def playing_time(analysis: Analysis) -> str:
    """The table's time in a sentence, for a rules card."""
    game = analysis.game
    if game.finish_probability == 0:
        return "Take care: nobody can finish this board."
    if game.finish_probability not in (None, 1):
        return f"Take care: only {percent(game.finish_probability)} of games ever end."
    mean, most = game.minutes.mean, game.minutes.percentiles["90"]
    if mean is None or most is None:
        return f"About {figure(analysis.solo.turns.mean, 0)} turns for one piece."
    return f"About {_minutes(mean)} minutes. Nine games in ten end within {_minutes(most)}."


def _minutes(minutes: float) -> str:
    return figure(minutes, 1).removesuffix(".0")
