"""Plain text, and CSV without a header: one jump a line, with sizes, counts and headings."""

import re
from itertools import groupby, islice
from typing import Any

from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.lines import MAX_LINE_LENGTH, Line, lines_of
from solver.files.records import add_jump
from solver.files.sizes import measure_in, set_size
from solver.files.words import heading_kind, lists_jumps, plain, role_named
from solver.text import quoted

MAX_OTHER_LINES = 500

_AXES = {"x", "y", "row", "col", "column"}


def has_plain_jump(text: str) -> bool:
    """True if an early line is a jump that YAML would not read as one."""
    lines = islice(lines_of(text), 200)
    return any(line.is_jump and not re.match(r"\s+\S+:|\s*-\s", line.text) for line in lines)


def read_plain_text(draft: Draft, text: str) -> None:
    """Fill a draft. Every line with a digit in it is given a meaning, or is a fault."""
    lines = _checked_lines(text)
    reader = _Reader(draft, lines)
    runs = [list(run) for _, run in groupby(lines, lambda line: line.is_jump)]
    if _opens_with_square(lines):
        reader.measures.append(("size", lines[0].place, runs[0].pop(0).numbers))
        draft.notes.append(f"{lines[0].place} was read as the rows and columns.")
    for run, following in zip(runs, [*runs[1:], []], strict=True):
        if run and run[0].is_jump:
            reader.read_jumps(run)
        else:
            reader.read_others(run, len(following))
    reader.finish()


def _checked_lines(text: str) -> list[Line]:
    lines, others = [], 0
    for line in lines_of(text):
        lines.append(line)
        others += not line.is_jump
        if len(line.text) > MAX_LINE_LENGTH:
            raise unsupported(f"{line.place} is over {MAX_LINE_LENGTH:,} characters long.")
        if others > MAX_OTHER_LINES:
            raise unsupported(f"Over {MAX_OTHER_LINES} lines are not jumps, so this is no board.")
    if others == len(lines):
        wide = next((line for line in lines if len(line.numbers) > 2), None)
        hint = f" {wide.place} has over two numbers: add a header with from and to." if wide else ""
        raise unsupported(f"This file has no jumps, so it is not a board.{hint}")
    return lines


def _opens_with_square(lines: list[Line]) -> bool:
    """A first line of 10 10 is the size, and not a slip, if the jumps fill that square."""
    first, side = lines[0], max(lines[0].numbers, default=0)
    highest = max((max(line.numbers) for line in lines[1:] if line.is_jump), default=0)
    return first.numbers == [side, side] and not first.words and side**2 / 2 < highest <= side**2


class _Reader:
    """Reads runs of jumps in the light of the count or heading just before each."""

    def __init__(self, draft: Draft, lines: list[Line]) -> None:
        self.draft, self.measures = draft, list[tuple[str, str, Any]]()
        self._jumps = [line for line in lines if line.is_jump]
        self._first, self._first_numbered = lines[0], next(line for line in lines if line.numbers)
        self._kind: str | None = None
        self._is_counted = self._has_counts = False
        self._bare_blocks: list[set[bool]] = []  # The directions in each counted block of no kind.
        self._uncounted: list[Line] = []

    def read_jumps(self, run: list[Line]) -> None:
        directions = {line.numbers[0] < line.numbers[1] for line in run if not line.kind}
        for line in run:
            ends, kind = (line.numbers[0], line.numbers[1]), line.kind or self._kind
            # Under a heading, a jump that goes against the others is a slip, not a convention.
            directed = line.has_arrow or (len(directions) > 1 and not line.kind)
            add_jump(self.draft, line.place, ends, kind, directed=directed, label=line.label)
            if kind is None and not self._is_counted:
                self._uncounted.append(line)
        if self._is_counted:
            self._bare_blocks += [] if self._kind or run[0].kind else [directions]
            self._kind, self._is_counted = None, False

    def read_others(self, run: list[Line], jumps_after: int) -> None:
        while run:
            line = run.pop(0)
            counts = 0 if any(other.numbers for other in run) else jumps_after
            if not re.search(r"\d", line.text):
                self._read_words(line)
            elif line.numbers == [counts] and not measure_in(line.text):
                self._read_count(line)
            elif not jumps_after and _counts_names(line, run):
                self.draft.notes.append(f"The names from line {line.number} on were not used.")
                return
            elif not self._read_size(line) and not self._read_title(line):
                self._fault(
                    line, "is not a jump such as 4 14, a size, or a count of the next jumps"
                )

    def finish(self) -> None:
        set_size(self.draft, self.measures)
        # Above typed rows, one bare pair may be a jump or the rows and columns.
        is_doubtful = self._uncounted == self._jumps[:1] and any(j.kind for j in self._jumps)
        for line in self._uncounted if self._has_counts or is_doubtful else []:
            self._fault(line, "has no kind or count, as the other jumps have")
        opened = [line for line in self._jumps if line.opens_with_label]
        if opened and any(re.match(r'\s*"?\d', line.text) for line in self._jumps):
            self._fault(opened[0], "starts with a word, and other jumps do not")
        if self._bare_blocks in ([{True}] * 2, [{False}] * 2):
            self.draft.faults.append(
                "Both counted blocks go the same way, so it is unclear which holds the snakes. "
                "Write snakes or ladders before each count."
            )

    def _fault(self, line: Line, reason: str) -> None:
        words = quoted(line.text.strip())
        self.draft.faults.append(f"{line.place}: {words} {reason}. Change it, or put # before it.")

    def _read_count(self, line: Line) -> None:
        words = " ".join(line.words)
        kind = line.kind or heading_kind(words)
        if words and not kind and not lists_jumps(words):
            self.draft.notes.append(f"{line.place} was read as the count of the jumps after it.")
        self._kind = kind if words else self._kind
        self._is_counted, self._has_counts = line.numbers[0] > 0, True

    def _read_words(self, line: Line) -> None:
        names = [name for name in re.split(r"[,;\t|]", line.text) if name.strip()]
        is_header = len(names) > 1
        if is_header and any(plain(name) in _AXES or role_named(name)[0] for name in names):
            raise unsupported(f"{line.place}: name the columns from and to, and give cell numbers.")
        self._kind = heading_kind(line.text)
        if self._kind is None:
            order = ", and each jump's first number as its start" if is_header else ""
            words = quoted(line.text.strip())
            self.draft.notes.append(f"{line.place} was taken as a title{order}: {words}.")

    def _read_title(self, line: Line) -> bool:
        """Only the first line can be a title with a number in it, such as Year 4 board."""
        is_title = (
            line is self._first and len(line.words) > 1 and not heading_kind(" ".join(line.words))
        )
        if is_title := is_title and len(re.findall(r"\d+", line.text)) == 1:
            self.draft.notes.append(
                f"{line.place} was taken as a title: {quoted(line.text.strip())}."
            )
        return is_title

    def _read_size(self, line: Line) -> bool:
        is_bare_first = not line.words and line is self._first_numbered
        if measure := measure_in(line.text, bare=is_bare_first):
            self.measures.append((measure[0], line.place, measure[1]))
            if is_bare_first:
                self.draft.notes.append(
                    f"The {measure[1]} on line {line.number} was read as the size."
                )
        elif is_bare_first and line.numbers[2:] == [len(self._jumps)]:
            self.measures.append(("size", line.place, line.numbers[:2]))
            self.draft.notes.append(
                f"{line.place} was read as rows, columns and the count of jumps."
            )
        else:
            return False
        return True


def _counts_names(line: Line, rest: list[Line]) -> bool:
    """A count of players, with that many names after it."""
    are_names = all(other.words and len(re.findall(r"\d+", other.text)) < 2 for other in rest)
    return line.numbers == [len(rest)] and not line.kind and are_names
