"""The usual ways of filling a map or a list in source code, each as the map or list it makes."""

import re
from dataclasses import replace

from solver.importers.boards.tree import Code, Node
from solver.importers.boards.words import speaks_of_jumps

_PUTS = re.compile(r"put|set|insert|add|tryadd|emplace|entry|setdefault|putifabsent")
_APPENDS = re.compile(r"append|push|push_back|emplace_back|extend|update|addall|putall|addrange")
_MAKES_LIST = re.compile(
    r"\w*(?:list|array|tuple|pair|map|dict|vector|dictionary|set)(?:of)?"
    r"|c|of|ofentries|from|new|vec|int|integer|freeze|frame|dataframe|rbind"
)


def call_node(callee: str, arguments: list[Node], line: int) -> Node:
    """A bracket with nothing before it has no `callee`."""
    receiver, _, name = callee.rpartition(".")
    verb, is_keyed = name.lower(), all(map(_is_value, arguments[::2])) and len(arguments) % 2 == 0
    if receiver.endswith("Map") and verb == "of" and is_keyed:
        return Node(parts=list(map(_entry, arguments[::2], arguments[1::2])), line=line)
    if _PUTS.fullmatch(verb) and is_keyed and len(arguments) == 2:
        arguments = [_entry(*arguments)]
        if receiver in ("", "Map"):
            return arguments[0]
    if not receiver and verb == "append" and arguments[1:] and isinstance(arguments[0].value, Code):
        receiver, arguments = arguments[0].value, arguments[1:]  # As Go writes it.
    if receiver and _APPENDS.fullmatch(verb) and len(arguments) == 2 and is_keyed:
        arguments = [Node(parts=arguments, line=line)]
    if receiver and (_PUTS.fullmatch(verb) or _APPENDS.fullmatch(verb)):
        return Node(receiver, parts=arguments, line=line, is_call=True)
    if verb == "zip" and [argument.is_flat for argument in arguments] == [True, True]:
        starts, ends = arguments
        return Node(parts=[replace(starts, name="from"), replace(ends, name="to")], line=line)
    if callee and (speaks_of_jumps(name) or not _MAKES_LIST.fullmatch(verb)):
        return Node(callee, parts=arguments, line=line, is_call=True)
    is_converted = callee and len(arguments) == 1 and arguments[0].parts and not arguments[0].name
    return arguments[0] if is_converted else Node(parts=arguments, line=line)


def _is_value(node: Node) -> bool:
    return not node.name and not node.parts


def _entry(key: Node, value: Node) -> Node:
    if isinstance(key.value, Code):
        return Node(parts=[key, value], line=key.line)
    if value.name:
        return Node(str(key.value), parts=[value], line=key.line)
    return replace(value, name=str(key.value))
