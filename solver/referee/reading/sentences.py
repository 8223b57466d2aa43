"""Joins lines of English into moves. Each move is three facts: who, the roll, and where."""

import re
from collections.abc import Collection
from functools import cache
from itertools import pairwise

from solver.referee.reading.entry import FIRST_CELLS, Entry, UnclearLogError, not_a_number
from solver.referee.reading.lines import read_lines
from solver.referee.reading.names import YOU
from solver.referee.reading.wording import (
    Cells,
    Statement,
    cells_in,
    lower_case,
    numbers_in,
    tells_a_step,
)
from solver.words.text import quoted

NO_STEP = None, *FIRST_CELLS  # The ends that a piece may have without a roll.

_WINNING = r"wins|won(?!['’])|winner|you win\b"
_WINS = re.compile(rf"(?i)\b(?:{_WINNING})\b(?!\W*\d)")  # Not "wins: 3".
_GAME_ENDS = re.compile(rf"(?i)\b(?:{_WINNING}|game over|new game|game #?\d+\W*$)")
_CAPTURE = re.compile(r"(?i)captur|knock|kick|bump|\bsen[dt]s?\b.*\b(?:home|start)")
# All that follows a name in a list of positions, such as "Ann: 12, Bo: 5".
_LISTED = re.compile(r"(?: is)?['\"]?\s*(?:[:=]|-+>|at|on|is)\s*(-?\d{1,9})\W*")


def sentences(lines: list[str], labels: Collection[str]) -> list[Entry]:
    """The moves that the `lines` tell. The board's `labels`, in brackets or quotes, are ignored."""
    said = list(read_lines(lines, labels))
    names = {line.name for line in said if line.kind != "other"} - {"", YOU}
    reader = _Reader(names)
    for number, line in enumerate(said, 1):
        reader.read(number, line)
    entries = reader.entries
    for entry in reader.unsure_starts:
        if entry.has_end:  # It can be checked without that start.
            entry.start, entry.doubt = None, ""
    for entry, following in pairwise([*entries, Entry(0, "", None)]):
        # A later cell may belong to the next move: its jump, or the start of a new game.
        next_cells = (following.end, *FIRST_CELLS) if following.line else ()
        if entry.jumps_to is not None and entry.jumps_to not in next_cells:
            entry.end, entry.jumps_to = entry.jumps_to, None
    if all(entry.player in ("", YOU) for entry in entries):  # Several may share the keyboard.
        for entry in entries:
            entry.player = ""
    return entries


class _Reader:
    """Collects `entries`. A roll begins a move, and the lines up to the next turn may end it."""

    def __init__(self, names: Collection[str]) -> None:
        self.entries: list[Entry] = []
        self.unsure_starts: list[Entry] = []  # Their start was told before any call to play.
        self._names = {lower_case(name): name for name in names if not name.isdigit()}
        for words, name in list(self._names.items()):
            short = re.sub(r"^player ?(?=\d+$)", "p", words)  # As in "P1: 12".
            self._names.setdefault(short, name)
        choices = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._mention = re.compile(rf"\b({choices or '(?!)'})\b(?<!\ba)")  # "A" is in "A snake".
        self._parts = cache(self._parts_of)
        self._move: Entry | None = None  # The move that further lines may add to.
        self._latest: dict[str, Entry] = {}  # Each player's last move in this game.
        self._earns_roll = False  # Whether the last roll's own line spoke of another roll.
        self._on_turn = ""  # Who was last called on to play.
        self._is_called = False  # Whether that was since the last roll.
        self._standing: dict[str, int] = {}  # Cells told since the last roll, by player.
        self._since_call: set[str] = set()  # The players whose cell was told after the call.
        self._early: set[str] = set()  # The wordings of cells that come before the first roll.
        self._doubt = ""  # For the next move.

    def read(self, number: int, line: Statement) -> None:
        """Take in the `line` with this `number`."""
        if line.kind == "broken":
            raise not_a_number(line.text, number)
        if line.kind == "unclear":
            raise _no_single_roll(number, line)
        if line.kind in ("roll", "miss"):
            if not self._repeats_the_roll(line):
                self._begin(number, line)
        elif line.kind == "turn":
            if not (line.name == YOU and self._is_called):
                self._on_turn, self._is_called = line.name, True
            if line.cells.end is not None:
                self._standing[self._on_turn] = line.cells.end
                self._since_call.add(self._on_turn)
        elif line.text:
            self._read_other(number, line)

    def _repeats_the_roll(self, line: Statement) -> bool:
        """Whether it is a remark on the last roll, such as "You rolled a 6, so roll again"."""
        move = self._move
        if not line.earns_roll or self._earns_roll or move is None or line.cells.end is not None:
            return False
        return line.roll == move.roll and line.name in ("", YOU, move.player)

    def _begin(self, number: int, line: Statement) -> None:
        name, cells = line.name, line.cells
        if name in ("", YOU):
            name = self._on_turn or name
        else:
            self._on_turn = ""  # Where rolls are named, a later "You" is somebody else.
        start = cells.start
        if start is None:
            start = self._standing.get(name, self._standing.get(""))
        self._move = Entry(number, name, line.roll, start, cells.end, cells.answer)
        self._move.stays, self._move.unread = cells.stays, cells.unread
        self._move.doubt = self._doubt
        self.entries.append(self._move)
        if cells.start is not None and "from" not in line.text.lower():
            self._move.doubt = _doubt_of_start(line, cells.start) or self._doubt
        self._latest[name] = self._move
        if cells.end is None:
            self._move.wins = bool(_WINS.search(line.text))
        if start != cells.start and name not in self._since_call:
            self.unsure_starts.append(self._move)
        self._since_call.clear()
        self._earns_roll, self._is_called, self._doubt = line.earns_roll, False, ""
        self._standing.clear()

    def _read_other(self, number: int, line: Statement) -> None:
        is_capture, ends_game, wording, parts = self._parts(line)
        for name, cells in parts:
            if not is_capture and self._ends_an_earlier_move(name, cells):
                self._move = self._latest[name]
            move = self._move
            if is_capture and not (move and name == move.player and len(parts) > 1):
                self._standing.clear()  # The cells are those of the piece that is sent home.
                if move:
                    move.unread += numbers_in(line.text)
            elif move and self._is_about_the_move(move, name, cells, wording):
                self._add(move, number, line, name, cells)
            elif cells.is_move or (name and cells.end not in NO_STEP and tells_a_step(line.text)):
                raise _no_single_roll(number, line)
            elif cells.end is not None:
                self._note_standing(number, name, cells.end, cells.has_moved, wording)
        if ends_game:
            self._note_winner(line, [name for name, _ in parts])
            self._move = None
            self._latest.clear()
            self._standing.clear()

    def _ends_an_earlier_move(self, name: str, cells: Cells) -> bool:
        """Whether it is the first word of where a player went, as in a list after each round."""
        if not self._is_a_player(name) or self._latest[name].has_end:
            return False
        return not self._is_called and not cells.is_move and cells.end not in NO_STEP

    def _note_winner(self, line: Statement, names: list[str]) -> None:
        """Mark the last move as a win, if the `line` says so of its player and of nobody else."""
        move = self._move
        if move and not self._is_called and _WINS.search(line.text):
            is_you = move.player == YOU and "you" in line.text.lower().split()
            is_named = bool(move.player) and names == [move.player]
            move.wins = move.end is None and (is_you or is_named)

    def _parts_of(self, line: Statement) -> tuple[bool, bool, str, list[tuple[str, Cells]]]:
        """Whether a line tells a capture, or a game's end; its wording; and each player's cells."""
        before, *rest = self._mention.split(lower_case(line.text))
        parts = []
        for name, words in zip(rest[::2], rest[1::2], strict=True):
            if listed := _LISTED.fullmatch(words):
                cells = Cells(end=int(listed[1]))
            else:  # With one name, what stands before it is about that player too.
                cells = cells_in(f"{before} {words}" if len(rest) == 2 else words)
            parts.append((self._names[name], cells))
        # Words before a verb count as a name only where they cannot be mistaken for a stranger.
        is_name = line.name == YOU or line.cells.is_move or not self._names
        return (
            bool(_CAPTURE.search(line.text)) and not re.search(r"(?i)snake|chute", line.text),
            bool(_GAME_ENDS.search(line.text)),
            re.sub(r"\d+", "", line.text.replace(line.name, "")),
            parts or [(line.name if is_name else "", line.cells)],
        )

    def _is_about_the_move(self, move: Entry, name: str, cells: Cells, wording: str) -> bool:
        """Whether a player's cells belong to the last roll, and not to one that is to come."""
        if self._is_called and (name in ("", YOU, self._on_turn) or name != move.player):
            return self._on_turn == move.player and cells.has_moved and move.end is None
        if name in ("", YOU) or move.player in ("", YOU):
            is_another = name in self._names.values() and move.player == YOU
            is_another |= name == YOU and move.player != YOU and self._is_a_player(YOU)
            return not is_another and wording not in self._early
        return name == move.player

    def _is_a_player(self, name: str) -> bool:
        """Whether a move of this game is by that name. One by "You" may have been renamed since."""
        return bool(name) and name in self._latest and self._latest[name].player == name

    def _note_standing(
        self, number: int, name: str, cell: int, has_moved: bool, wording: str
    ) -> None:
        """Keep a cell that is told before a roll, as the start of that player's move."""
        if self._move and not self._is_called and not self._is_a_player(name):
            self._move.unread += (cell,)
        if has_moved and self.entries:
            return
        is_named = name in self._names.values() or (name == YOU and self._is_a_player(YOU))
        if self._is_called:
            player = name if is_named else self._on_turn
            self._standing[player] = cell
            self._since_call.add(player)
        elif is_named:
            self._standing[name] = cell
        elif not has_moved:
            if self.entries:
                self._doubt = f"the cell on line {number:,} may be before a roll or after one"
            else:
                self._early.add(wording)
            self._standing[""] = cell

    def _add(self, move: Entry, number: int, line: Statement, name: str, cells: Cells) -> None:
        """Add what a later line says to the move."""
        move.unread += cells.unread
        if cells.answer is not None:
            move.answer = cells.answer
        move.stays |= cells.stays
        if cells.end is None:
            return
        if move.player in ("", YOU) and name:
            move.player = name
        start = cells.start if cells.jump_from is None else cells.jump_from
        if move.end is None:
            move.end = cells.end
            if cells.start is not None:
                move.start, move.start_is_late = cells.start, True
        elif start is not None and start in (move.end, move.jumps_to):
            move.end, move.jumps_to = cells.end, None
        elif cells.is_move and (start != move.start and move.start is not None):
            raise _no_single_roll(number, line)
        elif cells.is_move:
            move.start, move.end = start, cells.end
        elif start is None and (name or cells.has_moved):
            move.jumps_to = None if cells.end == move.end else cells.end
            if not cells.has_moved:  # It may be no cell, so the end that was told counts too.
                move.unread += (move.end,)
        else:  # It may be the next move's jump, or the next player's cell.
            move.unread += (cells.end,)


def _doubt_of_start(line: Statement, start: int) -> str:
    """What else the `start` in a roll's `line` may be, where no "from" marks it; or ""."""
    if "+" in line.text and 1 <= start <= 6:
        return f"the {start} may be one of two dice"
    return f"the {start} may be the number of steps" if start == line.roll else ""


def _no_single_roll(number: int, line: Statement) -> UnclearLogError:
    return UnclearLogError(
        f"Line {number:,} looks like a move, but no single roll was found for it: "
        f"{quoted(line.text.strip())}."
    )
