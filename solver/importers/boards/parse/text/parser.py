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

# A short line may be a heading. A longer one is taken as a sentence.
_MOST_WORDS_IN_A_HEADING = 3
_MOST_WORDS_IN_A_BOARD_TITLE = 4  # "Level 2: the hard board"
_MOST_WORDS_IN_A_MENTION = 6  # "Snakes of India"
_LONGEST_MENTION = 200  # Characters.
_LISTS_SEARCHED = 99  # For an earlier one of the same kind. The limit keeps long texts fast.


def parse_text(text: str, draft: Draft) -> Document:
    """The tree of a text. Each line with a digit is given a meaning, or is a fault in `draft`."""
    if "\n<!--" in text:
        text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    root = Node()
    lines = read_opening(lines_of(text), root, draft)
    reader = _Reader(draft, root, lines)
    reader.read()
    return Document(root, Dialect.TEXT, reader.prose)


class _Reader:
    """Builds the tree. Under the root are the settings and the boards, which hold lists of jumps.

    A title may open a new board, so that the judge can tell when a text holds two.
    """

    def __init__(self, draft: Draft, root: Node, lines: list[Line]) -> None:
        self._draft = draft
        self._root = root
        self._lines = lines
        self._rows = [line for line in lines if line.jumps and not line.aside]
        self._is_readme = any(line.is_underlined or line.text.startswith("## ") for line in lines)
        self.prose: dict[int, str] = {}
        self._open_board()
        self._heading: Node | None = None  # The list that the last heading opened.
        self._title: Line | None = None  # The words since the last jump or heading.
        self._mention: Line | None = None  # The last line that spoke of one kind.
        self._last_jump_line = 0
        self._counts = Counts()
        self._skipped: list[Line] = []
        self._rules = Node("rules")

    def read(self) -> None:
        """Read the lines in blocks: of jumps, of lines set aside, and of anything else."""
        end = start_of_names(self._lines)
        lines, names = self._lines[:end], self._lines[end:]
        if names:
            self._draft.notes.append(f"The names from line {names[0].number} on were not used.")
        blocks = [list(run) for _, run in groupby(lines, _block_key)]
        for block, following in pairwise([*blocks, []]):
            if block[0].aside:
                self._read_aside(block)
            elif block[0].jumps:
                self._read_jumps(block)
            else:
                self._read_others(block, following)
        if self._rules.parts:
            self._root.parts.append(self._rules)
        self._check()

    def _open_board(self) -> None:
        self._board = Node("board")
        self._root.parts.append(self._board)

    def _open_list(self, kind: str | None, line: Line) -> Node:
        self._board.parts.append(Node(f"{kind or 'jump'}s", line=line.number))
        return self._board.parts[-1]

    def _read_aside(self, block: list[Line]) -> None:
        """Keep the pairs under their heading. The judge may take them, if no others are found."""
        pairs = [jump for line in block for jump in line.jumps]
        self._board.parts.append(Node(block[0].aside, parts=pairs, line=block[0].number))

    def _read_jumps(self, run: list[Line]) -> None:
        kind = kind_in(self._heading.name) if self._heading else None
        bare = [jump for line in run if line.is_bare for jump in line.jumps]
        directions = set(map(goes_up, bare))
        # Under a heading, a jump that goes against the others is a slip, not a convention.
        if kind and len(directions) > 1:
            for jump in bare:
                for part, role in zip(jump.parts, ("from", "to", "label"), strict=False):
                    part.name = role
        if not kind and self._mention:
            self._check_mention(self._mention, run)
        self._open_list(kind, run[0]).parts = [jump for line in run for jump in line.jumps]
        if self._counts.is_open:
            self._heading = self._mention = None
        self._counts.close(run, kind)
        self._title = None
        self._last_jump_line = run[-1].number

    def _check_mention(self, title: Line, run: list[Line]) -> None:
        """Add a fault if the jumps would turn round, were "Snakes of India" their heading."""
        jumps = [jump for line in run for jump in line.jumps]
        roles = {role_named(part.name) for jump in jumps for part in jump.parts}
        if any(jump.name for jump in jumps) or roles & {"from", "to", "head", "kind"}:
            return
        going_up = ["top" in roles or goes_up(jump) for jump in jumps]
        kind = kind_in(title.text)
        if (kind == "snake" and all(going_up)) or (kind == "ladder" and not any(going_up)):
            fix = f"Write just {kind}s above them, or remove it"
            self._draft.faults.append(
                title.fault(f"may be a title, or say that {kind}s follow. {fix}")
            )

    def _read_others(self, block: list[Line], following: list[Line]) -> None:
        """Read headers, counts, settings, headings and prose. `following` is the next block."""
        numbered = [line for line in block if re.search(r"\d", line.words) and not line.is_comment]
        jumps_after = sum(len(line.jumps) for line in following if not line.aside)
        for line in block:
            if line.is_header:
                if self._title:
                    self._open_board()
                continue
            if _mentions_a_kind(line):
                self._mention = line
            is_last_number = line in numbered[-1:]  # Only that can count the next block.
            if self._read_count(line, jumps_after if is_last_number else 0):
                continue
            if line.settings:
                self._read_settings(line)
            elif not self._read_heading(line):
                if line is block[-1] and jumps_after:
                    self._check_other_header(line, following[0])
                self._read_words(line)

    def _read_count(self, line: Line, jumps_after: int) -> bool:
        """Read the line as a count of jumps. False if it is none."""
        count, kind = count_in(line) or (None, None)
        if count == jumps_after:
            if kind:
                self._heading = self._open_list(kind, line)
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
        """Read the line as a heading such as "Snakes". False if it is none."""
        kind = heading_kind(line.words)
        if not kind or re.search(r"\d", GRID.sub("", line.words)):
            return False
        earlier_lists = self._board.parts[-_LISTS_SEARCHED:]
        if self._title and any(part.name == f"{kind}s" for part in earlier_lists):
            self._open_board()
        self._heading = self._open_list(kind, line)
        self._title = None
        return True

    def _check_other_header(self, line: Line, below: Line) -> None:
        """Refuse or note a line above jumps that looks like a header, but names no two ends."""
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
        """Take the line as a comment, title or remark; or as a fault, if it may be about cells."""
        lines_since_jump = line.number - self._last_jump_line if self._last_jump_line else 0
        word_count = len(words_in(line.words))
        is_short = word_count <= _MOST_WORDS_IN_A_HEADING
        if line.is_comment:
            if is_short and SIDE_BY_SIDE.search(line.words):  # Perhaps a jump, so it gets a note.
                self._skipped.append(line)
        elif is_prose(line.words, self._written, lines_since_jump, self._is_readme):
            if is_short:
                self._heading = None
            self._skipped.append(line)
        else:
            self._draft.faults.append(line.fault(_NOT_UNDERSTOOD))
        if NAMES_A_BOARD.search(line.words) and word_count <= _MOST_WORDS_IN_A_BOARD_TITLE:
            self._open_board()
        self.prose[line.number] = line.words
        self._title = line

    @cached_property
    def _written(self) -> set[tuple[int | None, ...]]:
        """The two ends of every jump in the text."""
        jumps = (jump for line in self._rows for jump in line.jumps)
        return {tuple(part.number for part in jump.parts[:2]) for jump in jumps}

    def _check(self) -> None:
        """Add the faults and notes that only the whole text can show."""
        header = next((line.number for line in self._lines if line.is_header), 0)
        self._draft.faults += self._counts.faults(self._rows, header)
        labelled = next((line for line in self._rows if line.starts_with_label), None)
        if labelled and any(re.match(r'\s*"?\d', line.text) for line in self._rows):
            fix = "Move the word to the end, or remove the line"
            self._draft.faults.append(
                labelled.fault(f"starts with a word, and other jumps do not. {fix}")
            )
        self._draft.notes += _skipped_notes(self._skipped)


def _block_key(line: Line) -> str | bool:
    """What the lines of one block share: the heading that sets them aside, or having jumps."""
    return line.aside or bool(line.jumps)


def _mentions_a_kind(line: Line) -> bool:
    if not kind_in(line.words[:_LONGEST_MENTION]):
        return False
    return len(words_in(line.words)) <= _MOST_WORDS_IN_A_MENTION


def _skipped_notes(lines: list[Line]) -> list[str]:
    if len(lines) > 2:
        numbers = listed(runs(line.number for line in lines), most=8)
        return [f"Lines {numbers} were taken as titles or remarks."]
    return [
        f"Line {line.number} was taken as a {'comment' if line.is_comment else 'title or remark'}: "
        f"{line.quoted}."
        for line in lines
    ]
