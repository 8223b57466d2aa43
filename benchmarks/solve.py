"""From a jump list to the mean, against the peers: `make bench`."""

import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from benchmarks import peers
from benchmarks.timing import duration, heading, race, row
from solver import Board, Design, Rules, analyze, expected_turns, load
from solver.exports.prism import prism_model
from solver.files.bundled import shipped_boards
from tests.support.boards import Jumps, classic, cruel, random_jumps

Solver = Callable[[int, Jumps], Any]
SIZES = (1000, 10_000, 100_000, 1_000_000)
SEEDS = range(5)
AGREEMENT = 1e-4  # Storm aims for 1e-6, and drifts further on long tracks.


def ours(size: int, jumps: Jumps, exact: bool = False) -> float | Fraction:
    return expected_turns(Board(size, jumps, edge_jumps=size == 100), exact=exact)


def float_peers(kind: str, size: int) -> list[Solver]:
    """An LU is left out where its fill-in makes it hopelessly slow."""
    suited: dict[Solver, bool] = {
        peers.storm: True,
        peers.spsolve: kind != "long" or size <= 10_000,
        peers.spsolve_in_order: kind != "long" or size <= 1000,
        peers.numpy_solve: size <= 1000,
    }
    return [peer for peer, is_suited in suited.items() if is_suited]


def error(value: float, truth: float | Fraction) -> str:
    return f"{float(abs(Fraction(value) / Fraction(truth) - 1)):.0e}" if value < 1e308 else "inf"


class Lap(NamedTuple):
    ratio: float  # How many times as fast as the fastest peer we are.
    seconds: float
    peer: str
    bound: float


def compare(size: int, jumps: Jumps, rivals: list[Solver], exact: bool) -> Lap:
    runners = {rival.__name__: partial(rival, size, jumps) for rival in rivals}
    results = race({"ours": partial(ours, size, jumps, exact), **runners}, 3, 0.7)
    seconds, mean = results.pop("ours")
    for rival, (_, answer) in results.items():
        if abs(answer / mean - 1) > (0 if exact else AGREEMENT):
            raise SystemExit(f"On {size} cells {rival} gives {answer}, and we give {mean}.")
    best = min(results, key=lambda rival: results[rival][0])
    bound = 0 if exact else analyze(Board(size, jumps, edge_jumps=True)).solo.turns.error_bound
    return Lap(
        results[best][0] / seconds, seconds, f"{best}, {duration(results[best][0])}", bound or 0
    )


def over_seeds(kind: str, size: int, rivals: list[Solver], exact: bool = False) -> list[float]:
    """Prints a row, and gives its median and its worst ratio."""
    boards = (
        classic() if kind == "classic" else random_jumps(size, kind == "long", s) for s in SEEDS
    )
    laps = sorted(compare(size, jumps, rivals, exact) for jumps in boards)
    median, bound = laps[len(laps) // 2], max(lap.bound for lap in laps)
    ratios = [median.ratio, laps[0].ratio]
    name = (kind if kind == "classic" else f"{kind} {size:,}") + ", exact" * exact
    row(
        name,
        duration(median.seconds),
        median.peer,
        *(f"{r:.2f}" for r in ratios),
        f"{bound:.0e}" if bound else "exact",
    )
    return ratios


def check_prism_exports() -> None:
    rules = Rules(roll_again_on=[6], three_sixes="cancel")
    designs = {name: load(name) for name in shipped_boards()}
    designs["a board with memory"] = Design(Board(30, {4: 14, 20: 6}, questions="jumps"), rules)
    for name, design in designs.items():
        mean = expected_turns(design.board, design.rules, exact=True)
        if peers.storm_on_prism(prism_model(design)) != mean:
            raise SystemExit(f"Storm gets another mean from the PRISM export of {name}.")
    print("Storm gets our fraction from the PRISM export of every shipped board.")


def main() -> None:
    check_prism_exports()
    heading("Board", "Ours", "Fastest peer", "Times as fast", "Worst seed", "Our proven bound")
    rows = [("classic", 100), *product(("short", "long"), SIZES)]
    ratios = [over_seeds(kind, size, float_peers(kind, size)) for kind, size in rows]
    exact: list[Solver] = [peers.flint_solve, peers.storm_exact]
    ratios += [
        over_seeds(*board, exact, True) for board in (rows[0], ("short", 1000), ("long", 1000))
    ]
    means = (f"{statistics.geometric_mean(column):.2f}" for column in zip(*ratios, strict=True))
    row("Geometric mean", "", "", *means, "")

    solvers: list[Solver] = [ours, peers.numpy_solve, peers.spsolve, peers.storm]
    heading("Relative error", "True mean", *(solver.__name__ for solver in solvers))
    for size in (50, 100, 400):
        truth = peers.flint_solve(size, cruel(size))
        errors = [error(abs(solver(size, cruel(size))), truth) for solver in solvers]
        row(f"cruel {size}", f"{float(truth):.4e}", *errors)


if __name__ == "__main__":
    main()
