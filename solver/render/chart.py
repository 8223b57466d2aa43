"""Charts of a game's lengths and of a series of levels, in HTML that needs no script."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.render.markup import literal, tag
from solver.words.text import figure

HEIGHT = 190
MOST_LEVELS_NAMED = 15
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
    picture = _plot([*_axes(step * count, top), plot, *tips], "How many turns one piece needs")
    per = "Share of games" if step == 1 else f"Share of games for each {figure(step, 0)} turns"
    legend = [tag("span", "● ", style=f"color:{_COLOURS[s.style]}") + s.name for s in series]
    row = "display:flex;flex-wrap:wrap;gap:0 1.2em;font-size:13px"
    return tag(
        "div",
        tag("div", *(tag("span", entry) for entry in [per, *legend]), style=row),
        picture,
        tag("div", "Turns for one piece to finish", style="text-align:center;font-size:13px"),
    )


def level_curve(title: str, values: Sequence[float | None]) -> str:
    """A figure for each level, as HTML. A level that has none leaves a gap."""
    top = 1.15 * max(filter(None, values))
    spots = {
        level: (f"{100 * (level - 0.5) / len(values):.2f}%", f"{100 - 100 * value / top:.2f}%")
        for level, value in enumerate(values, 1)
        if value is not None
    }
    parts = [_grid_line(tick / top, f"{tick:g}") for tick in _ticks(top, 4)]
    for level, (x, y) in spots.items():
        if level + 1 in spots:
            ends = dict(zip(("x2", "y2"), spots[level + 1], strict=True))
            parts.append(tag("line", x1=x, y1=y, **ends, stroke=_COLOURS["area"], stroke_width=3))
        tip = tag("title", f"Level {level}: {figure(values[level - 1], 1)}")
        parts.append(tag("circle", tip, cx=x, cy=y, r=5, fill=_COLOURS["area"]))
        if (level - 1) % math.ceil(len(values) / MOST_LEVELS_NAMED) == 0:
            parts.append(tag("text", str(level), x=x, y="100%", dy=16, text_anchor="middle"))
    return _plot(parts, title)


def _plot(parts: list[str], title: str) -> str:
    style = "display:block;overflow:visible;font-size:12px;fill:currentColor"
    svg = tag("svg", *parts, width="100%", height=HEIGHT, role="img", aria_label=title, style=style)
    return tag("div", svg, style="padding:8px 18px 22px 50px")


def _grid_line(height: float, words: str) -> str:
    y = f"{100 - 100 * height:.2f}%"
    line = tag("line", x2="100%", y1=y, y2=y, stroke="currentColor", opacity=0.15)
    return line + tag("text", words, x=-6, y=y, dy=4, text_anchor="end")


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
    parts = [_grid_line(share / top, f"{100 * share:.3g}%") for share in _ticks(top, 4)]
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
