"""The matrix of the textbooks: a state for each cell, and a step for each turn."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.explorer import Explorer
from solver.game.position import Position
from solver.game.rules import Rules, board_and_rules
from solver.game.seating import check_fit
from solver.game.step_table import StepTable
from solver.markov.chain import Chain
from solver.markov.time.transient import distribution_after
from solver.playing.strategies import as_played
from solver.support.arrays import Floats

MAX_MATRIX_CELLS = 2000  # It is dense.


@overload
def turn_matrix(
    board: Board | Design, rules: Rules | None = None, *, exact: Literal[False] = False
) -> Floats: ...
@overload
def turn_matrix(
    board: Board | Design, rules: Rules | None = None, *, exact: bool
) -> NDArray[Any]: ...
def turn_matrix(
    board: Board | Design, rules: Rules | None = None, *, exact: bool = False
) -> NDArray[Any]:
    """The chance that a turn leads from each cell (row) to each cell (column), from 0 to `size`.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.
    - `exact`: gives an array of `Fraction` objects, in place of floats.

    The row of a jump's start is that of a piece standing there. Raises `SolverError` if a turn
    depends on more than the piece's cell, as it does with miss-a-turn cells.

    >>> turn_matrix(Board(4, {2: 3}), Rules(die="d2"))[0].tolist()
    [0.0, 0.5, 0.0, 0.5, 0.0]
    """
    board, rules = board_and_rules(board, rules)
    check_fit(board, rules)
    if board.miss_turn:
        raise SolverError(
            "With miss-a-turn cells, a turn depends on more than the piece's cell, so there is no "
            "such matrix. Use compile_chain, whose turn_cost counts the missed turns."
        )
    if board.size > MAX_MATRIX_CELLS:
        raise LimitError(
            f"turn_matrix is for up to {MAX_MATRIX_CELLS:,} cells. "
            "Use compile_chain, whose matrix is sparse."
        )
    on_cells = [Position.at([cell]) for cell in range(board.size + 1)]
    steps = as_played(Explorer(board, rules, also_from=on_cells).steps, rules)
    states = [steps.numbers[position] for position in on_cells]
    if not np.isin(steps.successors[steps.turns > 0], states).all():
        raise SolverError(
            "Under these rules a piece remembers its earlier turns, so there is no such matrix. "
            "Use compile_chain."
        )
    if exact:
        return _exact_matrix(steps, states)
    chain = Chain(steps.successors, steps.turns, steps.weights)
    # A column for each cell: the distribution of a piece that stands there.
    standing = np.zeros((chain.end + 1, board.size + 1))
    standing[states, np.arange(board.size + 1)] = 1
    return distribution_after(chain, standing, 1)[states].T.copy()


def _exact_matrix(steps: StepTable, states: list[int]) -> NDArray[Any]:
    """`states` has the state of a piece that stands on each cell."""
    size = len(states) - 1
    ends = _turn_ends(steps)
    matrix = np.full((size + 1, size + 1), Fraction(0), object)
    matrix[size, size] = Fraction(1)
    for cell, state in enumerate(states[:-1]):
        for end, chance in ends[state].items():
            matrix[cell, end] = chance
    return matrix


def _turn_ends(steps: StepTable) -> list[dict[int, Fraction]]:
    """For each state but the finish, the chance that its turn ends on each cell.

    Extra rolls may lead in circles, so this is Gaussian elimination on sparse rows.
    """
    ends, onward = _one_roll(steps)
    for state in reversed(range(len(ends))):
        row = onward[state]
        # A later state is already reduced: it rolls on only in states before itself.
        while (later := max(row, default=state)) > state:
            chance = row.pop(later)
            _add(row, onward[later], chance)
            _add(ends[state], ends[later], chance)
        if returning := row.pop(state, 0):
            for chances in (row, ends[state]):
                for key in chances:
                    chances[key] /= 1 - returning
    for state, row in enumerate(onward):
        for earlier, chance in row.items():
            _add(ends[state], ends[earlier], chance)
    return ends


def _one_roll(steps: StepTable) -> tuple[list[dict[int, Fraction]], list[dict[int, Fraction]]]:
    """For each state: the chances that a roll ends the turn, by cell, or goes on, by state."""
    total = sum(steps.weights)
    states = range(steps.successors.shape[1])
    ends: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in states]
    onward: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in states]
    cells = steps.cells.tolist()
    for weight, successors, turns in zip(steps.weights, steps.successors, steps.turns, strict=True):
        chance = Fraction(weight, total)
        for state, successor in enumerate(successors.tolist()):
            if turns[state]:
                ends[state][cells[successor]] += chance
            else:
                onward[state][successor] += chance
    return ends, onward


def _add(sums: dict[int, Fraction], chances: dict[int, Fraction], factor: Fraction) -> None:
    for key, chance in chances.items():
        sums[key] += factor * chance
