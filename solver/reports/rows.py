"""The report as one row of a spreadsheet."""

from collections.abc import Sequence

from solver.analysis.race.drama import DRAMA_KEYS
from solver.analysis.skill import RIVALS, STRATEGIES
from solver.reports.report import Report
from solver.words.text import fraction_text


def report_row(
    report: Report, seats: int, exact: bool, within: Sequence[int]
) -> dict[str, str | float | None]:
    """The main figures by column. Wins get `seats` columns, so that all boards' rows line up."""
    board = report.design.board
    turns = report.solo.turns
    game, choices = report.game, report.choices
    wins = game.win_probability
    fraction = {}
    if exact:
        fraction["exact_mean_turns"] = fraction_text(turns.exact) if turns.exact else None
    return {
        "name": report.design.name,
        "cells": board.size,
        **{f"{kind}s": count for kind, count in board.kind_counts().items()},
        "finish_probability": report.solo.finish_probability,
        "mean_turns": turns.mean,
        **fraction,
        "std_turns": turns.std,
        "min_turns": turns.min,
        "median_turns": turns.percentiles["50"],
        "p90_turns": turns.percentiles["90"],
        **{f"within_{length}_turns": turns.cdf(length) for length in within},
        "players": game.players,
        "mean_rounds": game.rounds.usual,
        **{f"within_{length}_rounds": game.rounds.cdf(length) for length in within},
        "mean_minutes": game.minutes.usual,
        "p90_minutes": game.minutes.percentiles["90"],
        **{
            f"seat_{seat + 1}_wins": wins[seat] if wins and seat < len(wins) else None
            for seat in range(seats)
        },
        "game_figures": "estimate" if game.estimate else "exact",
        "mean_questions": game.questions.mean,
        "seat_gap": game.seat_gap,
        **{key: getattr(report.drama, key) for key in DRAMA_KEYS},
        "drama_figures": "estimate" if report.drama.standard_error else "exact",
        "p5_minutes": game.minutes.percentiles["5"],
        "game_finish_probability": game.finish_probability,
        **{f"{name}_turns": choices.turns[name] if choices else None for name in STRATEGIES},
        **{f"best_beats_{name}": choices.best_beats[name] if choices else None for name in RIVALS},
        "best_beats_standard_error": choices.standard_error if choices else None,
    }
