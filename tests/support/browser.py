"""A local dashboard in Chromium, for the browser tests, the benchmarks and the screenshot."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from tests.support import ROOT

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
APP = ["-m", "solver", "app", "--no-browser", "--port"]

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def served(*command: str, port: int | None = None, folder: Path = ROOT) -> Iterator[str]:
    """Runs Python with these words and a port after them, and gives the address."""
    port = port or free_port()
    words = [sys.executable, *command, str(port)]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(port, server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _wait_for(port: int, server: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


def centre(page: Page, cell: int) -> tuple[float, float]:
    # In one call, because the drawing is replaced after every edit.
    script = """(editor, cell) => {
        const box = editor.querySelector(`[data-cell="${cell}"]`).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }"""
    x, y = page.locator(".editor:has([data-cell])").evaluate(script, cell)
    return x, y


def drag(page: Page, start: int, end: int, drop: bool = True) -> None:
    origin, destination = centre(page, start), centre(page, end)
    page.mouse.move(*origin)
    page.mouse.down()
    page.mouse.move(*destination, steps=3)
    if drop:
        page.mouse.up()
