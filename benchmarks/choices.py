"""The proven best play, against Storm's solve of a model that is already built."""

import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import stormpy
from scipy import sparse

from benchmarks import peers
from benchmarks.timing import check_agreement, duration, heading, race, row
from solver import Board, Design, Rules, analyze, expected_turns, load
from solver.dashboard.previews import previews
from tests.support.boards import Jumps, classic, random_jumps

SIDES = 4, 6, 8
SEEDS = range(5)
PICK = Rules(die="2d6", pick="one")
_FEWEST_TURNS = stormpy.parse_properties('Rmin=? [F "won"]')[0]


def ours(size: int, jumps: Jumps) -> float:
    rules = Rules(choose_die=[f"d{sides}" for sides in SIDES])
    return expected_turns(Board(size, jumps, edge_jumps=size == 100), rules)


def built_for_storm(size: int, jumps: Jumps) -> Callable[[], float]:
    """Builds the decision process, and gives the function that solves it."""
    table = peers.successors(size, jumps, max(SIDES))
    table = np.vstack([table, np.full(max(SIDES), len(table))])  # The finish leads to itself.
    states, faces = len(table), [face for sides in SIDES for face in range(sides)]
    rows = np.arange(states)[:, None] * len(SIDES) + np.arange(len(SIDES)).repeat(SIDES)
    chances = np.tile(1 / np.repeat(SIDES, SIDES), states)
    matrix = sparse.csr_array((chances, (rows.ravel(), table[:, faces].ravel()))).tocoo()
    builder = stormpy.datastructures.SparseMatrixBuilder[float](has_custom_row_grouping=True)
    groups = list(range(0, states * len(SIDES), len(SIDES)))
    builder.add_next_values(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), groups)
    model = stormpy.models.SparseMdp[float](peers.components(builder.build(), states, 1.0))
    solve = partial(stormpy.model_checking, model, _FEWEST_TURNS, only_initial_states=True)
    return lambda: float(solve().get_value(0))


def compare(name: str, size: int, boards: list[Jumps]) -> None:
    laps = []
    for jumps in boards:
        times = race(
            {"ours": partial(ours, size, jumps), "storm": built_for_storm(size, jumps)}, 3, 0.5
        )
        (our_time, mine), (its_time, its) = times.values()
        check_agreement(mine, its, tolerance=1e-3)  # Storm drifts on long tracks.
        laps.append((its_time / our_time, our_time, its_time))
    ratio, our_time, its_time = statistics.median_low(laps)
    row(name, duration(our_time), duration(its_time), f"{ratio:.2f}", f"{min(laps)[0]:.2f}")


def whole_report(rules: Rules) -> object:
    return analyze(load("classic"), rules).to_dict()


def whole_command(rules: Rules) -> object:
    words = ["-m", "solver", "classic", "--die", str(rules.die), "--pick", rules.pick]
    return subprocess.run([sys.executable, *words], check=True, capture_output=True)


def slowest_drag(design: Design) -> float:
    """The seconds to price all the drops of a drag, for the slowest of several."""
    drags = "add:2", "add:50", "end:28", "cell:87", "end:87"
    times = race({drag: partial(previews, design, drag) for drag in drags}, 3, 0)
    assert all(drag in priced for drag, (_, priced) in times.items())
    return max(seconds for seconds, _ in times.values())


def main() -> None:
    heading("Board", "Ours", "Storm", "Times as fast", "Worst seed")
    compare("classic", 100, [classic()])
    for size in (900, 100_000):
        for kind in ("short", "long"):
            boards = [random_jumps(size, kind == "long", seed) for seed in SEEDS]
            compare(f"{kind} {size:,}", size, boards)
    heading("Classic", "With pick", "Plain", "Ratio")
    for name, report in (("In process", whole_report), ("The whole command", whole_command)):
        times = race({"pick": partial(report, PICK), "plain": partial(report, Rules())})
        (pick, _), (plain, _) = times.values()
        row(name, duration(pick), duration(plain), f"{pick / plain:.2f}")
    row("All the drops of a drag", duration(slowest_drag(replace(load("classic"), rules=PICK))))


if __name__ == "__main__":
    main()
