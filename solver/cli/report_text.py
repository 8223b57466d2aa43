"""The report for people: the answer first, and one screen for an ordinary board."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from solver.analysis.histogram import bars, histogram
from solver.analysis.jumps import JumpFigures
from solver.analysis.model import MAX_PRICED_JUMPS
from solver.analysis.notes import capture_notes, finish_warnings
from solver.analysis.report import Analysis
from solver.cli.terminal import Screen
from solver.design import Design
from solver.game.board import kind_of
from solver.game.describe import board_summary, short_rules
from solver.text import figure, fraction_text, listed, percent

BARS, BAR_ROWS, BLOCKS = 32, 3, " ▁▂▃▄▅▆▇█"
MOST_JUMPS_OF_A_KIND, MOST_ON_BIG_BOARDS, MOST_ROLLS = 10, 3, 12
JUMP_HEADINGS = ["Jump", "Uses", "Seen", "Effect", "Label"]
JUMP_LEGEND = "Uses: per solo game. Seen: by anyone at the table. Effect: on the solo mean."


def show_report(
    screen: Screen, name: str, design: Design, analysis: Analysis, exact: bool, full: bool
) -> None:
    screen.line((name, "bold"), f" · {board_summary(design.board)}")
    screen.line(*_answer(analysis))
    screen.line(("Rules: ", "dim"), short_rules(design.board, design.rules))
    if analysis.model.starts != design.rules.starts:
        screen.line(("From here: ", "dim"), f"pieces on {listed(analysis.model.starts)}")
    screen.line()
    if analysis.solo.turns.min is not None or analysis.game.finish_probability:
        _show_lengths(screen, analysis)
    if exact:
        fraction = analysis.solo.turns.exact
        screen.line(
            ("Exact mean: ", "dim"), fraction_text(fraction) if fraction else "infinite", wrap=False
        )
    if full:
        _show_everything(screen, design, analysis)
    else:
        _show_jumps(screen, design, analysis.jumps)
    for note in [*design.notes, *analysis.notes]:
        screen.line(("Note: ", "yellow"), note)


def show_comparison(
    screen: Screen, reports: Sequence[tuple[str, Design, Analysis]], exact: bool
) -> None:
    rows = []
    for source, design, analysis in reports:
        solo, game = analysis.solo, analysis.game
        first_seat = game.win_probability[0] if game.win_probability else None
        mean = figure(solo.turns.mean) if solo.finish_probability == 1 else "endless"
        minutes = game.minutes.mean, game.minutes.percentiles["90"]
        lengths = [mean, str(game.players), *(game.about + figure(m, 1) for m in minutes)]
        lengths.append(percent(first_seat, bool(game.estimate)))
        rows.append([source, f"{design.board.size:,}", f"{len(design.board.jumps):,}", *lengths])
    headings = ["Board", "Cells", "Jumps", "Solo turns", "Players", "Minutes", "9 in 10", "Seat 1"]
    screen.show(screen.table(headings, rows))
    for source, design, analysis in reports:
        if exact and (fraction := analysis.solo.turns.exact):
            screen.line((f"{source}: ", "dim"), fraction_text(fraction), wrap=False)
        for note in [*design.notes, *finish_warnings(analysis), *capture_notes(analysis)]:
            screen.line((f"{source}: ", "yellow"), note)


def _answer(analysis: Analysis) -> list[Any]:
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
    if game.minutes.mean is not None:
        minutes = f"{game.about}{figure(game.minutes.mean, 1)} minutes"
        answer += ["; ", (minutes, "bold green"), f" for {game.players} players"]
    return [*answer, "."]


def _show_lengths(screen: Screen, analysis: Analysis) -> None:
    turns, game = analysis.solo.turns, analysis.game
    rows = [
        _length_row("Solo turns", turns, 0, ""),
        _length_row("Table rounds", game.rounds, 0, game.about),
        _length_row("Table minutes", game.minutes, 1, game.about),
    ]
    if analysis.model.solo_lengths or analysis.model.race:
        table = screen.table(["Length", "Mean", "Median", "9 in 10"], rows)
        screen.show(table, *_histogram(screen, analysis))
    screen.line(("Solo: ", "dim"), ", ".join(_solo_facts(analysis)))
    if game.win_probability:
        seats = [f"{name.lower()} {percent(p, bool(game.estimate))}" for name, p in game.outcomes()]
        screen.line(("Wins: ", "dim"), ", ".join(seats))


def _length_row(name: str, length: Any, places: int, about: str) -> list[str]:
    median, most = (figure(length.percentiles[rank], places) for rank in ("50", "90"))
    return [name, *(about + words for words in (figure(length.mean), median, most))]


def _solo_facts(analysis: Analysis) -> Iterator[str]:
    turns = analysis.solo.turns
    if turns.std is not None:
        yield f"spread ±{figure(turns.std, 1)}"
    if turns.mode is not None:
        yield f"likeliest {figure(turns.mode, 0)}"
    rolls = turns.min_rolls or []
    how = f" (roll {' '.join(map(str, rolls))})" if 0 < len(rolls) <= MOST_ROLLS else ""
    yield f"fewest {figure(turns.min, 0)}{how}"
    if analysis.solo.rolls.mean != turns.mean:
        yield f"{figure(analysis.solo.rolls.mean, 1)} rolls"


def _histogram(screen: Screen, analysis: Analysis) -> list[Any]:
    lengths = analysis.model.solo_lengths
    if not (lengths and (binned := histogram([lengths], BARS))):
        return []
    step, chances = binned[0], bars(lengths, *binned)
    widen = BARS // len(chances)
    heights = [round(chance / max(chances) * BAR_ROWS * 8) for chance in chances]
    lines = [
        screen.text(("".join(BLOCKS[min(max(h - 8 * row, 0), 8)] * widen for h in heights), "cyan"))
        for row in reversed(range(BAR_ROWS))
    ]
    end = figure(step * len(chances), 0)
    axis = "1" + "solo turns".center(widen * len(chances) - len(end) - 1) + end
    picture = screen.text()
    for line in lines:
        picture.append_text(line).append("\n")
    return [picture.append_text(screen.text((axis, "dim")))]


def _show_jumps(screen: Screen, design: Design, jumps: list[JumpFigures]) -> None:
    most = MOST_JUMPS_OF_A_KIND if len(jumps) <= MAX_PRICED_JUMPS else MOST_ON_BIG_BOARDS
    tables, shown = [], 0
    for kind, colour in (("ladder", "green"), ("snake", "red")):
        group = [jump for jump in jumps if kind_of(jump.start, jump.end) == kind]
        if busiest := heapq.nlargest(most, group, key=lambda jump: jump.expected_uses or 0):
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
    columns = zip(JUMP_HEADINGS, *(_jump_cells(design, jump) for jump in jumps), strict=True)
    headings, *rows = zip(
        *(column for column in columns if set(column[1:]) - {"–", ""}), strict=True
    )
    coloured = [[(name, colour), *figures] for name, *figures in rows]
    return screen.table([kind.capitalize(), *headings[1:]], coloured)


def _jump_cells(design: Design, jump: JumpFigures) -> list[str]:
    figures = figure(jump.expected_uses), jump.seen_text, figure(jump.effect, 2, "+")
    return [f"{jump.start} → {jump.end}", *figures, design.labels.get(jump.start, "")]


def _show_everything(screen: Screen, design: Design, analysis: Analysis) -> None:
    screen.listing(JUMP_HEADINGS, (_jump_cells(design, jump) for jump in analysis.jumps))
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
