"""Reads the size, the name and the rules from the values beside the jumps, and lists the rest."""

from solver.files.board_file import SETTINGS, read_settings
from solver.files.draft import Draft
from solver.game.grid import SHAPES
from solver.game.rulebook import RULEBOOK
from solver.importers.boards.judge.size_hints import hints_in, size_from_hints
from solver.importers.boards.scan.scanner import Fact, Group
from solver.importers.boards.sizes import Measure, set_size
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import is_special, measure_named, plain
from solver.words.text import quoted

_SETTING_NAMED = {plain(key): key for key in SETTINGS if key != "columns"} | {"title": "name"}
_RULE_NAMED = {plain(key): key for key in RULEBOOK}
# The names of objects whose keys count as if they stood beside the jumps.
_WRAPPERS = ("board", "grid", "game", "config", "settings", "size", "boardsize", "dimensions")


def read_facts(
    draft: Draft, facts: list[Fact], chosen: list[Group], documents: list[Document], text: str
) -> None:
    """Give the draft its settings and its size, from the facts beside the `chosen` groups.

    If no size is stated, the `documents` and the file's `text` are searched for hints.
    """
    settings, stated = _settings_and_measures(draft, _beside_the_jumps(facts, chosen))
    measures = _tile_count(draft) + stated
    draft.unused |= dict.fromkeys(_special_cells_in_code(facts, chosen))
    rules = settings.get("rules")
    if isinstance(rules, dict):
        settings["rules"] = {_RULE_NAMED.get(plain(key), key): rules[key] for key in rules}
    read_settings(draft, settings)
    set_size(draft, measures)
    for group in chosen:
        if group.draft.is_matrix:
            _use_matrix(draft, group.draft)
    if draft.size is None and draft.jumps:
        size_from_hints(draft, list(hints_in(facts, chosen, documents, text)))


def _settings_and_measures(
    draft: Draft, nodes: list[Node]
) -> tuple[dict[str, object], list[Measure]]:
    """The settings by a board file's keys, and the measures. Other names are listed as unused."""
    settings: dict[str, object] = {}
    measures = []
    for node in nodes:
        setting = _SETTING_NAMED.get(plain(node.name))
        if setting == "shape" and str(node.data).lower() not in SHAPES:
            setting = None  # Other programs mean other things by that word.
        measure = measure_named(node.name)
        if setting in settings and setting != "name":
            draft.faults.append(f"The key {quoted(node.name)} is repeated. Keep one.")
        elif setting and setting not in settings and node.data is not None:
            settings[setting] = node.data
        elif measure and node.data is not None and (node.is_flat or not node.parts):
            place = f"Line {node.line}" if node.line else node.name
            measures.append(Measure(measure, node.name, place, node.data))
        elif node.name:
            draft.unused[node.name] = None
    return settings, measures


def _beside_the_jumps(facts: list[Fact], chosen: list[Group]) -> list[Node]:
    """The values that may be settings. Source code has none.

    They stand at the top, in an object around the jumps, or in a wrapper such as "config".
    """
    around = {node for group in chosen for node in group.path}
    used = {node for group in chosen for node in group.nodes}

    def is_wrapper(node: Node) -> bool:
        is_object = node.parts[0].has_word if node.parts else node.value in (None, {})
        return node in around or (is_object and plain(node.name) in _WRAPPERS)

    return [
        node
        for node, (_, *outer), dialect in facts
        if dialect is not Dialect.CODE and node not in used
        if all(map(is_wrapper, outer)) and not is_wrapper(node)
    ]


def _special_cells_in_code(facts: list[Fact], chosen: list[Group]) -> list[str]:
    """The names of lists such as TRAPS, which are not read."""
    used = {node for group in chosen for node in (*group.path, *group.nodes)}
    lists = (node for node, _, dialect in facts if dialect is Dialect.CODE and node.parts)
    return [
        node.name
        for node in lists
        if is_special(node.name) and not node.is_call and node not in used
    ]


def _tile_count(draft: Draft) -> list[Measure]:
    """The last cell as a measure, if the file has a record for every cell."""
    if not draft.plain_cells:
        return []
    cells = {*draft.plain_cells, *draft.special_cells, *(start for start, _ in draft.jumps)}
    first, last = min(cells), max(cells)
    if first in (0, 1) and len(cells) == last - first + 1:
        return [Measure("last", "the last tile", "The list of tiles", last)]
    return []


def _use_matrix(draft: Draft, matrix: Draft) -> None:
    """Take the size and the start from a matrix. A stated size must be its rows or its cells."""
    rows = matrix.size // matrix.columns
    if draft.size not in (None, rows, matrix.size):
        draft.faults.append(
            f"The size is {draft.size}, but the matrix is {rows} × {matrix.columns}."
        )
    draft.size = matrix.size
    draft.size_may_be_side = False
    draft.columns = matrix.columns
    draft.rules = matrix.rules | draft.rules
    draft.is_matrix = True
