"""Plain text, and CSV without a header: one jump a line, with sizes, counts and headings."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.records import add_jump
from solver.files.sizes import GRID, set_size
from solver.files.tables import SEP_LINE
from solver.files.words import kind_named, measure_named, plain, role_named, whole
from solver.text import quoted

MAX_LINE_LENGTH, MAX_OTHER_LINES = 2000, 500

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_ARROW = re.compile(r"[-=]{1,2}>|[→⟶➔⇒]|\bto\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"""[\s,;:=|()"']+|(?<=\d)[-–](?=\d)|(?<=\s)[-–](?=\s)|\bfrom\b""")
_AXES = {"x", "y", "row", "col", "column"}


@dataclass
class Line:
    """A line with two numbers and no word but a kind `is_jump`."""

    number: int
    text: str
    numbers: list[int]
    words: list[str]
    label: str = ""

    @property
    def place(self) -> str:
        return f"Line {self.number}"

    @property
    def kind(self) -> str | None:
        kinds = set(map(kind_named, self.words)) - {None}
        return kinds.pop() if len(kinds) == 1 else None

    @property
    def is_jump(self) -> bool:
        is_named = not self.words or (len(self.words) == 1 and self.kind is not None)
        return len(self.numbers) == 2 and is_named


def has_plain_jump(text: str) -> bool:
    """True if an early line is a jump that YAML would not read as one."""
    lines = islice(_lines(text), 200)
    return any(line.is_jump and not re.match(r"\s+\S+:|\s*-\s", line.text) for line in lines)


def read_lines(draft: Draft, text: str) -> None:
    """Fill a draft. Every line with a number is given a meaning, or is a fault."""
    lines, others = [], 0
    for line in _lines(text):
        lines.append(line)
        others += not line.is_jump
        if len(line.text) > MAX_LINE_LENGTH:
            raise unsupported(f"{line.place} is over {MAX_LINE_LENGTH:,} characters long.")
        if others > MAX_OTHER_LINES:
            raise unsupported(f"Over {MAX_OTHER_LINES} lines are not jumps, so this is no board.")
    if others == len(lines):
        raise unsupported("No line of this file is a jump, so it is not a board.")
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


def _opens_with_square(lines: list[Line]) -> bool:
    """ "10 10" cannot be a jump. It is the size, and not a slip, if the jumps fill that square."""
    first, side = lines[0], max(lines[0].numbers, default=0)
    highest = max((max(line.numbers) for line in lines[1:] if line.is_jump), default=0)
    return first.numbers == [side, side] and not first.words and side**2 / 2 < highest <= side**2


class _Reader:
    """Reads runs of jumps in the light of the count or heading just before each."""

    def __init__(self, draft: Draft, lines: list[Line]) -> None:
        self.draft, self.measures = draft, list[tuple[str, str, Any]]()
        self._total = sum(line.is_jump for line in lines)
        self._first_numbered = next(line for line in lines if line.numbers)
        self._kind: str | None = None
        self._is_counted = False
        self._bare_blocks: list[set[bool]] = []  # The directions in each counted block of no kind.
        self._uncounted: list[Line] = []
        self._has_typed_rows = self._has_counts = False

    def read_jumps(self, run: list[Line]) -> None:
        directions = {line.numbers[0] < line.numbers[1] for line in run if not line.kind}
        # Under a heading, a jump that goes against the others is a slip, not a convention.
        is_mixed = len(directions) > 1
        for line in run:
            ends, kind = (line.numbers[0], line.numbers[1]), line.kind or self._kind
            has_arrow = bool(_ARROW.search(line.text)) and not line.label
            directed = has_arrow or (is_mixed and not line.kind)
            add_jump(self.draft, line.place, ends, kind, directed=directed, label=line.label)
            self._has_typed_rows |= line.kind is not None
            if kind is None and not self._is_counted:
                self._uncounted.append(line)
        if self._is_counted and not (self._kind or run[0].kind):
            self._bare_blocks.append(directions)
        if self._is_counted:
            self._kind, self._is_counted = None, False

    def read_others(self, run: list[Line], jumps_after: int) -> None:
        while run:
            line = run.pop(0)
            if not line.numbers and not GRID.search(line.text):
                self._read_words(line)
            elif self._is_count(line, 0 if any(other.numbers for other in run) else jumps_after):
                self._kind = line.kind or (self._kind if not line.words else None)
                self._is_counted, self._has_counts = line.numbers[0] > 0, True
            elif (
                not jumps_after
                and line.numbers == [len(run)]
                and not line.kind
                and all(other.words for other in run)
            ):
                self.draft.notes.append(f"The names from line {line.number} on were not used.")
                return
            elif not self._read_size(line):
                self.draft.faults.append(
                    f"{line.place}: {quoted(line.text.strip())} is not a jump, a size, or the "
                    "count of the jumps after it. "
                    "Write one jump a line, such as 4 14."
                )

    def finish(self) -> None:
        set_size(self.draft, self.measures)
        # Above typed rows, one bare pair may be a jump or the rows and columns.
        if self._has_counts or (self._has_typed_rows and self._uncounted == [self._first_numbered]):
            self.draft.faults += [
                f"{line.place}: {quoted(line.text.strip())} has no kind or count, as the other "
                "jumps have. Give it one, or remove it."
                for line in self._uncounted
            ]
        if self._bare_blocks in ([{True}] * 2, [{False}] * 2):
            self.draft.faults.append(
                "Both counted blocks go the same way, so it is unclear which holds the snakes. "
                "Write snakes or ladders before each count."
            )

    def _is_count(self, line: Line, jumps_after: int) -> bool:
        return line.numbers == [jumps_after] and not measure_named("".join(line.words))

    def _read_words(self, line: Line) -> None:
        names = set(map(plain, line.words))
        if re.search(r"\d", line.text) and not re.search(r"[^\W\d]{2}", line.text):
            self.draft.faults.append(f"{line.place}: {quoted(line.text)} needs whole numbers.")
        elif len(names) > 1 and (names <= _AXES or _is_partial_header(line)):
            raise unsupported(f"{line.place}: name the columns from and to, and give cell numbers.")
        elif line.kind and len(line.words) <= 2 and not names & {"and", "board"}:
            self._kind = line.kind
        else:
            self._kind = None
            self.draft.notes.append(
                f"{line.place} was taken as a title: {quoted(line.text.strip())}."
            )

    def _read_size(self, line: Line) -> bool:
        grid = GRID.search(line.text)
        measure = measure_named(re.sub(r"\d", "", GRID.sub("", line.text)))
        is_bare_first = not line.words and line is self._first_numbered
        if grid and (measure or GRID.fullmatch(line.text)):
            self.measures.append(("size", line.place, grid[0]))
        elif len(line.numbers) == 1 and (measure or is_bare_first):
            self.measures.append((measure or "size", line.place, line.numbers[0]))
            if not measure:
                self.draft.notes.append(f"The {line.numbers[0]} on line {line.number} is the size.")
        elif is_bare_first and line.numbers[2:] == [self._total]:
            self.measures.append(("size", line.place, line.numbers[:2]))
            self.draft.notes.append(
                f"{line.place} was read as rows, columns and the count of jumps."
            )
        else:
            return False
        return True


def _is_partial_header(line: Line) -> bool:
    fields = re.split(r"[,;\t|]", line.text)
    return len(fields) > 1 and any(role_named(f)[0] not in (None, "label", "kind") for f in fields)


def _lines(text: str) -> Iterator[Line]:
    for number, raw in enumerate(SEP_LINE.sub("", text).split("\n"), 1):
        if len(raw) > MAX_LINE_LENGTH:
            yield Line(number, raw, [], [])
            continue
        bare = _COMMENT.sub("", raw)
        tokens = [whole(token) for token in _SEPARATOR.split(_ARROW.sub(" ", bare)) if token]
        line = _line(number, bare, tokens)
        if tokens:
            yield line if line.is_jump else _with_label(number, raw) or line


def _line(number: int, text: str, tokens: list[Any]) -> Line:
    words = [token for token in tokens if isinstance(token, str)]
    return Line(number, text, [token for token in tokens if type(token) is int], words)


def _with_label(number: int, text: str) -> Line | None:
    """A spreadsheet row: two numbers, perhaps a kind, and text."""
    for delimiter in "\t;,":
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        line = _line(number, text, [whole(field.strip()) for field in fields if field.strip()])
        texts = [word for word in line.words if not kind_named(word)]
        # A field such as 4.5 is a slip, and "size,10,10" is not a jump with a label.
        if all(re.search(r"[^\d\s.,+-]", word) and not measure_named(word) for word in texts):
            line.words, line.label = [w for w in line.words if kind_named(w)], ", ".join(texts)
            if line.is_jump:
                return line
    return None
