"""Each seat's chance of winning from any position of a game, even in the middle of a turn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from solver.analysis.model import Model
from solver.analysis.race.estimate import CAP_IN_MEANS, MAX_WORK, PATIENCE, SEED
from solver.analysis.race.independent import IndependentRace
from solver.analysis.simulation.whole_games import WholeGames
from solver.game.position import Piece, Position
from solver.support.arrays import Floats
from solver.support.progress import report

GAMES = 10_000  # For an estimate: a standard error of at most half a point.
LEFT_OVER = 1e-7  # The chance of still more rolls that is ignored: far below what is shown.


class Chances(NamedTuple):
    """Who will win.

    - `wins`: each seat's chance.
    - `is_estimate`: whether those come from simulated games.
    """

    wins: list[float]
    is_estimate: bool


def win_chances(
    model: Model, positions: Mapping[Position, float], may_solve: bool = True
) -> Chances:
    """Each seat's chance to win the `model`'s game, from `positions` that have these chances.

    Solving for pieces that meet can take half a minute. Without `may_solve`, it is estimated.
    Raises LimitError where the game's own figures are left out too.
    """
    wins = np.zeros(len(model.starts))
    ends = _after_this_turn(model, positions)
    is_estimate = bool(model.meeting) and not (may_solve and _joint_chain_has(model, ends))
    for done, (end, chance) in enumerate(ends.items()):
        report("Working out the chances", done / len(ends))
        winners = np.array([piece.cell == model.board.size for piece in end.pieces])
        if not winners.any():
            order = end.from_mover.pieces
            from_mover = _estimated(model, order, chance) if is_estimate else _exact(model, order)
            winners = np.roll(from_mover, end.seat)
        wins += chance * winners
    wins /= sum(ends.values())
    if np.count_nonzero(wins) == 1 and wins.sum() > 1 - LEFT_OVER:  # Only rounding is left.
        wins = np.sign(wins)
    return Chances(wins.tolist(), is_estimate)


def _joint_chain_has(model: Model, positions: Iterable[Position]) -> bool:
    """Whether it is within its limits, and lists these positions.

    It leaves out what has no chance, such as a wrong answer when the answer chance is 1. Real
    players can still get there.
    """
    if model.methods.exact_chances is None:
        return False
    joint_chain, _ = model.methods.exact_chances
    size = model.board.size
    orders = (position.from_mover.pieces for position in positions)
    return all(joint_chain.index(order) or max(order).cell == size for order in orders)


def _after_this_turn(model: Model, positions: Mapping[Position, float]) -> dict[Position, float]:
    """The chance of each position once the turn under way, if there is one, is over."""
    rolling = {position: chance for position, chance in positions.items() if position.is_mid_turn}
    ends = defaultdict(float, {p: chance for p, chance in positions.items() if p not in rolling})
    while sum(rolling.values()) > LEFT_OVER:
        rolling_again: dict[Position, float] = defaultdict(float)
        for before, chance in rolling.items():
            for share, done in model.steps_from(before):
                reached = ends if done.ends_turn else rolling_again
                reached[done.position] += chance * share
        rolling = rolling_again
    return ends


def _exact(model: Model, order: tuple[Piece, ...]) -> Floats:
    """The chance that each piece wins, if they play in this `order`."""
    if model.methods.exact_chances:
        joint_chain, chances = model.methods.exact_chances
        return np.array([seat[joint_chain.index(order)] for seat in chances])
    seats = [
        model.lengths.from_state(model.steps.state_number(piece)).delayed(piece.owed)
        for piece in order
    ]
    return np.array(IndependentRace(seats).wins())


def _estimated(model: Model, order: tuple[Piece, ...], share: float) -> Floats:
    """Like `_exact`, but from simulating this `share` of the GAMES."""
    cap = int(CAP_IN_MEANS * len(order) * min(model.solved.solution.times.max(), MAX_WORK))
    games = WholeGames(model.company, SEED, most_work=MAX_WORK / 10)
    turns = games.play(order, int(GAMES * share) + 1, cap, PATIENCE).turns
    winners = (turns[turns > 0] - 1) % len(order)
    return np.bincount(winners, minlength=len(order)) / len(turns)
