"""The whole report on awkward boards of 1,000 cells, which should each take under five seconds."""

import random
import time
from collections.abc import Callable

from benchmarks.timing import duration, heading, row
from solver import Board, Rules, analyze
from tests.support.boards import Jumps, cruel, random_jumps, snakes

SIZE, SEEDS = 1000, range(3)


def tangle(seed: int) -> Jumps:
    """Many long jumps before a cruel stretch, which fill an elimination in."""
    rng, stretch = random.Random(seed), cruel(120, offset=SIZE - 120)
    cells = rng.sample(range(2, SIZE - 130), 600)
    return dict(zip(cells[:300], cells[300:], strict=True)) | stretch


BOARDS: dict[str, Callable[[int], Board]] = {
    "200 snakes of up to 60 cells": lambda seed: Board(SIZE, snakes(SIZE, 200, 60, seed)),
    "200 snakes of any length": lambda seed: Board(SIZE, snakes(SIZE, 200, SIZE, seed)),
    "100 long jumps": lambda seed: Board(SIZE, random_jumps(SIZE, 1, seed)),
    "A tangle before a cruel stretch": lambda seed: Board(SIZE, tangle(seed)),
    "Missed turns everywhere": lambda seed: Board(
        SIZE, j := snakes(SIZE, 60, 60, seed), {c: 100 for c in range(2, SIZE) if c not in j}
    ),
    "Questions everywhere": lambda seed: Board(SIZE, snakes(SIZE, 200, 20, seed), questions="all"),
}
RULES = {
    "plain": Rules(),
    "two dice, six starts": Rules(die="2d6", start=[0, 1, 0, 1, 0, 1]),
    "three sixes": Rules(roll_again_on=[5, 6], three_sixes="cancel"),
    "d100": Rules(die="d100", roll_again_on=[1]),
    "d1000": Rules(die="d1000", overshoot="bounce"),
}


def seconds(board: Board, rules: Rules) -> float:
    began = time.perf_counter()
    report = analyze(board, rules)
    _ = report.notes, report.game.minutes, report.solo.turns.min
    return time.perf_counter() - began


def main() -> None:
    heading("The worst seed", *RULES)
    for name, board in BOARDS.items():
        worst = (max(seconds(board(seed), rules) for seed in SEEDS) for rules in RULES.values())
        row(name, *map(duration, worst))


if __name__ == "__main__":
    main()
