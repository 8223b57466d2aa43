"""Figures to draw on a board: heat maps, and the route of the shortest game."""

from solver.analysis.all_figures import Analysis
from solver.game.steps import NO_LANDING

HEATS = ("landings", "turns-left")


def heat(analysis: Analysis, kind: str) -> list[float]:
    """A heat map's value for each cell from 0. `kind` is one of HEATS."""
    values = analysis.model.landings if kind == "landings" else analysis.model.turns_left
    return list(values.tolist())


def shortest_route(analysis: Analysis) -> list[list[int]]:
    """For each roll of the shortest game: the position, the target, and every jump's end."""
    model = analysis.model
    if model.shortest_game is None:
        return []
    _, outcomes = model.shortest_game
    route = []
    state = model.start
    for outcome in outcomes:
        cell = int(model.cells[state])
        target = int(model.steps.targets[outcome, state])
        state = model.steps.successors[outcome, state]
        if target != NO_LANDING:
            stops = [cell, target]
            while stops[-1] != model.cells[state]:
                stops.append(model.board.jumps[stops[-1]])
            route.append(stops)
    return route
