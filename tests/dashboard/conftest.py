import pytest
from playwright.sync_api import expect

from solver.files.links import to_link
from tests.dashboard.helpers import ready
from tests.support.browser import APP, CHROMIUM, launch_chromium, served

expect.set_options(timeout=30_000)

# Holds back all that the page sends, as a slow network would.
SLOW_NETWORK = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), %d) };"""


@pytest.fixture(scope="package")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH or in $CHROMIUM")
    return launch_chromium(playwright)


@pytest.fixture(scope="package")
def site():
    with served(*APP) as address:
        yield address


@pytest.fixture
def visit(site, browser):
    """Opens the designer. The test fails if a page throws, or asks another host for anything."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    problems = []
    context.on("request", lambda r: "//127.0.0.1:" in r.url or problems.append(r.url))
    context.on("weberror", lambda error: problems.append(str(error.error)))

    def open_page(design=None, delay_ms=0, address=site):
        page = context.new_page()
        if delay_ms:
            page.add_init_script(SLOW_NETWORK % delay_ms)
        page.goto(f"{address}/?board={to_link(design)}" if design else address)
        return ready(page)

    yield open_page
    context.close()
    assert problems == []
