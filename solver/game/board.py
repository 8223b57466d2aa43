"""The board says which cells exist, what is on them, and where each jump leads."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from solver.game.board_checks import Pairs, checked_board
from solver.game.cells import CELL_KINDS, QUESTIONS, CellKind
from solver.game.values import FrozenDict, settle
from solver.support.arrays import Ints
from solver.support.caching import cached_property
from solver.words.text import counted

DEFAULT_SIZE = 100


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Cells 1 to `size`, the jumps between them, and the special cells.

    - `size`: the number of cells. The last one is the finish.
    - `jumps`: each jump's start and end, as a dict or as pairs. An end of 0 is off the board.
    - `miss_turn`: each miss-a-turn cell and the turns that it costs, in the same way.
    - `edge_jumps`: allows a jump from cell 1, to cell 1 or to the final cell.
    - `questions`: the question cells; or "ladders", "snakes", "jumps", "all" or "none".
    - `roll_again_cells`: the cells on which a landing earns another roll.
    - `chains`: "full" follows jumps to the end. With "one", a roll takes one jump at most.
    - `move_again_cells`: the geese. A roll that reaches one moves on by the same number.
    - `hold_cells`: a piece on one may roll only while another piece is there too.

    The constructor lists every fault in one `SolverError`, so a Board that exists is valid.

    >>> Board(30, {3: 17, 17: 8}).resolve(3)
    8
    """

    size: int
    jumps: Mapping[int, int]
    miss_turn: Mapping[int, int]
    edge_jumps: bool
    questions: tuple[int, ...]
    roll_again_cells: tuple[int, ...]
    chains: str
    move_again_cells: tuple[int, ...]
    hold_cells: tuple[int, ...]

    def __init__(
        self,
        size: int = DEFAULT_SIZE,
        jumps: Pairs = (),
        miss_turn: Pairs = (),
        edge_jumps: bool = False,
        questions: Iterable[int] | str = (),
        *,
        roll_again_cells: Iterable[int] = (),
        chains: str = "full",
        move_again_cells: Iterable[int] = (),
        hold_cells: Iterable[int] = (),
    ) -> None:
        special = {key: cells for key, cells in locals().items() if key in CELL_KINDS}
        settle(self, **checked_board(size, jumps, edge_jumps, chains, special))

    def __repr__(self) -> str:
        return f"<Board: {self.summary}>"

    @property
    def summary(self) -> str:
        """What the board is made of.

        >>> Board(30, {3: 9}).summary
        '30 cells, 1 ladder, 0 snakes'
        """
        counts = {"cell": self.size} | self.kind_counts()
        counts |= {kind.noun: len(cells) for kind, cells in self.special_cells().items()}
        return ", ".join(counted(count, noun) for noun, count in counts.items())

    def kind_counts(self) -> dict[str, int]:
        """How many jumps are ladders, and how many are snakes."""
        ladders = sum(end > start for start, end in self.jumps.items())
        return {"ladder": ladders, "snake": len(self.jumps) - ladders}

    def special_cells(self) -> dict[CellKind, Mapping[int, int]]:
        """For each kind that the board has: its cells, each with its turns, or else with 1."""
        return {
            kind: cells if kind.most_turns else dict.fromkeys(cells, 1)
            for kind in CELL_KINDS.values()
            if (cells := getattr(self, kind.key))
        }

    @cached_property
    def action_cells(self) -> Mapping[int, CellKind]:
        """The cells that act when a piece lands on them, each with its kind."""
        actions = (kind for kind in CELL_KINDS.values() if kind.is_action)
        return FrozenDict((cell, kind) for kind in actions for cell in getattr(self, kind.key))

    def is_plain(self, cell: int) -> bool:
        """Whether a cell is neither a jump's start nor an action cell. It may hold a question."""
        return cell not in self.jumps and cell not in self.action_cells

    def asks(self, cell: int) -> bool:
        """Whether the cell holds a question."""
        place = bisect_left(self.questions, cell)
        return self.questions[place : place + 1] == (cell,)

    @property
    def asks_everywhere(self) -> bool:
        """Whether every cell that could hold a question does."""
        barred = sum(QUESTIONS.clashes_with(kind) for kind in self.action_cells.values())
        return len(self.questions) + barred == self.size

    def jumps_taken(self, cell: int) -> Iterator[int]:
        """The start of each jump that a piece arriving on `cell` takes, in order."""
        for _ in range(len(self.jumps) + 1):
            if cell not in self.jumps:
                return
            yield cell
            if self.chains == "one":
                return
            cell = self.jumps[cell]
        raise self._endless_chain()

    def resolve(self, cell: int) -> int:
        """Where a piece arriving on `cell` comes to rest."""
        for start in self.jumps_taken(cell):
            cell = self.jumps[start]
        return cell

    def resolve_all(self) -> Ints:
        """`resolve` for every position from 0 to `size`."""
        count = len(self.jumps)
        starts = np.fromiter(self.jumps, np.int64, count)
        ends = np.fromiter(self.jumps.values(), np.int64, count)
        rests = np.arange(self.size + 1)
        for _ in range(count.bit_length() + 1):  # Each pass doubles the hops that are followed.
            rests[starts] = ends
            further = rests[ends]
            if self.chains == "one" or not np.count_nonzero(further != ends):
                return rests
            ends = further
        raise self._endless_chain()

    def resting_cells(self, optional_ladders: bool) -> Ints:
        """`resolve_all`, but a piece on one of the `restful_starts` stays there."""
        rests = self.resolve_all()
        if starts := list(self.restful_starts(optional_ladders)):
            rests[starts] = starts
        return rests

    def restful_starts(self, optional_ladders: bool) -> set[int]:
        """The jumps' starts on which a piece can rest: by a question, a choice, or its one jump."""
        if self.chains == "one":
            return set(self.jumps)
        feet = (start for start, end in self.jumps.items() if end > start)
        return (self.jumps.keys() & self.questions).union(feet if optional_ladders else ())

    @property
    def has_chain(self) -> bool:
        """Whether any jump ends where another starts."""
        return not self.jumps.keys().isdisjoint(self.jumps.values())

    def changed(self, **changes: Any) -> "Board":
        """The same board, but for these arguments. It is checked as any other is."""
        return replace(self, **changes)

    def without_jump(self, start: int) -> "Board":
        """The same board without the jump from `start`."""
        return self.changed(jumps={a: b for a, b in self.jumps.items() if a != start})

    def _endless_chain(self) -> RuntimeError:
        return RuntimeError(
            f"A chain is longer than the board's {len(self.jumps)} jumps, so it is a cycle. "
            "The board was changed after it was validated."
        )
