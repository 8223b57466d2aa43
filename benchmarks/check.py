"""Times `check` as a whole command, against a plain script."""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import duration, heading, race, row
from solver import analyze, load

ROOT = Path(__file__).parent.parent
CLASSIC = load("classic")
SEEDS = (1, 2, 3)
ROUNDS = 3
# The header, and how a move's time, player, roll, start and end are written.
LOG_SHAPES = {
    "Sentences": ("", "%s %s rolled a %d and moved from %d to %d\n"),
    "CSV": ("time,player,roll,from,to\n", "%s,%s,%d,%d,%d\n"),
    "JSON": ("", '{"time": "%s", "player": "%s", "roll": %d, "from": %d, "to": %d}\n'),
    "key=value": ("", "time=%s player=%s roll=%d from=%d to=%d\n"),
}

# The peers know one wording and one set of rules, and try no others.
LOG_PEER = """
import re
cells = {}
log = open(sys.argv[1])
log.read(len(HEADER))
for line in log:
    _, name, *numbers = re.match(PATTERN, line).groups()
    roll, start, end = map(int, numbers)
    assert start == cells.get(name, 0)
    assert end == (start if start + roll > 100 else JUMPS.get(str(start + roll), start + roll))
    cells = {} if end == 100 else cells | {name: end}
"""
LENGTHS_PEER = """
import numpy
lengths = numpy.fromstring(open(sys.argv[1]).read(), int, sep=",")
assert abs(lengths.mean() - 39.2251) < 4 * lengths.std() / len(lengths) ** 0.5
"""
# The peak is read in the child, whose own count would include the parent's memory.
REPORT_PEAK_MEMORY = """
import atexit, runpy, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
"""
OURS = 'runpy.run_module("solver", run_name="__main__")'


def log_text(shape: str, seed: int, moves: int) -> str:
    """Two players' games on the classic board, each move with a logger's time."""
    header, wording = LOG_SHAPES[shape]
    die, cells, seat, lines = random.Random(seed), [0, 0], 0, [header]
    for move in range(moves):
        roll, start = die.randint(1, 6), cells[seat]
        end = start if start + roll > 100 else CLASSIC.board.jumps.get(start + roll, start + roll)
        clock = f"{move // 3600 % 24:02}:{move // 60 % 60:02}:{move % 60:02}"
        lines.append(wording % (clock, ("Ann", "Bo")[seat], roll, start, end))
        cells[seat] = end
        cells, seat = ([0, 0], 0) if end == 100 else (cells, 1 - seat)
    return "".join(lines)


def log_peer(shape: str) -> str:
    header, wording = LOG_SHAPES[shape]
    pattern = re.escape(wording).replace("%s", r"(\S+?)").replace("%d", r"(\d+)")
    return f"PATTERN, HEADER = {pattern!r}, {header!r}\n{LOG_PEER}"


def lengths_text(seed: int, games: int) -> str:
    """Solo lengths on the classic board, on one line."""
    chances = np.array(analyze(CLASSIC).solo.turns.pmf)
    lengths = np.random.default_rng(seed).choice(len(chances), games, p=chances / chances.sum())
    return ",".join(map(str, lengths.tolist()))


def run(code: str, *arguments: str) -> int:
    """The peak megabytes of a Python process, which must succeed."""
    command = [sys.executable, "-c", REPORT_PEAK_MEMORY + code, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    return int(done.stderr.split("VmHWM:")[1].split()[0]) // 1024


def compare(name: str, write: Callable[[int, int], str], size: int, peer: str) -> None:
    """Print one row: the medians over the seeds, and the worst ratio."""
    peer = f"JUMPS = {json.dumps(dict(CLASSIC.board.jumps))}\n{peer}"
    flag = "--log" if name in LOG_SHAPES else "--lengths"
    ours, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.txt")
        for seed in SEEDS:
            path.write_text(write(seed, size))
            runners = {
                "ours": partial(run, OURS, "check", "classic", flag, str(path)),
                "script": partial(run, peer, str(path)),
            }
            times = race(runners, ROUNDS, least_seconds=0)
            ours.append(times["ours"])
            ratios.append(times["ours"][0] / times["script"][0])
    seconds, megabytes = map(statistics.median, zip(*ours, strict=True))
    usual, worst = f"{statistics.median(ratios):.2f}", f"{max(ratios):.2f}"
    row(f"{name}, {size:,}", duration(seconds), f"{megabytes:.0f} MB", usual, worst)


def main() -> None:
    heading("Input", "Ours", "Peak memory", "Ours / script", "Worst seed")
    for shape in LOG_SHAPES:
        compare(shape, partial(log_text, shape), 100_000, log_peer(shape))
    compare("Lengths", lengths_text, 4_600_000, LENGTHS_PEER)


if __name__ == "__main__":
    main()
