"""What makes a board valid. Each check adds to a list of faults, so that all are told at once."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from solver.errors import PlacementError, SolverError
from solver.game.cells import CELL_KINDS, CellKind
from solver.game.jumps import kind_of
from solver.game.values import FrozenDict, is_between, is_whole
from solver.words.messages import Message
from solver.words.text import listed, quoted

MAX_BOARD_CELLS = 1_000_000
MAX_CYCLE_SHOWN = 20
# What a piece does when a jump ends on another's start.
CHAINS = {"full": "Take that one too", "one": "Stop there: one jump a roll"}

Pairs = Mapping[int, int] | Iterable[tuple[int, int]]


def checked_board(
    size: Any, jumps: Pairs, edge_jumps: object, chains: object, special: Mapping[str, Any]
) -> dict[str, Any]:
    """A board's fields, or an error with all its faults. `special` is by the key of each kind."""
    faults: list[str] = []
    if is_between(size, 2, MAX_BOARD_CELLS):
        size = int(size)
    else:
        faults.append(Message("size", most=MAX_BOARD_CELLS, given=quoted(size)))
        size = MAX_BOARD_CELLS + 1  # The other faults can still be found.
    if not isinstance(edge_jumps, bool):
        given = quoted(edge_jumps)
        faults.append(Message("must-be", rule="edge_jumps", wanted="true or false", given=given))
    if not isinstance(chains, str) or chains not in CHAINS:
        wanted = listed(CHAINS, "or")
        faults.append(Message("must-be", rule="chains", wanted=wanted, given=quoted(chains)))
    ends = _checked_jumps(size, jumps, faults)
    if chains != "one":  # With one jump a roll, nothing can loop.
        faults += _cycle_faults(ends)
    cells = _SpecialCells(size, ends, chains, faults)
    # A shorthand such as "all" leaves out the cells of the other kinds, so it comes after them.
    kinds = sorted(CELL_KINDS.values(), key=lambda kind: isinstance(special[kind.key], str))
    checked = {kind.key: cells.checked(kind, special[kind.key]) for kind in kinds}
    on_edges = [] if edge_jumps else _placement_faults(size, ends)
    if faults:
        raise SolverError(*faults, *on_edges)
    if on_edges:
        raise PlacementError(*on_edges)
    return {"size": size, "jumps": ends, "edge_jumps": edge_jumps, "chains": chains, **checked}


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
        if not (0 < start <= size and 0 <= end <= size):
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


def _placement_faults(size: int, jumps: dict[int, int]) -> list[str]:
    if 1 not in jumps and {1, size}.isdisjoint(jumps.values()):
        return []
    return [
        Message("placement", start=start, end=end, edge="final" if end == size else "first")
        for start, end in jumps.items()
        if start == 1 or end == 1 or end == size
    ]


class _SpecialCells:
    """Checks one kind of cell after another: against the board, and against the kinds before it."""

    def __init__(
        self, size: int, jumps: Mapping[int, int], chains: object, faults: list[str]
    ) -> None:
        self._chains = chains
        self._size, self._jumps, self._faults = size, jumps, faults
        self._earlier: dict[CellKind, Collection[int]] = {}

    def checked(self, kind: CellKind, given: Any) -> Mapping[int, int] | tuple[int, ...]:
        """The cells as a board holds them: in order, with their turns if the kind has those."""
        if isinstance(given, tuple) and not given:
            return FrozenDict() if kind.most_turns else ()
        if kind.most_turns:
            self._earlier[kind] = turns = self._with_turns(kind, given)
            return FrozenDict(sorted(turns.items()))
        self._earlier[kind] = cells = self._marked(kind, given)
        return tuple(sorted(cells))

    def _with_turns(self, kind: CellKind, given: Any) -> dict[int, int]:
        turns: dict[int, int] = {}
        for cell, count in _pairs(kind.key, given, self._faults):
            if fault := self._place_fault(kind, cell):
                self._faults.append(fault)
            elif cell in turns:
                self._faults.append(Message("cell-twice", noun=kind.noun, cell=cell))
            if not 0 < count <= kind.most_turns:
                values = {"cell": quoted(cell), "most": kind.most_turns, "given": quoted(count)}
                self._faults.append(Message("cell-turns", noun=kind.noun, **values))
            turns[cell] = count
        return turns

    def _marked(self, kind: CellKind, given: Any) -> set[int]:
        if isinstance(given, str) and given in kind.shorthands:
            return self._meant_by(kind, given)
        is_list = isinstance(given, Iterable) and not isinstance(given, Mapping | str)
        cells = list(given) if is_list else []
        if not is_list or not all(map(is_whole, cells)):
            wanted = "a list of cells"
            if kind.shorthands:
                wanted += f", or one of {listed(kind.shorthands)}"
            fault = Message("must-be", rule=kind.key, wanted=wanted, given=quoted(given))
            self._faults.append(fault)
            return set()
        self._faults.extend(filter(None, (self._place_fault(kind, cell) for cell in cells)))
        return set(map(int, cells))

    def _meant_by(self, kind: CellKind, shorthand: str) -> set[int]:
        taken_in = kind.shorthands[shorthand]
        cells = {start for start, end in self._jumps.items() if kind_of(start, end) in taken_in}
        if "plain" in taken_in:
            cells |= set(range(1, self._size + 1)) - self._jumps.keys()
        clashing = (held for other, held in self._earlier.items() if kind.clashes_with(other))
        return cells.difference(*clashing)

    def _place_fault(self, kind: CellKind, cell: int) -> str | None:
        """Why a cell cannot be of this kind, if it cannot."""
        if not 0 < cell <= self._size:
            last = self._size - 1 if kind.is_action else self._size
            return Message("cell-off-board", noun=kind.noun, cell=quoted(cell), last=last)
        if kind.is_action and cell == self._size:
            return Message("cell-on-finish", noun=kind.noun, cell=cell)
        if cell in self._jumps and not kind.can_start_jump(self._chains):
            return Message("cell-on-jump", noun=kind.noun, cell=cell)
        for other, held in self._earlier.items():
            if cell in held and kind.clashes_with(other):
                return Message("cell-clash", noun=other.noun, cell=cell, second=kind.noun)
        return None
