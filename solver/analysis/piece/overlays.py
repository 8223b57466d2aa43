"""Figures to draw on a board: heat maps, the route of the shortest game, and the best play."""

from solver.analysis.all_figures import Analysis
from solver.analysis.best_play import BestPlay
from solver.errors import SolverError
from solver.game.dice import die_name
from solver.game.events import Declined, Landed, Rode
from solver.game.throws import dice_shown, roll_text

HEATS = ("landings", "turns-left")


def heat(analysis: Analysis, kind: str) -> list[float]:
    """A heat map's value for each cell from 0. `kind` is one of HEATS."""
    values = analysis.model.flows.landings if kind == "landings" else analysis.model.turns_by_cell
    return list(values.tolist())


def shortest_route(analysis: Analysis) -> list[list[int]]:
    """For each roll of the shortest game: the position, the target, and every jump's end."""
    return [
        [before.mover.cell, done.target, *(rode.end for rode in done.all(Rode))]
        for before, done in analysis.model.shortest_steps()
        if done.target is not None and done.all(Landed)
    ]


def best_choices(analysis: Analysis) -> dict[int, str]:
    """The best die for each cell, and a cross on each ladder to decline."""
    play, dice = _best_play(analysis), analysis.model.rules.dice
    advice = {cell: die_name(dice[die]) for cell, die in play.dice_by_cell().items() if dice[1:]}
    for foot in play.declined_ladders():
        advice[foot] = f"× {advice.get(foot, '')}".strip()
    return advice


def best_moves(analysis: Analysis, roll: int) -> dict[int, str]:
    """For each cell, where this roll is best played to. A cross marks a ladder that is declined."""
    play, model = _best_play(analysis), analysis.model
    if not any(dice_shown(roll) == dice_shown(each) for each, _ in model.rules.rolls):
        example = roll_text(model.rules.rolls[-1][0])
        raise SolverError(f"{roll_text(roll)} is no roll of this game. Give one such as {example}.")
    advice = {}
    for state in sorted({*model.steps.state_of.tolist()})[:-1]:
        for way in play.ways(state, roll):
            if way.is_best and way.done:
                end, cross = way.done.position.mover.cell, " ×" * bool(way.done.all(Declined))
                advice[way.position.mover.cell] = f"→{way.done.target or end}{cross}"
    return advice


def _best_play(analysis: Analysis) -> BestPlay:
    if not analysis.model.strategies:
        raise SolverError("These rules leave no choice, so there is no best play to show.")
    return BestPlay(analysis.model, analysis.model.strategies)
