"""Makes the pictures in docs/ again. It needs Chromium, and pdftoppm from Poppler."""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.browser import APP, ROOT, chromium, drag, served
from solver.cli.main import main as solver

DOCS = ROOT / "docs"


def main() -> None:
    with served(*APP) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        drag(page, 24, 2)
        page.locator('[data-from="87"][data-to="2"]').wait_for()
        page.wait_for_timeout(1500)
        drag(page, 34, 69, drop=False)
        page.screenshot(path=DOCS / "designer.png")
    with tempfile.TemporaryDirectory() as folder:
        pdf = str(Path(folder, "classroom.pdf"))
        solver(["render", "classroom", "-o", pdf])
        subprocess.run(
            ["pdftoppm", "-png", "-r", "80", "-singlefile", pdf, DOCS / "classroom"], check=True
        )


if __name__ == "__main__":
    main()
