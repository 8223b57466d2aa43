"""A line of text, with what it was found to hold: jumps, settings, or neither."""

import re
from dataclasses import dataclass, field

from solver.importers.boards.parse.text.rows import number_in_cell
from solver.importers.boards.tree import Fault, Node
from solver.importers.boards.words import kind_named
from solver.words.text import quoted

# From # or // to the end. The # of "Snake #1: 62-19" starts no comment.
COMMENT = re.compile(r"(?:^|\s|(?<=\d))(?:#(?!\d{1,3} ?[:=)])|//).*", re.DOTALL)
MAX_DIGITS = 9  # Of a size or a count.


@dataclass(eq=False)
class Line:
    """A row of the text, and what it was found to hold.

    - `number`: its line number in the file.
    - `text`: the row as written.
    - `is_underlined`: whether |---|---| is below it, as under the header of a Markdown table.
    - `jumps`: the jumps on it, or one `Fault` in their place.
    - `settings`: the named values on it, such as the size.
    - `cells`: its cells, if it is a spreadsheet's row with no header above it.
    - `is_header`: whether it is the header of a table of jumps.
    - `in_table`: whether it was read as a row of such a table.
    - `aside`: the heading above it, if that is about something other than jumps.
    """

    number: int
    text: str
    is_underlined: bool = False
    jumps: list[Node] = field(default_factory=list)
    settings: list[Node] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    is_header: bool = False
    in_table: bool = False
    aside: str = ""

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
        return bool(self.jumps) and not any(jump.name or is_directed(jump) for jump in self.jumps)

    @property
    def starts_with_label(self) -> bool:
        """True if its first cell is neither a number nor a kind of jump."""
        if not self.cells:
            return False
        return number_in_cell(self.cells[0]) is None and not kind_named(self.cells[0])

    def fault(self, reason: str) -> str:
        """A message that quotes the line, and goes on with `reason`."""
        return f"Line {self.number}: {self.quoted} {reason}."

    def spoil(self, reason: str) -> None:
        """Put a fault in place of its jumps."""
        self.jumps = [Node(value=Fault(reason), line=self.number)]
        self.cells = []


def is_directed(jump: Node) -> bool:
    """True if an end has a role, such as "from", so that the order of the ends does not matter."""
    return any(part.name for part in jump.parts[:2])


def goes_up(jump: Node) -> bool:
    """True if the second number is the higher. A missing number counts as 0."""
    numbers = [part.number or 0 for part in jump.parts[:2]]
    first, second, *_ = *numbers, 0, 0
    return second > first
