"""Makes or tunes boards to a target. Exits with 1 if a target is missed."""

import sys
import time
from argparse import Namespace
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from solver.analysis.figures import finite
from solver.cli.boards import given_flags, open_design
from solver.cli.outputs import board_bytes, check_output, write_output
from solver.cli.targets import MAX_COUNT, targets_of
from solver.cli.terminal import Progress, Screen, print_json, show_notes
from solver.design import Design
from solver.errors import SolverError, refuse
from solver.files.disk import file_stem
from solver.importers.lists.levels import KINDS, load_levels
from solver.support.progress import report
from solver.words.messages import Message
from solver.words.text import counted, listed
from solver.workshop.search.brief import DEFAULT_TIME_LIMIT
from solver.workshop.search.fair import head_starts
from solver.workshop.search.labelling import with_words
from solver.workshop.search.make import make_board
from solver.workshop.search.outcome import SearchResult
from solver.workshop.search.tune import tune_board

SEED_STEP = 1000  # From one board of a series to the next.
_TARGETS = "target_turns", "target_minutes", "target_chance", "target_comeback"
# The flags that only a new board takes, and those that only tuning does.
_MAKING = "snakes", "ladders", "jumps", "good", "bad"
_TUNING = "keep", "max_changes"


def run(args: Namespace) -> int:
    _check_flags(args)
    is_auto = str(args.size).lower() == "auto"
    if is_auto:
        args.size = None
    design = open_design(args.board, args)
    levels = _levels(design, args)
    first_design, _ = next(iter(levels.values()))
    targets = targets_of(args, len(levels) if args.levels else args.count)
    sizing = {"auto_size": True, "columns": args.columns or 0} if is_auto else {}
    paths = _paths(args.output, list(levels) if args.levels else len(targets))
    if args.output == "-" and (args.json or len(paths) > 1):
        raise SolverError("Standard output can take one board. Leave out --json and --count.")
    for path in [args.output, *paths]:
        check_output(path, "board", args, first_design)
    if args.fair:
        return _give_head_starts(first_design, args)
    search: Any = tune_board if args.board else make_board
    deadline = time.monotonic() + (args.time_limit or DEFAULT_TIME_LIMIT * len(paths))
    outcomes: dict[str, SearchResult] = {}
    wanted = zip(paths, targets, cycle(levels.values()))
    for index, (path, target, (design, arguments)) in enumerate(wanted):
        made = [] if args.levels else [outcome.design.board for outcome in outcomes.values()]
        task = f"Searching for {path}, time used"
        with Progress(task):
            outcome = search(
                design,
                target,
                free=args.free,
                seed=args.seed + SEED_STEP * index,
                time_limit=max(deadline - time.monotonic(), 1e-3) / (len(paths) - index),
                avoid=made,
                progress=partial(report, task),
                **arguments | sizing,
            )
        write_output(path, board_bytes(outcome.design, path))
        outcomes[path] = outcome
        if not args.json:
            screen = Screen(sys.stderr if path == "-" else None)
            _show(screen, path, outcome, tuned=bool(args.board))
    if args.json:
        documents = [_document(path, outcome) for path, outcome in outcomes.items()]
        print_json(documents if args.levels or len(paths) > 1 else documents[0])
    return 0 if all(outcome.met for outcome in outcomes.values()) else 1


def _give_head_starts(design: Design, args: Namespace) -> int:
    with Progress("Trying head starts"):
        fair = head_starts(design)
    write_output(args.output, board_bytes(fair.design, args.output))
    if args.json:
        found = {"file": args.output, "met": True, "achieved": finite(fair.gap), "changes": []}
        print_json(found | {"start": list(fair.design.rules.starts)})
    else:
        screen = Screen(sys.stderr if args.output == "-" else None)
        _show_written(screen, args.output, fair.design)
        screen.line((str(fair), "green"))
    return 0


def _check_flags(args: Namespace) -> None:
    faults, is_series = [], args.levels or (args.count or 1) > 1
    if args.fair and (not args.board or given_flags(args, _TARGETS + _TUNING) or is_series):
        faults.append(
            "--fair keeps the jumps of one BOARD, so it takes no target. Design it first."
        )
    if args.board and str(args.size).lower() == "auto":
        faults.append("--size auto is for a new board, so it cannot be used with a BOARD.")
    misplaced = given_flags(args, _MAKING if args.board else _TUNING)
    if misplaced:
        flags = listed(f"--{name.replace('_', '-')}" for name in misplaced)
        faults.append(f"{flags} cannot be used {'with' if args.board else 'without'} a BOARD.")
    if (args.others or args.from_zero) and not args.board:
        faults.append(
            f"{'--with' if args.others else '--from-zero'} cannot be used without a BOARD."
        )
    if (args.words or args.pictures) and args.output.lower().endswith((".csv", ".tsv")):
        faults.append("A jump list cannot hold words on plain cells. Write a .json file.")
    if args.levels and (not given_flags(args, KINDS) or args.count):
        faults.append(
            "--levels makes a board for each level of --cards, --words or --pictures. Give one of "
            "those, and no --count."
        )
    if args.count is not None and not 1 <= args.count <= MAX_COUNT:
        faults.append(f"--count must be from 1 to {MAX_COUNT}.")
    if args.time_limit is not None and not args.time_limit > 0:
        faults.append("--time-limit must be above 0 seconds.")
    refuse(faults)


def _levels(design: Design, args: Namespace) -> dict[str, tuple[Design, dict[str, Any]]]:
    """By each level's name, or else "": its design, and the arguments of its search."""
    notes: list[str] = []
    common = given_flags(args, {*_MAKING, *_TUNING} - {*KINDS})
    contents = load_levels(given_flags(args, KINDS), design.language, notes, args.levels)
    levels = {}
    for level, lists in contents.items():
        cards = lists.pop("cards", design.cards)
        words = [*lists.pop("words", ()), *lists.pop("pictures", ())]
        name = ": ".join(filter(None, [design.name, level]))
        own = replace(design, cards=cards, name=name)
        arguments = common | lists
        if args.board:
            levels[level] = with_words(own, words), arguments
        else:
            levels[level] = own, arguments | {"words": words, "questions": _questions(args)}
        if args.cards:
            answers, whose = sum(bool(card.answer) for card in cards), level and f" for {level}"
            notes.append(f"Read {counted(len(cards), 'card')}{whose}, {answers} with answers.")
    if args.cards and args.board and not design.board.questions:
        notes.append(Message("unasked"))
    elif args.cards and not args.board and args.questions is None:
        notes.append("The snakes and ladders ask the questions. --questions chooses other cells.")
    show_notes([*design.notes, *notes])
    return levels


def _questions(args: Namespace) -> str | None:
    """Where a new board asks its questions, unless their cells are listed."""
    if args.questions is None:
        return "jumps" if args.cards else None
    return args.questions if isinstance(args.questions, str) else None


def _paths(output: str, boards: int | list[str]) -> list[str]:
    """The files of so many boards, as in level-01.json; or of levels, as in pack-1-easy.json."""
    count = boards if isinstance(boards, int) else len(boards)
    if boards == 1 or not Path(output).name:
        return [output] * count
    names = [f"{number:0{len(str(count))}}" for number in range(1, count + 1)]
    if not isinstance(boards, int):
        names = [f"{n}-{file_stem(level)}" for n, level in zip(names, boards, strict=True)]
    return [str(Path(output).with_stem(f"{Path(output).stem}-{name}")) for name in names]


def _show_written(screen: Screen, path: str, design: Design) -> None:
    name = "standard output" if path == "-" else path
    screen.line((f"Wrote {name}", "bold"), f": {design.summary}.", wrap=False)


def _show(screen: Screen, path: str, outcome: SearchResult, tuned: bool) -> None:
    _show_written(screen, path, outcome.design)
    screen.line((str(outcome), "green" if outcome.met else "bold red"))
    for note in outcome.notes:
        screen.line((note, "yellow"))
    for sentence in outcome.playing_time():
        screen.line(sentence)
    for change in outcome.changes:
        label = outcome.design.labels.get(change.after[0])
        screen.line(f"  {change}", f" ({label})" if str(label or "") else "", wrap=False)
    if tuned and not outcome.changes:
        screen.line("  No jump was changed.")


def _document(path: str, outcome: SearchResult) -> dict[str, Any]:
    changes = [change._asdict() for change in outcome.changes]
    document: dict[str, Any] = {
        "file": path,
        "met": outcome.met,
        "achieved": outcome.achieved,
        "changes": changes,
    }
    document["minutes"] = dict(zip(("mean", "90"), outcome.minutes, strict=True))
    document["minutes"]["5"] = outcome.game.minutes.percentiles["5"]
    if outcome.design.rules.has_choices:
        document["furthest_minutes"] = dict(zip(("mean", "90"), outcome.class_minutes, strict=True))
    if outcome.target.comeback:
        document["comeback"] = outcome.comeback
    if outcome.notes or outcome.ends_sooner:
        document |= {"notes": list(outcome.notes), "ends_sooner": outcome.ends_sooner}
    return document | {"estimate": True} if outcome.is_estimate else document
