"""Seeded jump lists, for the tests and the benchmarks."""

import random

from solver import load

Jumps = dict[int, int]
SHORT_SPAN = 50


def classic() -> Jumps:
    return dict(load("classic").board.jumps)


def random_jumps(size: int, long_share: float, seed: int = 0) -> Jumps:
    """Jumps on a tenth of the cells. A long one ends anywhere, a short one within 50 cells."""
    rng = random.Random(seed)
    jumps: Jumps = {}
    for start in rng.sample(range(2, size), size // 10):
        span = size if rng.random() < long_share else SHORT_SPAN
        rest = start
        while rest == start:  # Draw again if the jump would close a cycle.
            rest = end = rng.randint(max(2, start - span), min(size - 1, start + span))
            while rest in jumps:
                rest = jumps[rest]
        jumps[start] = end
    return jumps


def cruel(size: int, offset: int = 0) -> Jumps:
    """Five cells in six are snakes to the stretch's second cell: only a run of sixes gets out."""
    return {offset + cell: offset + 2 for cell in range(7, size) if (cell - 7) % 6 != 5}


def snakes(size: int, count: int, longest: int, seed: int) -> Jumps:
    rng = random.Random(seed)
    return {a: max(a - rng.randint(1, longest), 2) for a in rng.sample(range(10, size), count)}
