"""A line of text, with what it was found to hold: jumps, settings, or neither."""

import re
from dataclasses import dataclass, field

from solver.importers.boards.tree import Fault, Node
from solver.words.text import quoted

COMMENT = re.compile(r"(?:^|\s|(?<=\d))(?:#|//).*", re.DOTALL)
MAX_DIGITS = 9  # Of a size or a count.


@dataclass(eq=False)
class Line:
    """A row of the text. Its first three fields are those of `TextRow`."""

    number: int
    text: str
    is_underlined: bool = False
    jumps: list[Node] = field(default_factory=list)  # Or one `Fault` in their place.
    settings: list[Node] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # Of a spreadsheet's row that has no header.
    is_header: bool = False
    in_table: bool = False

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith(("#", "//"))

    @property
    def words(self) -> str:
        """Its text without a comment; or, if it is only a comment, that comment's text."""
        return self.text.lstrip("#/ ") if self.is_comment else COMMENT.sub("", self.text)

    @property
    def quoted(self) -> str:
        return quoted(self.text.strip().strip(",;"))

    @property
    def numbers(self) -> list[int]:
        """Its whole numbers, if it holds nothing else."""
        words = re.split(r'[\s,;"]+', COMMENT.sub("", self.text).strip(' \t,;"'))
        are_numbers = all(word.isdecimal() and len(word) <= MAX_DIGITS for word in words)
        return list(map(int, words)) if are_numbers else []

    @property
    def is_bare(self) -> bool:
        """True if it holds jumps, and nothing but their order says which way they go."""
        names = (node.name for jump in self.jumps for node in (jump, *jump.parts[:2]))
        return bool(self.jumps) and not any(names)

    def fault(self, reason: str) -> str:
        """A message that quotes the line, and goes on with `reason`."""
        return f"Line {self.number}: {self.quoted} {reason}."

    def spoil(self, reason: str) -> None:
        """Put a fault in place of its jumps."""
        self.jumps = [Node(value=Fault(reason), line=self.number)]


def directions_in(lines: list[Line]) -> set[bool]:
    """For each bare pair in these lines, whether its second number is the higher."""
    pairs = (jump.parts for line in lines if line.is_bare for jump in line.jumps if jump.parts)
    return {(second.number or 0) > (first.number or 0) for first, second, *_ in pairs}
