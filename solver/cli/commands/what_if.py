"""The mean after each single jump that could be added."""

from argparse import Namespace
from operator import attrgetter

from solver.cli.boards import open_design
from solver.cli.outputs import check_rows_output, write_rows
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.design import Design
from solver.game.describe import short_rules
from solver.game.jumps import kind_of
from solver.words.text import counted, figure, listed, runs
from solver.workshop.what_if.all_jumps import Candidate, what_if

SHOWN = 5  # The jumps in each table.
NEAR_SHARE = 0.03  # Of the board. Jumps with an end this close are much the same choice.
LEAST_CHANGE = 1e-6  # A smaller share of the mean may be only rounding.


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    check_rows_output(args, design)
    show_notes(design.notes)
    with Progress("Pricing every jump"):
        priced = what_if(design, at=args.at)
        candidates = priced.candidates
    if priced.left_out:
        left_out = listed(runs(priced.left_out))
        show_notes([f"Jumps from the cells {left_out} are left out: it would take too long."])
    if args.json:
        rows = [{"from": c.start, "to": c.end, "mean": c.mean} for c in candidates]
        print_json({"mean": priced.mean, "candidates": rows, "left_out": priced.left_out})
    elif args.csv:
        cells = (
            [c.start, c.end, kind_of(c.start, c.end), c.mean, _change(c, priced.mean)]
            for c in candidates
        )
        write_rows(args.output, ["from", "to", "kind", "mean", "change"], cells)
    else:
        _show(design, candidates, priced.mean)


def _show(design: Design, candidates: list[Candidate], now: float | None) -> None:
    """Print the jumps that matter most. `now` is the mean with none of them."""
    screen = Screen()
    today = f"The solo mean is {figure(now, 3)} turns." if now else "The finish is not certain."
    screen.line((today, "bold"), f" {counted(len(candidates), 'jump')} could be added.")
    screen.line(("Rules: ", "dim"), short_rules(design.board, design.rules))
    ranked = sorted((c for c in candidates if c.mean is not None), key=attrgetter("mean"))
    # A jump onto another's start only repeats the jump to that one's end, and is no paradox.
    for pair in _groups([c for c in ranked if c.end not in design.board.jumps], now):
        tables = [
            screen.table([title, "Mean", "Change"], [_row(c, now) for c in _unlike(group, design)])
            for title, group in pair.items()
            if group
        ]
        if tables:
            screen.line()
            screen.show(*tables)
    screen.line(("Jumps with an end beside a better one's are left out. --csv lists all.", "dim"))
    uncertain = len(candidates) - len(ranked)
    if uncertain:
        screen.line()
        screen.line(f"With {uncertain:,} of them, the finish is not certain.")


def _groups(ranked: list[Candidate], now: float | None) -> list[dict[str, list[Candidate]]]:
    """For each row of tables that stand side by side: each table's title and its jumps."""
    if now is None:
        return [{"Make the finish certain": ranked}]
    shorter = [c for c in ranked if (c.mean or 0) < now * (1 - LEAST_CHANGE)]
    longer = [c for c in reversed(ranked) if (c.mean or 0) > now * (1 + LEAST_CHANGE)]
    paradoxes = {
        "Snakes that help": [c for c in shorter if c.end < c.start],
        "Ladders that hurt": [c for c in longer if c.end > c.start],
    }
    return [{"Shorten it most": shorter, "Lengthen it most": longer}, paradoxes]


def _unlike(ranked: list[Candidate], design: Design) -> list[Candidate]:
    """The first few jumps, but for any that starts or ends beside a better one."""
    near, chosen = design.board.size * NEAR_SHARE, list[Candidate]()
    for jump in ranked:
        gaps = (min(abs(jump.start - c.start), abs(jump.end - c.end)) for c in chosen)
        if len(chosen) < SHOWN and all(gap > near for gap in gaps):
            chosen.append(jump)
    return chosen


def _change(candidate: Candidate, now: float | None) -> float | None:
    return candidate.mean - now if candidate.mean and now else None


def _row(candidate: Candidate, now: float | None) -> list[str]:
    start, end = candidate.start, candidate.end
    change = _change(candidate, now)
    name = f"{kind_of(start, end)} {start} → {end}"
    return [name, figure(candidate.mean, 3), figure(change, 3, "+")]
