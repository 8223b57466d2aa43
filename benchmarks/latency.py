"""From mouse-up to the repainted mean, against a bare Streamlit page with the same settings."""

import statistics
from itertools import pairwise

from playwright.sync_api import Page

from benchmarks.browser import APP, chromium, drag, served
from benchmarks.timing import duration, heading, row

BARE = ["-m", "streamlit", "run", "benchmarks/bare_page.py", "--server.headless=true"]
BARE += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"]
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
    with served(*APP) as ours, served(*BARE) as bare, chromium() as browser:
        designer, peer = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in "ab")
        designer.goto(ours)
        peer.goto(bare)
        designer.get_by_text("Check by simulation").wait_for()
        laps = []
        for old, new in pairwise(ENDS):
            drag(designer, old, new, drop=False)
            our_lap = lap(designer)
            peer.locator(".pad").hover()
            peer.mouse.down()
            laps.append((our_lap, lap(peer)))
    our_time, bare_time = (statistics.median(side) for side in zip(*laps, strict=True))
    heading("Task", "Ours", "Bare page", "Ours / bare")
    row(
        "Mouse-up to repainted mean",
        duration(our_time),
        duration(bare_time),
        f"{our_time / bare_time:.2f}",
    )


if __name__ == "__main__":
    main()
