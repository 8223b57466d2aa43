from itertools import count

import pytest

from solver import draw
from tests.support.browser import CHROMIUM, chromium


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH or in $CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture
def play(browser, tmp_path):
    """Opens a design's game file offline. The test fails if it throws, or asks for anything."""
    pages, problems, numbers = {}, [], count()

    def open_game(design, script="", size=(360, 640), **options):
        key = size, *options.items()
        if key not in pages:
            viewport = {"width": size[0], "height": size[1]}
            settings = {"reduced_motion": "reduce", "has_touch": True, "offline": True} | options
            pages[key] = page = browser.new_page(viewport=viewport, **settings)
            page.set_default_timeout(15_000)
            page.on("request", lambda r: r.is_navigation_request() or problems.append(r.url))
            page.on("pageerror", problems.append)
        path = tmp_path / f"game-{next(numbers)}.html"
        draw(design).save(path)
        pages[key].goto(f"{path.as_uri()}#{script}")
        return pages[key]

    yield open_game
    for page in pages.values():
        page.close()
    assert problems == []
