"""The report for people: the answer first, and one screen for an ordinary board."""

import heapq
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.analysis.budgets import MAX_PRICED_JUMPS
from solver.analysis.piece.histogram import bars, histogram
from solver.analysis.piece.jumps import JumpFigures
from solver.cli.terminal import Screen
from solver.design import Design
from solver.game.jumps import kind_of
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
from solver.words.text import figure, fraction_text, percent

BARS = 26  # The histogram's width, in characters.
BAR_ROWS = 3  # Its height, in lines.
BLOCKS = " ▁▂▃▄▅▆▇█"  # From 0 to 8 eighths of a line.
MOST_JUMPS_OF_A_KIND = 10
MOST_ON_BIG_BOARDS = 3


def show_report(
    screen: Screen, name: str, analysis: Report, exact: bool, full: bool, within: Sequence[int]
) -> None:
    """Print one board's report under `name`. The last three arguments are the flags."""
    design = analysis.design
    for note in design.notes:  # What was assumed of the file bears on every figure.
        screen.line(("Note: ", "yellow"), note)
    screen.line((name, "bold"), f" · {design.summary}")
    screen.line(*_answer(analysis))
    for heading, words in setting(design, analysis):
        screen.line((f"{heading}: ", "dim"), words)
    if analysis.solo.turns.min is not None or analysis.game.finish_probability:
        _show_lengths(screen, analysis, within)
    if exact:
        fraction = analysis.solo.turns.exact
        screen.line(
            ("Exact mean: ", "dim"), fraction_text(fraction) if fraction else "infinite", wrap=False
        )
    if full:
        _show_everything(screen, design, analysis)
    else:
        _show_jumps(screen, design, analysis.jumps)
    for note in analysis.notes:
        screen.line(("Note: ", "yellow"), note)


def _answer(analysis: Analysis) -> list[Any]:
    """The report's first sentence, as parts for `Screen.line`."""
    solo, game = analysis.solo, analysis.game
    if solo.turns.min is None:
        return [("This board cannot be finished.", "bold red")]
    if solo.finish_probability != 1:
        return [
            (f"A piece finishes only {percent(solo.finish_probability)} of the time", "bold red"),
            f", and then takes {figure(solo.turns.mean_if_finished)} turns on average.",
        ]
    mean = "Over 1e+308" if solo.turns.mean is None else figure(solo.turns.mean, 4)
    answer = [(f"{mean} turns", "bold green"), " on average for one piece"]
    if game.minutes.usual is not None:
        minutes = f"{game.about}{figure(game.minutes.usual, 1)} minutes"
        answer += ["; ", (minutes, "bold green"), f" for {game.players} players"]
    if game.has_draws and (race := analysis.model.race):
        drawn = f"{percent(race.never, bool(game.estimate))} of games are drawn"
        answer += [", if somebody wins. ", (drawn, "bold red")]
    return [*answer, "."]


def _show_lengths(screen: Screen, analysis: Analysis, within: Sequence[int]) -> None:
    if analysis.model.solo_lengths or analysis.model.race:
        table = screen.table(LENGTH_HEADINGS, length_rows(analysis))
        screen.show(table, *_histogram(screen, analysis))
    for heading, words in facts(analysis, within):
        screen.line((f"{heading}: ", "dim"), words)


def _histogram(screen: Screen, analysis: Analysis) -> list[Any]:
    """The chart of the solo game's length, as a list of one renderable, or of none."""
    lengths = analysis.model.solo_lengths
    if not lengths:
        return []
    binned = histogram([lengths], BARS)
    if not binned:
        return []
    step, count = binned
    chances = bars(lengths, step, count)
    bar_width = BARS // len(chances)
    eighths = [round(chance / max(chances) * BAR_ROWS * 8) for chance in chances]
    picture = screen.text()
    for row in reversed(range(BAR_ROWS)):
        blocks = (BLOCKS[min(max(height - 8 * row, 0), 8)] for height in eighths)
        line = "".join(block * bar_width for block in blocks)
        picture.append_text(screen.text((line, "cyan"))).append("\n")
    end = figure(step * len(chances), 0)
    axis = "1" + "solo turns".center(bar_width * len(chances) - len(end) - 1) + end
    return [picture.append_text(screen.text((axis, "dim")))]


def _show_jumps(screen: Screen, design: Design, jumps: list[JumpFigures]) -> None:
    most = MOST_JUMPS_OF_A_KIND if len(jumps) <= MAX_PRICED_JUMPS else MOST_ON_BIG_BOARDS
    tables = []
    shown = 0
    for kind, colour in (("ladder", "green"), ("snake", "red")):
        group = [jump for jump in jumps if kind_of(jump.start, jump.end) == kind]
        busiest = heapq.nlargest(most, group, key=lambda jump: jump.expected_uses or 0)
        if busiest:
            busiest.sort(key=lambda jump: jump.start)
            tables.append(_jump_table(screen, design, busiest, kind, colour))
            shown += len(busiest)
    if tables:
        screen.show(*tables)
        screen.line((JUMP_LEGEND, "dim"))
    if shown < len(jumps):
        screen.line((f"These are the most used of {len(jumps):,} jumps; --full lists all.", "dim"))


def _jump_table(
    screen: Screen, design: Design, jumps: list[JumpFigures], kind: str, colour: str
) -> Any:
    """A table of jumps of one kind, without the columns that would be blank."""
    columns = zip(JUMP_HEADINGS, *(jump_cells(design, jump) for jump in jumps), strict=True)
    filled = [column for column in columns if set(column[1:]) - {"–", ""}]
    headings, *rows = zip(*filled, strict=True)
    coloured = [[(name, colour), *figures] for name, *figures in rows]
    way = {"ladder": "Forward", "snake": "Back"}[kind]
    has_signs = any(jump.start in design.sign_jumps for jump in jumps)
    return screen.table([way if has_signs else kind.capitalize(), *headings[1:]], coloured)


def _show_everything(screen: Screen, design: Design, analysis: Analysis) -> None:
    screen.listing(JUMP_HEADINGS, (jump_cells(design, jump) for jump in analysis.jumps))
    screen.line((JUMP_LEGEND, "dim"))
    cells = (
        [str(cell.cell), figure(cell.turns_left), figure(cell.expected_landings, 4)]
        for cell in analysis.cells
    )
    screen.listing(["Cell", "Turns left", "Landings"], cells)
    if pmf := analysis.solo.turns.pmf:
        turns = enumerate(zip(pmf, accumulate(pmf), strict=True))
        rows = ([str(turn), f"{p:.6e}", f"{done:.9f}"] for turn, (p, done) in turns if p)
        screen.listing(["Turn", "Probability", "Done by then"], rows)
    screen.line()
