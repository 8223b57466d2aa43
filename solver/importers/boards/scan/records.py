"""A record of named values, which may be a jump, a special cell or a plain tile."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from solver.files.draft import Draft
from solver.files.typed import whole
from solver.game.cells import CELL_KINDS, CellKind
from solver.importers.boards.scan.ends import (
    COORDINATES,
    TWO_KINDS,
    add_jump,
    add_label,
)
from solver.importers.boards.tree import Node
from solver.importers.boards.words import (
    BACK_TO_START,
    ENDS,
    MISSES,
    SIGN,
    cell_kind_named,
    end_roles_among,
    is_plural,
    kind_in,
    kind_named,
    plain,
    role_named,
    speaks_of_jumps,
    words_in,
)
from solver.words.text import listed, quoted

# A type of tile that does nothing: "normal", "emptycell", "snaketail", or "".
_PLAIN_TILE = re.compile(
    r"(?:normal|plain|regular|empty|none|no|default|blank|basic|standard|start|finish|end|goal"
    r"|win|null|)(?:tile|cell|square|action)?|(?:snake|chute)(?:tail|end)|ladder(?:top|end)"
)
_TYPES = ["snake", "ladder", "sign", "back to the start"]
_TYPES += [kind.type_name for kind in CELL_KINDS.values()]


def is_record(node: Node) -> bool:
    """True if its keys name the ends of one jump, or a tile."""
    roles = [role_named(part.name) for part in node.parts if not part.is_flat]
    ends = [role for role in roles if role in ENDS]
    has_lists = any(part.parts and is_plural(part.name) for part in node.parts)
    names_cell = bool(ends) or "cell" in roles or "id" in roles
    return names_cell and not has_lists


@dataclass
class Record:
    """A JSON object, an element or a table's row, sorted by what its keys mean."""

    values: dict[str, Any] = field(default_factory=dict)  # By role, such as "from" and "label".
    kinds: set[str] = field(default_factory=set)  # Of jump, that it is said to be.
    special: CellKind | None = None
    is_denied: bool = False  # Whether it says what it is not, as isSnake: false does.
    is_sign: bool = False
    goes_to_start: bool = False
    fault: str = ""  # The rest of a sentence about it.
    unused: list[str] = field(default_factory=list)  # The keys that mean nothing here.
    texts: dict[str, str] = field(default_factory=dict)  # By each key that could be the label's.
    label_key: str = ""  # The one that is.

    @classmethod
    def of(cls, node: Node) -> "Record":
        """The record of a node's parts."""
        record = cls()
        for part in record._fields(node):
            record._sort(part.name, part.data)
        if record.goes_to_start:
            record.values.setdefault("to", 0)
        return record

    @property
    def end_roles(self) -> tuple[str, str] | None:
        """The roles of the jump's start and end, if it has both."""
        return end_roles_among(self.values)

    @property
    def tile(self) -> Any:
        """The cell that the record is about, if it does not name both ends."""
        return None if self.end_roles else self.values.get("cell", self.values.get("id"))

    @property
    def does_something(self) -> bool:
        """True for a jump or a special cell, and not for a plain tile or any other record."""
        if roles := self.end_roles:
            return any(type(whole(self.values[role])) is int for role in roles)
        return type(whole(self.tile)) is int and bool(self.special or self._tile_end is not None)

    @property
    def _tile_end(self) -> Any:
        """Where the tile leads. None if it gives no end, or one such as -1 that means no jump."""
        ends = [self.values[role] for role in ("to", "tail", "top") if role in self.values]
        is_jump = self.kinds or self.is_sign
        nowhere = (-1, whole(self.tile)) if is_jump else (-1, 0, whole(self.tile))
        return next((end for end in ends if whole(end) not in nowhere), None)

    def _fields(self, node: Node) -> Iterator[Node]:
        """The filled parts of a node, with any nested action, such as snake: {to: 19}, opened."""
        for part in node.parts:
            is_action = role_named(part.name) == "kind" or speaks_of_jumps(part.name)
            if part.parts and role_named(part.name) not in ENDS and is_action:
                self._add_kind_in(part.name)
                yield from self._fields(part)
            elif part.value is not None or part.parts:
                yield part

    def _add_kind_in(self, key: str) -> None:
        if kind := kind_in(key):
            self.kinds.add(kind)

    def _sort(self, key: str, value: Any) -> None:
        """Put one field where its key's meaning belongs."""
        role = role_named(key)
        number = whole(value)
        kind = kind_in(key)
        if role in (None, "label") and key and isinstance(number, str) and not kind_named(value):
            self.texts[key] = value
            if role and not self.label_key:
                self.label_key = key
        if role is None and speaks_of_jumps(key) and type(number) is int:
            role = "to"  # As in {"cell": 62, "snake": 19}.
        if role == "to" and kind and number in (0, -1) and "from" not in self.values:
            return  # This tile has no such jump.
        if kind and value is True:
            self.kinds.add(kind)
        elif kind and value is False:
            self.is_denied = True
        elif role == "kind" or (role is None and kind_named(value) and len(value) > 1):
            self._sort_kind(key, value)
        elif role is None and value and MISSES.search(" ".join(words_in(key))):
            self._sort_kind(key, key if value is True else value)
        elif role is None or (role in self.values and role not in ENDS):
            if key:
                self.unused.append(key)
        elif role in self.values:
            self.fault = f"{quoted(key)} repeats another key. Keep one."
        elif role != "cell" or type(number) is int:
            self.values[role] = value
            if role in ENDS:
                self._add_kind_in(key)

    def _sort_kind(self, key: str, value: Any) -> None:
        """Read a field such as type: "snake"."""
        text = value if isinstance(value, str) else ""
        last = text.rpartition(".")[2]  # Of CellType.SNAKE.
        if (isinstance(value, str) or not value) and _PLAIN_TILE.fullmatch(plain(last)):
            return
        if kind := kind_named(last) or kind_in(last):
            self.kinds.add(kind)
        elif special := cell_kind_named(last):
            self.special = special
        elif BACK_TO_START.fullmatch(plain(last)):
            self.is_sign = self.goes_to_start = True
        elif SIGN.fullmatch(plain(last)):
            self.is_sign = True
        else:
            self.fault = f"the {key} {quoted(value)} is not understood. Use {listed(_TYPES, 'or')}."

    def add_to(self, draft: Draft, place: str, kind: str | None) -> None:
        """Add the record's jump, special cell or tile to the draft; or else a fault.

        `place` says where it stands, for messages. `kind` is that of the list or heading above it.
        """
        draft.unused |= dict.fromkeys(self.unused)
        kinds = self.kinds | {kind} if kind else self.kinds
        if self.fault:
            draft.faults.append(f"{place}: {self.fault}")
        elif len(kinds) > 1:
            draft.faults.append(f"{place} {TWO_KINDS}")
        elif self.special:
            self._add_special(draft, place, self.special)
        elif roles := self.end_roles:
            self._add_jump(draft, place, roles, min(kinds, default=None))
        elif self.tile is not None and "from" not in self.values:
            self._add_tile(draft, place, min(kinds, default=None))
        else:
            given = listed(f"{role} {quoted(value)}" for role, value in self.values.items())
            draft.faults.append(
                f'{place} needs one "from" and one "to". It has {given or "neither"}.'
            )

    def _add_jump(self, draft: Draft, place: str, roles: tuple[str, str], kind: str | None) -> None:
        ends = self.values[roles[0]], self.values[roles[1]]
        if any(isinstance(end, list | dict) for end in ends):
            draft.faults.append(f"{place} {COORDINATES}")
            return
        if kind is None and roles != ("from", "to"):
            if self.is_denied:
                draft.faults.append(f"{place} needs a type: snake or ladder.")
            kind = "snake" if {"head", "tail"} & set(roles) else "ladder"
            draft.notes.append(
                f"A jump given as {roles[0]} and {roles[1]} was taken to be a {kind}."
            )
        directed = "from" in roles or "to" in roles or ("head" in roles and kind == "snake")
        self._add_ends(draft, place, ends, kind, directed)

    def _add_ends(
        self, draft: Draft, place: str, ends: tuple[Any, Any], kind: str | None, directed: bool
    ) -> None:
        count = len(draft.jumps)
        add_jump(draft, place, ends, kind, directed=directed, label=self.values.get("label"))
        for start, end in draft.jumps[count:]:
            self._add_texts(draft, start)
            if self.is_sign:
                (draft.signs if end else draft.sent_back).append(start)

    def _add_texts(self, draft: Draft, cell: int) -> None:
        draft.label_column = draft.label_column or self.label_key
        for key, text in self.texts.items():
            draft.texts.setdefault(key, {})[cell] = text

    def _add_special(self, draft: Draft, place: str, kind: CellKind) -> None:
        cell, end = whole(self.values.get("from", self.tile)), whole(self.values.get("to"))
        if type(cell) is not int:
            draft.faults.append(f"{place}: the {kind.noun} needs the number of its cell.")
            return
        turns = whole(self.values.get("turns", 1))
        if end not in (None, cell) or type(turns) is not int:
            draft.faults.append(
                f"{place}: the {kind.noun} {cell} has an end, or turns that are no number. Give "
                "a jump its own row, and turns to miss in a column named turns."
            )
        draft.special[kind.key].append((cell, turns) if kind.most_turns else cell)
        self._add_texts(draft, cell)
        add_label(draft, cell, self.values.get("label"))

    def _add_tile(self, draft: Draft, place: str, kind: str | None) -> None:
        cell = whole(self.tile)
        end = self._tile_end
        following = whole(self.values.get("next"))
        if type(cell) is int:
            self._add_texts(draft, cell)
        if end is not None:
            self._add_ends(draft, place, (cell, end), kind, directed=True)
        elif kind or self.is_sign or type(cell) is not int:
            draft.faults.append(f'{place}: the {kind or "tile"} needs a cell and a "to".')
        elif type(following) is int and following > 0 and following - cell not in (0, 1):
            draft.faults.append(
                f"{place}: the tile after {cell} is {following}. If that is a jump, write "
                f"destination in place of next."
            )
        else:
            draft.plain_cells.append(cell)
            add_label(draft, cell, self.values.get("label"))
