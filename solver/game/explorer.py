"""Makes the table of steps by walking `step` from every cell. Any rule or kind of cell will do."""

from collections.abc import Iterable

import numpy as np

from solver.errors import LimitError
from solver.game.board import Board
from solver.game.events import Asked, Landed, Restored, Rode, Walked
from solver.game.meeting import meeting_of
from solver.game.options import Outcome, outcomes
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import earns_another, no_move, step
from solver.game.step_table import NO_CELL, StepTable, end_endless_turns
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.support.work import spend
from solver.words.messages import Message

MAX_EXPLORED_STEPS = 2_000_000  # About fifteen seconds.

# An entry is one step as numbers, in this order.
_ENTRY = _SUCCESSOR, _TURNS, _TARGET, _ASKS, _RIDE, _LANDS, _RESTORES, _EARNS = range(8)


class _Numbering:
    """Numbers the states in the order in which they are met. The finish is number 0.

    `numbers` has the states that are known from the outset.
    """

    def __init__(
        self, board: Board, rules: Rules, outcomes: list[Outcome], numbers: dict[Position, int]
    ) -> None:
        self._board, self._rules = board, rules
        self._meeting = meeting_of(board, rules)
        self.outcomes = outcomes
        self.numbers = dict(numbers)
        self.states = list(numbers)

    def entry(self, state: Position, outcome: Outcome) -> list[int]:
        """What one outcome does from one state. A state that is new gets the next number."""
        roll, answer, _, option = outcome
        after, turns, events = step(self._board, self._rules, state, roll, answer, option)
        if after.mover.cell == self._board.size:
            after = self.states[0]  # Nothing that a piece remembers matters on the finish.
        elif after.mover.owed:
            after = after.ready
        earns_roll = earns_another(self._rules, state.mover.cell, roll, option)
        entry = [self._number(after), turns, NO_CELL, False, NO_CELL, False, False, earns_roll]
        for event in events:
            if isinstance(event, Walked):
                entry[_TARGET] = event.cell
            elif isinstance(event, Landed):
                entry[_LANDS] = True
            elif isinstance(event, Rode) and entry[_RIDE] == NO_CELL:
                entry[_RIDE] = event.start
            elif isinstance(event, Asked):
                entry[_ASKS] = True
            elif isinstance(event, Restored):
                entry[_RESTORES] = True
        if entry[_LANDS] and self._meeting:  # Among other pieces, the step may end in these too.
            if self._meeting.blocks:
                self._number(no_move(self._rules, state, earns_roll, []).position)
            if after.mover.cell in self._meeting.hold_cells:
                self._number(Position(after.pieces))
        return entry

    def _number(self, state: Position) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def entries_from(self, first: int, most_steps: float) -> Ints:
        """The entries of state `first`, and of all later ones as they turn up.

        They are indexed by state, outcome, and place in the entry.
        """
        rows: list[Ints] = []
        number = first
        while number < len(self.states):
            if len(self.states) * len(self.outcomes) > most_steps:
                raise LimitError(Message("explorer-limit", most=most_steps))
            if number % 1000 == 999:
                report("Listing the states", number / len(self.states))
            spend(13 * len(self.outcomes))
            rows.append(np.array([self.entry(self.states[number], o) for o in self.outcomes]))
            number += 1
        return np.array(rows, np.int64).reshape(-1, len(self.outcomes), len(_ENTRY))


class Explorer:
    """Finds the `steps` of one piece, with the states in the order of the cells.

    - `with_answers`: lists both answers even if no cell asks a question.
    - `also_from`: positions to list, though no game may reach them.
    - `most_steps`: the limit on the states times the outcomes.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        with_answers: bool = False,
        also_from: Iterable[Position] = (),
        most_steps: float = MAX_EXPLORED_STEPS,
    ) -> None:
        rests = [Position.at([c]) for c in board.resting_cells(rules.optional_ladders).tolist()]
        first_states = dict.fromkeys([rests[-1], *rests, *also_from])
        numbers = {state: number for number, state in enumerate(first_states)}
        chances = outcomes(rules, with_answers or bool(board.questions))
        self._rules = rules
        self._met = met = _Numbering(board, rules, chances, numbers)
        # The finish has no entries, so state n has row n − 1.
        self._entries = met.entries_from(1, most_steps)

        order = sorted(range(len(met.states)), key=lambda n: _along_the_track(met.states[n]))
        renumbered = np.argsort(order)
        states = [met.states[number] for number in order]
        cells = np.array([state.mover.cell for state in states])
        self._ends = cells[renumbered[self._entries[:, :, _SUCCESSOR]]]
        table = self._entries[np.array(order[:-1]) - 1].T.copy()
        successors = renumbered[table[_SUCCESSOR]]
        self.steps = StepTable(
            outcomes=chances,
            cells=cells,
            state_of=renumbered[[numbers[rest] for rest in rests]],
            successors=successors,
            turns=table[_TURNS],
            targets=table[_TARGET],
            asks=table[_ASKS] > 0,
            rides=table[_RIDE],
            lands=table[_LANDS] > 0,
            restores=table[_RESTORES] > 0,
            earns=table[_EARNS] > 0,
            endless=end_endless_turns(rules, successors, table[_TURNS]),
            listed=states,
        )

    def varied(self, board: Board, cell: int, start: int) -> tuple[Ints, Ints, int]:
        """The successors and turns on a board that differs only at `cell`, and `start`'s state.

        Only the steps that aim at that cell, or end on it, are walked again.
        """
        met = _Numbering(board, self._rules, self._met.outcomes, self._met.numbers)
        entries = self._entries.copy()
        touching = (entries[:, :, _TARGET] == cell) | (self._ends == cell)
        for row, column in np.argwhere(touching).tolist():
            entries[row, column] = met.entry(met.states[row + 1], met.outcomes[column])
        new_entries = met.entries_from(len(entries) + 1, MAX_EXPLORED_STEPS)
        table = np.concatenate([entries, new_entries]).T
        successors = (table[_SUCCESSOR] - 1) % len(met.states)  # The finish goes last.
        end_endless_turns(self._rules, successors, table[_TURNS])
        return successors.copy(), table[_TURNS].copy(), met.numbers[Position.at([start])] - 1


def _along_the_track(state: Position) -> tuple[int, int, int]:
    """Sorts the states by the cell on which their turn began, so that most steps lead forwards."""
    (began,) = state.found or state.pieces
    return began.cell, state.sixes, state.mover.cell
