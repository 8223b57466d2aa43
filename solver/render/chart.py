"""The distribution of a game's length, as HTML that fits any width and needs no script."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.render.markup import literal, tag
from solver.words.text import figure

HEIGHT = 190
_COLOURS = {"area": "#2b9bb0", "line": "#e8892b", "dots": "#c2408f"}


class Series(NamedTuple):
    """One distribution in the chart. `chances[i]` is the share of games that end in bar i."""

    name: str
    style: Literal["area", "line", "dots"]
    chances: Sequence[float]


def length_chart(series: Sequence[Series], step: int) -> str:
    """The chart as HTML. Each bar holds `step` turns. The first series sets the number of bars."""
    count = len(series[0].chances)
    top = 1.06 * max(max(one.chances, default=0) for one in series)  # The share at the top edge.
    shapes = [_shape(one, top) for one in series]
    plot = tag("svg", *shapes, viewBox=f"0 0 {count} 100", preserveAspectRatio="none")
    tips = [_tip(series, bar, step) for bar in range(count)]
    picture = tag(
        "svg",
        *_axes(step * count, top),
        plot,
        *tips,
        width="100%",
        height=HEIGHT,
        role="img",
        aria_label="How many turns one piece needs",
        style="display:block;overflow:visible;font-size:12px;fill:currentColor",
    )
    per = "Share of games" if step == 1 else f"Share of games for each {figure(step, 0)} turns"
    legend = [tag("span", "● ", style=f"color:{_COLOURS[s.style]}") + s.name for s in series]
    row = "display:flex;flex-wrap:wrap;gap:0 1.2em;font-size:13px"
    return tag(
        "div",
        tag("div", *(tag("span", entry) for entry in [per, *legend]), style=row),
        tag("div", picture, style="padding:8px 18px 22px 50px"),
        tag("div", "Turns for one piece to finish", style="text-align:center;font-size:13px"),
    )


def _shape(series: Series, top: float) -> str:
    heights = [100 - 100 * chance / top for chance in series.chances]
    colour = _COLOURS[series.style]
    pen = {"fill": "none", "stroke": colour, "vector_effect": "non-scaling-stroke"}
    if series.style == "dots":
        dots = "".join(f"M{bar + 0.5},{height:.2f}v0.01" for bar, height in enumerate(heights))
        return tag("path", d=dots, stroke_width=4, stroke_linecap="round", **pen)
    steps = "M0,100" + "".join(f"V{height:.2f}h1" for height in heights)
    if series.style == "line":
        return tag("path", d=steps, stroke_width=2, **pen)
    return tag("path", d=f"{steps}V100Z", fill=colour, opacity=0.75)


def _axes(turns: int, top: float) -> list[str]:
    parts = []
    for share in _ticks(top, 4):
        y = f"{100 - 100 * share / top:.2f}%"
        parts.append(tag("line", x2="100%", y1=y, y2=y, stroke="currentColor", opacity=0.15))
        parts.append(tag("text", f"{100 * share:.3g}%", x=-6, y=y, dy=4, text_anchor="end"))
    for turn in _ticks(turns, 6):
        if turn >= 1 and turn == int(turn):
            words = figure(turn, 0) if turns < 1e5 else f"{turn:.2g}".replace("e+0", "e")
            x = f"{100 * (turn - 0.5) / turns:.2f}%"
            parts.append(tag("text", words, x=x, y="100%", dy=16, text_anchor="middle"))
    return parts


def _ticks(most: float, count: int) -> list[float]:
    """Round numbers from 0, at most `count` of them above it.

    >>> _ticks(128, 6)
    [0.0, 25.0, 50.0, 75.0, 100.0, 125.0]
    """
    unit = 10.0 ** math.floor(math.log10(most / count))
    gap = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor * count >= most)
    return [gap * index for index in range(int(most / gap) + 1)]


def _tip(series: Sequence[Series], bar: int, step: int) -> str:
    """An unseen strip over a bar, whose tooltip has each series' share."""
    first, last = bar * step + 1, (bar + 1) * step
    count = len(series[0].chances)
    turns = f"Turn {last:,}" if step == 1 else f"Turns {figure(first, 0)} to {figure(last, 0)}"
    shares = [f"{s.name}: {s.chances[bar]:.2%}" for s in series if bar < len(s.chances)]
    place = {"x": f"{100 * bar / count:.2f}%", "width": f"{100 / count:.2f}%", "height": "100%"}
    title = tag("title", "\n".join(map(literal, [turns, *shares])))
    return tag("rect", title, fill="transparent", **place)
