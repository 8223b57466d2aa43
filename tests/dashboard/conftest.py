import pytest
from playwright.sync_api import expect

from solver.files.links import to_link
from tests.dashboard.helpers import ready
from tests.support.browser import APP, CHROMIUM, launch_chromium, served

expect.set_options(timeout=30_000)

# Holds back all that the page sends, as a slow network would.
SLOW_NETWORK = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), %d) };"""
# Every test runs without what Safari 16.4 lacks.
AS_OLD_SAFARI = """delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers;
delete Element.prototype.checkVisibility;
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"])
  delete HTMLElement.prototype[name];"""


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
def context(browser):
    """One user's browser. The test fails if a page throws, or asks another host for anything."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    context.add_init_script(AS_OLD_SAFARI)
    problems = []
    context.on("request", lambda r: "//127.0.0.1:" in r.url or problems.append(r.url))
    context.on("weberror", lambda error: problems.append(str(error.error)))
    yield context
    context.close()
    assert problems == []


@pytest.fixture
def visit(site, context):
    """Opens the designer in a new tab."""

    def open_page(design=None, delay_ms=0, address=site, size=None):
        page = context.new_page()
        if delay_ms:
            page.add_init_script(SLOW_NETWORK % delay_ms)
        if size:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(f"{address}/?board={to_link(design)}" if design else address)
        return ready(page)

    return open_page
