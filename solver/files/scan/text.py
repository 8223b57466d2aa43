"""Text, CSV and Markdown as a tree: each line in the light of the counts and headings around it."""

import re
from functools import cached_property
from itertools import groupby, pairwise

from solver.files.decode import unsupported
from solver.files.draft import Draft
from solver.files.scan.lines import Line, goes_up, is_directed, lines_of
from solver.files.scan.openings import read_opening
from solver.files.scan.prose import GRID, NAMES_A_BOARD, SIDE_BY_SIDE, is_prose
from solver.files.scan.tree import Dialect, Document, Node
from solver.files.scan.words import (
    ENDS,
    heading_kind,
    kind_in,
    lists_jumps,
    plain,
    role_named,
    words_in,
)
from solver.text import listed, quoted, runs

_AXES = {"x", "y", "row", "col", "column"}
_COUNT_WORDS = {"number", "num", "no", "count", "total"}


def parse_text(text: str, draft: Draft) -> Document:
    """Every line with a digit in it is given a meaning, or is a fault in the draft."""
    root = Node()
    reader = _Reader(draft, root, read_opening(lines_of(text), root, draft))
    reader.read()
    reader.check()
    return Document(root, Dialect.TEXT, reader.prose)


class _Reader:
    """The tree has a node for each board that a title opens, so that two are told apart."""

    def __init__(self, draft: Draft, root: Node, lines: list[Line]) -> None:
        self._draft, self._root, self._lines = draft, root, lines
        self._rows = [line for line in lines if line.jumps and not line.aside]
        self.prose: dict[int, str] = {}
        self._open_board()
        self._heading: Node | None = None  # The list that the last heading opened.
        self._title: Line | None = None  # The words since the last jump or heading.
        self._mention: Line | None = None  # The last line that spoke of one kind.
        self._last_jump = 0  # Its line.
        self._is_counted = self._has_counts = False
        self._counted: list[set[bool]] = []  # The directions in each counted block of no kind.
        self._uncounted: list[Line] = []
        self._claims: list[tuple[Line, int]] = []  # Counts that stand apart from their jumps.
        self._skipped: list[Line] = []
        self._rules = Node("rules")

    def read(self) -> None:
        lines = self._lines[: _start_of_names(self._lines)]
        if names := self._lines[len(lines) :]:
            self._draft.notes.append(f"The names from line {names[0].number} on were not used.")
        blocks = [
            list(run) for _, run in groupby(lines, lambda line: line.aside or bool(line.jumps))
        ]
        for block, following in pairwise([*blocks, []]):
            if block[0].aside:
                self._read_aside(block)
            elif block[0].jumps:
                self._read_jumps(block)
            else:
                self._read_others(block, following)
        self._root.parts += [self._rules] if self._rules.parts else []

    def _open_board(self) -> None:
        self._board = Node("board")
        self._root.parts.append(self._board)

    def _open_list(self, kind: str | None, line: Line) -> Node:
        self._board.parts.append(Node(f"{kind or 'jump'}s", line=line.number))
        return self._board.parts[-1]

    def _read_aside(self, table: list[Line]) -> None:
        """A Markdown table of something else. The judge may still take its pairs."""
        pairs = [jump for line in table for jump in line.jumps]
        self._board.parts.append(Node(table[0].aside, parts=pairs, line=table[0].number))

    def _read_jumps(self, run: list[Line]) -> None:
        kind = kind_in(self._heading.name) if self._heading else None
        bare = [jump for line in run if line.is_bare for jump in line.jumps]
        directions = set(map(goes_up, bare))
        # Under a heading, a jump that goes against the others is a slip, not a convention.
        for jump in bare if kind and len(directions) > 1 else []:
            for part, role in zip(jump.parts, ("from", "to", "label"), strict=False):
                part.name = role
        if not kind and self._mention:
            self._check_mention(self._mention, run)
        self._open_list(kind, run[0]).parts = [jump for line in run for jump in line.jumps]
        if self._is_counted:
            self._counted += [directions] if bare and not kind else []
            self._heading, self._mention, self._is_counted = None, None, False
        elif not kind:
            self._uncounted += [
                line for line in run if not line.in_table and not line.jumps[0].name
            ]
        self._title, self._last_jump = None, run[-1].number

    def _check_mention(self, title: Line, run: list[Line]) -> None:
        """A title such as "Snakes of India" gives no kind, so no pair may depend on one."""
        jumps = [jump for line in run for jump in line.jumps]
        roles = {role_named(part.name) for jump in jumps for part in jump.parts}
        if any(jump.name for jump in jumps) or roles & {"from", "to", "head", "kind"}:
            return
        ways = {True} if "top" in roles else set(map(goes_up, jumps))
        if (kind := kind_in(title.text)) and ways == {kind == "snake"}:
            self._fault(
                title,
                f"may be a title, or say that {kind}s follow. "
                f"Write just {kind}s above them, or remove it",
            )

    def _read_others(self, block: list[Line], following: list[Line]) -> None:
        numbered = [line for line in block if re.search(r"\d", line.words) and not line.is_comment]
        jumps_after = sum(len(line.jumps) for line in following)
        for line in block:
            if kind_in(line.words[:200]) and len(words_in(line.words)) < 7 and not line.is_header:
                self._mention = line
            if line.is_header:
                if self._title:
                    self._open_board()
            elif not line.is_comment and self._read_count(
                line, jumps_after * (line in numbered[-1:])
            ):
                continue
            elif line.settings:
                self._read_settings(line)
            elif not self._read_heading(line):
                if (
                    line is block[-1]
                    and following
                    and not any(map(is_directed, following[0].jumps))
                ):
                    self._check_other_header(line)
                self._read_words(line)

    def _read_count(self, line: Line, jumps_after: int) -> bool:
        """A number alone, or with a word such as snakes."""
        numbers = re.findall(r"\d+", line.words)
        name = " ".join(word for word in words_in(line.words) if word not in _COUNT_WORDS)
        kind = heading_kind(name)
        if (
            len(numbers) != 1
            or len(numbers[0]) > 9
            or (name and not kind and not lists_jumps(name))
        ):
            return False
        if (count := int(numbers[0])) == jumps_after:
            self._heading = self._open_list(kind, line) if kind else self._heading
            self._is_counted, self._has_counts = count > 0, True
        elif kind:
            self._claims.append((line, count))
        return bool(kind) or count == jumps_after

    def _read_settings(self, line: Line) -> None:
        for setting in line.settings:
            group, _, rule = setting.name.partition(".")
            is_end = role_named(setting.name) in ENDS and not kind_in(setting.name)
            if group.lower() == "rules" and rule:
                self._rules.parts.append(Node(rule, setting.value))
            elif is_end and (self._heading or setting.is_flat or plain(setting.name) in ENDS):
                self._heading = self._heading or self._open_list(None, line)
                self._heading.parts.append(setting)
            else:
                self._root.parts.append(setting)

    def _read_heading(self, line: Line) -> bool:
        kind = heading_kind(line.words)
        if not kind or re.search(r"\d", GRID.sub("", line.words)):
            return False
        if self._title and any(part.name == f"{kind}s" for part in self._board.parts[-99:]):
            self._open_board()
        self._heading, self._title = self._open_list(kind, line), None
        return True

    def _check_other_header(self, line: Line) -> None:
        names = [name for name in re.split(r"[,;\t|]", line.text) if name.strip()]
        if len(names) < 2 or line.is_comment:
            return
        if any(plain(name) in _AXES or role_named(name) or lists_jumps(name) for name in names):
            raise unsupported(
                f"Line {line.number}: name the columns from and to, and give cell numbers."
            )
        self._draft.notes.append(
            f"Line {line.number} does not name from and to, so each pair is read in that order."
        )

    def _read_words(self, line: Line) -> None:
        jumps_above = self._last_jump and line.number - self._last_jump
        if line.is_comment:
            if SIDE_BY_SIDE.search(line.words) and len(words_in(line.words)) < 4:
                self._skipped.append(line)
        elif is_prose(line.words, self._written, jumps_above):
            self._heading = self._heading if len(words_in(line.words)) > 3 else None
            self._skipped.append(line)
        else:
            self._fault(
                line,
                "is not a jump, a size or a count of the next jumps. "
                "Write it as in 4 14 or size 100, or remove it",
            )
        if NAMES_A_BOARD.search(line.words) and len(words_in(line.words)) < 5:
            self._open_board()
        self.prose[line.number], self._title = line.words, line

    @cached_property
    def _written(self) -> set[tuple[int | None, ...]]:
        jumps = (jump for line in self._rows for jump in line.jumps)
        return {tuple(part.number for part in jump.parts[:2]) for jump in jumps}

    def _fault(self, line: Line, reason: str) -> None:
        self._draft.faults.append(f"Line {line.number}: {quoted(line.text.strip())} {reason}.")

    def check(self) -> None:
        """What only the whole text can show."""
        rows = self._rows
        # Above typed rows or a header, a bare pair may be a jump or something else.
        is_alone = self._uncounted == rows[:1] and any(line.jumps[0].name for line in rows)
        header = next((line.number for line in self._lines if line.is_header), 0)
        for line in self._uncounted:
            if (
                self._has_counts
                or line.number < header
                or (is_alone and not is_directed(line.jumps[0]))
            ):
                self._fault(
                    line,
                    "has no kind, count or header, as the other jumps have. "
                    "Put snake or ladder before a jump, and size before rows and columns",
                )
        claimed, found = sum(n for _, n in self._claims), sum(len(line.jumps) for line in rows)
        if self._claims and rows and claimed != found:
            self._fault(
                self._claims[0][0], "is not the count of the jumps. Correct it, or remove it"
            )
        led = [line for line in rows if line.label_leads]
        if led and any(re.match(r'\s*"?\d', line.text) for line in rows):
            self._fault(
                led[0],
                "starts with a word, and other jumps do not. "
                "Move the word to the end, or remove the line",
            )
        if len(self._counted) > 2 or self._counted in ([{True}] * 2, [{False}] * 2):
            self._draft.faults.append(
                "Two counted blocks go the same way, so it is unclear which holds the snakes. "
                "Keep one board, and write snakes or ladders before each count."
            )
        self._draft.notes += _skipped_notes(self._skipped)


def _skipped_notes(lines: list[Line]) -> list[str]:
    if len(lines) > 2:
        numbers = listed(runs(line.number for line in lines), most=8)
        return [f"Lines {numbers} were taken as titles or remarks."]
    return [
        f"Line {line.number} was taken as a {'comment' if line.is_comment else 'title or remark'}: "
        f"{quoted(line.text.strip().strip(',;'))}."
        for line in lines
    ]


def _start_of_names(lines: list[Line]) -> int:
    """Where the text ends with a count of players and that many names; or else its end."""
    for names, line in enumerate(reversed(lines[1:])):
        if names and line.numbers == [names]:
            return len(lines) - names - 1
        if line.jumps or not words_in(line.text) or len(re.findall(r"\d+", line.text)) > 1:
            break
    return len(lines)
