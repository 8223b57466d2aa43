"""From a jump list to the mean, against the peers: `make bench`."""

import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from benchmarks import peers
from benchmarks.boards import Jumps, classic, cruel, random_jumps
from benchmarks.timing import duration, heading, race, row
from solver import Board, analyze, expected_turns, load
from solver.bundled import shipped_boards
from solver.files.exports import prism_model

Solver = Callable[[int, Jumps], Any]
SIZES = (1000, 10_000, 100_000, 1_000_000)
AGREEMENT = 1e-4  # Storm aims for 1e-6, and drifts further on long tracks.


def ours(size: int, jumps: Jumps, exact: bool = False) -> float | Fraction:
    return expected_turns(Board(size, jumps, edge_jumps=size == 100), exact=exact)


def float_peers(kind: str, size: int) -> list[Solver]:
    """LU is left out where its fill-in takes it half a minute or more."""
    return [peers.storm] if kind == "long" and size > 10_000 else [peers.storm, peers.spsolve]


def error(value: float, truth: float | Fraction) -> str:
    return f"{float(abs(Fraction(value) / Fraction(truth) - 1)):.0e}" if value < 1e308 else "inf"


def compare(name: str, size: int, jumps: Jumps, rivals: list[Solver], exact: bool = False) -> float:
    """Prints a row, and gives how many times as fast as the fastest peer we are."""
    runners = {rival.__name__: partial(rival, size, jumps) for rival in rivals}
    results = race({"ours": partial(ours, size, jumps, exact), **runners})
    seconds, mean = results.pop("ours")
    for rival, (_, answer) in results.items():
        if abs(answer / mean - 1) > (0 if exact else AGREEMENT):
            raise SystemExit(f"{name}: {rival} gives {answer}, and we give {mean}.")
    best = min(results, key=lambda rival: results[rival][0])
    accuracy = ["exact", "exact"]
    if not exact:
        bound = analyze(Board(size, jumps, edge_jumps=True)).solo.turns.error_bound
        accuracy = [f"{bound:.0e}", error(results[best][1], mean)]
    ratio = results[best][0] / seconds
    row(name, duration(seconds), f"{best}, {duration(results[best][0])}", f"{ratio:.2f}", *accuracy)
    return ratio


def check_prism_exports() -> None:
    for name in shipped_boards():
        design = load(name)
        mean = expected_turns(design.board, design.rules, exact=True)
        if peers.storm_on_prism(prism_model(design)) != mean:
            raise SystemExit(f"Storm gets another mean from the PRISM export of {name}.")
    print("Storm gets our fraction from the PRISM export of every shipped board.")


def main() -> None:
    check_prism_exports()
    heading("Board", "Ours", "Fastest peer", "Times as fast", "Our proven bound", "Peer differs by")
    ratios = [compare("classic", 100, classic(), float_peers("classic", 100))]
    for kind, share in (("short", 0), ("long", 1)):
        for size in SIZES:
            jumps = random_jumps(size, share)
            ratios.append(compare(f"{kind} {size:,}", size, jumps, float_peers(kind, size)))
    exact: list[Solver] = [peers.flint_solve, peers.storm_exact]
    ratios.append(compare("classic, exact", 100, classic(), exact, True))
    ratios.append(compare("short 1,000, exact", 1000, random_jumps(1000, 0), exact, True))
    ratios.append(compare("long 1,000, exact", 1000, random_jumps(1000, 1), exact, True))
    compare("classic, against bare NumPy", 100, classic(), [peers.numpy_solve])
    print(f"\nGeometric mean of the first twelve: {statistics.geometric_mean(ratios):.2f}")

    solvers: list[Solver] = [ours, peers.numpy_solve, peers.spsolve, peers.storm]
    heading("Relative error", "True mean", *(solver.__name__ for solver in solvers))
    for size in (50, 100, 400):
        truth = peers.flint_solve(size, cruel(size))
        errors = [error(abs(solver(size, cruel(size))), truth) for solver in solvers]
        row(f"cruel {size}", f"{float(truth):.4e}", *errors)


if __name__ == "__main__":
    main()
