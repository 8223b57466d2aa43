"""What a reader must know about the figures: why a game may not end, and what is left out."""

from solver.analysis.all_figures import Analysis
from solver.analysis.budgets import MAX_JUMPS_TIMES_CELLS, MAX_PRICED_JUMPS
from solver.analysis.figures import finite
from solver.analysis.race.drama import DRAMA_KEYS
from solver.analysis.race.game_figures import GameFigures
from solver.markov.time.lengths import ALMOST_ONE
from solver.words.messages import Message
from solver.words.text import figure, listed, percent, runs


def all_notes(analysis: Analysis) -> list[str]:
    """The notes of a full report, the gravest first."""
    return [
        *finish_warnings(analysis),
        *meeting_notes(analysis),
        *seen_note(analysis),
        *omissions(analysis),
        *drama_notes(analysis),
    ]


def finish_warnings(analysis: Analysis) -> list[str]:
    """Why a piece on its own may not finish, and what that leaves undefined."""
    model = analysis.model
    chances = model.solved.end_probability
    other_seats = [
        f"A piece from seat {seat}'s start finishes only "
        f"{percent(finite(min(chances[state], ALMOST_ONE)))} of the time."
        for seat, state in enumerate(model.seat_states, 1)
        if state != model.start and model.solved.at_risk[state]
    ]
    if model.is_certain:
        return other_seats
    traps = _about_traps(analysis)
    if analysis.solo.turns.min is None:
        return [
            f"This board cannot be finished, so it has no length. {traps}".strip(),
            *other_seats,
        ]
    return [
        f"A piece finishes only {percent(analysis.solo.finish_probability)} of the time, so its "
        f"mean and some other figures are infinite. {traps}".strip(),
        *other_seats,
    ]


def _about_traps(analysis: Analysis) -> str:
    """Sentences on where the first seat's piece gets stuck, and on what would free it."""
    model = analysis.model
    on_board = [cell for cell in analysis.solo.trap_cells if cell != 0]
    text = ""
    if on_board:
        text = f"Trap cells, from which there is no way to the finish: {listed(runs(on_board))}."
        least_roll = next((face for face in model.rules.odds.faces if face), 0)
        may_pass = model.rules.overshoot == "stay" and not model.rules.has_choices
        if may_pass and on_board[-1] + least_roll > model.board.size:
            text += f" From {on_board[-1]} every roll passes the end: let such a roll win."
    elif analysis.solo.trap_cells:
        text = "A piece never gets onto the board."
    if model.meeting:
        text += f" That is for a piece alone: with {model.meeting.name}, another may free it."
    return text.strip()


def drama_notes(analysis: Analysis) -> list[str]:
    """Which of the drama's figures are left out, and why the questions' time may be."""
    drama, game = analysis.drama, analysis.game
    notes = []
    missing = [key.replace("_", " ") for key in DRAMA_KEYS if getattr(drama, key) is None]
    if missing and drama.why_left_out and analysis.model.race:
        notes.append(f"Left out of the drama: {listed(missing)}, as {drama.why_left_out}.")
    if game.questions.mean is None and analysis.model.race:
        timed = ", and so are the minutes" if analysis.model.rules.seconds_per_question else ""
        notes.append(
            f"The count of questions is left out{timed}: a game is too long, or may not end."
        )
    return notes


def meeting_notes(analysis: Analysis) -> list[str]:
    """Which figures are estimates, and whether a game of pieces that meet may have no winner."""
    model = analysis.model
    game = analysis.game
    if not model.meeting:
        return []
    notes = []
    if model.board.hold_cells:
        notes.append("For one piece alone, a hold cell is a plain cell: nobody could free it.")
    if model.race and game.has_draws:
        share = percent(model.race.never, is_estimate=game.estimate is not None)
        holds = len(model.board.hold_cells)
        notes.append(
            f"{share} of games are drawn, as every piece can be held at once. The lengths and the "
            f"drama are for the other games. To avoid draws, play with more than {holds} players, "
            "or make a hold cell cost missed turns instead."
        )
    elif model.race and model.race.never and model.allows_draws:
        notes.append("Nobody can win: every game is drawn, or goes on for ever.")
    elif model.race and model.race.never:
        chance = percent(game.finish_probability, is_estimate=game.estimate is not None)
        notes.append(f"With {model.meeting.name}, somebody wins in only {chance} of games.")
    if estimate := game.estimate:
        error = estimate.standard_error.turns
        words = "" if error is None else f", with a standard error of {figure(error)} turns"
        notes.append(
            Message("estimate", games=estimate.games, error=words, meeting=model.meeting.name)
        )
        if model.methods.could_be_thorough:
            notes.append(Message("thorough"))
    return notes


def seen_note(analysis: Analysis) -> list[str]:
    """A note that the jumps' chances to be seen are estimates, if they are."""
    meeting = analysis.model.meeting
    if not meeting or all(jump.seen is None for jump in analysis.jumps):
        return []
    games = len(analysis.model.methods.sample.first_batch.turns)
    return [
        f"With {meeting.name}, each jump's chance to be seen (≈) is an estimate from {games:,} "
        "games."
    ]


def omissions(analysis: Analysis) -> list[str]:
    """The figures that are null for another reason than a trap, and that reason."""
    return [
        *_missing_means(analysis),
        *_missing_distributions(analysis),
        *_missing_prices(analysis),
    ]


def _missing_means(analysis: Analysis) -> list[str]:
    model = analysis.model
    turns = analysis.solo.turns
    # `has_unproven` knows only of the solves made so far, so all that need one are asked for first.
    figures = turns.mean, turns.std, analysis.solo.rolls.mean, turns.mean_if_finished
    _ = analysis.jumps
    if model.solved.has_unproven:
        return ["Some figures are left out: no method could prove them within the work limit."]
    if model.is_certain and None in figures:
        return [Message("past-float")]
    if turns.min is not None and turns.mean_if_finished is None:
        return ["The mean of the games that finish is past the range of a float."]
    return []


def _missing_distributions(analysis: Analysis) -> list[str]:
    model = analysis.model
    if model.solo_lengths is None:
        also = "" if model.race else " and the whole game's figures"
        return [
            f"The distribution is left out, and with it the percentiles{also}: "
            f"{model.lengths.why_left_out}."
        ]
    if model.race is None:
        return [f"The whole game's figures are left out: {model.methods.why_left_out}."]
    return []


def _missing_prices(analysis: Analysis) -> list[str]:
    model = analysis.model
    if not model.budgets.prices_jumps:
        return [
            f"Each jump's effect and chance to be seen are left out: the limits are "
            f"{MAX_PRICED_JUMPS} jumps, and {MAX_JUMPS_TIMES_CELLS:,} for jumps times cells."
        ]
    notes = []
    effects = analysis.prices.effects
    needed = sorted(analysis.prices.needed)
    too_slow = [
        start for start in sorted(effects) if effects[start] is None and start not in needed
    ]
    if needed:
        which = "jump" if len(needed) == 1 else "jumps"
        notes.append(
            f"No effect is given for the {which} from {listed(needed)}: without "
            f"{'it' if len(needed) == 1 else 'any one of them'}, some games could not be finished."
        )
    if too_slow and analysis.solo.turns.mean is not None:
        notes.append(f"The effect of the jump from {listed(too_slow)} is too large for a float.")
    jumps = len(model.board.jumps)
    if model.is_certain:
        notes += _past_work_limit("effect", len(effects), jumps)
    if model.race:
        notes += _past_work_limit("chance to be seen", len(analysis.prices.seen), jumps)
    return notes


def _past_work_limit(what: str, priced: int, jumps: int) -> list[str]:
    """A note if only some of the jumps have this figure."""
    if priced == jumps:
        return []
    return [
        f"The {what} is left out for {jumps - priced} of the {jumps} jumps, the least used "
        "first: it is past the work limit."
    ]


def both_ends(game: GameFigures) -> list[str]:
    """For a teacher: how short and how long a game may be, and each player's questions."""
    times = game.minutes.usual, game.minutes.percentiles["5"], game.minutes.percentiles["90"]
    if None in times:
        return []
    mean, least, most = (game.about + figure(minutes, 1) for minutes in times)
    sentences = [
        f"{game.players} players need {mean} minutes on average. Only 1 game in 20 ends within "
        f"{least}, and 9 games in 10 end within {most}."
    ]
    if game.questions.mean:
        each = figure(game.questions.mean / game.players, 1)
        sentences.append(f"Each player gets about {each} questions.")
    return sentences
