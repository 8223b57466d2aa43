"""The table of steps for a piece that plays among others: a `Meeting`, applied to each step."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.game.meeting import Meeting
from solver.game.rules import Rules
from solver.game.step import no_move
from solver.game.step_table import NO_CELL, StepTable
from solver.support.arrays import Ints, Mask


class Company(NamedTuple):
    """The arrays are shaped like those of `steps`, but for the last, which is by state.

    - `steps`: what a roll does if it meets nobody. A landing on a hold cell ends the turn.
    - `meeting_cells`: the step's landing, if it matters that another piece is there. Else NO_CELL.
    - `sent`: the state to which that piece then goes. None if it stays.
    - `blocked`: the state that the mover then has instead. None if nothing blocks.
    - `is_hold`: whether a piece rolls from that state only while another shares its cell.
    """

    steps: StepTable
    meeting_cells: Ints
    sent: Ints | None
    blocked: Ints | None
    is_hold: Mask


def in_company(steps: StepTable, meeting: Meeting | None, rules: Rules) -> Company:
    """The `steps` of a piece alone, as they are among pieces that meet in this way, if any."""
    is_hold = np.isin(steps.cells, list(meeting.hold_cells) if meeting else [])
    if meeting is None:
        return Company(steps, np.full(steps.successors.shape, NO_CELL), None, None, is_hold)
    cells = steps.cells.tolist()
    is_meeting_place = np.array(list(map(meeting.acts_on, cells)))
    meeting_cells = np.where(steps.lands & is_meeting_place[steps.successors], steps.ends, NO_CELL)
    sent = None
    if meeting.sends_to:
        by_origin = steps.state_of[list(map(meeting.sends_to, cells[:-1]))]
        sent = np.broadcast_to(by_origin, meeting_cells.shape)
    blocked = _unmoved(steps, rules) if meeting.blocks else None
    return Company(_stopping_on(steps, is_hold), meeting_cells, sent, blocked, is_hold)


def _unmoved(steps: StepTable, rules: Rules) -> Ints:
    """For each step that lands, the state that follows if it is no move instead."""
    states = np.broadcast_to(np.arange(len(steps.cells) - 1), steps.successors.shape)
    if not steps.listed:
        return states
    unmoved = states.copy()
    for outcome, state in np.argwhere(steps.lands).tolist():
        done = no_move(rules, steps.position(state), steps.earns[outcome, state], [])
        unmoved[outcome, state] = steps.numbers[done.position]
    return unmoved


def _stopping_on(steps: StepTable, is_hold: Mask) -> StepTable:
    is_stopped = steps.lands & is_hold[steps.successors] & (steps.turns == 0)
    if not is_stopped.any():
        return steps
    successors = steps.successors.copy()
    pieces = (steps.position(state).mover for state in successors[is_stopped].tolist())
    successors[is_stopped] = list(map(steps.state_number, pieces))
    return replace(steps, successors=successors, turns=np.where(is_stopped, 1, steps.turns))
