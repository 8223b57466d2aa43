"""Several boards side by side: their lengths, their drama, and the rules in which they differ."""

from collections.abc import Sequence

from solver.analysis.race.drama import DRAMA_KEYS
from solver.cli.terminal import Screen
from solver.game.describe import differing_rules
from solver.reports.drama import drama_text
from solver.reports.lines import cautions
from solver.reports.report import Report
from solver.words.text import figure, fraction_text, percent


def show_comparison(
    screen: Screen, reports: Sequence[tuple[str, Report]], exact: bool, within: Sequence[int]
) -> None:
    """Print a table with a row for each board, given as its source's name and its report."""
    rows = [_comparison_row(source, report, within) for source, report in reports]
    screen.show(screen.table(list(rows[0]), [list(row.values()) for row in rows]))
    legend = "Within: the chance that one piece finishes in that many turns."
    screen.line((legend if within else "Seat 1: the chance that the first player wins.", "dim"))
    rows = [_drama_row(source, report) for source, report in reports]
    screen.show(screen.table(list(rows[0]), [list(row.values()) for row in rows]))
    screen.line(("Seat gap: the best seat's chance to win less the worst's, in points.", "dim"))
    games = [(report.design.board, report.design.rules) for _, report in reports]
    for (source, _), words in zip(reports, differing_rules(games), strict=True):
        if words:
            screen.line((f"Rules of {source}: ", "dim"), words)
    for source, report in reports:
        if exact and (fraction := report.solo.turns.exact):
            screen.line((f"{source}: ", "dim"), fraction_text(fraction), wrap=False)
        for note in cautions(report.design, report):
            screen.line((f"{source}: ", "yellow"), note)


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
        return "–" if minutes is None else f"{game.about}{figure(minutes, 1)} min"

    first_seat = game.win_probability[0] if game.win_probability else None
    return row | {
        "Players": str(game.players),
        "Mean": time(game.minutes.usual),
        "90% within": time(game.minutes.percentiles["90"]),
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
