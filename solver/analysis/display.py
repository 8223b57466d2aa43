"""Figures in the forms that the report, the dashboard and the printed board all show."""

import math
from collections.abc import Sequence
from itertools import pairwise

from solver.analysis.report import Analysis
from solver.game.step import step
from solver.markov.lengths import Lengths
from solver.text import figure, percent

HEAT_TITLES = {
    "landings": "Landings in one solo game, after any jump",
    "turns-left": "Expected turns left from each cell",
}


def heat(analysis: Analysis, kind: str) -> tuple[str, list[float]]:
    """A heat map's title, and its value for each position."""
    values = analysis.model.landings if kind == "landings" else analysis.model.turns_left
    return HEAT_TITLES[kind], values.tolist()


def shortest_route(analysis: Analysis) -> list[list[int]]:
    """For each roll of the shortest game: the position, the target, and every jump's end."""
    board, rules = analysis.model.board, analysis.model.rules
    route, position = [], rules.starts[0]
    for roll in analysis.solo.turns.min_rolls or []:
        target, to, _ = step(board, rules, position, roll)
        if target is not None:
            route.append([position, target, *(board.jumps[a] for a in board.jumps_taken(target))])
        position = to
    return route


def playing_time(analysis: Analysis) -> str:
    """The table's time in a sentence, for a rules card."""
    game = analysis.game
    if game.finish_probability == 0:
        return "Take care: nobody can finish this board."
    if game.finish_probability < 1:
        return f"Take care: only {percent(game.finish_probability)} of games ever end."
    mean, most = game.minutes.mean, game.minutes.percentiles["90"]
    if mean is None or most is None:
        return f"About {figure(analysis.solo.turns.mean, 0)} turns for one piece."
    return f"About {_minutes(mean)} minutes. Nine games in ten end within {_minutes(most)}."


def _minutes(minutes: float) -> str:
    return figure(minutes, 1).removesuffix(".0")


def histogram(
    lengths: Sequence[Lengths], most_bars: int, most_turns: float = math.inf
) -> tuple[int, int] | None:
    """Turns a bar, and the bars that hold 99% of the games that finish, of each distribution."""
    ends = [one.reach(one.later(0) / 100) for one in lengths if one.later(0) > 1e-290]
    if not ends:
        return None
    end = int(min(max(ends), most_turns))
    step = -(-end // most_bars)
    return step, -(-end // step)


def bars(lengths: Lengths, step: int, count: int) -> list[float]:
    """The probability of finishing in turns 1 to `step`, in the next `step` turns, and so on."""
    return [a - b for a, b in pairwise(lengths.later(i * step) for i in range(count + 1))]
