"""The table of steps, written out for the page's script, which looks every roll up in it.

The table is indexed by state, die and face. An entry lists the different options for that roll.
An option has one of `steps`, or two if it asks a question: for a right answer, and for a wrong one.
If there are others, it has these too:

- `option`: its place in `options_for`.
- `ways`: its odds, for a player who chooses at random.
- `plays`: the other strategies that choose it.

A step has `to`, the next state; `turns`, as in `Step`; and its `events`, each as its name and then
its fields. Among other pieces it may have these too:

- `stops`: its `to` and `turns`, if it lands on a hold cell where it would have rolled again.
- `sends`: the next state of any piece that stands on its landing.
- `blocked`: its `to` and `turns`, if such a piece makes it no move.
"""

from dataclasses import astuple, replace
from typing import Any

from solver.design import Design
from solver.errors import LimitError
from solver.game.company import in_company
from solver.game.options import moves_by_roll
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.game.step_table import NO_CELL
from solver.playing.strategies import Strategies

MAX_ENTRIES = 100_000  # With the largest drawing, the file can then still be read back.
PLANS = "best", "furthest"


class MoveTable:
    """Writes out the moves of a `design`."""

    def __init__(self, design: Design) -> None:
        board, rules = self._board, self._rules = design.board, design.rules
        self._dice = moves_by_roll(rules)
        self._moves = self._dice[-1][-1].stop
        # Real players give both answers, whatever their chance.
        self._table = table = step_table(board, replace(rules, answer_chance=0.5))
        if (len(table.cells) - 1) * self._moves > MAX_ENTRIES:
            raise LimitError(
                f"A game file holds up to {MAX_ENTRIES:,} moves, and this game has more. "
                "Use fewer cells, or a die with fewer faces."
            )
        self._company = in_company(table, design.meeting, rules)
        self._strategies = Strategies(step_table(board, rules), rules)

    def data(self) -> dict[str, Any]:
        """`stateOf` is the state of a new piece on each cell, and `diePlays` each plan's die."""
        states = range(len(self._table.cells) - 1)
        plans = PLANS if len(self._dice) > 1 else ()
        return {
            "steps": [[[self._entry(m, s) for m in die] for die in self._dice] for s in states],
            "cells": self._table.cells.tolist(),
            "stateOf": self._table.state_of.tolist(),
            "holdCells": self._board.hold_cells,
            "diePlays": {plan: [self._die(plan, state) for state in states] for plan in plans},
        }

    def _is_planned(self, state: int) -> bool:
        """A strategy knows no state that only an answer with no chance leads to."""
        return self._table.position(state) in self._strategies.table.numbers

    def _die(self, plan: str, state: int) -> int:
        position = self._table.position(state)
        return self._strategies.dice(plan, position)[0] if self._is_planned(state) else 0

    def _entry(self, moves: range, state: int) -> list[dict[str, Any]]:
        options: dict[str, dict[str, Any]] = {}
        for place, move in enumerate(moves):
            answers = [move, move + self._moves] if self._table.asks[move, state] else [move]
            steps = [self._step(outcome, state) for outcome in answers]
            if len(moves) == 1:
                return [{"steps": steps}]
            # Two ways to stay where one is are no choice.
            key = str([one | {"events": _deeds(one["events"])} for one in steps])
            same = options.setdefault(
                key, {"steps": steps, "option": place, "ways": 0, "plays": []}
            )
            same["ways"] += 1
            same["plays"] += [plan for plan in PLANS if self._is_played(plan, move, state)]
        return list(options.values())

    def _is_played(self, plan: str, move: int, state: int) -> bool:
        roll, _, _, option = self._table.outcomes[move]
        position = self._table.position(state)
        return self._is_planned(state) and option in self._strategies.options(
            plan, position, option.die, roll
        )

    def _step(self, outcome: int, state: int) -> dict[str, Any]:
        table, company, at = self._table, self._company, (outcome, state)
        roll, answer, _, option = table.outcomes[outcome]
        done = step(self._board, self._rules, table.position(state), roll, answer, option)
        events = [[type(event).__name__.lower(), *astuple(event)] for event in done.events]
        move = {"to": int(table.successors[at]), "turns": done.turns, "events": events}
        if company.steps.turns[at] != table.turns[at]:
            move["stops"] = {"to": int(company.steps.successors[at]), "turns": 1}
        if company.meeting_cells[at] != NO_CELL and company.sent is not None:
            move["sends"] = int(company.sent[at])
        if company.meeting_cells[at] != NO_CELL and company.blocked is not None:
            move["blocked"] = {"to": int(company.blocked[at]), "turns": int(not table.earns[at])}
        return move


def _deeds(events: list[list[Any]]) -> list[list[Any]]:
    return [event for event in events if event[0] not in ("picked", "stayed")]
