"""What a reader must know about the figures: why a game may not end, and what is left out."""

from typing import TYPE_CHECKING

from solver.analysis.jumps import MAX_JUMPS_TIMES_CELLS, MAX_PRICED_JUMPS, prices_jumps
from solver.messages import Message
from solver.text import listed, percent, runs

if TYPE_CHECKING:
    from solver.analysis.report import Analysis


def finish_warnings(analysis: "Analysis") -> list[str]:
    """Why the game may not end, and what that leaves undefined."""
    model, solo = analysis.model, analysis.solo
    chances = model.solved.end_probability
    others = [
        f"A piece from seat {seat}'s start finishes only {percent(chances[state])} of the time."
        for seat, state in enumerate(model.seat_states, 1)
        if state != model.start and model.solved.at_risk[state]
    ]
    if model.is_certain:
        return others
    cells, least_roll = [cell for cell in solo.trap_cells if cell], model.rules.odds.faces[0]
    traps = f"Trap cells, from which there is no way to the finish: {listed(runs(cells))}."
    if not cells:
        traps = "A piece never gets onto the board."
    if model.rules.overshoot == "stay" and solo.trap_cells[-1] + least_roll > model.board.size:
        traps += f" From {solo.trap_cells[-1]} every roll passes the end: let such a roll win."
    if solo.turns.min is None:
        return [f"This board cannot be finished, so it has no length. {traps}", *others]
    return [
        f"A piece finishes only {percent(solo.finish_probability)} of the time, so its mean and "
        f"some other figures are infinite. {traps}",
        *others,
    ]


def omissions(analysis: "Analysis") -> list[str]:
    """The figures that are null for another reason than a trap, and that reason."""
    model, turns, notes = analysis.model, analysis.solo.turns, list[str]()
    if model.is_certain and None in (turns.mean, turns.std, analysis.solo.rolls.mean):
        notes.append(Message("past-float"))
    elif turns.min is not None and turns.mean_if_finished is None:
        notes.append("The mean of the games that finish is past the range of a float.")
    if model.race is None:
        notes.append(
            "The distribution is left out, and with it the percentiles and the table's figures: "
            f"{model.why_no_race}."
        )
    if not prices_jumps(model):
        notes.append(
            f"Each jump's effect and chance to be seen are left out: the limits are "
            f"{MAX_PRICED_JUMPS} jumps, and {MAX_JUMPS_TIMES_CELLS:,} for jumps times cells."
        )
        return notes
    if turns.mean is not None and (needed := [j.start for j in analysis.jumps if j.effect is None]):
        notes.append(
            f"The jumps from {listed(needed)} have no effect given: without one of them, the mean "
            "is infinite, or too large for the difference to be worked out."
        )
    if model.race and (slow := [jump.start for jump in analysis.jumps if jump.seen is None]):
        notes.append(f"The chance to see the jumps from {listed(slow)} is past the work limit.")
    return notes
