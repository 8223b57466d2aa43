"""From mouse-up to the repainted mean, against a bare Streamlit page."""

import random
import statistics
from itertools import pairwise, product

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.timing import duration, heading, row
from tests.support.boards import classic
from tests.support.browser import APP, chromium, drag, served

BARE = ["-m", "streamlit", "run", "benchmarks/bare_page.py", "--server.headless=true"]
BARE += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
# The designer's own settings, from .streamlit/config.toml.
BARE += ["--runner.postScriptGC=false", "--server.fileWatcherType=none"]
SEEDS, DRAGS = range(3), 15
RESTS_MS = 150, 0  # A hand usually rests on its target before it lets go.
VIEWPORT: ViewportSize = {"width": 1366, "height": 768}
# Where the top of the ladder from 4 may go: cells on which no other jump starts or ends.
ENDS = [c for c in range(12, 100) if c not in {*classic(), *classic().values()}]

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


def compare(browser: Browser, seed: int, rest_ms: int) -> None:
    """Prints a row. The servers are new and no board is repeated, so none is cached."""
    with served(*APP) as our_address, served(*BARE, "--server.port") as bare_address:
        designer, bare = (browser.new_page(viewport=VIEWPORT) for _ in range(2))
        designer.goto(our_address)
        bare.goto(bare_address)
        designer.get_by_text("Check by simulation").wait_for()
        laps = []
        for old_end, new_end in pairwise([14, *random.Random(seed).sample(ENDS, DRAGS)]):
            drag(designer, old_end, new_end, drop=False)
            ours = lap(designer, rest_ms)
            bare.locator(".pad").hover()
            bare.mouse.down()
            laps.append([lap(bare, rest_ms)[0], *ours])
        designer.close()
        bare.close()
    peer, *medians = map(statistics.median, zip(*laps, strict=True))
    cells = (words for t in medians for words in (duration(t), f"{t / peer:.2f}"))
    row(f"{rest_ms} ms", seed, duration(peer), *cells)


def main() -> None:
    timed = "New mean", "All four figures"
    heading("Rest", "Seed", "Bare page", *(words for name in timed for words in (name, "Ratio")))
    with chromium() as browser:
        for rest_ms, seed in product(RESTS_MS, SEEDS):
            compare(browser, seed, rest_ms)


if __name__ == "__main__":
    main()
