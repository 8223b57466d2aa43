"""From mouse-up to the repainted mean, against a bare Streamlit page."""

import random
import statistics
import tempfile
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.timing import duration, heading, row
from solver import load, save
from solver.pictures.illustration import Captioned
from solver.pictures.photos import from_bytes
from tests.support.browser import APP, chromium, drag, served
from tests.support.pictures import photo

BARE = ["-m", "streamlit", "run", "benchmarks/bare_page.py", "--server.headless=true"]
BARE += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
# The designer's own settings, from .streamlit/config.toml.
BARE += ["--runner.postScriptGC=false", "--server.fileWatcherType=none"]
SEEDS, DRAGS = range(3), 15
RESTS_MS = 150, 0  # A hand usually rests on its target before it lets go.
VIEWPORT: ViewportSize = {"width": 1366, "height": 768}

# Gives the seconds until the frame with a new mean, and that with all four figures.
_STOPWATCH = """() => {
  const metric = () => document.querySelector('[data-testid="stMetricValue"]');
  const began = new Promise((done) =>
    addEventListener("pointerup", () => done(performance.now()), { once: true, capture: true }));
  const until = async (read) => {
    const before = read(), start = await began;
    do await new Promise(requestAnimationFrame); while (read() === before);
    await new Promise((painted) => setTimeout(painted));
    return (performance.now() - start) / 1000;
  };
  const shown = () => metric().firstChild.textContent, sent = () => metric().lastChild.textContent;
  const allFour = () => document.querySelectorAll(".forecast").length === 4 || sent();
  window.laps = Promise.all([until(shown), until(allFour)]);
}"""


def lap(page: Page, rest_ms: int) -> list[float]:
    """Rests, lets go of the mouse, and waits until the new figures have been painted."""
    page.wait_for_timeout(rest_ms)
    page.evaluate(_STOPWATCH)
    page.mouse.up()
    seconds: list[float] = page.evaluate("window.laps")
    page.wait_for_timeout(800)
    return seconds


def boards(folder: str) -> dict[str, Path]:
    """The board files, each of which has a ladder from 4 to 14."""
    classic, goose = load("classic"), load("goose")
    plain = [cell for cell in range(1, 100) if classic.board.is_plain(cell)]
    photos = {cell: Captioned("", from_bytes(photo(cell), str(cell))) for cell in plain[:60:2]}
    designs = {
        "classic": classic,
        "goose": replace(goose, board=goose.board.changed(jumps={**goose.board.jumps, 4: 14})),
        "thirty photos": replace(classic, labels=photos),
    }
    for name, design in designs.items():
        save(design, Path(folder, name))
    return {name: Path(folder, name) for name in designs}


def compare(browser: Browser, board: Path, seed: int, rest_ms: int) -> None:
    """Prints a row. The servers are new and no board is repeated, so none is cached."""
    track = load(board).board
    ends = [c for c in range(12, track.size) if track.is_plain(c) and c not in track.jumps.values()]
    app = [*APP[:3], str(board), *APP[3:]]
    with served(*app) as our_address, served(*BARE, "--server.port") as bare_address:
        designer, bare = (browser.new_page(viewport=VIEWPORT) for _ in range(2))
        designer.goto(our_address)
        bare.goto(bare_address)
        designer.get_by_text("Check by simulation").wait_for()
        laps = []
        for old_end, new_end in pairwise([14, *random.Random(seed).sample(ends, DRAGS)]):
            drag(designer, old_end, new_end, drop=False)
            ours = lap(designer, rest_ms)
            bare.locator(".pad").hover()
            bare.mouse.down()
            laps.append([lap(bare, rest_ms)[0], *ours])
        designer.close()
        bare.close()
    peer, *medians = map(statistics.median, zip(*laps, strict=True))
    cells = (words for t in medians for words in (duration(t), f"{t / peer:.2f}"))
    row(board.name, f"{rest_ms} ms", seed, duration(peer), *cells)


def main() -> None:
    timed = "New mean", "All four figures"
    columns = (words for name in timed for words in (name, "Ratio"))
    heading("Board", "Rest", "Seed", "Bare page", *columns)
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for board, rest_ms, seed in product(boards(folder).values(), RESTS_MS, SEEDS):
            compare(browser, board, seed, rest_ms)


if __name__ == "__main__":
    main()
