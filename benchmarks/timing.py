"""Timing that is fair on a noisy machine, and tables to paste into docs/speed.md."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LEAST_ROUNDS, LEAST_SECONDS, SECONDS_A_TURN = 5, 2.0, 0.01


def race(
    runners: Mapping[str, Callable[[], Any]],
    least_rounds: int = LEAST_ROUNDS,
    least_seconds: float = LEAST_SECONDS,
) -> dict[str, tuple[float, Any]]:
    """Each runner's median seconds and its answer. They take turns, so noise hits all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    answers, rounds, deadline = {}, 0, time.perf_counter() + least_seconds
    while (rounds := rounds + 1) <= least_rounds or time.perf_counter() < deadline:
        for name, runner in runners.items():
            laps: list[float] = []
            while sum(laps) < SECONDS_A_TURN:
                began = time.perf_counter()
                answers[name] = runner()
                laps.append(time.perf_counter() - began)
            seconds[name].append(statistics.median(laps))
    return {name: (statistics.median(seconds[name]), answers[name]) for name in runners}


def check_agreement(ours: ArrayLike, theirs: ArrayLike, tolerance: float) -> None:
    """Stop if the answers differ by more than this share, since a fast wrong answer is no win."""
    if not np.allclose(ours, theirs, rtol=tolerance, atol=0):
        raise SystemExit(f"The peer gives {theirs!r}, and we give {ours!r}.")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))
