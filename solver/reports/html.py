"""A short report for a notebook."""

from collections.abc import Sequence

from solver.analysis.all_figures import Analysis
from solver.analysis.piece.histogram import bars, histogram
from solver.design import Design
from solver.render.chart import Series, length_chart
from solver.render.markup import literal, tag
from solver.reports.lines import LENGTH_HEADINGS, cautions, facts, length_rows, setting

MOST_BARS = 150
_NO_MATHS = "tex2jax_ignore mathjax_ignore"  # Or a name with two $ signs is set as a formula.


def report_html(design: Design, analysis: Analysis) -> str:
    """The main figures, and a chart of the solo game's length."""
    name = tag("b", literal(design.name or "Board"), dir="auto")
    return tag(
        "div",
        tag("div", f"{name} · {design.summary}"),
        *(_line(*line) for line in setting(design, analysis)),
        tag(
            "table",
            tag("thead", _row("th", LENGTH_HEADINGS)),
            tag("tbody", *(_row("td", row) for row in length_rows(analysis))),
            style="margin:0.7em 0",
        ),
        *(_line(*line) for line in facts(analysis)),
        *(_line("Note", note) for note in cautions(design, analysis)),
        solo_chart(analysis),
        class_=_NO_MATHS,
        style="max-width:40em",
    )


def _line(heading: str, words: str) -> str:
    return tag("div", tag("span", f"{heading}: ", style="opacity:0.65"), literal(words))


def _row(kind: str, cells: Sequence[str]) -> str:
    sides = ["left", *["right"] * (len(cells) - 1)]
    styles = (f"text-align:{side};padding:0.3em 0.8em" for side in sides)
    return tag("tr", *(tag(kind, literal(c), style=s) for c, s in zip(cells, styles, strict=True)))


def solo_chart(analysis: Analysis) -> str:
    """The distribution of one piece's turns, or nothing if it has none."""
    lengths = analysis.model.solo_lengths
    if not lengths:
        return ""
    binned = histogram([lengths], MOST_BARS)
    if not binned:
        return ""
    step, count = binned
    chart = length_chart([Series("Exact", "area", bars(lengths, step, count))], step)
    return tag("div", chart, style="margin-top:0.7em")
