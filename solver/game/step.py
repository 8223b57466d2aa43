"""What one roll does. The game loop samples this; the compiler and the simulator tabulate it."""

from typing import NamedTuple

import numpy as np

from solver.arrays import Ints
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.rules import Rules
from solver.game.values import is_between
from solver.text import quoted

NO_MOVE = -1


class Step(NamedTuple):
    """`turns` is what the roll uses up: 0 to roll again, else 1 plus any turns to be missed."""

    target: int | None
    to: int
    turns: int


def step(board: Board, rules: Rules, position: int, roll: int) -> Step:
    """Roll → target → resolve, and what that costs."""
    target = _aim(board, rules, position, roll)
    to = position if target is None else board.resolve(target)
    missed = 0 if target is None else board.miss_turn.get(to, 0)
    again = roll in rules.roll_again_on and to != board.size and not missed
    return Step(target, to, 0 if again else 1 + missed)


def _aim(board: Board, rules: Rules, position: int, roll: int) -> int | None:
    if position == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    target = rules.movement.target(position, roll, board.size)
    if target is not None and not is_between(target, 0, board.size):
        raise SolverError(
            f"The movement rule aims a roll of {roll} from {position} at {quoted(target)}. "
            f"It must give a whole number from 0 to {board.size}, or None."
        )
    return target


class StepTable(NamedTuple):
    """`step` for every face (row) from every state but the finish (column).

    A state is a position where a piece can rest. `cells` names them; `state_of` gives, for every
    position, the state it resolves to.
    """

    cells: Ints
    state_of: Ints
    targets: Ints
    successors: Ints
    turns: Ints


def all_steps(board: Board, rules: Rules) -> StepTable:
    """The array form of `step`. A property test holds the two equal."""
    rests = board.resolve_all()
    cells = (rests == np.arange(board.size + 1)).nonzero()[0]
    states = np.arange(len(cells))
    state_of = np.empty_like(rests)
    state_of[cells] = states
    state_of = state_of[rests]

    targets = _all_targets(board, rules, cells[:-1])
    stays = targets == NO_MOVE
    successors = state_of[targets]
    np.copyto(successors, states[:-1], where=stays)

    turns = np.ones_like(targets)
    if board.miss_turn:
        missed = np.zeros_like(cells)
        missed[state_of[list(board.miss_turn)]] = list(board.miss_turn.values())
        turns += missed[successors] * ~stays
    for face in rules.roll_again_on:
        row = rules.odds.faces.index(face)
        turns[row, (turns[row] == 1) & (successors[row] != states[-1])] = 0
    return StepTable(cells, state_of, targets, successors, turns)


def _all_targets(board: Board, rules: Rules, positions: Ints) -> Ints:
    faces = rules.odds.faces
    targets: Ints = np.add.outer(faces, positions)
    # A named rule needs asking only about rolls past the end; a user's rule, about all of them.
    ask = targets > (board.size if isinstance(rules.overshoot, str) else 0)
    if rules.enter_on:
        ask[:, 0] = True
    rows, columns = np.divmod(ask.ravel().nonzero()[0], len(positions))
    aims = (
        _aim(board, rules, position, faces[row])
        for row, position in zip(rows.tolist(), positions[columns].tolist(), strict=True)
    )
    targets[rows, columns] = [NO_MOVE if target is None else target for target in aims]
    return targets
