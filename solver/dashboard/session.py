"""One tab's state: the design, its history, and why the last edit was refused."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from solver.analysis.report import Analysis, analyze
from solver.design.edits import NoRoomError, allow_edge_jumps, check_editable
from solver.errors import PlacementError, SolverError
from solver.files.store import read_draft
from solver.game.design import Design

MAX_UNDO = 1000

Edit = Callable[[Design], Design]

_analyze = lru_cache(maxsize=32)(analyze)


def analysis_of(design: Design) -> Analysis:
    """Shared between tabs, which is safe because it depends only on immutable values."""
    return _analyze(design.board, design.rules)


class Version(NamedTuple):
    """A design, and the one that was opened before editing led to it."""

    design: Design
    opened: Design


class Remedy(NamedTuple):
    """A button that makes a refused change after all."""

    label: str
    apply: Callable[[], object]


class Refusal(NamedTuple):
    faults: tuple[str, ...]
    remedy: Remedy | None = None


@dataclass
class Session:
    now: Version
    past: list[Version] = field(default_factory=list)
    future: list[Version] = field(default_factory=list)
    pinned: Design | None = None
    refusal: Refusal | None = None

    @property
    def design(self) -> Design:
        return self.now.design

    @property
    def baseline(self) -> Design:
        return self.pinned or self.now.opened

    def edit(self, change: Edit) -> bool:
        """Make a change as one undoable step. If it is refused, the last good design stays."""

        def lifted() -> None:
            self.edit(lambda design: change(allow_edge_jumps(design)))

        retry = None if self.design.board.edge_jumps else lifted
        return self._try(lambda: Version(change(self.design), self.now.opened), retry)

    def open(self, read: Callable[[], Design], lifted: Callable[[], None] | None = None) -> None:
        """Replace the design with another, as one undoable step."""
        self._try(lambda: Version(design := read(), design), lifted)

    def open_file(self, data: bytes, name: str, edge_jumps: bool = False) -> None:
        def read() -> Design:
            draft = read_draft(data, name)
            draft.override(None, edge_jumps)
            return draft.build()

        self.open(read, lambda: self.open_file(data, name, edge_jumps=True))

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def pin(self) -> None:
        self.pinned = self.design

    def unpin(self) -> None:
        self.pinned = None

    def _try(self, make: Callable[[], Version], lifted: Callable[[], None] | None) -> bool:
        """`lifted` makes the same change with the rule on the first and last cell lifted."""
        try:
            version = make()
            check_editable(version.design)
        except SolverError as error:
            remedy = None
            if isinstance(error, PlacementError) and lifted:
                remedy = Remedy("Allow jumps on the first and last cell", lifted)
            elif isinstance(error, NoRoomError):
                remedy = Remedy("Delete them and shrink the board", partial(self.edit, error.trim))
            self.refusal = Refusal(error.faults, remedy)
            return False
        self.refusal = None
        if version != self.now:
            self.past, self.future = [*self.past[-MAX_UNDO:], self.now], []
        self.now = version
        return True

    def _travel(self, source: list[Version], destination: list[Version]) -> None:
        self.refusal = None
        with suppress(IndexError):  # A quick second click can arrive before the button is disabled.
            version = source.pop()
            destination.append(self.now)
            self.now = version
