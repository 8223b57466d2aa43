"""From mouse-up to the repainted mean, against a bare Streamlit page."""

import statistics
from collections import defaultdict
from contextlib import ExitStack
from itertools import pairwise

from playwright.sync_api import Page

from benchmarks.browser import APP, chromium, drag, served
from benchmarks.timing import duration, heading, row

BARE = ["-m", "streamlit", "run", "benchmarks/bare_page.py", "--server.headless=true"]
BARE += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
SETTINGS = {
    "Streamlit's default settings": ["--runner.postScriptGC=true", "--server.fileWatcherType=auto"],
    "the designer's settings": ["--runner.postScriptGC=false", "--server.fileWatcherType=none"],
}
# The ladder's top goes to a new cell each time, so that no board is met twice.
ENDS = [14, 12, 13, 15, 17, 18, 20, 22, 23, 25, 27, 29, 30, 32, 33, 34, 35, 37, 39, 40, 41, 43]

_STOPWATCH = """() => { window.lap = new Promise((done) => {
  const metric = () => document.querySelector('[data-testid="stMetricValue"]').textContent;
  const before = metric();
  addEventListener("pointerup", () => {
    const began = performance.now();
    const look = () => metric() === before
      ? requestAnimationFrame(look)
      : setTimeout(() => done((performance.now() - began) / 1000));
    look();
  }, { once: true, capture: true });
}) }"""


def lap(page: Page) -> float:
    """Lets go of the mouse, and waits until the frame with the new figure has been painted."""
    page.evaluate(_STOPWATCH)
    page.mouse.up()
    seconds = float(page.evaluate("window.lap"))
    page.wait_for_timeout(800)
    return seconds


def main() -> None:
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())

        def visit(*command: str) -> Page:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(stack.enter_context(served(*command)))
            return page

        designer = visit(*APP)
        peers = {name: visit(*BARE, *flags, "--server.port") for name, flags in SETTINGS.items()}
        designer.get_by_text("Check by simulation").wait_for()
        laps: dict[Page, list[float]] = defaultdict(list)
        for old, new in pairwise(ENDS):
            drag(designer, old, new, drop=False)
            laps[designer].append(lap(designer))
            for peer in peers.values():
                peer.locator(".pad").hover()
                peer.mouse.down()
                laps[peer].append(lap(peer))
        ours = statistics.median(laps[designer])
        heading("Bare page with", "Ours", "Bare", "Ours / bare")
        for name, peer in peers.items():
            bare = statistics.median(laps[peer])
            row(name, duration(ours), duration(bare), f"{ours / bare:.2f}")


if __name__ == "__main__":
    main()
