"""Every step of one piece playing alone, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.game.board import Board
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Outcome, aim, landing, outcomes
from solver.support.arrays import Ints, Mask
from solver.support.work import spend

NO_LANDING = -1


class Steps(NamedTuple):
    """`step` for every outcome (row) from every state but the finish (column), which is last.

    `cells` has each state's cell, and `state_of` the state in which a turn starts from each cell,
    once any jump there is taken. `targets` is NO_LANDING where the piece does not land. `turns` is
    what a roll uses up: 0 if another follows, else 1 plus any turns to be missed.

    Only the explorer gives `restores`, the steps that take a turn back, and the `states`.
    """

    outcomes: list[Outcome]
    cells: Ints
    state_of: Ints
    targets: Ints
    successors: Ints
    turns: Ints
    restores: Mask | None = None
    states: Sequence[Position] = ()


def all_steps(board: Board, rules: Rules) -> Steps:
    """The fast way, for rules under which a state is a cell. A test holds it to the explorer."""
    rests = board.resting_cells()
    cells = (rests == np.arange(board.size + 1)).nonzero()[0]
    states = np.arange(len(cells))
    state_of = np.empty_like(rests)
    state_of[cells] = states
    state_of = state_of[rests]

    chances = outcomes(rules, bool(board.questions))
    targets = _all_targets(board, rules, cells[:-1])
    if board.questions or len(cells) + len(board.jumps) > len(rests):  # A piece can rest on a jump.
        targets, successors = _with_answers(board, chances, targets, state_of)
    else:
        successors = state_of[targets]
    stays = targets == NO_LANDING
    np.copyto(successors, states[:-1], where=stays)

    turns = np.ones_like(targets)
    if board.miss_turn:
        missed = np.zeros_like(cells)
        missed[state_of[list(board.miss_turn)]] = list(board.miss_turn.values())
        turns += missed[successors] * ~stays
    for row, outcome in enumerate(chances):
        if outcome.roll in rules.roll_again_on:
            turns[row, (turns[row] == 1) & (successors[row] != states[-1])] = 0
    return Steps(chances, cells, state_of, targets, successors, turns)


def _with_answers(
    board: Board, chances: list[Outcome], targets: Ints, state_of: Ints
) -> tuple[Ints, Ints]:
    """The faces' targets and the states that they land in, once for each answer."""
    landings = []
    for answer in dict.fromkeys(outcome.answer for outcome in chances):
        cells = np.append(board.resolve_all(), NO_LANDING)  # NO_LANDING indexes the last entry.
        asked = (landing(board, cell, answer) for cell in board.questions)
        cells[list(board.questions)] = [NO_LANDING if cell is None else cell for cell in asked]
        landings.append(cells[targets])
    to = np.vstack(landings)
    return np.where(to == NO_LANDING, to, np.tile(targets, (len(landings), 1))), state_of[to]


def _all_targets(board: Board, rules: Rules, cells: Ints) -> Ints:
    faces = rules.odds.faces
    targets: Ints = np.add.outer(faces, cells)
    # A named rule needs asking only about rolls past the end; a user's rule, about all of them.
    ask = targets > (board.size if isinstance(rules.overshoot, str) else 0)
    if rules.enter_on:
        ask[:, 0] = True
    rows, columns = np.divmod(ask.ravel().nonzero()[0], len(cells))
    spend(100 + targets.size / 30 + len(rows) + 2 * len(board.questions))
    aims = (
        aim(board, rules, cell, faces[row])
        for row, cell in zip(rows.tolist(), cells[columns].tolist(), strict=True)
    )
    targets[rows, columns] = [NO_LANDING if target is None else target for target in aims]
    return targets
