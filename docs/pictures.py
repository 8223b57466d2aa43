"""Makes the pictures in docs/ again. It needs Chromium, and pdftoppm from Poppler."""

import io
import subprocess
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PIL import Image

from solver.cli.main import main as solver
from tests.support import ROOT
from tests.support.browser import APP, chromium, drag, served

DOCS, GAP = ROOT / "docs", 14
FOOD = "design --size 34 --shape path --players 4 --name Food"
NAMES = "Amara", "Ben", "Chen", "Dalia"


def main() -> None:
    game_file()
    with served(*APP) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        drag(page, 24, 2)
        page.locator('[data-from="87"][data-to="2"]').wait_for()
        page.wait_for_timeout(1500)
        drag(page, 34, 69, drop=False)
        page.screenshot(path=DOCS / "designer.png")
    with tempfile.TemporaryDirectory() as folder:
        printed = partial(_page, Path(folder))
        pages = [printed("water", 1), printed("water", 2), printed("times-tables", 3)]
        _side_by_side(pages).save(DOCS / "class-set.png", optimize=True)
        food = str(Path(folder, "food.json"))
        solver([*FOOD.split(), "--words", str(ROOT / "examples" / "food.txt"), "-o", food])
        pages = [printed("goose", 1), printed(food, 1)]
        _side_by_side(pages).save(DOCS / "shapes.png", optimize=True)


def _side_by_side(pages: Sequence[Image.Image]) -> Image.Image:
    size = sum(page.width + GAP for page in pages) + GAP, pages[0].height + 2 * GAP
    sheet = Image.new("RGB", size, "#d8dde0")
    for index, image in enumerate(pages):
        sheet.paste(image, (GAP + index * (image.width + GAP), GAP))
    return sheet


def game_file() -> None:
    """A game on a projector, beside a question on a phone."""
    scenes = [("water", "3,5,6,2,5,6,3", 1138), ("times-tables", "1,3", 360)]
    sheet = Image.new("RGB", (1138 + 360 + 3 * GAP, 640 + 2 * GAP), "#22333b")
    left = GAP
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for board, rolls, width in scenes:
            path = Path(folder, f"{board}.html")
            solver(["render", board, "-o", str(path)])
            page = browser.new_page(
                viewport={"width": width, "height": 640}, reduced_motion="reduce"
            )
            page.goto(path.as_uri())
            for field, name in zip(
                page.locator("#players input:visible").all(), NAMES, strict=False
            ):
                field.fill(name)
            page.evaluate("document.activeElement.blur()")
            page.goto(f"{path.as_uri()}#rolls={rolls}")
            page.locator("#news.good, #card[open]").wait_for()
            sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left, GAP))
            left += width + GAP
    sheet.save(DOCS / "game-file.png", optimize=True)


def _page(folder: Path, board: str, number: int) -> Image.Image:
    pdf, picture = folder / "kit.pdf", folder / f"{Path(board).stem}-{number}"
    solver(["render", board, "--kit", "-o", str(pdf)])
    subprocess.run(
        ["pdftoppm", "-png", "-r", "80", "-f", str(number), "-singlefile", pdf, picture], check=True
    )
    return Image.open(picture.with_suffix(".png"))


if __name__ == "__main__":
    main()
