"""A line of text, with what it was found to hold: jumps, settings, or neither."""

import re
from dataclasses import dataclass, field

from solver.importers.boards.parse.text.rows import number_in_cell
from solver.importers.boards.tree import Fault, Node
from solver.importers.boards.words import kind_named
from solver.words.text import quoted

COMMENT = re.compile(r"(?:^|\s|(?<=\d))(?:#(?!\d{1,3} ?[:=)])|//).*", re.DOTALL)


@dataclass(eq=False)
class Line:
    number: int
    text: str
    is_underlined: bool = False  # As the header of a Markdown table is.
    jumps: list[Node] = field(default_factory=list)
    settings: list[Node] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # If it is a row with no header.
    is_header: bool = False
    in_table: bool = False
    aside: str = ""  # The heading above it, if that is about something else than jumps.

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith(("#", "//"))

    @property
    def words(self) -> str:
        return self.text.lstrip("#/ ") if self.is_comment else COMMENT.sub("", self.text)

    @property
    def quoted(self) -> str:
        return quoted(self.text.strip().strip(",;"))

    @property
    def numbers(self) -> list[int]:
        """Its whole numbers, if it holds nothing else."""
        words = re.split(r'[\s,;"]+', COMMENT.sub("", self.text).strip(' \t,;"'))
        return list(map(int, words)) if all(w.isdecimal() and len(w) < 10 for w in words) else []

    @property
    def is_bare(self) -> bool:
        """True if it holds jumps, and nothing but their order says which way they go."""
        return bool(self.jumps) and not any(jump.name or is_directed(jump) for jump in self.jumps)

    @property
    def label_leads(self) -> bool:
        return any(number_in_cell(c) is None and not kind_named(c) for c in self.cells[:1])

    def fault(self, reason: str) -> str:
        return f"Line {self.number}: {self.quoted} {reason}."

    def spoil(self, reason: str) -> None:
        """Put a fault in place of its jumps."""
        self.jumps, self.cells = [Node(value=Fault(reason), line=self.number)], []


def is_directed(jump: Node) -> bool:
    return any(part.name for part in jump.parts[:2])


def goes_up(jump: Node) -> bool:
    start, end = [*(part.number or 0 for part in jump.parts[:2]), 0, 0][:2]
    return end > start
