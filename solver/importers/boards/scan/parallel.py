"""Joins parallel lists, such as snake_heads and snake_tails, into one list of records."""

from collections import defaultdict
from dataclasses import replace

from solver.importers.boards.tree import Fault, Node
from solver.importers.boards.words import (
    ENDS,
    end_roles_among,
    is_other_thing,
    role_named,
    words_in,
)
from solver.words.text import counted, quoted


def zipped(parts: list[Node]) -> list[Node]:
    """The parts, with one list of jumps in place of each list of starts and its list of ends."""
    lists: dict[str, dict[str, Node]] = defaultdict(dict)  # By the name's other words, and role.
    for part in parts:
        if part.has_word and part.is_row and not is_other_thing(part.own_name):
            words = {word.removesuffix("s"): role_named(word) for word in words_in(part.own_name)}
            stem = " ".join(word for word, role in words.items() if role not in ENDS)
            # A list called just snakes holds the starts.
            role = next((role for role in words.values() if role and role in ENDS), "from")
            lists[stem].setdefault(role, part)
    for stem, by_role in lists.items():
        if roles := end_roles_among(by_role):
            starts, ends = by_role[roles[0]], by_role[roles[1]]
            joined = Node(stem and f"{stem}s", None, _records(roles, starts, ends), starts.line)
            parts = [joined if part is starts else part for part in parts if part is not ends]
    return parts


def _records(roles: tuple[str, str], starts: Node, ends: Node) -> list[Node]:
    if len(starts.parts) != len(ends.parts):
        fault = Fault(
            f"{quoted(starts.name)} has {counted(len(starts.parts), 'number')} and "
            f"{quoted(ends.name)} has {len(ends.parts)}. Give one of each for every jump."
        )
        return [Node(value=fault, line=starts.line)]
    return [
        Node(parts=[replace(start, name=roles[0]), replace(end, name=roles[1])], line=start.line)
        for start, end in zip(starts.parts, ends.parts, strict=True)
    ]
