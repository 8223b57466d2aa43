"""The table of steps, written out for the page's script, which looks every roll up in it.

The table has a row for each state, and a row has an entry for each face of the die. An entry is a
list of one step, or of two if it asks a question: for a right answer, and for a wrong one.

A step has `to`, the next state; `turns`, as in `Step`; and its `events`, each as its name and then
its fields. If it moves any piece that stands on its landing, `sends` is that piece's next state.
"""

from dataclasses import astuple, replace
from typing import Any

from solver.design import Design
from solver.errors import LimitError
from solver.game.shortcuts import step_table
from solver.game.step import step
from solver.game.step_table import NO_CELL

MAX_ENTRIES = 100_000  # With the largest drawing, the file can then still be read back.


def game_data(design: Design) -> dict[str, Any]:
    """The `steps`, the `cells` of the states, and `stateOf`: that of a new piece on each cell."""
    board, rules, faces = design.board, design.rules, len(design.rules.odds.faces)
    # Real players give both answers, whatever their chance.
    table = step_table(board, replace(rules, answer_chance=0.5))
    if (len(table.cells) - 1) * faces > MAX_ENTRIES:
        raise LimitError(
            f"A game file holds up to {MAX_ENTRIES:,} moves, and this game has more. "
            "Use fewer cells, or a die with fewer faces."
        )
    sent = table.sent(design.meeting)

    def written(outcome: int, state: int) -> dict[str, Any]:
        roll, answer, _ = table.outcomes[outcome]
        done = step(board, rules, table.position(state), roll, answer)
        events = [[type(event).__name__.lower(), *astuple(event)] for event in done.events]
        move = {"to": int(table.successors[outcome, state]), "turns": done.turns, "events": events}
        if sent[outcome, state] != NO_CELL:
            move["sends"] = int(table.state_of[sent[outcome, state]])
        return move

    def entry(face: int, state: int) -> list[dict[str, Any]]:
        outcomes = [face, faces + face] if table.asks[face, state] else [face]
        return [written(outcome, state) for outcome in outcomes]

    states = range(len(table.cells) - 1)
    return {
        "steps": [[entry(face, state) for face in range(faces)] for state in states],
        "cells": table.cells.tolist(),
        "stateOf": table.state_of.tolist(),
    }
