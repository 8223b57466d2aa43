"""Games whose pieces meet, against Storm on a PRISM model of the whole table."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from multiprocessing import get_context
from typing import Any

from benchmarks import table_peers
from benchmarks.timing import check_agreement, duration, heading, race, row
from solver import analyze, load
from tests.support.boards import classic

# Each game's shipped board, the rules that change, and its peer.
GAMES: dict[str, tuple[str, dict[str, Any], Any]] = {
    "Capture": ("classic", {"capture": True}, partial(table_peers.capture, 100, classic())),
    "The Goose": ("goose", {}, table_peers.goose),
}


def ours(name: str, players: int, thorough: bool = False, **changes: Any) -> list[float | None]:
    """The mean turns of the games that somebody wins, and each seat's chance."""
    board, rules, _ = GAMES[name]
    design = load(board)
    in_force = replace(design.rules, players=players, **rules, **changes)
    game = analyze(design, in_force, thorough=thorough).game
    return [game.turns.mean_if_finished, *(game.win_probability or [])]


def four_players(name: str, thorough: bool) -> tuple[float, float, list[float | None]]:
    began = time.perf_counter()
    figures = ours(name, 4, thorough)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.perf_counter() - began, megabytes, figures


def main() -> None:
    heading("Four players", "Time", "Peak memory", "Mean turns")
    for name, thorough in product(GAMES, (False, True)):
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            seconds, megabytes, figures = pool.submit(four_players, name, thorough).result()
        how = "with --thorough" if thorough else "as an estimate"
        row(f"{name}, {how}", duration(seconds), f"{megabytes:.0f} MB", f"{figures[0]:.6f}")
    heading("Capture for three", "With an extra roll on 6", "Without", "Ratio")
    three = partial(ours, "Capture", 3)
    times = race({"with": partial(three, roll_again_on=[6]), "without": three}, 3)
    extra, plain = times["with"][0], times["without"][0]
    row("Time", duration(extra), duration(plain), f"{extra / plain:.1f}")
    heading("Game", "Players", "Ours", "Storm", "Times as fast")
    for name, (players, rounds) in product(GAMES, ((2, 5), (3, 2))):
        runners = {"ours": partial(ours, name, players), "storm": partial(GAMES[name][2], players)}
        (our_time, mine), (its_time, its) = race(runners, rounds).values()
        check_agreement(mine, its, tolerance=1e-4)
        row(name, players, duration(our_time), duration(its_time), f"{its_time / our_time:.1f}")


if __name__ == "__main__":
    main()
