"""The bare numbers that a text may open with: a size, rows and columns, counts, or a year."""

from itertools import dropwhile, groupby, takewhile

from solver.files.draft import Draft
from solver.importers.boards.parse.text.lines import Line, goes_up
from solver.importers.boards.sizes import is_round
from solver.importers.boards.tree import Node
from solver.importers.boards.words import heading_kind

YEARS = range(1900, 2100)
MAX_USUAL_SIDE = 30

# Two numbers may be rows and columns if the jumps reach past this share of that many cells.
_LEAST_SHARE = 0.5
_LEAST_SHARE_WITH_KINDS = 0.25  # If all other jumps name their kind.


def read_opening(lines: list[Line], root: Node, draft: Draft) -> list[Line]:
    """The lines that are left once the opening numbers are read.

    A size is added to `root`. Each reading adds a note to `draft`, or a fault if it is doubtful.
    """
    for _ in range(2):  # A year or a count of boards may come before the size.
        at = next((i for i, line in enumerate(lines) if line.jumps or line.numbers), None)
        if at is None or root.parts or not _Opening(lines, at, root, draft).read():
            break
        lines = lines[:at] + lines[at + 1 :]
    return lines


class _Opening:
    """The first line with numbers, `lines[at]`. Each reading returns True if it used the line."""

    def __init__(self, lines: list[Line], at: int, root: Node, draft: Draft) -> None:
        self._line = lines[at]
        self._rest = lines[at + 1 :]
        self._root = root
        self._draft = draft
        self._is_under_heading = any(heading_kind(line.words) for line in lines[:at])
        self._rows = [line for line in self._rest if line.jumps]
        self._jumps = [jump for line in self._rows for jump in line.jumps]

    def read(self) -> bool:
        numbers = self._line.numbers
        if (
            not self._rows
            or self._line.in_table
            or self._is_under_heading
            or not 0 < len(numbers) < 4
        ):
            return False
        highest = max(part.number or 0 for jump in self._jumps for part in jump.parts[:2] or [jump])
        if len(numbers) == 1:
            return self._one_number(numbers[0], highest)
        if len(numbers) == 2:
            return self._two_numbers(numbers[0], numbers[1], highest)
        if numbers[2] == len(self._jumps):
            return self._size(numbers[:2], "rows, columns and the count of jumps")
        return False

    def _one_number(self, number: int, highest: int) -> bool:
        below = dropwhile(lambda line: not line.jumps and not line.numbers, self._rest)
        if number == sum(len(line.jumps) for line in takewhile(lambda line: line.jumps, below)):
            return False  # It counts the jumps.
        if number in YEARS and highest < number / 2:
            if number % 100 == 0:
                return self._doubt("a year or the size", f"Remove it, or write size {number}")
            return self._note("a year, and not as the size")
        if number == 1:
            return self._note("the count of boards")
        if number > 2:
            return self._size(number, "the size")
        return False

    def _two_numbers(self, first: int, second: int, highest: int) -> bool:
        jumps_by_line = [len(line.jumps) for line in self._rows]
        if jumps_by_line == [first, second] and jumps_by_line != [1, 1]:
            return self._note("the counts of the jumps on the next two lines")
        as_jump = f"Write {first} -> {second} for a jump, or"
        share = highest / (first * second or 1) if max(first, second) <= MAX_USUAL_SIDE else 0
        have_kinds = all(jump.name for jump in self._jumps)
        least_share = _LEAST_SHARE_WITH_KINDS if have_kinds else _LEAST_SHARE
        if least_share < share <= 1:
            if first == second or have_kinds or self._is_apart():
                return self._size([first, second], "the rows and columns")
            if self._is_spaced():
                fix = f"{as_jump} size {first} x {second}"
                return self._doubt("a jump or the rows and columns", fix)
        # The length of each run of jumps that go the same way.
        blocks = [len(list(run)) for _, run in groupby(map(goes_up, self._jumps))]
        if blocks == [first, second] and first == second:
            return self._note("the counts of the jumps")
        if blocks == [first, second]:
            return self._doubt("a jump or the counts of the jumps", f"{as_jump} remove the counts")
        if second == len(self._jumps) and second > 2 and first >= highest and is_round(first):
            return self._doubt("a jump or the size and a count", f"{as_jump} size {first}")
        return False

    def _is_apart(self) -> bool:
        """True if a header, a count or a heading comes next."""
        below = self._rest[0]
        return below.is_header or len(below.numbers) == 1 or bool(heading_kind(below.words))

    def _is_spaced(self) -> bool:
        """True if an empty line comes next, but there is none between the first two jumps."""
        lines = [line.number for line in (self._line, *self._rows[:2])]
        return len(lines) == 3 and lines[1] > lines[0] + 1 and lines[2] == lines[1] + 1

    def _size(self, size: int | list[int], meaning: str) -> bool:
        self._root.parts.append(Node("size", size, line=self._line.number))
        return self._note(meaning)

    def _note(self, meaning: str) -> bool:
        self._draft.notes.append(f"{self._quoted} was read as {meaning}.")
        return True

    def _doubt(self, meanings: str, fix: str) -> bool:
        self._draft.faults.append(f"{self._quoted} may be {meanings}. {fix}.")
        return True

    @property
    def _quoted(self) -> str:
        return f"Line {self._line.number}, {self._line.quoted},"
