"""Large and awkward boards, each in a fresh process, and the whole command: needs no peers."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.timing import check_agreement, duration, heading, race, row
from solver import Board, Design, Rules, SolverError, analyze, compile_chain, load, save
from solver.analysis.simulation.check import BATCH
from solver.analysis.simulation.simulator import Simulator
from tests.support.boards import Jumps, cruel, random_jumps

MILLION = 1_000_000


def measure(size: int, jumps: Jumps) -> tuple[float, float, str]:
    """The least seconds of a few solves, the megabytes that solving adds, and the outcome."""
    analyze(Board(30, {3: 9, 9: 12, 12: 20, 20: 25}))  # Loads SciPy and networkx.
    before, laps = _peak_megabytes(), list[float]()
    while len(laps) < 3 and sum(laps) < 6:
        began = time.perf_counter()
        outcome = _solve(size, jumps)
        laps.append(time.perf_counter() - began)
    return min(laps), _peak_megabytes() - before, outcome


def _solve(size: int, jumps: Jumps) -> str:
    try:
        turns = analyze(Board(size, jumps)).solo.turns
        return f"{turns.mean:.6g}, bound {turns.error_bound:.0e}"
    except SolverError:
        return "refused"


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def with_cruel_stretch(jumps: Jumps) -> Jumps:
    middle = MILLION // 2
    clear = {a: b for a, b in jumps.items() if not middle - 60 < a < middle + 460}
    return clear | cruel(400, offset=middle)


def large_boards() -> None:
    boards = {
        f"{kind} {size:,}": (size, random_jumps(size, share))
        for kind, share in (("short", 0), ("long", 1))
        for size in (10_000, 100_000, MILLION)
    }
    boards["half short, half long"] = MILLION, random_jumps(MILLION, 0.5)
    boards["one chain of 100,000 jumps"] = MILLION, {c: c + 9 for c in range(9, 900_001, 9)}
    for kind in ("short", "long"):
        jumps = with_cruel_stretch(boards[f"{kind} {MILLION:,}"][1])
        boards[f"{kind}, with a cruel stretch"] = MILLION, jumps
    heading("Board", "Time", "Memory added", "Mean")
    for name, board in boards.items():
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            seconds, megabytes, outcome = pool.submit(measure, *board).result()
        row(name, duration(seconds), f"{megabytes:.0f} MB", outcome)


def python(*words: str) -> None:
    subprocess.run([sys.executable, *words], check=True, capture_output=True)


def plain_numpy_games(board: Board, games: int) -> float:
    rests = np.append(board.resolve_all(), [-1] * 6)
    table = np.array(
        [[rests[c + r] if c + r <= 100 else c for r in range(1, 7)] for c in range(101)]
    )
    moves, random = table.ravel().astype(np.int16), np.random.default_rng(0)
    positions, turns = np.zeros(games, np.int16), 0
    while len(positions):
        turns += len(positions)
        positions = moves.take(
            positions * 6 + random.integers(6, size=len(positions), dtype=np.int16)
        )
        positions = positions[positions != 100]
    return turns / games


def our_games(board: Board, games: int) -> float:
    simulator = Simulator(compile_chain(board).steps)
    draw = simulator.dice(0)
    return float(
        np.mean([simulator.play(0, BATCH, 1000, draw).mean() for _ in range(games // BATCH)])
    )


def whole_tasks() -> None:
    classic = Design(load("classic").board, Rules(players=4))
    games = 32 * BATCH
    pairs: dict[str, dict[str, Callable[[], object]]] = {
        "`python -m solver classic`": {
            "ours": partial(python, "-m", "solver", "classic"),
            "importing `scipy.sparse.linalg`": partial(python, "-c", "import scipy.sparse.linalg"),
        },
        f"{games:,} solo games": {
            "ours": partial(our_games, classic.board, games),
            "a plain NumPy loop": partial(plain_numpy_games, classic.board, games),
        },
    }
    heading("Task", "Ours", "Peer", "Ours / peer")
    for name, runners in pairs.items():
        (_, (ours, our_mean)), (peer, (theirs, their_mean)) = race(runners).items()
        if our_mean is not None:
            check_agreement(our_mean, their_mean, tolerance=0.005)  # Over five standard errors.
        row(name, duration(ours), f"{peer}, {duration(theirs)}", f"{ours / theirs:.2f}")

    def report() -> object:
        return analyze(classic).to_dict()

    row("The four-player classic report, in process", duration(race({"": report})[""][0]), "", "")
    with tempfile.TemporaryDirectory() as folder:
        for kind, share in (("short", 0), ("long", 1)):
            save(
                Design(Board(MILLION, random_jumps(MILLION, share))),
                path := Path(folder, "big.json"),
            )
            began = time.perf_counter()
            python("-m", "solver", str(path))
            row(
                f"The command on a million cells, {kind}",
                duration(time.perf_counter() - began),
                "",
                "",
            )


if __name__ == "__main__":
    whole_tasks()
    large_boards()
