"""The report as one web page, for one board or several. It needs no network and no script."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from solver.errors import LimitError
from solver.render.board import MAX_DRAWN_CELLS
from solver.render.chart import level_curve
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR
from solver.render.svg import svg_picture
from solver.reports.comparison import MINUTES_LEGEND, WITHIN_LEGEND, comparison_tables
from solver.reports.drama import drama_lines
from solver.reports.html import solo_chart
from solver.reports.lines import (
    JUMP_HEADINGS,
    JUMP_LEGEND,
    LENGTH_HEADINGS,
    facts,
    jump_cells,
    length_rows,
    setting,
)
from solver.reports.report import Report
from solver.reports.skill import skill_lines
from solver.words.text import fraction_text, printable

MAX_BOARDS = 100
MOST_JUMPS = 200  # The most used ones are listed.


def report_page(
    reports: Sequence[tuple[str, Report]], exact: bool = False, within: Sequence[int] = ()
) -> bytes:
    """The page of these reports, each with its name. The other arguments are the report's flags."""
    if len(reports) > MAX_BOARDS:
        raise LimitError(f"A page holds up to {MAX_BOARDS} boards. Use --csv for more.")
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters["printable"] = printable
    template = templates.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    return template.render(
        boards=[_board(name, report, exact, within) for name, report in reports],
        tables=comparison_tables(reports, within),
        legend=WITHIN_LEGEND if within else MINUTES_LEGEND,
        curves=_curves([report for _, report in reports], within),
        length_headings=LENGTH_HEADINGS,
        jump_headings=JUMP_HEADINGS,
        jump_legend=JUMP_LEGEND,
    ).encode(errors="replace")


def _board(name: str, report: Report, exact: bool, within: Sequence[int]) -> dict[str, Any]:
    design, picture = report.design, ""
    if design.board.size <= MAX_DRAWN_CELLS:
        svg = svg_picture(design, COLOUR, Overlay(), has_title=False)
        picture = base64.b64encode(svg.encode(errors="replace")).decode()
    lines = [line for line in facts(report, within) if line[0] not in ("Drama", "Skill")]
    if exact and report.solo.turns.exact:
        lines.append(("Exact mean", fraction_text(report.solo.turns.exact)))
    busiest = sorted(report.jumps, key=lambda jump: -(jump.expected_uses or 0))[:MOST_JUMPS]
    return {
        "name": name,
        "summary": design.summary,
        "picture": picture,
        "setting": list(setting(design, report)),
        "lengths": length_rows(report),
        "facts": lines,
        "chart": solo_chart(report),
        "drama": drama_lines(report),
        "skill": skill_lines(report),
        "jumps": [jump_cells(design, jump) for jump in sorted(busiest, key=lambda j: j.start)],
        "unlisted": len(report.jumps) - len(busiest),
        "notes": [*design.notes, *report.notes],
    }


def _curves(reports: Sequence[Report], within: Sequence[int]) -> dict[str, str]:
    """How the boards' difficulty runs, from the first to the last."""
    figures = {"Mean turns for one piece": [report.solo.turns.mean for report in reports]}
    for turns in within:
        chances = (report.solo.turns.cdf(turns) for report in reports)
        figures[f"Chance to finish within {turns:,} turns, %"] = [p and 100 * p for p in chances]
    return {title: level_curve(title, values) for title, values in figures.items() if any(values)}
