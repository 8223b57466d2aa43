"""From mouse-up to the repainted mean, against a bare Streamlit page."""

import random
import statistics
from contextlib import ExitStack

from playwright.sync_api import Page

from benchmarks.timing import duration, heading, row
from tests.support.boards import classic
from tests.support.browser import APP, chromium, drag, served

BARE = ["-m", "streamlit", "run", "benchmarks/bare_page.py", "--server.headless=true"]
BARE += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
# The designer's own settings, from .streamlit/config.toml.
BARE += ["--runner.postScriptGC=false", "--server.fileWatcherType=none"]
SEEDS, DRAGS = range(3), 15
AIMING_MS = 150  # A hand rests on its target before it lets go.
# Where the top of the ladder from 4 may go: cells on which no other jump starts or ends.
ENDS = [c for c in range(12, 100) if c not in {*classic(), *classic().values()}]

# Gives the seconds until the frame with a new mean, with all four, and with the server's own.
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
  window.laps = Promise.all([until(shown), until(allFour), until(sent)]);
}"""


def lap(page: Page) -> list[float]:
    """Lets go of the mouse, and waits until the new figure has been painted."""
    page.wait_for_timeout(AIMING_MS)
    page.evaluate(_STOPWATCH)
    page.mouse.up()
    seconds: list[float] = page.evaluate("window.laps")
    page.wait_for_timeout(800)
    return seconds


def main() -> None:
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())

        def visit(*command: str) -> Page:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(stack.enter_context(served(*command)))
            return page

        designer, bare = visit(*APP), visit(*BARE, "--server.port")
        designer.get_by_text("Check by simulation").wait_for()
        timed = "New mean", "All four figures", "The server's answer"
        heading("Seed", "Bare page", *(words for name in timed for words in (name, "Ratio")))
        end = 14
        for seed in SEEDS:
            laps = []
            for new_end in random.Random(seed).sample([c for c in ENDS if c != end], DRAGS):
                drag(designer, end, end := new_end, drop=False)
                ours = lap(designer)
                bare.locator(".pad").hover()
                bare.mouse.down()
                laps.append([lap(bare)[0], *ours])
            peer, *medians = map(statistics.median, zip(*laps, strict=True))
            cells = (words for t in medians for words in (duration(t), f"{t / peer:.2f}"))
            row(seed, duration(peer), *cells)


if __name__ == "__main__":
    main()
