"""The tree of named values that every format is parsed into."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from solver.files.typed import whole


class Code(str):
    """Source text whose value only running it would tell."""


class Fault(str):
    """What is wrong at a place. It matters only if the place turns out to list jumps."""


@dataclass(eq=False, slots=True)
class Node:
    """A key, variable, tag, call or column, with one `value` or with `parts`.

    The items of a list have no name. `line` is 0 where the parser does not tell it.
    """

    name: str = ""
    value: Any = None
    parts: list["Node"] = field(default_factory=list)
    line: int = 0
    is_call: bool = False
    length: int = 0  # Of an empty array in source code.

    @property
    def number(self) -> int | None:
        number = self.value if self.parts or type(self.value) is int else whole(self.value)
        return number if type(number) is int else None

    @property
    def is_entry(self) -> bool:
        """True if its name is a number, as in a map from cell to cell."""
        return bool(self.name) and not self.name[0].isalpha() and type(whole(self.name)) is int

    @property
    def has_word(self) -> bool:
        return bool(self.name) and not self.is_entry

    @property
    def own_name(self) -> str:
        """Without what it belongs to: snakes, of self.snakes."""
        return self.name.rpartition(".")[2]

    @property
    def is_flat(self) -> bool:
        """True for a plain list of numbers."""
        return bool(self.parts) and all(p.number is not None and not p.name for p in self.parts)

    @property
    def is_row(self) -> bool:
        """True also if some of the numbers are slips."""
        is_plain = not any(part.name or part.parts for part in self.parts)
        return is_plain and any(part.number is not None for part in self.parts)

    @property
    def data(self) -> Any:
        """As plain lists and dicts."""
        if self.value is not None or not self.parts:
            return self.value
        if all(part.name for part in self.parts):
            return {part.name: part.data for part in self.parts}
        return [part.data for part in self.parts]


class Dialect(Enum):
    """All of data or text is about the board. Most of source code is not."""

    DATA = auto()
    TEXT = auto()
    CODE = auto()


@dataclass(eq=False)
class Document:
    """A file, or a fenced block of one. `prose` is its titles, sentences and comments, by line."""

    root: Node
    dialect: Dialect
    prose: dict[int, str] = field(default_factory=dict)

    def opened(self) -> "Document":
        """JSON and YAML come as one value, since a board file needs no tree."""
        return self if self.root.value is None else replace(self, root=tree_of(self.root.value))


def tree_of(data: Any, name: str = "") -> Node:
    """Parsed JSON or YAML."""
    if isinstance(data, dict):
        return Node(name, data, [tree_of(value, key) for key, value in data.items()])
    return Node(name, data, list(map(tree_of, data)) if isinstance(data, list) else [])


def typed(text: str) -> str | bool:
    """A value from a format in which everything is text."""
    return {"true": True, "false": False}.get(text.lower(), text)
