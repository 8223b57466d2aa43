"""What each roll of a turn does to the mover's piece, as the matrices that tensor_turn.py applies.

A piece is a cell with the turns that it has still to miss. The matrices have a row and a column for
each piece that can occur. They are built from the steps of a piece playing alone.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from solver.analysis.compiler import CompiledGame
from solver.game.position import Piece
from solver.game.step_table import StepTable
from solver.markov.structure import search
from solver.support.arrays import Floats, Ints, Mask


class Transitions(NamedTuple):
    """The chances that a roll turns one piece (row) into another (column).

    - `landing`: for the rolls that land on a cell, and so meet whoever is there.
    - `if_blocked`: the landings that belong with these moves if they are blocked, and so no move.
    - `idle`: for the rolls that do not land, and for missed turns. Few pieces have these, so it
      keeps only the rows and the columns that are not empty.
    - `idle_from`: the piece of each row of `idle`.
    - `idle_to`: the piece of each column of `idle`.
    """

    landing: sparse.csr_array
    if_blocked: sparse.csr_array
    idle: sparse.csr_array
    idle_from: Ints
    idle_to: Ints


class Roll(NamedTuple):
    """A turn's first, second or third roll; or any of them, if the rules do not count rolls.

    - `ending`: the moves after which the turn is over, and neither won nor taken back.
    - `going_on`: the moves that earn another roll, if any do.
    - `wins`: for each piece, the chance that the roll takes it to the finish.
    """

    ending: Transitions
    going_on: Transitions | None
    wins: Floats


class _PieceSteps(NamedTuple):
    """One roll's steps, as tables with a row for each outcome and a column for each cell.

    - `chances`: the step's probability.
    - `before`: the number of the piece that takes it.
    - `after`: the number of the piece that it becomes.
    - `lands`: whether it lands on a cell.
    - `wins`: whether it reaches the finish.
    - `earns`: whether its roll is one to roll again on.
    - `goes_on`: whether another roll follows.
    - `undone`: whether it takes the whole turn back.
    """

    chances: Floats
    before: Ints
    after: Ints
    lands: Mask
    wins: Mask
    earns: Mask
    goes_on: Mask
    undone: Mask


def cells_in_play(game: CompiledGame) -> Ints:
    """The cells that a piece can stand on, from its start or from home, at any point of a turn."""
    steps = game.steps
    nodes = game.board.size + 1
    ends = steps.ends
    origins = np.broadcast_to(steps.cells[:-1], ends.shape)
    kept = ~steps.restores
    graph = sparse.csr_array((np.ones(kept.sum()), (origins[kept], ends[kept])), (nodes, nodes))
    sources = np.isin(np.arange(nodes), [*game.starts, game.rules.home])
    return search(graph, sources)[:-1].nonzero()[0]


def pieces_on(game: CompiledGame, cells: Ints) -> list[Piece]:
    """Every piece that can stand on these cells, in order of cell and then of turns to miss."""
    return [
        Piece(cell, owed)
        for cell in cells.tolist()
        for owed in range(game.board.miss_turn.get(cell, 0) + 1)
    ]


def rolls_of_a_turn(
    game: CompiledGame, cell_of: Ints, question_weight: float
) -> tuple[list[Roll], Floats]:
    """A turn's rolls in order, and for each piece the chance that its turn is taken back.

    `cell_of` has the cell of each piece, in the order of `pieces_on`. The chance of a step that
    asks a question is multiplied by `question_weight`.
    """
    steps = game.steps
    count = len(cell_of)
    sixes = _sixes_of_states(steps)
    in_play = np.isin(steps.cells[:-1], cell_of)
    rolls: list[Roll] = []
    taken_back = np.zeros(count)
    for earlier_rolls in reversed(range(sixes.max() + 1)):
        # What a roll does depends on the cell alone, unless it takes the turn back.
        states = (in_play & (sixes == earlier_rolls)).nonzero()[0]
        _, first_on_each_cell = np.unique(steps.cells[states], return_index=True)
        table = _piece_steps(game, states[first_on_each_cell], cell_of, question_weight)

        ends_turn = ~(table.goes_on | table.wins | table.undone)
        ending = _moves(
            table, ends_turn, ~table.earns, cell_of, with_missed_turns=earlier_rolls == 0
        )
        going_on = None
        if (table.goes_on | (table.earns & table.lands)).any():
            going_on = _moves(table, table.goes_on, table.earns, cell_of, with_missed_turns=False)
        rolls.insert(0, Roll(ending, going_on, _mean_by_piece(table, table.wins, count)))

        undone_later = table.goes_on * taken_back.take(table.after, mode="clip")
        taken_back = _mean_by_piece(table, table.undone + undone_later, count)
    return rolls, taken_back


def _sixes_of_states(steps: StepTable) -> Ints:
    """For each state, the extra rolls earned so far in the turn: 0 if the rules do not count."""
    sixes = [state.sixes for state in steps.listed[:-1]]
    return np.array(sixes) if sixes else np.zeros(len(steps.cells) - 1, np.int64)


def _piece_steps(
    game: CompiledGame, states: Ints, cell_of: Ints, question_weight: float
) -> _PieceSteps:
    """The steps from these states, in terms of pieces."""
    steps = game.company.steps
    successors = steps.successors[:, states]
    turns = steps.turns[:, states]
    # A cell's first piece owes nothing, and each next one owes a turn more.
    ready = np.searchsorted(cell_of, steps.cells[states])
    after = np.searchsorted(cell_of, steps.cells[successors]) + np.maximum(turns - 1, 0)
    before, chances = np.broadcast_arrays(ready, game.chain.chances[:, None])
    wins = successors == len(steps.cells) - 1
    return _PieceSteps(
        chances * np.where(steps.asks[:, states], question_weight, 1),
        before,
        after,
        lands=steps.lands[:, states],
        wins=wins,
        earns=steps.earns[:, states],
        goes_on=turns == 0,
        undone=steps.restores[:, states],
    )


def _moves(
    table: _PieceSteps, kept: Mask, kept_if_blocked: Mask, cell_of: Ints, with_missed_turns: bool
) -> Transitions:
    """The `kept` steps. With missed turns, a piece that owes any also moves to owing one fewer."""
    shape = len(cell_of), len(cell_of)

    def matrix(chosen: Mask) -> sparse.csr_array:
        entries = table.chances[chosen], (table.before[chosen], table.after[chosen])
        return sparse.csr_array(entries, shape=shape)

    landing = matrix(kept & table.lands)
    idle = matrix(kept & ~table.lands)
    if with_missed_turns:
        owes = np.diff(cell_of) == 0  # For each piece but the first.
        idle = idle + sparse.diags_array(owes.astype(float), offsets=-1, shape=shape)
    idle_from, idle_to = (np.unique(pieces) for pieces in idle.nonzero())
    if_blocked = matrix(kept_if_blocked & table.lands & ~table.wins)
    return Transitions(landing, if_blocked, idle[idle_from][:, idle_to], idle_from, idle_to)


def _mean_by_piece(table: _PieceSteps, values: Floats | Mask, count: int) -> Floats:
    """For each of the `count` pieces, the mean of `values` over its steps."""
    weighted = table.chances * values
    return np.bincount(table.before.ravel(), weighted.ravel(), count)  # type: ignore[return-value]
