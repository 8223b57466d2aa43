"""The usual ways of filling a map or a list in source code, each as the map or list it makes."""

import re
from dataclasses import replace

from solver.importers.boards.tree import Code, Node
from solver.importers.boards.words import speaks_of_jumps

# The names, in lower case, of calls that fill a map, that fill a list, and that make either.
_PUTS = re.compile(r"put|set|insert|add|tryadd|emplace|entry|setdefault|putifabsent")
_APPENDS = re.compile(r"append|push|push_back|emplace_back|extend|update|addall|putall|addrange")
_MAKES_LIST = re.compile(
    r"\w*(?:list|array|tuple|pair|map|dict|vector|dictionary|set)(?:of)?"
    r"|c|of|ofentries|from|new|vec|int|integer|freeze"
)


def call_node(callee: str, arguments: list[Node], line: int) -> Node:
    """The node for a call: the map or list that it makes or fills, or else the call itself.

    `callee` is the dotted name before the bracket, such as snakes.put; or "" if there is none.
    """
    if speaks_of_jumps(callee):
        callee = callee.removesuffix(".new")  # Snake.new(62, 19) is Snake(62, 19).
    receiver, _, name = callee.rpartition(".")
    verb = name.lower()
    has_keys_and_values = len(arguments) % 2 == 0 and all(map(_is_value, arguments[::2]))
    if receiver.endswith("Map") and verb == "of" and has_keys_and_values:  # Map.of(62, 19, 98, 78)
        return Node(parts=list(map(_entry, arguments[::2], arguments[1::2])), line=line)
    if _PUTS.fullmatch(verb) and has_keys_and_values and len(arguments) == 2:  # put(62, 19)
        arguments = [_entry(*arguments)]
        if receiver in ("", "Map"):
            return arguments[0]
    if receiver and _APPENDS.fullmatch(verb) and len(arguments) == 2 and has_keys_and_values:
        arguments = [Node(parts=arguments, line=line)]  # snakes.emplace_back(62, 19) adds a pair.
    if receiver and (_PUTS.fullmatch(verb) or _APPENDS.fullmatch(verb)):
        return Node(receiver, parts=arguments, line=line, is_call=True)
    if verb == "zip" and len(arguments) == 2:
        starts, ends = arguments
        return Node(parts=[replace(starts, name="from"), replace(ends, name="to")], line=line)
    if callee and (speaks_of_jumps(name) or not _MAKES_LIST.fullmatch(verb)):
        return Node(callee, parts=arguments, line=line, is_call=True)
    if callee and len(arguments) == 1 and arguments[0].parts and not arguments[0].name:
        return arguments[0]  # dict([…]) only converts its list.
    return Node(parts=arguments, line=line)


def _is_value(node: Node) -> bool:
    return not node.name and not node.parts


def _entry(key: Node, value: Node) -> Node:
    """A map's entry, named by its key. If the key is not written out, it is a pair instead."""
    if isinstance(key.value, Code):
        return Node(parts=[key, value], line=key.line)
    if value.name:
        return Node(str(key.value), parts=[value], line=key.line)
    return replace(value, name=str(key.value))
