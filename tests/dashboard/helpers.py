from html.parser import HTMLParser
from itertools import count

from playwright.sync_api import expect

from solver import load
from solver.dashboard.actions import perform_all
from solver.dashboard.page import parts
from solver.dashboard.version import Version
from solver.dashboard.view import View


def ready(page):
    expect(page.locator('[data-cell="5"]')).to_be_visible()
    expect(page.get_by_role("tab", name="Length")).to_be_visible()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True).first


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name, selected=True)).to_be_visible()


def mean(page):
    return page.get_by_test_id("stMetricValue").first


def jump(page, start, end):
    return page.locator(f'[data-from="{start}"][data-to="{end}"]')


def download(page, name="Download"):
    with page.expect_download() as started:
        button(page, name).click()
    return started.value


def downloaded(page):
    return load(download(page).path())


def rename(page, name):
    page.get_by_label("Board name").fill(name)
    page.keyboard.press("Enter")


def notice(page):
    return page.get_by_role("alert")


class _Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_data(self, data):
        self.found += data.split()


class Desk:
    """Does the browser's part in plain Python: every version goes over the wire and back."""

    def __init__(self, design):
        self.version, self._ids = Version.of(design, "first"), count()

    @property
    def design(self):
        return self.version.design

    def do(self, *edit):
        """The notice that the edit gets, if any."""
        self._edit = edit
        action = {"id": f"a{next(self._ids)}", "edit": edit}
        (self.result,) = perform_all(self.version, [action])[1]
        if self.result["version"]:
            self.version = Version.from_wire(self.result["version"])
        return self.result["notice"]

    def refusal(self, *edit):
        notice = self.do(*edit)
        assert (notice["refused"], self.result["version"]) == (True, None)
        return " ".join(notice["lines"])

    def accept_offer(self):
        edit = self.result["notice"]["remedies"][0]["edit"]
        return self.amend(**edit[1]) if edit[0] == "amend" else self.do(*edit)

    def amend(self, **fields):
        return self.do(*self._edit[:-1], self._edit[-1] | fields)

    def html(self, **options):
        return "".join(part["html"] for part in parts(View(self.version, None, options)))

    def words(self, **options):
        return " ".join(_Words(self.html(**options)).found)
