"""The table of steps, written out for the page's script, which looks every roll up in it.

The table has a row for each state, and a row has an entry for each of the rules' rolls. An entry
is a list of one step, or of two if it asks a question: for a right answer, and for a wrong one.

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
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.game.step_table import NO_CELL

MAX_ENTRIES = 100_000  # With the largest drawing, the file can then still be read back.


def game_data(design: Design) -> dict[str, Any]:
    """The `steps`, the `cells` of the states, and `stateOf`: that of a new piece on each cell."""
    board, rules, faces = design.board, design.rules, len(design.rules.rolls)
    # Real players give both answers, whatever their chance.
    table = step_table(board, replace(rules, answer_chance=0.5))
    if (len(table.cells) - 1) * faces > MAX_ENTRIES:
        raise LimitError(
            f"A game file holds up to {MAX_ENTRIES:,} moves, and this game has more. "
            "Use fewer cells, or a die with fewer faces."
        )
    company = in_company(table, design.meeting, rules)

    def written(outcome: int, state: int) -> dict[str, Any]:
        roll, answer, _ = table.outcomes[outcome]
        done = step(board, rules, table.position(state), roll, answer)
        events = [[type(event).__name__.lower(), *astuple(event)] for event in done.events]
        move = {"to": int(table.successors[outcome, state]), "turns": done.turns, "events": events}
        at = outcome, state
        if company.steps.turns[at] != table.turns[at]:
            move["stops"] = {"to": int(company.steps.successors[at]), "turns": 1}
        if company.meeting_cells[at] != NO_CELL and company.sent is not None:
            move["sends"] = int(company.sent[at])
        if company.meeting_cells[at] != NO_CELL and company.blocked is not None:
            move["blocked"] = {"to": int(company.blocked[at]), "turns": int(not table.earns[at])}
        return move

    def entry(face: int, state: int) -> list[dict[str, Any]]:
        outcomes = [face, faces + face] if table.asks[face, state] else [face]
        return [written(outcome, state) for outcome in outcomes]

    states = range(len(table.cells) - 1)
    return {
        "steps": [[entry(face, state) for face in range(faces)] for state in states],
        "cells": table.cells.tolist(),
        "stateOf": table.state_of.tolist(),
        "holdCells": board.hold_cells,
    }
