"""Reads moves that are told in words, such as "Ann rolled a 4 and moved from 10 to 14"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from solver.words.text import printable

MAX_SENTENCE_LENGTH = 400  # The rest of a longer line is not read.

# Parts of patterns. All but those for names and times are matched against lower case.
_GAP = r"[\s:=#\[(]*"  # What may stand before a number: ": " or " #".
# A cell, whose number is captured: " 14", " square 14" or " the position [14]".
_CELL = rf"{_GAP}(?:(?:the )?(?:position|pos|cell|square|tile|field|space|box)\b{_GAP})?"
_CELL += r"(-?\d{1,9})\b[\])]?"
_ARROW = r"(?:-+>|=+>|→|➜|➔|⟶)"
# " to", ", down to" or " ->".
_TO = rf"[\s,]*(?:(?:(?:up|down|back) )?to\b|{_ARROW})"

# "rolled a 4", "dice value: 4" or "threw 3 and 4". In "rolled 4, 10 to 14", the 10 is no die.
_ROLL = re.compile(
    r"(?:\b(?:roll(?:ed|s)?|thr(?:ew|ows?)|got|(?:dice?|die)(?: value| roll| shows)?)\b|🎲)"
    rf"(?: (?:a|an|the|dice?|die|and|got|of|value|number)\b)*{_GAP}"
    r"(-?\d{1,9}\b(?:(?:\s*[+=(,]\s*|\s+and\s+(?:an? )?)\d{1,2}\b(?!\s*(?:to\b|-+>|→)))*)"
)
# "from 10 to 14" or "10 -> 14". The start is group 1 or 2, and the end is group 3.
_FROM_TO = re.compile(rf"(?:\bfrom{_CELL}{_TO}|(?<![\d-])(\d{{1,9}})\s*{_TO}){_CELL}")
# "to 14 (from 10)".
_TO_FROM = re.compile(rf"\bto{_CELL}[\s,(]*from{_CELL}")
# An end alone: "landed on 14", "moved 4 steps to 14" or "position is 14"; not "moved 4 steps".
_ARRIVES = re.compile(
    r"\b(?:(?:mov|advanc|go|went|land|stay|remain|reach|back|now|still|climb|slid|slip|jump)\w*"
    rf"(?: (?:up|down|back|ahead|forward|\d+ \w+))?(?: (?:to|at|on))?|position(?: is)?"
    rf"|is (?:at|on)(?= (?:position|cell|square|tile))){_CELL}"
    r"(?! (?:step|square|cell|space|place|tile))"
)
_STAYS = re.compile(r"can(?:'|’| ?no)t move|could(?:n't| not) move|no move|not move|stays|remains")
# A word that says that the piece goes on from where the roll took it.
_CREATURE = re.compile(r"snake|ladder|chute|climb|slid|\bbit|back to|bounce")
# "at 14, climbs to 30", "14 -> 30" or only "to 30". The groups are as in _FROM_TO.
_JUMP = re.compile(
    rf"(?:\b(?:from|at|on){_CELL}\D{{0,40}}?|(\d{{1,9}})\s*)?(?:\bto\b|{_ARROW}){_CELL}"
)
# A further cell, straight after a move: " -> 30" or ", and then to 30".
_CHAINED = re.compile(rf"\s*(?:{_ARROW}|,? ?(?:and )?then to){_CELL}")
_MOVES = re.compile(r"\b(?:moved|moves|went|goes|advanced|advances)\b")
# Before a roll, it marks a summary and not a move: "total rolls: 53".
_STATISTIC = re.compile(r"\b(?:total|number of|average|mean|maximum|minimum|how many)\b")
_WHOSE_TURN = re.compile(r"['’]s turn")
_MISSES = re.compile(r"misses a turn on (\d{1,9})\s*$")
# A logger's date or time: "2024-05-17T", "12:30:05,123" or "9:41 PM".
_TIME = re.compile(r"\d{1,4}[-/]\d\d[-/]\d{1,4}T?|\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:Z| ?[AP]M)?")
# What may stand before a name: "Turn 3", a list's "7. ", or a logger's "INFO".
_COUNTER = re.compile(
    r"(?i)\b(?:turn|round|move|step|game)[ #:=]*\d+|^\W*\d+[.):]?\s+(?=\w)|\b(?:info|debug)\b"
)
# What may stand beside a name: "[main]", "(red)" or " at square 10".
_TAG = re.compile(r"\[[^\]]*\]|\([^)]*\)| (?:at|on) (?:position |cell |square )?\d+")


@dataclass(slots=True)
class Entry:
    """A move as the log has it. None is what it does not say.

    - `line`: the number of the line on which it begins.
    - `player`: the mover's name, or "".
    - `roll`: the roll. With none, the move is a missed turn.
    - `start`, `end`: the cells before and after the move.
    - `answer`: whether a question was answered rightly.
    - `text`: the move itself, where its line holds others too.
    - `stays`: it says that the piece did not move, and names no cell.
    - `jumps_to`: where a later line takes the piece, without saying from where.
    """

    line: int
    player: str
    roll: int | None
    start: int | None = None
    end: int | None = None
    answer: bool | None = None
    text: str = ""
    stays: bool = False
    jumps_to: int | None = None


def sentences(lines: list[str], labels: Collection[str]) -> list[Entry]:
    """The moves that the lines tell. The board's `labels`, in brackets or quotes, are ignored.

    A line with a roll begins a move. The lines after it may say where the piece went.
    """
    entries: list[Entry] = []
    on_turn = ""
    asides = [aside for label in map(printable, labels) for aside in (f"({label})", f"“{label}”")]
    for number, whole in enumerate(lines, 1):
        line = _TIME.sub(" ", _without(asides, whole)[:MAX_SENTENCE_LENGTH])
        words = _lower_case(line)
        roll = _ROLL.search(words)
        if roll and not _STATISTIC.search(words, 0, roll.start()):
            # The move may come before the roll: "Ann moved to 14 with a roll of 4".
            move = _MOVES.search(words, 0, roll.start())
            name_end = move.start() if move else roll.start()
            move_start = move.start() if move else roll.end()
            entries.append(Entry(number, _name(line[:name_end]) or on_turn, _total(roll[1])))
            _read_move(entries[-1], words[move_start:])
        elif missed := _MISSES.search(words):
            cell = int(missed[1])
            name = _name(line[: missed.start()])
            entries.append(Entry(number, name, roll=None, start=cell, end=cell))
        elif turn := _WHOSE_TURN.search(words):
            on_turn = _name(line[: turn.start()])
        elif entries and entries[-1].end is None and not entries[-1].stays:
            _read_move(entries[-1], words)
        elif entries:
            name = re.escape(entries[-1].player.lower())
            _read_later_jump(entries[-1], words, bool(re.search(rf"\b{name}\b", words)))
    return entries


def _without(asides: list[str], line: str) -> str:
    if "(" in line or "“" in line:  # Most lines have neither, and a board may have many labels.
        for aside in asides:
            line = line.replace(aside, "")
    return line


def _lower_case(line: str) -> str:
    """The line in lower case, with each letter in its place: "İ".lower() alone is two long."""
    return "".join(letter.lower()[0] for letter in line) if "İ" in line else line.lower()


def _name(words: str) -> str:
    """What stands before the roll, without a logger's prefix.

    >>> [_name(words) for words in ("[INFO] Turn 3: Ann Lee ", "[Ann] ", "7. Player 2: ")]
    ['Ann Lee', 'Ann', 'Player 2']
    """
    words = _COUNTER.sub(" ", words)
    untagged = _TAG.sub(" ", words)
    name = " ".join(re.findall(r"\w+", untagged if re.search(r"\w", untagged) else words))
    # Punctuation is gone, so "It's Ann's turn" is now "It s Ann s turn". Also "Ann has" rolled.
    return re.sub(r"^It(?: s| is) |(?: s turn)?(?: has| just| then)?$", "", name)


def _total(dice: str) -> int:
    """The total of "3 and 4", of "3 + 4 = 7", or of "7 (3 + 4)"."""
    faces = [int(face) for face in re.findall(r"-?\d+", dice)]
    return max(faces) if len(faces) > 2 and 2 * max(faces) == sum(faces) else sum(faces)


def _read_move(entry: Entry, words: str) -> None:
    """Fill in what the words say of the entry's answer, start and end."""
    if "right answer" in words:
        entry.answer = True
    elif "wrong answer" in words:
        entry.answer = False
    elif "answer" in words:
        entry.answer = None
    moved = words.find("moved from")
    if found := _FROM_TO.search(words, max(moved, 0)):
        entry.end = int(found[3])
        if moved >= 0 or not _CREATURE.search(words, 0, found.start()):  # Else it is a jump's.
            entry.start = int(found[1] or found[2])
    elif found := _TO_FROM.search(words):
        entry.end, entry.start = int(found[1]), int(found[2])
    elif found := _ARRIVES.search(words):
        entry.end = int(found[1])
    else:
        entry.stays = bool(_STAYS.search(words))
        return
    place = found.end()
    while found := _CHAINED.match(words, place) or _jump_after(words, place):
        entry.end = int(found.groups()[-1])
        place = found.end()


def _jump_after(words: str, place: int) -> re.Match[str] | None:
    """The first jump that is told after a word such as "snake", from this place in the words."""
    creature = _CREATURE.search(words, place)
    return _JUMP.search(words, creature.start()) if creature else None


def _read_later_jump(entry: Entry, words: str, names_the_mover: bool) -> None:
    """Add the jumps that a later line tells to the move.

    A jump from another cell is not this move's: some games tell it before the move.
    """
    found = _jump_after(words, 0)
    if not found and names_the_mover:
        found = _JUMP.search(words)
        if not found and (arrives := _ARRIVES.search(words)):
            entry.jumps_to = int(arrives[1])
    while found:
        start = found[1] or found[2]
        if start is None:
            entry.jumps_to = int(found[3])
        elif int(start) == entry.end:
            entry.end = int(found[3])
            entry.jumps_to = None
        found = _jump_after(words, found.end())
