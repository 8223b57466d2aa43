"""Every step of one piece playing alone, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.game.board import Board
from solver.game.landing import landing_costs
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.step import Outcome, aim, landing, outcomes
from solver.support.arrays import Ints, Mask
from solver.support.work import spend

NO_LANDING = -1


class Steps(NamedTuple):
    """`step` for one piece, from every state and for every outcome. The finish is the last state.

    A table has a row for each outcome, and a column for each state but the finish.
    """

    outcomes: list[Outcome]
    cells: Ints  # For each state, its cell.
    state_of: Ints  # For each cell, the state of a piece that starts there, after any jump.
    targets: Ints  # A table of the cell aimed at, or NO_LANDING if the piece does not land.
    successors: Ints  # A table of the next state.
    turns: Ints  # A table of what the roll uses up, as in `Step`.
    asked: Mask | None = None  # A table of whether a question is asked, if the board has any.
    # Only the explorer gives these two.
    restores: Mask | None = None  # A table of whether the turn is taken back.
    states: Sequence[Position] = ()

    def state_number(self, piece: Piece) -> int:
        """The state in which a piece makes the first roll of its next turn."""
        if piece.ready == Piece(piece.cell):
            return int(self.state_of[piece.cell])
        return self.states.index(Position((piece.ready,)))


def all_steps(board: Board, rules: Rules) -> Steps:
    """The fast way, for when `state_is_a_cell`. A test holds it to the explorer."""
    rests = board.resting_cells()
    cells = (rests == np.arange(board.size + 1)).nonzero()[0]
    states = np.arange(len(cells))
    state_of = np.empty_like(rests)
    state_of[cells] = states
    state_of = state_of[rests]

    chances = outcomes(rules, bool(board.questions))
    targets = all_targets(board, rules, cells[:-1])
    asked = None
    if board.questions:
        asked = np.tile(np.isin(targets, board.questions), (len(chances) // len(targets), 1))
    if board.questions or len(cells) + len(board.jumps) > len(rests):  # A piece can rest on a jump.
        targets, successors = _with_answers(board, chances, targets, state_of)
    else:
        successors = state_of[targets]
    stays = targets == NO_LANDING
    np.copyto(successors, states[:-1], where=stays)

    turns = np.ones_like(targets)
    if rules.roll_again_on or board.action_cells:
        earns = np.array([outcome.roll in rules.roll_again_on for outcome in chances])
        for earns_roll, rows in ((False, ~earns), (True, earns)):
            costs = landing_costs(board, earns_roll)[cells]
            turns[rows] = np.where(stays[rows], 0 if earns_roll else 1, costs[successors[rows]])
        end_endless_turns(successors, turns)
    return Steps(chances, cells, state_of, targets, successors, turns, asked)


def end_endless_turns(successors: Ints, turns: Ints) -> None:
    """Make each roll of a turn with no end cost 1, in place, so that its states are plain traps.

    A game that could reach them is refused, but they may lie where no piece comes.
    """
    endless = ~turns.any(axis=0)
    while endless.any():
        escaping = endless & ~np.append(endless, False)[successors].all(axis=0)
        if not escaping.any():
            turns[:, endless] = 1
            return
        endless &= ~escaping


def _with_answers(
    board: Board, chances: list[Outcome], targets: Ints, state_of: Ints
) -> tuple[Ints, Ints]:
    """The tables of targets and successors: the rows of `targets`, once for each answer."""
    landed_targets, successors = [], []
    for answer in dict.fromkeys(outcome.answer for outcome in chances):
        # By target. The extra last entry is the one that NO_LANDING indexes.
        landings = np.append(board.resolve_all(), NO_LANDING)
        for cell in board.questions:
            end = landing(board, cell, answer)
            landings[cell] = NO_LANDING if end is None else end
        ends = landings[targets]
        landed_targets.append(np.where(ends == NO_LANDING, NO_LANDING, targets))
        successors.append(state_of[ends])
    return np.vstack(landed_targets), np.vstack(successors)


def all_targets(board: Board, rules: Rules, cells: Ints) -> Ints:
    """The cell that each face (row) aims at from each of these cells (column)."""
    faces = rules.odds.faces
    targets: Ints = np.add.outer(faces, cells)
    # A named rule needs asking only about rolls past the end; a user's rule, about all of them.
    ask = targets > (board.size if isinstance(rules.overshoot, str) else 0)
    for row in (row for row, face in enumerate(faces) if face <= 0):
        is_move = (cells > rules.floor) & (faces[row] < 0)
        targets[row] = np.where(is_move, np.maximum(targets[row], rules.floor), NO_LANDING)
        ask[row] = False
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
