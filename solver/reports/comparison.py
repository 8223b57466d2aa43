"""Several boards side by side, as tables."""

from collections.abc import Sequence

from solver.analysis.race.drama import DRAMA_KEYS
from solver.reports.drama import drama_text
from solver.reports.report import Report
from solver.words.text import figure, percent

WITHIN_LEGEND = "Within: the chance that one piece finishes in that many turns."
MINUTES_LEGEND = "5%, 90%: the minutes that end so many games. Seat 1: its chance to win."

Table = tuple[list[str], list[list[str]]]  # Its headings, and its rows.


def comparison_tables(reports: Sequence[tuple[str, Report]], within: Sequence[int]) -> list[Table]:
    """The lengths, and the drama. Each has a row for each board, given with its name."""
    tables = (
        [_comparison_row(name, report, within) for name, report in reports],
        [_drama_row(name, report) for name, report in reports],
    )
    return [(list(rows[0]), [list(row.values()) for row in rows]) for rows in tables]


def _comparison_row(source: str, report: Report, within: Sequence[int]) -> dict[str, str]:
    """Cells by heading. With `within`, chances take the place of the minutes, so that it fits."""
    board, solo, game = report.design.board, report.solo, report.game
    row = {
        "Board": source,
        "Cells": f"{board.size:,}",
        "Jumps": f"{len(board.jumps):,}",
        "Solo turns": figure(solo.turns.mean) if solo.finish_probability == 1 else "endless",
    }
    if within:
        return row | {f"Within {count:,}": percent(solo.turns.cdf(count)) for count in within}

    def time(minutes: float | None) -> str:
        return "–" if minutes is None else game.about + figure(minutes, 1)

    first_seat = game.win_probability[0] if game.win_probability else None
    return row | {
        "Players": str(game.players),
        "Minutes": time(game.minutes.usual),
        "5%": time(game.minutes.percentiles["5"]),
        "90%": time(game.minutes.percentiles["90"]),
        "Seat 1": percent(first_seat, bool(game.estimate)),
    }


def _drama_row(source: str, report: Report) -> dict[str, str]:
    gap = report.game.seat_gap
    row = {
        "Board": source,
        "Seat gap": "–" if gap is None else report.game.about + figure(100 * gap, 1),
    }
    headings = {key: key.replace("_", " ").capitalize() for key in DRAMA_KEYS}
    return row | {heading: drama_text(report.drama, key) for key, heading in headings.items()}
