"""The table of steps, worked out on arrays. It is the explorer's fast path."""

import numpy as np

from solver.game.board import Board
from solver.game.events import Landed, Rode
from solver.game.landing import landing_costs
from solver.game.options import Outcome, outcomes
from solver.game.rules import Rules
from solver.game.step import aim, arrive, cells_to_move
from solver.game.step_table import NO_CELL, StepTable, end_endless_turns
from solver.support.arrays import Ints
from solver.support.work import spend


def array_steps(board: Board, rules: Rules) -> StepTable:
    """The table, for a game in which `state_is_a_cell`. A test holds it to the explorer's."""
    rests = board.resting_cells(rules.optional_ladders)
    cells = (rests == np.arange(board.size + 1)).nonzero()[0]
    states = np.arange(len(cells))
    state_of = np.empty_like(rests)
    state_of[cells] = states
    state_of = state_of[rests]

    chances = outcomes(rules, bool(board.questions))
    targets = all_targets(board, rules, cells[:-1])
    ends, rides = _arrivals(board, chances, targets)
    asks = restores = np.broadcast_to(False, ends.shape)
    if board.questions:
        targets = np.tile(targets, (len(ends) // len(targets), 1))
        asks = np.isin(targets, board.questions)
    if rules.optional_ladders:
        feet = [start for start, end in board.jumps.items() if end > start]
        declines = np.isin(targets, feet) & [[not outcome.option.climbs] for outcome in chances]
        ends[declines], rides[declines], asks = targets[declines], NO_CELL, asks & ~declines
    lands = ends != NO_CELL
    successors = np.where(lands, state_of[ends], states[:-1])

    turns = np.ones_like(targets)
    endless = restores[0]
    earns = restores
    if rules.roll_again_on or board.action_cells:
        earning = np.array([rules.earns_roll(each.roll, each.option.picked) for each in chances])
        earns = np.broadcast_to(earning[:, None], ends.shape)
        for earns_roll, rows in ((False, ~earning), (True, earning)):
            costs = landing_costs(board, earns_roll)
            turns[rows] = np.where(lands[rows], costs[ends[rows]], 0 if earns_roll else 1)
        endless = end_endless_turns(rules, successors, turns)
    steps = successors, turns, targets, asks, rides, lands, restores, earns
    return StepTable(chances, cells, state_of, *steps, endless)


def _arrivals(board: Board, chances: list[Outcome], targets: Ints) -> tuple[Ints, Ints]:
    """The cell landed on and the first jump taken: the rows of `targets`, once for each answer."""
    ends, rides = [], []
    starts = np.fromiter(board.jumps, np.int64, len(board.jumps))
    for answer in dict.fromkeys(outcome.answer for outcome in chances):
        # These two are by target. The extra last entry is the one that NO_CELL indexes.
        end_from, ride_from = np.full((2, board.size + 2), NO_CELL)
        end_from[:-1] = board.resolve_all()
        ride_from[starts] = starts
        for cell in board.questions:
            _, first, *_ = events = arrive(board, cell, answer)
            end_from[cell] = events[-1].cell if isinstance(events[-1], Landed) else NO_CELL
            ride_from[cell] = cell if isinstance(first, Rode) else NO_CELL
        ends.append(end_from[targets])
        rides.append(ride_from[targets])
    return (np.vstack(ends), np.vstack(rides)) if len(ends) > 1 else (ends[0], rides[0])


def all_targets(board: Board, rules: Rules, cells: Ints) -> Ints:
    """The cell that each roll and option (row) aims at from each of these cells (column)."""
    moves = outcomes(rules, with_answers=False)
    faces = [cells_to_move(move.roll, move.option) for move in moves]
    targets: Ints = np.add.outer(faces, cells)
    # A named rule needs asking only about rolls past the end; a user's rule, about all of them.
    ask = targets > (board.size if isinstance(rules.overshoot, str) else 0)
    for row in (row for row, face in enumerate(faces) if face <= 0):
        is_move = (cells > rules.floor) & (faces[row] < 0)
        targets[row] = np.where(is_move, np.maximum(targets[row], rules.floor), NO_CELL)
        ask[row] = False
    if board.move_again_cells:
        ask |= np.isin(targets, board.move_again_cells)
    if rules.enter_on or rules.first_throws:
        ask[:, 0] = True
    rows, columns = np.divmod(ask.ravel().nonzero()[0], len(cells))
    spend(100 + targets.size / 30 + len(rows) + 2 * len(board.questions))
    aims = (
        aim(board, rules, cell, moves[row].roll, moves[row].option)
        for row, cell in zip(rows.tolist(), cells[columns].tolist(), strict=True)
    )
    targets[rows, columns] = [NO_CELL if target is None else target for target in aims]
    return targets
