"""The what-if map against solving each edit, and the search against plain annealing."""

import math
import random
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import check_agreement, duration, heading, race, row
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
from solver.cli.commands.design import SEED_STEP
from solver.workshop.what_if.solving_again import Repricer

CLASSIC = load("classic").board
SEEDS, TIME_LIMIT = range(10), 20
MOVES_PER_COOLING = 3000


def figure_of(model: Model, target: Target) -> float:
    """As `Target.exact_figure`. For a chance, it skips work that only our search needs."""
    if target.within and math.isfinite(model.solved.mean(model.start)) and model.solo_lengths:
        return 100 * model.solo_lengths.by(target.within)
    return target.exact_figure(model).achieved


def anneal(design: Design, target: Target, seed: int, jumps: int = 16) -> bool:
    """Moves one end of one jump and solves the board. Jumps may lie anywhere, which is easier."""
    rng, began, centre = random.Random(seed), time.perf_counter(), sum(target.window) / 2
    cells = range(2, design.board.size)
    pairs, energy, moves = list[tuple[int, int]](), math.inf, 0
    while time.perf_counter() - began < TIME_LIMIT:
        moves += 1
        trial = list(pairs) or [(rng.choice(cells), rng.choice(cells)) for _ in range(jumps)]
        start, end = trial.pop(rng.randrange(jumps))
        trial.append(rng.choice([(start, rng.choice(cells)), (rng.choice(cells), end)]))
        with suppress(SolverError):
            achieved = figure_of(Model(Board(design.board.size, trial), design.rules), target)
            if not target.miss(achieved):
                return True
            temperature = 1e-4 ** (moves % MOVES_PER_COOLING / MOVES_PER_COOLING)
            if abs(achieved - centre) < energy + temperature * rng.expovariate(1):
                pairs, energy = trial, abs(achieved - centre)
    return False


def search(design: Design, target: Target, seed: int, **options: Any) -> bool:
    return make_board(design, target, seed=seed, time_limit=TIME_LIMIT, **options).met


def compare_searches(name: str, design: Design, target: Target, **options: Any) -> None:
    laps = []
    for seed in SEEDS:
        runners = {
            "ours": partial(search, design, target, seed, **options),
            "theirs": partial(anneal, design, target, seed, options.get("jumps", 16)),
        }
        laps.append(race(runners, least_rounds=1, least_seconds=0.5))
    seconds = {who: statistics.median(lap[who][0] for lap in laps) for who in laps[0]}
    cells = (f"{duration(seconds[who])}, {sum(lap[who][1] for lap in laps)} met" for who in seconds)
    row(name, *cells, f"{seconds['theirs'] / seconds['ours']:.2g}")


def levels(seed: int, meet: Callable[[Design, Target, int], bool]) -> None:
    """The README's twenty levels, with the seeds that the command gives them."""
    for level in range(20):
        target = Target(chance=90 - level * 60 / 19, within=25)
        if not meet(Design(Board(100)), target, seed + SEED_STEP * level):
            raise SystemExit(f"{meet} missed {target}.")


def compare_levels() -> None:
    laps = []
    for seed in SEEDS:
        runners = {"ours": partial(levels, seed, search), "theirs": partial(levels, seed, anneal)}
        times = race(runners, least_rounds=3, least_seconds=0)
        laps.append((times["ours"][0], times["theirs"][0]))
    for name, summary in (("median", np.median), ("worst", np.max)):
        ours, theirs = (float(summary(seconds)) for seconds in zip(*laps, strict=True))
        row(f"Twenty levels, {name} seed", duration(ours), duration(theirs), f"{theirs / ours:.2g}")


def compare_sizing() -> None:
    """Choosing the size for two lists and a deck, against a search on the size that it chose."""
    water, rules = load("water"), Rules(players=4)
    lists: dict[str, Any] = {"good": [], "bad": [], "questions": "jumps"}
    for start, end in water.board.jumps.items():
        lists["good" if end > start else "bad"].append(water.labels[start])
    laps = []
    for seed in SEEDS:
        make = partial(make_board, target=Target(minutes=25), seed=seed, **lists)
        auto = partial(make, Design(Board(), rules), auto_size=True)
        one = partial(make, Design(Board(auto().design.board.size), rules))
        (ours, _), (fixed, _) = race({"auto": auto, "one": one}, 1, 0).values()
        laps.append((ours / fixed, ours, fixed))
    heading("--size auto", "Auto", "One size", "Ratio")
    for name, (ratio, ours, fixed) in (
        ("Median", statistics.median_low(laps)),
        ("Worst", max(laps)),
    ):
        row(f"{name} seed", duration(ours), duration(fixed), f"{ratio:.1f}")


def compare_what_ifs(name: str, rules: Rules, mean_with: Callable[[int, int], float]) -> None:
    """The whole map of the classic board, against `mean_with` each jump in turn."""
    jumps = [(candidate.start, candidate.end) for candidate in what_if(CLASSIC, rules).candidates]
    runners = {
        "map": lambda: what_if(CLASSIC, rules).means,
        "each": lambda: [mean_with(*jump) for jump in jumps],
    }
    (ours, means), (theirs, each) = race(runners).values()
    check_agreement([means[jump] for jump in jumps], each, tolerance=1e-9)
    row(f"{len(jumps):,} {name}", duration(ours), duration(theirs), f"{theirs / ours:.0f}")


def solved_with(start: int, end: int) -> float:
    return expected_turns(CLASSIC.changed(jumps={**CLASSIC.jumps, start: end}))


def main() -> None:
    heading("Task", "Ours", "Peer", "Times as fast")
    compare_what_ifs("what-ifs", Rules(), solved_with)
    cancel = Rules(roll_again_on=[6], three_sixes="cancel")
    compare_what_ifs("with three sixes", cancel, Repricer(CLASSIC, cancel, first_cell=0).mean_with)

    blank, four = Design(Board(100)), Design(Board(100), Rules(players=4))
    for turns in (20, 35, 55, 90):
        compare_searches(f"A mean of {turns}", blank, Target(turns=turns))
    compare_searches("9 in 10 within 20 minutes", four, Target(minutes=20, percentile=90))
    puzzle = Target(turns=66.978705, tolerance=5e-7)
    compare_searches("IBM Ponder This, February 2020", blank, puzzle, jumps=10, free=True)
    compare_levels()
    compare_sizing()


if __name__ == "__main__":
    main()
