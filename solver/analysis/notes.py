"""What a reader must know about the figures: why a game may not end, and what is left out."""

from solver.analysis.advice import advice
from solver.analysis.all_figures import Analysis
from solver.analysis.figures import finite
from solver.analysis.model import MAX_JUMPS_TIMES_CELLS, MAX_PRICED_JUMPS
from solver.markov.time.lengths import ALMOST_ONE
from solver.words.messages import Message
from solver.words.text import figure, listed, percent, runs


def all_notes(analysis: Analysis) -> list[str]:
    """The notes of a full report, the gravest first."""
    return [
        *finish_warnings(analysis),
        *capture_notes(analysis),
        *seen_note(analysis),
        *omissions(analysis),
        *advice(analysis.model, analysis.jumps),
    ]


def finish_warnings(analysis: Analysis) -> list[str]:
    """Why a piece on its own may not finish, and what that leaves undefined."""
    model, solo = analysis.model, analysis.solo
    chances = model.solved.end_probability
    others = [
        f"A piece from seat {seat}'s start finishes only "
        f"{percent(finite(min(chances[state], ALMOST_ONE)))} of the time."
        for seat, state in enumerate(model.seat_states, 1)
        if state != model.start and model.solved.at_risk[state]
    ]
    if model.is_certain:
        return others
    cells, least_roll = [cell for cell in solo.trap_cells if cell], model.rules.odds.faces[0]
    traps = f"Trap cells, from which there is no way to the finish: {listed(runs(cells))}."
    if not cells:
        traps = "A piece never gets onto the board." if solo.trap_cells else ""
    if model.rules.overshoot == "stay" and cells and cells[-1] + least_roll > model.board.size:
        traps += f" From {solo.trap_cells[-1]} every roll passes the end: let such a roll win."
    if model.rules.capture:
        traps += " That is for a piece alone: a capture can free one."
    if solo.turns.min is None:
        return [f"This board cannot be finished, so it has no length. {traps}", *others]
    return [
        f"A piece finishes only {percent(solo.finish_probability)} of the time, so its mean and "
        f"some other figures are infinite. {traps}",
        *others,
    ]


def capture_notes(analysis: Analysis) -> list[str]:
    """Which figures are estimates, and whether captures can go on for ever."""
    model, game, notes = analysis.model, analysis.game, list[str]()
    if not model.rules.capture:
        return notes
    if model.race and model.race.never:
        chance = percent(game.finish_probability, bool(game.estimate))
        notes.append(f"With capture, somebody wins in only {chance} of games.")
    if estimate := game.estimate:
        error = estimate.standard_error.turns
        words = "" if error is None else f", with a standard error of {figure(error)} turns"
        notes.append(Message("estimate", games=estimate.games, error=words))
        if model.could_be_thorough:
            notes.append(Message("thorough"))
    return notes


def seen_note(analysis: Analysis) -> list[str]:
    if not any(jump.seen_standard_error is not None for jump in analysis.jumps):
        return []
    games = len(analysis.model.sample.first_batch.turns)
    return [f"With capture, each jump's chance to be seen (≈) is an estimate from {games:,} games."]


def omissions(analysis: Analysis) -> list[str]:
    """The figures that are null for another reason than a trap, and that reason."""
    model, turns, notes = analysis.model, analysis.solo.turns, list[str]()
    solved = turns.mean, turns.std, analysis.solo.rolls.mean, turns.mean_if_finished, analysis.jumps
    if model.solved.has_unproven:
        notes.append("Some figures are left out: no method could prove them within the work limit.")
    elif model.is_certain and None in solved:
        notes.append(Message("past-float"))
    elif turns.min is not None and turns.mean_if_finished is None:
        notes.append("The mean of the games that finish is past the range of a float.")
    if model.solo_lengths is None:
        also = "" if model.race else " and the whole game's figures"
        notes.append(
            f"The distribution is left out, and with it the percentiles{also}: "
            f"{model.why_no_lengths}."
        )
    elif model.race is None:
        notes.append(f"The whole game's figures are left out: {model.why_no_race}.")
    if not model.prices_jumps:
        notes.append(
            f"Each jump's effect and chance to be seen are left out: the limits are "
            f"{MAX_PRICED_JUMPS} jumps, and {MAX_JUMPS_TIMES_CELLS:,} for jumps times cells."
        )
        return notes
    effects, jumps = analysis.prices.effects, model.board.jumps
    if turns.mean is not None and (needed := [a for a in sorted(effects) if effects[a] is None]):
        notes.append(
            f"The jumps from {listed(needed)} have no effect given: without one of them, the mean "
            "is infinite, or too large for a float."
        )
    for what, priced in (
        ("effect", effects if model.is_certain else jumps),
        ("chance to be seen", analysis.prices.seen if model.race else jumps),
    ):
        if missing := len(jumps) - len(priced):
            notes.append(
                f"The {what} is left out for {missing} of the {len(jumps)} jumps, the least used "
                "first: it is past the work limit."
            )
    return notes
