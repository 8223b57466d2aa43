"""Text, CSV and Markdown as a tree: each line in the light of the counts and headings around it."""

import re
from itertools import groupby, pairwise

from solver.files.draft import Draft
from solver.importers.boards.parse.text.classify import lines_of
from solver.importers.boards.parse.text.counts import Counts, count_in, start_of_names
from solver.importers.boards.parse.text.lines import Line, goes_up, is_directed
from solver.importers.boards.parse.text.openings import read_opening
from solver.importers.boards.parse.text.prose import GRID, NAMES_A_BOARD, SIDE_BY_SIDE, is_prose
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import (
    ENDS,
    heading_kind,
    kind_in,
    lists_jumps,
    plain,
    role_named,
    words_in,
)
from solver.importers.decode import unsupported
from solver.support.caching import cached_property
from solver.words.text import listed, runs

_AXES = {"x", "y", "row", "col", "column"}
_NOT_UNDERSTOOD = (
    "is not a jump, a size or a count of the next jumps. "
    "Write it as in 4 14 or size 100, or remove it"
)
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)  # A comment in Markdown.


def parse_text(text: str, draft: Draft) -> Document:
    """Every line with a digit in it is given a meaning, or is a fault in the draft."""
    root = Node()
    text = (
        _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text) if "\n<!--" in text else text
    )
    reader = _Reader(draft, root, read_opening(lines_of(text), root, draft))
    reader.read()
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
        self._counts = Counts()
        self._skipped: list[Line] = []
        self._rules = Node("rules")

    def read(self) -> None:
        lines = self._lines[: start_of_names(self._lines)]
        if names := self._lines[len(lines) :]:
            self._draft.notes.append(f"The names from line {names[0].number} on were not used.")
        blocks = [list(run) for _, run in groupby(lines, lambda at: at.aside or bool(at.jumps))]
        for block, following in pairwise([*blocks, []]):
            if block[0].aside:
                self._read_aside(block)
            elif block[0].jumps:
                self._read_jumps(block)
            else:
                self._read_others(block, following)
        self._root.parts += [self._rules] if self._rules.parts else []
        self._check()

    def _open_board(self) -> None:
        self._board = Node("board")
        self._root.parts.append(self._board)

    def _open_list(self, kind: str | None, line: Line) -> Node:
        self._board.parts.append(Node(f"{kind or 'jump'}s", line=line.number))
        return self._board.parts[-1]

    def _read_aside(self, block: list[Line]) -> None:
        """The judge may still take its pairs, if the text has no others of their kind."""
        pairs = [jump for line in block for jump in line.jumps]
        self._board.parts.append(Node(block[0].aside, parts=pairs, line=block[0].number))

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
        if self._counts.is_open:
            self._heading = self._mention = None
        self._counts.close(run, kind)
        self._title, self._last_jump = None, run[-1].number

    def _check_mention(self, title: Line, run: list[Line]) -> None:
        """A title such as "Snakes of India" gives no kind, so no pair may depend on one."""
        jumps = [jump for line in run for jump in line.jumps]
        roles = {role_named(part.name) for jump in jumps for part in jump.parts}
        if any(jump.name for jump in jumps) or roles & {"from", "to", "head", "kind"}:
            return
        ways = {True} if "top" in roles else set(map(goes_up, jumps))
        if (kind := kind_in(title.text)) and ways == {kind == "snake"}:
            fix = f"Write just {kind}s above them, or remove it"
            self._draft.faults.append(
                title.fault(f"may be a title, or say that {kind}s follow. {fix}")
            )

    def _read_others(self, block: list[Line], following: list[Line]) -> None:
        numbered = [line for line in block if re.search(r"\d", line.words) and not line.is_comment]
        jumps_after = sum(len(line.jumps) for line in following if not line.aside)
        for line in block:
            if line.is_header:
                if self._title:
                    self._open_board()
                continue
            if kind_in(line.words[:200]) and len(words_in(line.words)) < 7:
                self._mention = line
            if self._read_count(line, jumps_after if line in numbered[-1:] else 0):
                continue
            if line.settings:
                self._read_settings(line)
            elif not self._read_heading(line):
                if line is block[-1] and jumps_after:
                    self._check_other_header(line, following[0])
                self._read_words(line)

    def _read_count(self, line: Line, jumps_after: int) -> bool:
        count, kind = count_in(line) or (None, None)
        if count == jumps_after:
            self._heading = self._open_list(kind, line) if kind else self._heading
            self._counts.open(jumps_after)
        elif count is not None and kind:
            self._counts.claim(line, count)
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

    def _check_other_header(self, line: Line, below: Line) -> None:
        names = [name for name in re.split(r"[,;\t|]", line.text) if name.strip()]
        if len(names) < 2 or line.is_comment or any(map(is_directed, below.jumps)):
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
            self._draft.faults.append(line.fault(_NOT_UNDERSTOOD))
        if NAMES_A_BOARD.search(line.words) and len(words_in(line.words)) < 5:
            self._open_board()
        self.prose[line.number], self._title = line.words, line

    @cached_property
    def _written(self) -> set[tuple[int | None, ...]]:
        jumps = (jump for line in self._rows for jump in line.jumps)
        return {tuple(part.number for part in jump.parts[:2]) for jump in jumps}

    def _check(self) -> None:
        """What only the whole text can show."""
        header = next((line.number for line in self._lines if line.is_header), 0)
        self._draft.faults += self._counts.faults(self._rows, header)
        led = next((line for line in self._rows if line.label_leads), None)
        if led and any(re.match(r'\s*"?\d', line.text) for line in self._rows):
            fix = "Move the word to the end, or remove the line"
            self._draft.faults.append(
                led.fault(f"starts with a word, and other jumps do not. {fix}")
            )
        self._draft.notes += _skipped_notes(self._skipped)


def _skipped_notes(lines: list[Line]) -> list[str]:
    if len(lines) > 2:
        numbers = listed(runs(line.number for line in lines), most=8)
        return [f"Lines {numbers} were taken as titles or remarks."]
    return [
        f"Line {line.number} was taken as a {'comment' if line.is_comment else 'title or remark'}: "
        f"{line.quoted}."
        for line in lines
    ]
