"""The shapes that a list of jumps can have: pairs, map entries, records and text."""

from solver.files.draft import Draft
from solver.importers.boards.pairs import pairs_in
from solver.importers.boards.scan.ends import COORDINATES, TWO_KINDS, WORKED_OUT, add_jump
from solver.importers.boards.scan.parallel import zipped
from solver.importers.boards.scan.records import Record, is_record
from solver.importers.boards.tree import Code, Fault, Node
from solver.importers.boards.words import (
    is_other_thing,
    is_plural,
    kind_in,
    kind_named,
    plain,
    role_named,
    speaks_of_jumps,
)
from solver.words.text import quoted

FLAT_LIST = "is a flat list of numbers, which does not say which cells are joined."

MOST_WRAPPERS = 4  # The names and calls around one jump.
_MOST_PARTS_OF_A_PAIR = 4  # Two ends, a kind and a label.

_AXES = {"x", "y", "row", "x1", "startx", "startrow", "fromx"}


def is_jump(node: Node) -> bool:
    """True if it has the shape of one jump."""
    if node.is_entry:
        return node.number is not None or _entry_record(node).does_something or _wraps(node)
    if not node.parts or is_other_thing(node.own_name):
        return False
    return _is_pair(node) or (is_record(node) and Record.of(node).does_something) or _wraps(node)


def holds_jump(node: Node) -> bool:
    """True if a jump is written out somewhere in it."""
    if isinstance(node.value, str) and not isinstance(node.value, Code) and not node.is_entry:
        return isinstance(node.value, Fault) or bool(pairs_in(node.value))
    parts = (part for part in zipped(node.parts) if not is_other_thing(part.own_name))
    return is_jump(node) or any(map(holds_jump, parts))


def tells_its_kind(jump: Node) -> bool:
    """True if a jump says itself that it is one, as Snake(62, 19) and {type: "snake", …} do."""
    if (_entry_record(jump) if jump.is_entry else Record.of(jump)).kinds:
        return True
    if not _wraps(jump):
        return False
    inner = jump.parts[0]
    return speaks_of_jumps(inner.own_name) or tells_its_kind(inner)


def _wraps(node: Node) -> bool:
    """True for a name or a call around one jump, as in first = add(Snake(62, 19))."""
    inner = node
    for _ in range(MOST_WRAPPERS):
        if len(inner.parts) != 1 or is_plural(inner.parts[0].own_name):
            return False
        inner = inner.parts[0]
        if inner.is_entry or len(inner.parts) != 1:
            return is_jump(node.parts[0])
    return False


def _is_pair(node: Node) -> bool:
    """True for two numbers, perhaps with a label or a kind. One of a bare two may be a slip."""
    if not 2 <= len(node.parts) <= _MOST_PARTS_OF_A_PAIR or not node.is_row:
        return False
    numbers = sum(part.number is not None for part in node.parts)
    return numbers == 2 or (numbers == 1 and len(node.parts) == 2)


def _entry_record(entry: Node) -> Record:
    """The record of an entry such as 62: {to: 19}, with its key as the cell."""
    return Record.of(Node(parts=[Node("cell", entry.name), *entry.parts]))


def add_jumps(draft: Draft, node: Node, kind: str | None, place: str) -> None:
    """Add every jump in a node to the draft. Anything else in it that could be one is a fault.

    `kind` is that of the list around the node. `place` names it in messages, if it has no line.
    """
    place = f"Line {node.line}" if node.line else place
    kind = kind_in(node.own_name) or kind
    if node.is_entry:
        _add_entry(draft, node, kind, place)
    elif not node.parts:
        _add_value(draft, node, kind, place)
    elif node.is_call and is_other_thing(node.own_name):
        _add_value(draft, Node(value=Code(node.name)), kind, place)
    elif _is_pair(node) and not is_plural(node.own_name):
        _add_pair(draft, node, kind, place)
    elif is_record(node):
        Record.of(node).add_to(draft, place, kind)
    elif node.is_flat:
        where = quoted(node.name) if node.name and not node.line else place
        draft.faults.append(f"{where} {FLAT_LIST}")
    elif _AXES & {plain(part.name) for part in node.parts}:
        draft.faults.append(f"{place} {COORDINATES}")
    else:
        _add_list(draft, node, kind, place)


def _add_list(draft: Draft, node: Node, kind: str | None, place: str) -> None:
    for number, part in enumerate(zipped(node.parts), 1):
        inside = f"In {node.name}" if part.name else f"Entry {number} of {node.name}"
        inside = f"Line {part.line}" if part.line else inside if node.name else place
        if _is_two_points(part, node):
            draft.faults.append(f"{inside} {COORDINATES}")
        elif is_other_thing(part.name) and not part.is_call and role_named(part.name) is None:
            draft.unused[part.name] = None
        else:
            add_jumps(draft, part, kind, inside)


def _is_two_points(item: Node, holder: Node) -> bool:
    """True for [[1, 2], [5, 7]] where one jump is due. In code, a lone one may be two jumps."""
    is_one_jump = not is_plural(item.name) if item.is_call else not (item.name or holder.is_call)
    are_points = [part.is_flat and not part.is_call for part in item.parts] == [True, True]
    return is_one_jump and are_points and (len(holder.parts) > 1 or bool(holder.value))


def _add_entry(draft: Draft, entry: Node, kind: str | None, place: str) -> None:
    if not entry.parts:
        add_jump(draft, place, (entry.name, entry.value), kind, directed=True)
    elif entry.parts[0].has_word and _wraps(entry):
        add_jumps(draft, entry.parts[0], kind, place)  # The number only counts the jumps.
    elif (record := _entry_record(entry)).does_something or is_record(entry):
        record.add_to(draft, place, kind)
    else:
        draft.faults.append(f"{place}: the entry {entry.name} does not give one cell to go to.")


def _add_value(draft: Draft, node: Node, kind: str | None, place: str) -> None:
    """Add the jumps in a text such as "62-19". Any other filled value is a fault."""
    if isinstance(node.value, Fault):
        draft.faults.append(f"{place}: {node.value}")
    elif isinstance(node.value, Code):
        draft.faults.append(f"{place}: {quoted(node.value)} {WORKED_OUT}")
    elif isinstance(node.value, str) and (pairs := pairs_in(node.value)):
        for pair in pairs:
            add_jumps(draft, pair, kind, place)
    elif node.number is not None and is_plural(node.name):
        draft.faults.append(
            f"{quoted(node.name)} is a count, and does not say where the jumps are."
        )
    elif not node.name or node.value not in (None, "", [], {}):
        given = f"{quoted(node.name)}: " if node.name and not speaks_of_jumps(node.name) else ""
        draft.faults.append(
            f"{place}: {given}{quoted(node.value)} is not a jump. Write a pair such as [4, 14]."
        )


def _add_pair(draft: Draft, node: Node, kind: str | None, place: str) -> None:
    ends = [part.value for part in node.parts]
    others = []
    if len(node.parts) > 2:
        ends = [part.value for part in node.parts if part.number is not None]
        others = [part.value for part in node.parts if part.number is None]
    said = [kind_named(str(word).rpartition(".")[2]) for word in others]  # As in Kind.SNAKE.
    kinds = {kind, *said} - {None}
    if len(kinds) > 1:
        draft.faults.append(f"{place} {TWO_KINDS}")
    elif not all(isinstance(word, str) for word in others):
        draft.faults.append(f"{place}: {quoted(node.data)} is more than a pair of cells.")
    else:
        label = next((word for word, kind in zip(others, said, strict=True) if not kind), None)
        add_jump(draft, place, (ends[0], ends[1]), next(iter(kinds), None), label=label)
