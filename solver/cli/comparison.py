"""Several boards side by side: their lengths, their drama, and the rules in which they differ."""

from collections.abc import Sequence

from solver.cli.terminal import Screen
from solver.game.describe import differing_rules
from solver.reports.comparison import MINUTES_LEGEND, WITHIN_LEGEND, comparison_tables
from solver.reports.lines import cautions
from solver.reports.report import Report
from solver.words.text import fraction_text


def show_comparison(
    screen: Screen, reports: Sequence[tuple[str, Report]], exact: bool, within: Sequence[int]
) -> None:
    """Print a table with a row for each board, given as its source's name and its report."""
    lengths, drama = comparison_tables(reports, within)
    screen.show(screen.table(*lengths))
    screen.line((WITHIN_LEGEND if within else MINUTES_LEGEND, "dim"))
    screen.show(screen.table(*drama))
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
