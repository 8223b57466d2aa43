"""The tree of named values that every format is parsed into."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from solver.files.typed import whole


class Code(str):
    """Source text whose value only running it would tell."""


class Fault(str):
    """A value that says what is wrong at its place. It is reported only if that lists jumps."""


@dataclass(eq=False, slots=True)
class Node:
    """A key, variable, tag, call or column, with one value or with parts.

    - `name`: the key, or the like. The items of a list have none.
    - `value`: a number, text, `Code` or `Fault`. From JSON and YAML, also the whole list or dict.
    - `parts`: the items, fields or arguments.
    - `line`: where it starts, or 0 if the parser does not tell.
    - `is_call`: whether it is a call in source code.
    - `length`: the declared length of an array in source code, as in `new int[101]`; or else 0.
    """

    name: str = ""
    value: Any = None
    parts: list["Node"] = field(default_factory=list)
    line: int = 0
    is_call: bool = False
    length: int = 0

    @property
    def number(self) -> int | None:
        """The whole number that its value stands for, if any."""
        number = self.value if self.parts or type(self.value) is int else whole(self.value)
        return number if type(number) is int else None

    @property
    def is_entry(self) -> bool:
        """True if its name is a number, as in a map from cell to cell."""
        return bool(self.name) and not self.name[0].isalpha() and type(whole(self.name)) is int

    @property
    def has_word(self) -> bool:
        """True if it has a name that is not a number."""
        return bool(self.name) and not self.is_entry

    @property
    def own_name(self) -> str:
        """The last part of a dotted name: snakes, for self.snakes."""
        return self.name.rpartition(".")[2]

    @property
    def is_flat(self) -> bool:
        """True for a plain list of numbers."""
        return bool(self.parts) and all(p.number is not None and not p.name for p in self.parts)

    @property
    def is_row(self) -> bool:
        """True for a plain list with at least one number. Its other items may be text."""
        is_plain = not any(part.name or part.parts for part in self.parts)
        return is_plain and any(part.number is not None for part in self.parts)

    @property
    def data(self) -> Any:
        """Its content as plain values, lists and dicts."""
        if self.value is not None or not self.parts:
            return self.value
        if all(part.name for part in self.parts):
            return {part.name: part.data for part in self.parts}
        return [part.data for part in self.parts]


class Dialect(Enum):
    """The sort of file. Data and text are all about the board, but most source code is not."""

    DATA = auto()
    TEXT = auto()
    CODE = auto()


@dataclass(eq=False)
class Document:
    """A parsed file, or a fenced block of one.

    - `root`: its tree.
    - `dialect`: the sort of file.
    - `prose`: its titles, sentences and comments, by line number.
    """

    root: Node
    dialect: Dialect
    prose: dict[int, str] = field(default_factory=dict)

    def expanded(self) -> "Document":
        """The document with a full tree.

        JSON and YAML are at first one value in the root, since our own board file needs no tree.
        """
        return self if self.root.value is None else replace(self, root=tree_of(self.root.value))


def tree_of(data: Any, name: str = "") -> Node:
    """The tree of parsed JSON or YAML, with `name` as its root's name."""
    if isinstance(data, dict):
        return Node(name, data, [tree_of(value, key) for key, value in data.items()])
    return Node(name, data, list(map(tree_of, data)) if isinstance(data, list) else [])


def truth_or_text(text: str) -> str | bool:
    """True or False if the text spells one, and otherwise the text."""
    return {"true": True, "false": False}.get(text.lower(), text)
