"""The what-if map against solving each edit, and the search against plain annealing."""

import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import duration, heading, race, row
from solver import (
    Board,
    Design,
    Rules,
    SolverError,
    Target,
    expected_turns,
    load,
    make_board,
    what_if,
)
from solver.analysis.model import Model
from solver.workshop.repricing import Repricer

SEEDS, TIME_LIMIT = range(10), 20
MOVES_PER_COOLING = 3000


def anneal(design: Design, target: Target, jumps: int, seed: int) -> bool:
    """Moves one end of one jump and solves the board. It has no looks to keep, which is easier."""
    rng, began, centre = random.Random(seed), time.perf_counter(), sum(target.window) / 2
    cells = range(2, design.board.size)
    pairs, energy, moves = list[tuple[int, int]](), math.inf, 0
    while time.perf_counter() - began < TIME_LIMIT:
        moves += 1
        trial = list(pairs) or [(rng.choice(cells), rng.choice(cells)) for _ in range(jumps)]
        start, end = trial.pop(rng.randrange(jumps))
        trial.append(rng.choice([(start, rng.choice(cells)), (rng.choice(cells), end)]))
        with suppress(SolverError):
            achieved = target.measure(Model(Board(design.board.size, trial), design.rules)).achieved
            if not target.miss(achieved):
                return True
            temperature = 1e-4 ** (moves % MOVES_PER_COOLING / MOVES_PER_COOLING)
            if abs(achieved - centre) < energy + temperature * rng.expovariate(1):
                pairs, energy = trial, abs(achieved - centre)
    return False


def search(design: Design, target: Target, seed: int, **options: Any) -> bool:
    return make_board(design, target, seed=seed, time_limit=TIME_LIMIT, **options).met


def over_seeds(attempt: Callable[[int], bool]) -> tuple[float, str]:
    laps, met = [], 0
    for seed in SEEDS:
        began = time.perf_counter()
        met += attempt(seed)
        laps.append(time.perf_counter() - began)
    median = statistics.median(laps)
    return median, f"{duration(median)}, {met} met"


def levels(seed: int) -> None:
    """Runs the whole command for twenty levels. It fails on a missed target."""
    with tempfile.TemporaryDirectory() as folder:
        line = f"design --within 25 --target-chance 90..30 --count 20 --seed {seed} -o level.json"
        command = [sys.executable, "-m", "solver", *line.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def annealed_levels(seed: int) -> None:
    for level in range(20):
        anneal(Design(Board(100)), Target(chance=90 - level * 60 / 19, within=25), 16, seed)


def compare_levels() -> None:
    """The two take turns on each seed, so that a slow spell of the machine hits both alike."""
    laps = []
    for seed in SEEDS:
        runners = {"ours": partial(levels, seed), "theirs": partial(annealed_levels, seed)}
        times = race(runners, least_rounds=3, least_seconds=0)
        laps.append((times["ours"][0], times["theirs"][0]))
    for name, summary in (("median", np.median), ("worst", np.max)):
        ours, theirs = (float(summary(seconds)) for seconds in zip(*laps, strict=True))
        row(f"Twenty levels, {name} seed", duration(ours), duration(theirs), f"{theirs / ours:.2g}")


def main() -> None:
    board = load("classic").board
    edits = [{**board.jumps, c.start: c.end} for c in what_if(board).candidates]
    times = race(
        {
            "map": lambda: what_if(board).means,
            "each": lambda: [expected_turns(board.changed(jumps=jumps)) for jumps in edits],
        }
    )
    ours, theirs = times["map"][0], times["each"][0]
    heading("Task", "Ours", "Peer", "Times as fast")
    row(
        f"All {len(edits):,} classic what-ifs",
        duration(ours),
        duration(theirs),
        f"{theirs / ours:.0f}",
    )

    cancel = Rules(roll_again_on=[6], three_sixes="cancel")
    repricer = Repricer(board, cancel, first_cell=0)
    times = race(
        {
            "map": lambda: what_if(board, cancel).means,
            "each": lambda: [repricer.mean_with(c.start, c.end) for c in what_if(board).candidates],
        }
    )
    ours, theirs = times["map"][0], times["each"][0]
    row("The same, with three sixes", duration(ours), duration(theirs), f"{theirs / ours:.0f}")

    blank, four = Design(Board(100)), Design(Board(100), Rules(players=4))
    tasks: dict[str, tuple[Design, Target, dict[str, Any]]] = {
        f"Tidy, mean {turns}": (blank, Target(turns=turns), {}) for turns in (20, 35, 55, 90)
    }
    tasks["Tidy, 9 in 10 within 20 minutes"] = four, Target(minutes=20, percentile=90), {}
    puzzle = Target(turns=66.978705, tolerance=5e-7)
    tasks["IBM Ponder This, February 2020"] = blank, puzzle, {"jumps": 10, "free": True}
    for name, (design, target, options) in tasks.items():
        ours, our_words = over_seeds(partial(search, design, target, **options))
        theirs, their_words = over_seeds(partial(anneal, design, target, options.get("jumps", 16)))
        row(name, our_words, their_words, f"{theirs / ours:.2g}")
    compare_levels()


if __name__ == "__main__":
    main()
