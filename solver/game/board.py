"""The board owns geometry: which cells exist, and where each jump leads."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from solver.errors import PlacementError, SolverError
from solver.game.values import FrozenDict, is_between, is_whole, settle
from solver.support.arrays import Ints
from solver.words.messages import Message
from solver.words.text import counted, listed, quoted

DEFAULT_SIZE = 100
MAX_BOARD_CELLS = 1_000_000
MAX_MISSED_TURNS = 100
MAX_CYCLE_SHOWN = 20

QUESTION_WORDS = ("ladders", "snakes", "jumps", "all", "none")

Pairs = Mapping[int, int] | Iterable[tuple[int, int]]


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Cells 1 to `size`, the jumps between them, and the cells that cost turns or ask questions.

    The constructor lists every fault in one `SolverError`, so a Board that exists is valid.

    >>> Board(30, {3: 17, 17: 8}).resolve(3)
    8
    """

    size: int
    jumps: Mapping[int, int]
    miss_turn: Mapping[int, int]
    edge_jumps: bool
    questions: tuple[int, ...]

    def __init__(
        self,
        size: int = DEFAULT_SIZE,
        jumps: Pairs = (),
        miss_turn: Pairs = (),
        edge_jumps: bool = False,
        questions: Iterable[int] | str = (),
    ) -> None:
        faults: list[str] = []
        if is_between(size, 2, MAX_BOARD_CELLS):
            size = int(size)
        else:
            faults.append(Message("size", most=MAX_BOARD_CELLS, given=quoted(size)))
            size = MAX_BOARD_CELLS + 1  # The other faults can still be found.
        if not isinstance(edge_jumps, bool):
            given = quoted(edge_jumps)
            faults.append(
                Message("must-be", rule="edge_jumps", wanted="true or false", given=given)
            )
        ends = _checked_jumps(size, jumps, faults)
        faults += _cycle_faults(ends)
        missed = _checked_misses(size, miss_turn, ends, faults)
        asked = _checked_questions(size, questions, ends, missed, faults)
        on_edges = [] if edge_jumps else _placement_faults(size, ends)
        if faults or on_edges:
            raise (SolverError if faults else PlacementError)(*faults, *on_edges)
        settle(self, size=size, jumps=ends, miss_turn=missed, edge_jumps=edge_jumps)
        settle(self, questions=asked)

    def __repr__(self) -> str:
        return f"<Board: {self.summary}>"

    @property
    def summary(self) -> str:
        """What the board is made of.

        >>> Board(30, {3: 9}).summary
        '30 cells, 1 ladder, 0 snakes'
        """
        kinds = (counted(count, kind) for kind, count in self.kind_counts().items())
        parts = [counted(self.size, "cell"), *kinds]
        if self.miss_turn:
            parts.append(counted(len(self.miss_turn), "miss-a-turn cell"))
        if self.questions:
            parts.append(counted(len(self.questions), "question cell"))
        return ", ".join(parts)

    def kind_counts(self) -> dict[str, int]:
        ladders = sum(end > start for start, end in self.jumps.items())
        return {"ladder": ladders, "snake": len(self.jumps) - ladders}

    def asks(self, cell: int) -> bool:
        """Whether the cell holds a question."""
        place = bisect_left(self.questions, cell)
        return self.questions[place : place + 1] == (cell,)

    def jumps_taken(self, cell: int) -> Iterator[int]:
        """The start of each jump that a piece arriving on `cell` takes, in order."""
        for _ in range(len(self.jumps) + 1):
            if cell not in self.jumps:
                return
            yield cell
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
            if not np.count_nonzero(further != ends):
                return rests
            ends = further
        raise self._endless_chain()

    def resting_cells(self) -> Ints:
        """`resolve_all`, but a piece can rest on a jump's start if it holds a question."""
        rests = self.resolve_all()
        if self.questions:
            rests[list(self.questions)] = self.questions
        return rests

    def with_jumps(self, jumps: Pairs) -> "Board":
        """The same board with other jumps."""
        return Board(self.size, jumps, self.miss_turn, self.edge_jumps, self.questions)

    def without_jump(self, start: int) -> "Board":
        """The same board without the jump from `start`."""
        return self.with_jumps({a: b for a, b in self.jumps.items() if a != start})

    def _endless_chain(self) -> RuntimeError:
        return RuntimeError(
            f"A chain is longer than the board's {len(self.jumps)} jumps, so it is a cycle. "
            "The board was changed after it was validated."
        )


def kind_of(start: int, end: int) -> str:
    """Up is a ladder, down is a snake."""
    return "ladder" if end > start else "snake"


def _pairs(name: str, given: Any, faults: list[str]) -> Iterable[tuple[int, int]]:
    """The pairs of whole numbers in a mapping or a list."""
    is_plain = isinstance(given, dict) and {*map(type, given), *map(type, given.values())} <= {int}
    return given.items() if is_plain else _checked_pairs(name, given, faults)


def _checked_pairs(name: str, given: Any, faults: list[str]) -> Iterator[tuple[int, int]]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        faults.append(Message("not-pairs", name=name, given=quoted(given)))
        return
    for pair in given.items() if isinstance(given, Mapping) else given:
        try:
            first, second = pair
        except (TypeError, ValueError):
            first = second = None
        if type(first) is int and type(second) is int:
            yield first, second
        elif is_whole(first) and is_whole(second):
            yield int(first), int(second)
        else:
            faults.append(Message("not-a-pair", name=name, given=quoted(pair)))


def _checked_jumps(size: int, jumps: Pairs, faults: list[str]) -> dict[int, int]:
    ends: dict[int, int] = {}
    for start, end in _pairs("jumps", jumps, faults):
        if not (0 < start <= size and 0 < end <= size):
            code = "jump-off-board"
        elif start == end:
            code = "jump-to-itself"
        elif start == size:
            code = "jump-from-finish"
        elif start in ends:
            code = "shared-start"
        else:
            ends[start] = end
            continue
        cells = {"start": quoted(start), "end": quoted(end), "other": ends.get(start)}
        faults.append(Message(code, size=min(size, MAX_BOARD_CELLS), **cells))
    starts = sorted(ends)
    return FrozenDict(zip(starts, map(ends.__getitem__, starts), strict=True))


def _cycle_faults(jumps: dict[int, int]) -> list[str]:
    # Only a jump in the middle of a chain can lie on a cycle. Most boards have none, and so
    # never wait for networkx to load.
    entered = jumps.keys() & jumps.values()
    links = [(start, jumps[start]) for start in entered if jumps[start] in entered]
    if not links:
        return []
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_edges_from(links)
    if nx.is_directed_acyclic_graph(graph):
        return []
    faults: list[str] = []
    for cells in sorted(nx.strongly_connected_components(graph), key=min):
        if len(cells) > 1:
            path = [min(cells)]
            while len(path) < min(len(cells), MAX_CYCLE_SHOWN):
                path.append(jumps[path[-1]])
            shown = [*path, "…", path[0]] if len(cells) > len(path) else [*path, path[0]]
            faults.append(Message("cycle", path=" → ".join(map(str, shown))))
    return faults


def _checked_misses(
    size: int, miss_turn: Pairs, jumps: dict[int, int], faults: list[str]
) -> dict[int, int]:
    missed: dict[int, int] = {}
    for cell, turns in _pairs("miss_turn", miss_turn, faults):
        if not 0 < cell <= size:
            faults.append(Message("miss-off-board", cell=quoted(cell), last=size - 1))
        elif cell == size:
            faults.append(Message("miss-on-finish", cell=cell))
        elif cell in jumps:
            faults.append(Message("miss-on-jump", cell=cell))
        elif cell in missed:
            faults.append(Message("miss-twice", cell=cell))
        if not 0 < turns <= MAX_MISSED_TURNS:
            given = {"cell": quoted(cell), "given": quoted(turns)}
            faults.append(Message("miss-length", most=MAX_MISSED_TURNS, **given))
        missed[cell] = turns
    return FrozenDict(sorted(missed.items()))


def _checked_questions(
    size: int, given: Any, jumps: dict[int, int], missed: dict[int, int], faults: list[str]
) -> tuple[int, ...]:
    if isinstance(given, tuple) and not given:
        return ()
    if isinstance(given, str) and given in QUESTION_WORDS:
        if given == "all":
            return tuple(cell for cell in range(1, size + 1) if cell not in missed)
        return tuple(a for a, b in jumps.items() if given in ("jumps", f"{kind_of(a, b)}s"))
    cells: list[Any] = (
        list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [None]
    )
    if not all(map(is_whole, cells)):
        wanted = f"a list of cells, or one of {listed(QUESTION_WORDS)}"
        faults.append(Message("must-be", rule="questions", wanted=wanted, given=quoted(given)))
        return ()
    for cell in cells:
        if not 0 < cell <= size:
            faults.append(Message("question-off-board", cell=quoted(cell), size=size))
        elif cell in missed:
            faults.append(Message("question-on-miss", cell=cell))
    return tuple(sorted(set(map(int, cells))))


def _placement_faults(size: int, jumps: dict[int, int]) -> list[str]:
    if 1 not in jumps and {1, size}.isdisjoint(jumps.values()):
        return []
    return [
        Message("placement", start=start, end=end, edge="final" if end == size else "first")
        for start, end in jumps.items()
        if start == 1 or end == 1 or end == size
    ]
