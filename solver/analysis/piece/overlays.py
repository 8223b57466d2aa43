"""Figures to draw on a board: heat maps, and the route of the shortest game."""

from solver.analysis.all_figures import Analysis
from solver.game.steps import NO_LANDING

HEATS = ("landings", "turns-left")


def heat(analysis: Analysis, kind: str) -> list[float]:
    """A heat map's value for each cell from 0."""
    values = analysis.model.landings if kind == "landings" else analysis.model.turns_left
    return list(values.tolist())


def shortest_route(analysis: Analysis) -> list[list[int]]:
    """For each roll of the shortest game: the position, the target, and every jump's end."""
    model = analysis.model
    route, state, jumps = [], model.start, model.board.jumps
    for outcome in model.shortest_game[1] if model.shortest_game else []:
        cell, target = int(model.cells[state]), int(model.steps.targets[outcome, state])
        state = model.steps.successors[outcome, state]
        if target != NO_LANDING:
            route.append([cell, target])
            while route[-1][-1] != model.cells[state]:
                route[-1].append(jumps[route[-1][-1]])
    return route
