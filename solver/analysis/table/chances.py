"""Each seat's chance of winning from any position of a game, even in the middle of a turn."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from solver.analysis.model import Model
from solver.analysis.simulation.capture_games import CaptureGames
from solver.analysis.table.estimate import CAP_IN_MEANS, MAX_WORK, PATIENCE, SEED
from solver.analysis.table.independent import IndependentRace
from solver.game.position import Piece, Position
from solver.game.step import step
from solver.support.arrays import Floats
from solver.support.progress import report

GAMES = 10_000  # For an estimate: a standard error of at most half a point.
LEFT_OVER = 1e-7  # Far below what is shown.


class Chances(NamedTuple):
    wins: list[float]
    is_estimate: bool


def win_chances(model: Model, position: Position) -> Chances:
    """Raises LimitError where the game's own figures are left out too."""
    wins, ends = np.zeros(len(position.pieces)), _after_this_turn(model, position)
    is_estimate = model.rules.capture and model.exact_chances is None
    for done, (end, chance) in enumerate(ends.items()):
        report("Working out the chances", done / len(ends))
        winners = np.array([piece.cell == model.board.size for piece in end.pieces])
        if not winners.any():
            order = end.pieces[end.seat :] + end.pieces[: end.seat]
            from_mover = _estimated(model, order, chance) if is_estimate else _exact(model, order)
            winners = np.roll(from_mover, end.seat)
        wins += chance * winners
    return Chances(np.minimum(wins / sum(ends.values()), 1).tolist(), is_estimate)


def _after_this_turn(model: Model, position: Position) -> dict[Position, float]:
    """The positions in which a turn that is under way can end. Others are their own ends."""
    ends: dict[Position, float] = defaultdict(float)
    rolling = {position: 1.0} if position.is_mid_turn else {}
    while sum(rolling.values()) > LEFT_OVER:
        rolling, rolled = defaultdict(float), rolling
        for before, chance in rolled.items():
            for outcome, share in zip(model.steps.outcomes, model.chain.chances, strict=True):
                done = step(model.board, model.rules, before, outcome.roll, outcome.answer)
                (ends if done.ends_turn else rolling)[done.position] += chance * share
    return ends or {position: 1.0}


def _exact(model: Model, order: tuple[Piece, ...]) -> Floats:
    if model.exact_chances:
        meeting, chances = model.exact_chances
        return np.array([seat[meeting.index(order)] for seat in chances])
    seats = [model.lengths_from(model.steps.state_number(p)).delayed(p.owed) for p in order]
    return np.array(IndependentRace(seats).wins())


def _estimated(model: Model, order: tuple[Piece, ...], share: float) -> Floats:
    cap = int(CAP_IN_MEANS * len(order) * min(model.solved.solution.times.max(), MAX_WORK))
    games = CaptureGames(model, SEED, most_work=MAX_WORK / 10)
    turns = games.play(order, int(GAMES * share) + 1, cap, PATIENCE).turns
    return np.bincount((turns[turns > 0] - 1) % len(order), minlength=len(order)) / len(turns)
