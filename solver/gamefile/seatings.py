"""What the page needs for each number of pieces: their starts, their rules, and their figures."""

from dataclasses import replace
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.design import Design
from solver.game.rulebook import MAX_PLAYERS, MIN_PLAYERS
from solver.render.rules_card import PlayingTime, rules_card, time_sentences


def seated_for(design: Design, players: int) -> Design:
    """The design for so many pieces. With another number than its own, all start at home."""
    if players == design.rules.players:
        return design
    rules = replace(design.rules, start=design.rules.home, players=max(players, MIN_PLAYERS))
    return replace(design, rules=rules)


def playing_time(analysis: Analysis) -> PlayingTime:
    """The figures for a rules card."""
    analysis = analysis.as_a_class_plays
    game = analysis.game
    return PlayingTime(
        finish_probability=game.finish_probability,
        mean=game.minutes.usual,
        most=game.minutes.percentiles["90"],
        solo_turns=analysis.solo.turns.mean,
        is_estimate=game.estimate is not None,
        has_draws=game.has_draws,
        least=game.minutes.percentiles["5"],
        questions=(game.questions.mean or 0) / game.players,
    )


def seatings(design: Design, own_time: PlayingTime) -> dict[int, dict[str, Any]]:
    """By the number of pieces. If they meet, only the design's own number is worth timing."""
    found = {}
    for players in range(1, MAX_PLAYERS + 1):
        seated = seated_for(design, players)
        if players == design.rules.players:
            time = own_time
        elif players == 1 or design.meeting:
            alone = Analysis(seated.board, seated.rules).as_a_class_plays.solo
            time = PlayingTime(solo_turns=alone.turns.mean)
        else:
            time = playing_time(Analysis(seated.board, seated.rules))
        found[players] = {
            "starts": seated.rules.starts[:players],
            "rules": rules_card(seated, is_alone=players == 1),
            "time": time_sentences(seated, time),
        }
    return found


def outpaced(design: Design) -> list[int] | None:
    """For 1 to 9 games in 10: the most turns in which a piece alone beats so many games."""
    alone = seated_for(design, 1)
    lengths = Analysis(alone.board, alone.rules).as_a_class_plays.model.solo_lengths
    if lengths is None:
        return None
    # A game beats those that take longer. Rounding must not hide a share of just so many tenths.
    slowest = (lengths.percentile(1 - tenths / 10 + 1e-9) for tenths in range(1, 10))
    return [10**15 if turns is None else turns - 1 for turns in slowest]
