"""The whole game with capture on the classic board, against Storm on a PRISM model."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks import peers
from benchmarks.timing import check_agreement, duration, heading, race, row
from solver import Board, Rules, analyze
from tests.support.boards import classic


def ours(players: int, thorough: bool = False) -> list[float | None]:
    """The mean turns, and each seat's chance."""
    board = Board(100, classic(), edge_jumps=True)
    game = analyze(board, Rules(capture=True, players=players), thorough=thorough).game
    return [game.turns.mean, *(game.win_probability or [])]


def four_players(thorough: bool) -> tuple[float, float, list[float | None]]:
    began = time.perf_counter()
    figures = ours(4, thorough)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.perf_counter() - began, megabytes, figures


def main() -> None:
    heading("Four players", "Time", "Peak memory", "Mean turns")
    for name, thorough in (("An estimate", False), ("Exact, with --thorough", True)):
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            seconds, megabytes, figures = pool.submit(four_players, thorough).result()
        row(name, duration(seconds), f"{megabytes:.0f} MB", f"{figures[0]:.6f}")
    heading("Three players", "With an extra roll on 6", "Without", "Ratio")
    board = Board(100, classic(), edge_jumps=True)

    def mean_turns(again: list[int]) -> float | None:
        return analyze(board, Rules(capture=True, players=3, roll_again_on=again)).game.turns.mean

    times = race({"with": partial(mean_turns, [6]), "without": partial(mean_turns, [])}, 3)
    extra, plain = times["with"][0], times["without"][0]
    row("Time", duration(extra), duration(plain), f"{extra / plain:.1f}")
    heading("Players", "Ours", "Storm", "Times as fast")
    for players, rounds in ((2, 5), (3, 2)):
        storm = partial(peers.storm_with_capture, 100, classic(), players)
        (our_time, mine), (its_time, its) = race(
            {"ours": partial(ours, players), "storm": storm}, rounds
        ).values()
        check_agreement(mine, its, tolerance=1e-4)
        row(players, duration(our_time), duration(its_time), f"{its_time / our_time:.1f}")


if __name__ == "__main__":
    main()
