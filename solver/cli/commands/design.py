"""Makes or tunes boards to a target. Exits with 1 if a target is missed."""

import sys
import time
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

from solver.cli.boards import open_design
from solver.cli.outputs import board_bytes, check_output, write_output
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.errors import SolverError, refuse
from solver.game.describe import board_summary
from solver.progress import report
from solver.text import listed, quoted
from solver.workshop.make import make_board
from solver.workshop.outcome import Outcome
from solver.workshop.search import DEFAULT_TIME_LIMIT
from solver.workshop.target import DEFAULT_TOLERANCE, Target
from solver.workshop.tune import tune_board

MAX_COUNT = 100
_MAKING, _TUNING = ("snakes", "ladders", "jumps"), ("keep", "max_changes")


def run(args: Namespace) -> int:
    _check_flags(args)
    design, targets = open_design(args.board, args), _targets(args)
    for path in [args.output, *_paths(args)]:
        check_output(path, "board", args, design)
    show_notes(design.notes)
    search: Any = tune_board if args.board else make_board
    own = {name: value for name in _MAKING + _TUNING if (value := getattr(args, name)) is not None}
    if isinstance(args.questions, str) and not args.board:
        own["questions"] = args.questions
    deadline = time.monotonic() + (args.time_limit or DEFAULT_TIME_LIMIT * args.count)
    outcomes: dict[str, Outcome] = {}
    for index, (path, target) in enumerate(zip(_paths(args), targets, strict=True)):
        seconds = max(deadline - time.monotonic(), 1e-3) / (args.count - index)
        made = [outcome.design.board for outcome in outcomes.values()]
        with Progress(task := f"Searching for {path}, time used"):
            progress = partial(report, task)
            common = {"seed": args.seed + 1000 * index, "avoid": made, "progress": progress}
            outcome = search(design, target, free=args.free, time_limit=seconds, **common, **own)
        write_output(path, board_bytes(outcome.design, path))
        outcomes[path] = outcome
        if not args.json:
            _show(
                Screen(sys.stderr if path == "-" else None), path, outcome, tuned=bool(args.board)
            )
    if args.json:
        documents = [_document(path, outcome) for path, outcome in outcomes.items()]
        print_json(documents if args.count > 1 else documents[0])
    return int(not all(outcome.met for outcome in outcomes.values()))


def _check_flags(args: Namespace) -> None:
    faults = []
    idle = [
        name for name in (_MAKING if args.board else _TUNING) if getattr(args, name) is not None
    ]
    if flags := listed(f"--{name.replace('_', '-')}" for name in idle):
        faults.append(f"{flags} cannot be used {'with' if args.board else 'without'} a BOARD.")
    if args.others and not args.board:
        faults.append("--with cannot be used without a BOARD.")
    if (args.target_turns is None) == (args.target_minutes is None):
        faults.append("Give one target: --target-turns 30, or --target-minutes 20.")
    if not 1 <= args.count <= MAX_COUNT:
        faults.append(f"--count must be from 1 to {MAX_COUNT}.")
    if args.time_limit is not None and not args.time_limit > 0:
        faults.append("--time-limit must be above 0 seconds.")
    if args.output == "-" and (args.json or args.count > 1):
        faults.append("Standard output can take one board. Leave out --json and --count.")
    refuse(faults)


def _targets(args: Namespace) -> list[Target]:
    unit, text = (
        ("minutes", args.target_minutes)
        if args.target_turns is None
        else ("turns", args.target_turns)
    )
    first, dots, last = text.partition("..")
    try:
        low, high = float(first), float(last if dots else first)
    except ValueError:
        raise SolverError(
            f"The target {quoted(text)} is not a number or a range such as 20..60."
        ) from None
    if dots and (args.count < 2 or low >= high):
        raise SolverError("A range must rise, and needs --count 2 or more for its levels.")
    tolerance = DEFAULT_TOLERANCE if args.tolerance is None else args.tolerance
    rise = (high - low) / (args.count - 1) if dots else 0
    values: list[Any] = [low + rise * level for level in range(args.count)]
    return [Target(**{unit: v}, percentile=args.percentile, tolerance=tolerance) for v in values]


def _paths(args: Namespace) -> list[str]:
    if args.count == 1 or not Path(args.output).name:
        return [args.output]
    path, digits = Path(args.output), len(str(args.count))
    return [str(path.with_stem(f"{path.stem}-{n:0{digits}}")) for n in range(1, args.count + 1)]


def _show(screen: Screen, path: str, outcome: Outcome, tuned: bool) -> None:
    name = "standard output" if path == "-" else path
    screen.line((f"Wrote {name}", "bold"), f": {board_summary(outcome.design.board)}.", wrap=False)
    screen.line((str(outcome), "green" if outcome.met else "bold red"))
    for change in outcome.changes:
        label = outcome.design.labels.get(change.after[0])
        screen.line(f"  {change}", f" ({label})" if label else "", wrap=False)
    if tuned and not outcome.changes:
        screen.line("  No jump was changed.")


def _document(path: str, outcome: Outcome) -> dict[str, Any]:
    changes = [change._asdict() for change in outcome.changes]
    document = {"file": path, "met": outcome.met, "achieved": outcome.achieved, "changes": changes}
    return document | {"estimate": True} if outcome.is_estimate else document
