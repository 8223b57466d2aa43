"""Output that reads well in any terminal, pipe or locale, and never obeys users' text."""

import json
import locale
import os
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TextIO

from solver.errors import MAX_FAULTS_SHOWN, SolverError
from solver.support.progress import reporting_to
from solver.words.text import printable

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

PIPE_WIDTH = 80
SECONDS_BEFORE_PROGRESS = 1.0
SECONDS_BETWEEN_REWRITES = 0.2
SECONDS_BETWEEN_LINES = 5

_ASCII = str.maketrans(
    {"→": "->", "–": "-", "−": "-", "’": "'", "…": "...", "·": "|", "×": "x", "±": "+/-"}
    | {"≈": "~", "“": '"', "”": '"'}
    | dict(zip("▁▂▃▄▅▆▇█", "__..::##", strict=True))
)


def fit(text: str, stream: TextIO) -> str:
    """Text with no control characters, in what the stream can show."""
    if text.isascii() and text.isprintable():
        return text
    text = printable(text)
    encoding = (stream.encoding or "utf-8").lower()
    # In the C locale Python writes UTF-8 all the same, which that terminal may not show.
    if os.name == "posix" and locale.getencoding().lower() in ("ansi_x3.4-1968", "us-ascii"):
        encoding = "ascii"
    if encoding.startswith("utf"):
        return text
    return text.translate(_ASCII).encode(encoding, "replace").decode(encoding)


def warn(text: str) -> None:
    """Print a line on standard error."""
    print(fit(text, sys.stderr), file=sys.stderr)


def show_error(error: SolverError) -> None:
    """Print the faults on standard error: the first after "Error:", and the others indented."""
    first, *rest = str(error).split("\n") if len(error.faults) > MAX_FAULTS_SHOWN else error.faults
    for index, fault in enumerate([f"Error: {first}", *rest]):
        for line in fault.split("\n"):
            warn(f"  {line}" if index else line)


def show_notes(notes: Iterable[str]) -> None:
    """Print notes on standard error, for commands whose own output has no place for them."""
    for note in notes:
        warn(f"Note: {note}")


def print_json(document: object) -> None:
    """Print strict JSON: indented for a terminal, and on one line for a pipe."""
    print(json.dumps(document, allow_nan=False, indent=2 if sys.stdout.isatty() else None))


class Screen:
    """Standard output, through Rich. Strings are never read as markup."""

    def __init__(self, stream: TextIO | None = None) -> None:
        from rich.console import Console

        class QuietConsole(Console):
            def on_broken_pipe(self) -> None:
                raise BrokenPipeError

        width = None if sys.stdout.isatty() or "COLUMNS" in os.environ else PIPE_WIDTH
        self._console = QuietConsole(
            file=stream, width=width, markup=False, emoji=False, highlight=False
        )

    def text(self, *parts: str | tuple[str, str]) -> "Text":
        """Parts joined into styled text. Each is a string, or a string and its style."""
        from rich.text import Text

        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        return Text.assemble(*((fit(words, sys.stdout), style) for words, style in styled))

    def line(self, *parts: str | tuple[str, str], wrap: bool = True) -> None:
        """Print parts as for `text`. Without `wrap`, long lines are left to the terminal."""
        self._console.print(self.text(*parts), soft_wrap=not wrap)

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[Any]], left: int = 1
    ) -> "Table":
        """A table to `show`. The first `left` columns and "Label" align left, the rest right."""
        from rich.table import Table

        table = Table(box=None, pad_edge=False, header_style="dim")
        for index, heading in enumerate(headings):
            is_text = index < left or heading == "Label"
            table.add_column(
                self.text(heading), justify="left" if is_text else "right", overflow="fold"
            )
        for row in rows:
            table.add_row(*map(self.text, row))
        return table

    def listing(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """Plain columns, for up to a million rows: far more than Rich lays out in good time."""
        print()
        for row in chain([headings], rows):
            print(" ".join(f"{fit(cell, sys.stdout):>15}" for cell in row).rstrip())

    def show(self, *side_by_side: Any) -> None:
        """Rich renderables beside each other, or under each other if the screen is narrow."""
        from rich.table import Table

        widths = [self._console.measure(part).maximum for part in side_by_side]
        if len(widths) == 1 or sum(widths) + 3 * (len(widths) - 1) > self._console.width:
            self._console.print(*side_by_side, sep="\n")
            return
        grid = Table.grid(padding=(0, 3))
        grid.add_row(*side_by_side)
        self._console.print(grid)


class Progress:
    """A line on standard error while work takes long, with what the work reports of itself."""

    def __init__(self, task: str) -> None:
        self.task = task
        self._share = 0.0
        self._listening = reporting_to(self._hear)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> None:
        self._listening.__enter__()
        # With too little memory for a thread, the work goes on unseen.
        with suppress(RuntimeError):
            self._thread.start()

    def __exit__(self, *details: Any) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()
        self._listening.__exit__(*details)

    def _hear(self, task: str, share: float) -> None:
        self.task, self._share = task, share

    def _show(self) -> None:
        """Rewrite one line on a terminal, and clear it at the end. Elsewhere, add a line."""
        began = time.monotonic()
        is_terminal = sys.stderr.isatty()
        widest = 0
        wait = SECONDS_BEFORE_PROGRESS
        while not self._stop.wait(wait):
            done = f" {self._share:.0%}," if self._share else ""
            words = fit(f"{self.task}…{done} {time.monotonic() - began:.0f} s", sys.stderr)
            if is_terminal:
                print("\r" + words.ljust(widest), end="", file=sys.stderr, flush=True)
                widest = max(widest, len(words))
                wait = SECONDS_BETWEEN_REWRITES
            else:
                print(words, file=sys.stderr, flush=True)
                wait = SECONDS_BETWEEN_LINES
        if widest:
            print("\r" + " " * widest + "\r", end="", file=sys.stderr, flush=True)
