"""Walks a document, and collects each group of jumps and every other value. It decides nothing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver.files.draft import Draft
from solver.files.typed import whole
from solver.game.jumps import kind_of
from solver.importers.boards.scan.jumps import add_jumps, holds_jump, is_jump, tells_its_kind
from solver.importers.boards.scan.matrix import is_matrix, read_matrix
from solver.importers.boards.scan.parallel import zipped
from solver.importers.boards.tree import Code, Dialect, Document, Node
from solver.importers.boards.words import (
    is_other_thing,
    is_plural,
    kind_in,
    kinds_in,
    lists_jumps,
    role_named,
    speaks_of_jumps,
    words_in,
)

Path = tuple[Node, ...]  # From a document's root down.

_TILES = re.compile(r"cells|tiles|squares|spaces|fields")
_GRID = re.compile(r"board|grid|matrix|cells|tiles|squares")


@dataclass(eq=False)
class Group:
    """Jumps that are given together, such as one list, or all the calls of addSnake."""

    name: str  # The key, variable or function that they are given under, or "".
    line: int
    path: Path  # To the node that holds that name.
    dialect: Dialect
    is_sure: bool = False  # Whether a word, or their place in the file, says that they are jumps.
    is_indexed: bool = False  # Whether they are written as board[3] = 17.
    nodes: set[Node] = field(default_factory=set)
    draft: Draft = field(default_factory=Draft)  # The jumps, with their faults and notes.

    @property
    def kinds(self) -> set[str]:
        """The kinds among its jumps. The set is empty if it has no jumps."""
        return {kind_of(*jump) for jump in self.draft.jumps}


class Fact(NamedTuple):
    """A value that is not surely a jump, and so may be the size or a setting."""

    node: Node
    path: Path  # To the node that holds it.
    dialect: Dialect


@dataclass
class Findings:
    """All that a scan collects: the `groups` of possible jumps, and the `facts` beside them."""

    groups: list[Group] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)


def scan(documents: list[Document], ignores_kinds: bool = False) -> Findings:
    """The groups and the facts in all the documents of one file. See `Draft.ignores_kinds`."""
    findings = Findings()
    for document in documents:
        root = Node(parts=[document.root]) if is_matrix(document.root) else document.root
        _Scanner(findings, document.dialect, ignores_kinds).walk((root,))
    return findings


class _Scanner:
    def __init__(self, findings: Findings, dialect: Dialect, ignores_kinds: bool) -> None:
        self._ignores_kinds = ignores_kinds
        self._findings = findings
        self._dialect = dialect
        self._is_code = dialect is Dialect.CODE
        # By the node that holds them, their variable, and which of its lists they are.
        self._groups: dict[tuple[Node, str, int], Group] = {}

    def walk(self, path: Path) -> None:
        """Collect what is under the path's last node. Parts of one name are taken together."""
        by_name = defaultdict(list)
        for part in zipped(path[-1].parts):
            if is_matrix(part) and (not self._is_code or _is_called(part, _GRID)):
                version = -len(self._groups)  # No other group has it, so a matrix stands alone.
                read_matrix(self._group(path, part, version, is_sure=True).draft, part)
            else:
                by_name[part.name if part.has_word else ""].append(part)
        for parts in by_name.values():
            jumps, is_sure = self._jumps_among(path, parts)
            self._read(path, jumps, is_sure)
            done = set(jumps if is_sure else [])
            for part in (part for part in parts if part not in done):
                self._findings.facts.append(Fact(part, path, self._dialect))
                if part.parts and not part.is_flat:
                    self.walk((*path, part))

    def _jumps_among(self, path: Path, parts: list[Node]) -> tuple[list[Node], bool]:
        """The parts to read as jumps, and whether a word says that they are."""
        name = parts[0].own_name if parts[0].has_word else ""
        if self._is_code and is_other_thing(path[-1].own_name) and name and not is_plural(name):
            return [], False  # As in COLOURS = {"snake": (0, 128)}.
        is_named = speaks_of_jumps(name) and not any(map(_is_wrapper, parts))
        if is_named and lists_jumps(name) and not self._is_code:
            return parts, True
        if self._is_code:
            parts = [part for part in parts if _has_cell(part) and not part.length]
        if is_named:
            return parts if _are_jumps(name, parts) else [], True
        if is_other_thing(name):
            return [], False
        jumps = list(filter(is_jump, parts))
        if not jumps:
            return [], False
        is_all_there_is = len(path) == 1 and not name
        are_tiles = _is_called(path[-1], _TILES) and not any(jump.is_flat for jump in jumps)
        is_listed = not self._is_code and (is_all_there_is or are_tiles)
        return parts, is_listed or any(map(tells_its_kind, jumps))

    def _read(self, path: Path, parts: list[Node], is_sure: bool) -> None:
        """Add the parts' jumps to their groups. A variable's second list starts a second group."""
        holder = path[-1].name or "the file"
        lists = 0
        for number, part in enumerate(parts, 1):
            is_assigned = self._is_code and not part.is_call
            if is_assigned and part.has_word and not is_jump(part):
                lists += 1
            group = self._group(path, part, max(lists, 1), is_sure)
            if part.is_call and part.is_row:  # addSnakes(62, 19) adds one.
                part = replace(part, name=kind_in(part.own_name) or "")
            place = f"In {holder}" if part.name else f"Entry {number} of {holder}"
            add_jumps(group.draft, part, None, place)
            if is_assigned and _is_one_entry(part) and group.draft.jumps:
                # In tiles[4] = Ladder(5, 22), the index is no cell's number.
                group.is_indexed |= whole(part.parts[0].name) == group.draft.jumps[-1][0]

    def _group(self, path: Path, part: Node, version: int, is_sure: bool) -> Group:
        """The group that a part joins. `version` tells apart the lists of one variable."""
        key = path[-1], self._variable(part, is_sure), version
        if key not in self._groups:
            *outer, named = (*path, part) if part.has_word or len(path) == 1 else path
            name = named.name if named.has_word else ""
            self._groups[key] = Group(name, part.line, tuple(outer), self._dialect, nodes={named})
            self._groups[key].draft.ignores_kinds = self._ignores_kinds
            self._findings.groups.append(self._groups[key])
        group = self._groups[key]
        group.is_sure |= is_sure
        group.nodes.add(part)
        return group

    def _variable(self, part: Node, is_sure: bool) -> str:
        """The name of what a part's jumps are put into. Parts that share it share a group."""
        if not part.has_word:
            return "the list itself"
        if not is_sure or (_is_one_entry(part) and self._is_code):
            return part.name
        if not self._is_code:
            return ""
        if part.is_call:
            is_method = not is_plural(part.own_name) or part.is_row
            return part.name.removesuffix(part.own_name) if is_method else part.name
        # first = Snake(62, 19) names only the one jump.
        return "" if is_jump(part) and not is_plural(part.own_name) else part.name


def _are_jumps(name: str, parts: list[Node]) -> bool:
    """True if parts that are named after jumps hold some.

    A lone makeSnakes(8, 100), ladders = [4, 9] or SnakesAndLadders(10, 10) does not.
    """
    is_game = len(kinds_in(name)) == 2 and "or" not in words_in(name)
    is_repeated = sum(part.is_call and is_jump(part) for part in parts) > 1
    names_one = is_repeated or not (is_plural(name) or is_game or role_named(name))
    return any(holds_jump(part) and (names_one or not part.is_row) for part in parts)


def _is_called(node: Node, words: re.Pattern[str]) -> bool:
    return any(map(words.fullmatch, words_in(node.name)))


def _is_one_entry(node: Node) -> bool:
    return len(node.parts) == 1 and node.parts[0].is_entry


def _is_wrapper(node: Node) -> bool:
    """True for a whole game: snakesAndLadders: {size: 100, …}, or SnakesAndLadders(100, {…})."""
    if len(kinds_in(node.own_name)) < 2:
        return False
    has_keys = any(part.has_word and not is_jump(part) for part in node.parts)
    return has_keys or (node.is_call and any(p.parts for p in node.parts) and not is_jump(node))


def _has_cell(node: Node) -> bool:
    """True if a cell's number is written in it, unlike in snakes.put(a, b) or board[i] = -1."""
    if node.is_entry:
        return True
    if node.parts:
        return any((part.number or 0) > 1 or _has_cell(part) for part in node.parts)
    is_text = isinstance(node.value, str) and not isinstance(node.value, Code)
    return is_text and holds_jump(node)
