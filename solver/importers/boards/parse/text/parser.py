"""Text, CSV and Markdown as a tree: each line in the light of the counts and headings around it."""

import re
from itertools import groupby, pairwise

from solver.files.draft import Draft
from solver.importers.boards.parse.text.classify import lines_of
from solver.importers.boards.parse.text.lines import Line, directions_in
from solver.importers.boards.parse.text.numbers import count_in, read_opening, start_of_names
from solver.importers.boards.parse.text.prose import GRID, NAMES_A_BOARD, is_prose
from solver.importers.boards.parse.text.sections import without_other_sections
from solver.importers.boards.tree import Dialect, Document, Node
from solver.importers.boards.words import heading_kind, plain, role_named, words_in
from solver.importers.decode import unsupported
from solver.words.text import listed, runs

_AXES = {"x", "y", "row", "col", "column"}
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)  # A comment in Markdown.
_MOST_WORDS_IN_A_TITLE = 4  # As in "Level 2: the hard board". A longer line is a sentence.


def parse_text(text: str, draft: Draft) -> Document:
    """The tree of a text. Each line with a digit is given a meaning, or is a fault in `draft`."""
    text = (
        _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text) if "\n<!--" in text else text
    )
    lines = list(without_other_sections(lines_of(text)))
    read_opening(lines, draft)
    if names := lines[start_of_names(lines) :]:
        draft.notes.append(f"The names from line {names[0].number} on were not used.")
    return _Reader(draft, lines[: len(lines) - len(names)]).document()


class _Reader:
    """Builds the tree. Under the root are the settings and the boards, which hold lists of jumps.

    A title may open a new board, so that the judge can tell when a text holds two.
    """

    def __init__(self, draft: Draft, lines: list[Line]) -> None:
        self._draft, self._lines = draft, lines
        self._is_readme = any(line.is_underlined or line.text.startswith("## ") for line in lines)
        jumps = (jump.parts[:2] for line in lines for jump in line.jumps)
        self._written = {tuple(str(end.value) for end in ends) for ends in jumps}
        self._settings: list[Node] = []
        self._boards = [Node("board")]
        self._prose: dict[int, str] = {}
        self._remarks: list[int] = []  # The lines that were passed over, but for plain comments.
        self._kind: str | None = None  # That of the last heading.
        self._is_counted = False  # Whether a count waits for its block.
        self._counted: list[set[bool]] = []  # The directions in each counted block of no kind.
        self._has_title = False  # Whether words came since the last jump or heading.
        self._last_jump_line = 0

    def document(self) -> Document:
        blocks = [list(run) for _, run in groupby(self._lines, lambda line: bool(line.jumps))]
        for block, following in pairwise([*blocks, []]):
            if block[0].jumps:
                self._read_jumps(block)
            else:
                self._read_others(block, following)
        if self._counted[2:] or self._counted in ([{True}] * 2, [{False}] * 2):
            self._draft.faults.append(
                "Two counted blocks go the same way, so it is unclear which holds the snakes. "
                "Keep one board, and write snakes or ladders before each count."
            )
        if self._remarks:
            lines = listed(runs(self._remarks), most=8)
            self._draft.notes.append(f"Taken as a title or a remark: line {lines}.")
        rules = [part for part in self._settings if part.name.lower().startswith("rules.")]
        parts = [part for part in self._settings if part not in rules]
        if rules:
            parts.append(Node("rules", parts=[Node(rule.own_name, rule.value) for rule in rules]))
        return Document(Node(parts=parts + self._boards), Dialect.TEXT, self._prose)

    def _read_jumps(self, block: list[Line]) -> None:
        directions = directions_in(block) if self._kind or self._is_counted else set()
        # Under a heading, a jump that goes against the others is a slip, not a convention.
        if self._kind and len(directions) > 1:
            for jump in [jump for line in block if line.is_bare for jump in line.jumps]:
                for part, role in zip(jump.parts, ("from", "to", "label"), strict=False):
                    part.name = role
        jumps = [jump for line in block for jump in line.jumps]
        self._boards[-1].parts.append(
            Node(f"{self._kind or 'jump'}s", None, jumps, block[0].number)
        )
        if self._is_counted:
            self._counted += [directions] if directions and not self._kind else []
            self._kind = None
        self._is_counted = self._has_title = False
        self._last_jump_line = block[-1].number

    def _read_others(self, block: list[Line], following: list[Line]) -> None:
        """Read headers, counts, settings, headings and prose. `following` is the next block."""
        numbered = [line for line in block if re.search(r"\d", line.words) and not line.is_comment]
        for line in block:
            # Only the last number can count the next block.
            jumps = sum(len(line.jumps) for line in following) if line in numbered[-1:] else 0
            count, kind = count_in(line) or (None, heading_kind(line.words))
            if line.is_header:
                self._boards += [Node("board")] if self._has_title else []
            elif count == jumps:
                self._kind, self._is_counted = kind or self._kind, jumps > 0
            elif count is not None and kind:
                self._draft.faults.append(line.fault("is not the count of the jumps below it"))
            elif line.settings:
                self._settings += line.settings
            elif kind and not re.search(r"\d", GRID.sub("", line.words)):
                is_repeated = any(part.name == f"{kind}s" for part in self._boards[-1].parts[-2:])
                self._boards += [Node("board")] if self._has_title and is_repeated else []
                self._kind, self._has_title = kind, False
            else:
                self._read_words(line, following[:1] if line is block[-1] else [])

    def _read_words(self, line: Line, below: list[Line]) -> None:
        """Take the line as a comment, title or remark; or as a fault, if it may be about cells."""
        names = [name for name in re.split(r"[,;\t|]", line.text) if name.strip()]
        is_like_header = names[1:] and not line.is_comment and below and below[0].jumps
        if is_like_header and any(plain(name) in _AXES or role_named(name) for name in names):
            fix = "name the columns from and to, and give cell numbers"
            raise unsupported(f"Line {line.number}: {fix}.")
        is_title = len(words_in(line.words)) <= _MOST_WORDS_IN_A_TITLE
        lines_since_jump = line.number - self._last_jump_line if self._last_jump_line else 0
        is_remark = is_prose(line.words, self._written, lines_since_jump, self._is_readme)
        if not line.is_comment and not is_remark:
            fix = "Write it as in 4 14 or size 100, or remove it"
            fault = f"is not a jump, a size or a count of the next jumps. {fix}"
            self._draft.faults.append(line.fault(fault))
        elif not line.is_comment or re.search(r"\d\W+\d", line.words):
            self._remarks.append(line.number)
        if is_title and not line.is_comment:
            self._kind = None
        if is_title and NAMES_A_BOARD.search(line.words):
            self._boards.append(Node("board"))
        self._prose[line.number] = line.words
        self._has_title = True
