"""Walks `step` from every cell, and numbers the states that one piece can be in. Any rule will do.

A state is a position of one piece. Turns to be missed are counted as the cost of the roll that
brings them, and so are no part of a state.
"""

import numpy as np

from solver.errors import LimitError
from solver.game.board import Board
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Outcome, outcomes, step
from solver.game.steps import NO_LANDING, Steps, end_endless_turns
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.support.work import spend
from solver.words.messages import Message

MAX_EXPLORED_STEPS = 2_000_000  # About fifteen seconds.

# An entry is one step as five numbers, in this order.
_ENTRY = _TARGET, _LANDS, _SUCCESSOR, _TURNS, _RESTORES = range(5)


class _Walk:
    """Numbers the states in the order in which they are met. The finish is number 0.

    `numbers` has the states that are known from the outset.
    """

    def __init__(
        self, board: Board, rules: Rules, outcomes: list[Outcome], numbers: dict[Position, int]
    ) -> None:
        self._board, self._rules = board, rules
        self.outcomes = outcomes
        self.numbers = dict(numbers)
        self.states = list(numbers)

    def entry(self, state: Position, outcome: Outcome) -> tuple[int, ...]:
        """What one outcome does from one state. A state that is new gets the next number."""
        done = step(self._board, self._rules, state, outcome.roll, outcome.answer)
        after = done.position
        if after.mover.cell == self._board.size:
            after = self.states[0]  # Nothing that a piece remembers matters on the finish.
        elif after.mover.owed:
            after = after.ready
        number = self.numbers.setdefault(after, len(self.states))
        if number == len(self.states):
            self.states.append(after)
        target = NO_LANDING if done.target is None else done.target
        return target, done.lands, number, done.turns, done.restores

    def entries_from(self, first: int) -> Ints:
        """The entries of state `first`, and of all later ones as they turn up.

        They are indexed by state, outcome, and place in the entry.
        """
        rows: list[Ints] = []
        number = first
        while number < len(self.states):
            if len(self.states) * len(self.outcomes) > MAX_EXPLORED_STEPS:
                raise LimitError(Message("explorer-limit", most=MAX_EXPLORED_STEPS))
            if number % 1000 == 999:
                report("Listing the states", number / len(self.states))
            spend(13 * len(self.outcomes))
            rows.append(np.array([self.entry(self.states[number], o) for o in self.outcomes]))
            number += 1
        return np.array(rows, np.int64).reshape(-1, len(self.outcomes), len(_ENTRY))


class Explorer:
    """Finds the `steps` of one piece, with the states in the order of the cells.

    `with_answers` lists both answers even if no cell asks a question. With `from_any_cell`, a turn
    can begin on a jump's start too.
    """

    def __init__(
        self, board: Board, rules: Rules, with_answers: bool = False, from_any_cell: bool = False
    ) -> None:
        rests = range(board.size + 1) if from_any_cell else board.resting_cells().tolist()
        first_states = [Position.at([cell]) for cell in dict.fromkeys([board.size, *rests])]
        numbers = {state: number for number, state in enumerate(first_states)}
        chances = outcomes(rules, with_answers or bool(board.questions))
        self._rules = rules
        self._walk = walk = _Walk(board, rules, chances, numbers)
        self._entries = walk.entries_from(1)  # The finish has none, so state n has row n − 1.

        order = sorted(range(len(walk.states)), key=lambda n: _along_the_track(walk.states[n]))
        renumbered = np.argsort(order)
        states = [walk.states[number] for number in order]
        cells = np.array([state.mover.cell for state in states])
        self._landings = cells[renumbered[self._entries[:, :, _SUCCESSOR]]]
        table = self._entries[np.array(order[:-1]) - 1].T.copy()
        successors = renumbered[table[_SUCCESSOR]]
        end_endless_turns(successors, table[_TURNS])
        self.steps = Steps(
            outcomes=chances,
            cells=cells,
            state_of=renumbered[[numbers[Position.at([cell])] for cell in rests]],
            targets=np.where(table[_LANDS], table[_TARGET], NO_LANDING),
            successors=successors,
            turns=table[_TURNS],
            asked=np.isin(table[_TARGET], board.questions) if board.questions else None,
            restores=table[_RESTORES].astype(bool),
            states=states,
        )

    def varied(self, board: Board, cell: int, start: int) -> tuple[Ints, Ints, int]:
        """The successors and turns on a board that differs only at `cell`, and `start`'s state.

        Only the steps that touch that cell are walked again.
        """
        walk = _Walk(board, self._rules, self._walk.outcomes, self._walk.numbers)
        entries = self._entries.copy()
        touching = (entries[:, :, _TARGET] == cell) | (self._landings == cell)
        for row, column in np.argwhere(touching).tolist():
            entries[row, column] = walk.entry(walk.states[row + 1], walk.outcomes[column])
        table = np.concatenate([entries, walk.entries_from(len(entries) + 1)]).T
        successors = (table[_SUCCESSOR] - 1) % len(walk.states)  # The finish goes last.
        end_endless_turns(successors, table[_TURNS])
        return successors.copy(), table[_TURNS].copy(), walk.numbers[Position.at([start])] - 1


def _along_the_track(state: Position) -> tuple[int, int, int]:
    """Sorts the states by the cell on which their turn began, so that most steps lead forwards."""
    (began,) = state.found or state.pieces
    return began.cell, state.sixes, state.mover.cell
