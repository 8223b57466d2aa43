"""Joins parallel lists, such as snake_heads and snake_tails, into one list of records."""

import re
from collections import defaultdict
from dataclasses import replace

from solver.importers.boards.tree import Fault, Node
from solver.importers.boards.words import (
    ENDS,
    end_roles_among,
    is_other_thing,
    kind_in,
    role_named,
    words_in,
)
from solver.words.text import counted, quoted


def zipped(parts: list[Node]) -> list[Node]:
    """The parts, with one list of jumps in place of each list of starts and its list of ends.

    A list may also be given a value at a time, as by snake1Head and snake2Head.
    """
    replaced: dict[Node, Node | None] = {}  # None for a part that is dropped.
    for stem, by_role in _by_stem_and_role(parts).items():
        if roles := end_roles_among(by_role):
            starts, ends = by_role[roles[0]], by_role[roles[1]]
            if kind_in(stem) or len(starts) > 1 or starts[0].parts:
                replaced |= dict.fromkeys(starts + ends)
                replaced[starts[0]] = _joined(stem, roles, starts, ends)
    if not replaced:
        return parts
    kept = (replaced.get(part, part) for part in parts)
    return [part for part in kept if part]


def _by_stem_and_role(parts: list[Node]) -> dict[str, dict[str, list[Node]]]:
    """The parts that give one end of jumps, by the stem of their name and then by its role."""
    series: dict[str, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for part in parts:
        if not part.has_word or not (part.is_row or part.number):
            continue
        if found := _stem_and_role(part):
            stem, role = found
            series[stem][role].append(part)
    return series


def _stem_and_role(part: Node) -> tuple[str, str] | None:
    """("snake", "head") for snake_heads. A list called just snakes is taken to hold the starts."""
    if is_other_thing(part.name):
        return None
    words = words_in(re.sub(r"^(?:self|this)\.", "", part.name))
    roles = [str(role_named(word)) for word in words if role_named(word) in ENDS]
    stem = " ".join(word.removesuffix("s") for word in words if role_named(word) not in ENDS)
    if not roles and part.parts and kind_in(stem):
        roles = ["from"]
    return (stem, roles[0]) if len(roles) == 1 else None


def _joined(stem: str, roles: tuple[str, str], first: list[Node], second: list[Node]) -> Node:
    """The list of jumps that start at the cells in `first`, and end at those in `second`."""
    name = f"{stem}s" if kind_in(stem) else stem
    line = first[0].line
    starts, ends = _cells(first), _cells(second)
    if len(starts) != len(ends) or sum(len(part.parts) > 1 for part in first) > 1:
        fault = Fault(
            f"{quoted(first[0].name)} has {counted(len(starts), 'number')} and "
            f"{quoted(second[0].name)} has {len(ends)}. Give each once, with one for each jump."
        )
        return Node(name, parts=[Node(value=fault, line=line)], line=line)
    records = [
        Node(parts=[replace(start, name=roles[0]), replace(end, name=roles[1])], line=start.line)
        for start, end in zip(starts, ends, strict=True)
    ]
    return Node(name, parts=records, line=line)


def _cells(parts: list[Node]) -> list[Node]:
    """The parts' values, in the order of the numbers in their names, as in snake1Head."""
    in_order = sorted(parts, key=lambda part: re.findall(r"\d+", part.name))
    return [cell for part in in_order for cell in part.parts or [part]]
