"""The solo mean with a new jump from one cell, for all its ends at once, under `three_sixes` too.

A new jump diverts some steps: those that land on its start, or that aim at it with the answer that
takes the jump. With those steps cut out, one sparse solve gives every state's mean in terms of what
the diverted steps are worth. Each end then needs only a small system for those few values.

A state here is a cell and a level: the count of sixes so far in the turn. It need not remember
where the turn began. Let A be the turns left from a state, counting a cancelled turn and nothing
after it, and p the chance that the turn is cancelled. At the start of a turn on cell c, the mean is
T(c) = A(c, 0) + p(c, 0) · T(c). The unknowns are A for each level, and then T.

Subtraction loses digits here, so a game that is very slow, or may not end, gets NaN.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from solver.game.board import Board
from solver.game.explorer import Explorer
from solver.game.landing import landing_costs
from solver.game.options import outcomes
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.step import answer_that_jumps, sixes_after
from solver.game.step_table import NO_CELL
from solver.markov.first_visits import MAX_STEPS_FOR_INVERSE
from solver.support.arrays import Floats, Ints, Mask

MOST_UNKNOWNS = 80  # In one end's system. With more, solving the whole chain again is no slower.


class _LevelSteps(NamedTuple):
    """The table of steps, with a row for each level and cell, and a column for each outcome."""

    targets: Ints  # The cell aimed at, or NO_CELL.
    landings: Ints  # The cell landed on, or NO_CELL.
    turns: Ints
    unknowns: Ints  # The one that gives the mean afterwards, or the last index if there is none.
    cancels: Mask


class _Port(NamedTuple):
    """A group of diverted steps that enter the new jump, and after which the game goes on alike."""

    earns_roll: bool  # Whether the roll that takes the jump earns another.
    level: int  # The count of sixes after that roll.
    chances: Floats  # For each state, the chance of coming this way in one roll.


class Diversions:
    """Prices new jumps on a `board` under the `rules`, for a piece that starts on `first_cell`.

    The caller must check `shortcuts.diversions_hold` first.
    """

    def __init__(self, board: Board, rules: Rules, first_cell: int) -> None:
        self._board, self._rules = board, rules
        self._levels = 1 if rules.three_sixes == "play" else 3
        self._states = self._levels * board.size
        self._zero_index = self._states + board.size  # The index of a last unknown, which is 0.
        self._first = self._states + first_cell
        self._outcomes = outcomes(rules, with_answers=bool(board.questions))
        rolls, answers, weights, _ = zip(*self._outcomes, strict=True)
        self._chances = np.array([weight / sum(weights) for weight in weights])
        self._answers = np.array(answers)
        self._earns_roll = np.array(list(map(rules.earns_roll, rolls)))
        self._costs = {earns: landing_costs(board, earns) for earns in (False, True)}
        self._final_cells = (
            board.resolve_all() if board.chains == "full" else np.arange(board.size + 1)
        )
        self._steps = self._level_steps()

    def means(self, start: int, ends: Ints) -> Floats:
        """The mean with a jump from `start` to each of the `ends`. NaN where there is no answer."""
        means = np.full(len(ends), np.nan)
        # Only a question makes ladders and snakes divert different steps.
        groups = [ends > start, ends < start] if self._board.asks(start) else [ends != start]
        for group in (group for group in groups if group.any()):
            # A singular system raises one of these two, or else gives values out of range.
            with suppress(RuntimeError, np.linalg.LinAlgError), np.errstate(all="ignore"):
                means[group] = self._means_of_one_kind(start, ends[group])
        return means

    def _level_steps(self) -> _LevelSteps:
        """A cancelled turn is listed as a skipped one, so that no state knows where it began."""
        board, rules = self._board, self._rules
        may_cancel = rules.three_sixes == "cancel"
        positions = [
            Position((Piece(cell),), sixes=level)
            for level in range(self._levels)
            for cell in range(board.size)
        ]
        skipping = replace(rules, three_sixes="skip") if may_cancel else rules
        steps = Explorer(board, skipping, also_from=positions).steps
        rows = [steps.numbers[position] for position in positions]
        tables = steps.targets, steps.successors, steps.turns
        targets, afters, turns = (table[:, rows].T for table in tables)
        lands = steps.lands[:, rows].T
        cells, levels = steps.cells[afters], np.array([p.sixes for p in steps.listed])[afters]
        is_third = np.outer([position.sixes == 2 for position in positions], self._earns_roll)
        cancels = is_third & may_cancel
        unknowns = np.where(cancels, self._zero_index, self._unknown(cells, levels, turns))
        return _LevelSteps(targets, np.where(lands, cells, NO_CELL), turns, unknowns, cancels)

    def _unknown(self, cells: Ints, levels: Ints | int, turns: Ints) -> Ints:
        """The unknown for the mean on these cells, after a step that used up these turns."""
        return np.where(turns > 0, self._states + cells, levels * self._board.size + cells)

    def _cut(self, start: int, end: int) -> tuple[_LevelSteps, list[_Port]]:
        """Cuts out the steps that such a jump would divert. Gives the rest, and those as ports."""
        steps, board = self._steps, self._board
        aims_here = steps.targets == start
        diverted = aims_here.copy()
        if board.asks(start):
            diverted &= self._answers == answer_that_jumps(start, end)
        if board.chains == "full":
            diverted |= (steps.landings == start) & ~aims_here
        turns, unknowns = steps.turns.copy(), steps.unknowns.copy()
        ports: dict[tuple[bool, int], Floats] = {}
        for state, outcome in np.argwhere(aims_here | diverted).tolist():
            earns = bool(self._earns_roll[outcome])
            level = sixes_after(self._rules, state // board.size, earns)
            if diverted[state, outcome]:
                chances = ports.setdefault((earns, level), np.zeros(self._states))
                chances[state] += self._chances[outcome]
                turns[state, outcome], unknowns[state, outcome] = 0, self._zero_index
            else:  # The answer keeps the piece on the jump's start.
                turns[state, outcome] = cost = self._costs[earns][start]
                unknowns[state, outcome] = self._unknown(np.array(start), level, cost)
        cut = steps._replace(turns=turns, unknowns=unknowns)
        return cut, [_Port(*key, chances) for key, chances in ports.items()]

    def _means_of_one_kind(self, start: int, ends: Ints) -> Floats:
        size, states = self._board.size, self._states
        cut, ports = self._cut(start, int(ends[0]))
        entering = np.array([port.chances for port in ports]).reshape(-1, states).T
        # These two have a row for each end, and a column for each port.
        rests = self._final_cells[ends]
        costs = np.empty((len(ends), len(ports)), np.int64)
        onward = np.empty_like(costs)
        for column, port in enumerate(ports):
            costs[:, column] = self._costs[port.earns_roll][rests]
            onward[:, column] = self._unknown(rests, port.level, costs[:, column])

        rows = np.arange(states).repeat(len(self._chances))
        chances = np.tile(self._chances, states)
        moves = sparse.csc_array(
            (chances, (rows, cut.unknowns.ravel())), (states, self._zero_index + 1)
        )
        cancelled, more_cancelled = self._cancel_chances(cut, moves, entering, onward)
        changed = np.flatnonzero(more_cancelled.any(axis=0))  # Cells whose p depends on the end.
        if len(ports) + len(changed) > MOST_UNKNOWNS:
            return np.full(len(ends), np.nan)

        # Column 0 of `effects` is the solution with all that is diverted worth 0. The others are
        # what each port's value adds to it, and what each changed cell's extra p · T does.
        right = np.zeros((self._zero_index, 1 + len(ports) + len(changed)))
        right[:states, 0] = cut.turns @ self._chances
        right[:states, 1 : 1 + len(ports)] = entering
        right[states + changed, 1 + len(ports) + np.arange(len(changed))] = 1
        turn_starts = sparse.hstack([sparse.eye_array(size, states), sparse.diags_array(cancelled)])
        system = sparse.eye_array(self._zero_index) - sparse.vstack([moves[:, :-1], turn_starts])
        effects = np.vstack([splu(system.tocsc()).solve(right), np.zeros(right.shape[1])])
        if not _is_in_range(effects[:, 0]).all():
            return np.full(len(ends), np.nan)

        # Each port's value, and each extra p · T, is a constant plus a factor times one unknown.
        constants = np.hstack([costs, np.zeros((len(ends), len(changed)))])
        factors = np.hstack([np.ones(costs.shape), more_cancelled[:, changed]])
        unknowns = np.hstack([onward, np.tile(states + changed, (len(ends), 1))])
        values = _fixed_points(
            constants + factors * effects[unknowns, 0], factors[..., None] * effects[unknowns, 1:]
        )
        means = effects[self._first, 0] + values @ effects[self._first, 1:]
        is_sure = _is_in_range(values[:, : len(ports)]).all(axis=1) & _is_in_range(means)
        return np.where(is_sure, means, np.nan)

    def _cancel_chances(
        self, cut: _LevelSteps, moves: sparse.csc_array, entering: Floats, onward: Ints
    ) -> tuple[Floats, Floats]:
        """For each cell, p without the diverted steps; and for each end, what those add to it."""
        size, states = self._board.size, self._states
        if not cut.cancels.any():
            return np.zeros(size), np.zeros((len(onward), size))
        within_turn = splu((sparse.eye_array(states) - moves[:, :states]).tocsc())
        # For each unknown: p, and the chance of each port within the turn. After a turn, all are 0.
        chances = np.zeros((self._zero_index + 1, 1 + entering.shape[1]))
        chances[:states] = within_turn.solve(
            np.column_stack([cut.cancels @ self._chances, entering])
        )
        after_ports = _fixed_points(chances[onward, 0], chances[onward, 1:])
        return chances[:size, 0], after_ports @ chances[:size, 1:].T


def _fixed_points(constants: Floats, matrices: Floats) -> Floats:
    """For each of a stack of systems, the x for which x = constant + matrix · x."""
    systems = np.eye(constants.shape[1]) - matrices
    return np.linalg.solve(systems, constants[..., None])[..., 0].astype(float, copy=False)


def _is_in_range(means: Floats) -> Mask:
    """Whether subtraction has left them their digits. Rounding may take a 0 just below 0."""
    return (means > -1e-9) & (means < MAX_STEPS_FOR_INVERSE)
