"""Figures to draw on a board: heat maps, and the route of the shortest game."""

from solver.analysis.all_figures import Analysis
from solver.game.events import Landed, Rode

HEATS = ("landings", "turns-left")


def heat(analysis: Analysis, kind: str) -> list[float]:
    """A heat map's value for each cell from 0. `kind` is one of HEATS."""
    values = (
        analysis.model.flows.landings if kind == "landings" else analysis.model.flows.turns_left
    )
    return list(values.tolist())


def shortest_route(analysis: Analysis) -> list[list[int]]:
    """For each roll of the shortest game: the position, the target, and every jump's end."""
    return [
        [before.mover.cell, done.target, *(rode.end for rode in done.all(Rode))]
        for before, done in analysis.model.shortest_steps()
        if done.target is not None and done.all(Landed)
    ]
