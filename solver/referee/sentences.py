"""Reads moves that are told in words, such as "Ann rolled a 4 and moved from 10 to 14"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from solver.words.text import printable

MAX_SENTENCE_LENGTH = 400  # The rest of a longer line is not read.

_GAP = r"[\s:=#\[(]*"
_CELL = rf"{_GAP}(?:(?:the )?(?:position|pos|cell|square|tile|field|space|box)\b{_GAP})?"
_CELL += r"(-?\d{1,9})\b[\])]?"
_ARROW = r"(?:-+>|=+>|→|➜|➔|⟶)"
_TO = rf"[\s,]*(?:(?:(?:up|down|back) )?to\b|{_ARROW})"

_ROLL = re.compile(
    r"(?:\b(?:roll(?:ed|s)?|thr(?:ew|ows?)|got|(?:dice?|die)(?: value| roll| shows)?)\b|🎲)"
    rf"(?: (?:a|an|the|dice?|die|and|got|of|value|number)\b)*{_GAP}"
    r"(-?\d{1,9}\b(?:(?:\s*[+=(,]\s*|\s+and\s+(?:an? )?)\d{1,2}\b(?!\s*(?:to\b|-+>|→)))*)"
)
_FROM_TO = re.compile(rf"(?:\bfrom{_CELL}{_TO}|(?<![\d-])(\d{{1,9}})\s*{_TO}){_CELL}")
_TO_FROM = re.compile(rf"\bto{_CELL}[\s,(]*from{_CELL}")
_ARRIVES = re.compile(
    r"\b(?:(?:mov|advanc|go|went|land|stay|remain|reach|back|now|still|climb|slid|slip|jump)\w*"
    rf"(?: (?:up|down|back|ahead|forward|\d+ \w+))?(?: (?:to|at|on))?|position(?: is)?"
    rf"|is (?:at|on)(?= (?:position|cell|square|tile))){_CELL}"
    r"(?! (?:step|square|cell|space|place|tile))"
)
_STAYS = re.compile(r"can(?:'|’| ?no)t move|could(?:n't| not) move|no move|not move|stays|remains")
_CREATURE = re.compile(r"snake|ladder|chute|climb|slid|\bbit|back to|bounce")
_JUMP = re.compile(
    rf"(?:\b(?:from|at|on){_CELL}\D{{0,40}}?|(\d{{1,9}})\s*)?(?:\bto\b|{_ARROW}){_CELL}"
)
_CHAINED = re.compile(rf"\s*(?:{_ARROW}|,? ?(?:and )?then to){_CELL}")
_MOVES = re.compile(r"\b(?:moved|moves|went|goes|advanced|advances)\b")
_STATISTIC = re.compile(r"\b(?:total|number of|average|mean|maximum|minimum|how many)\b")
_WHOSE_TURN = re.compile(r"['’]s turn")
_MISSES = re.compile(r"misses a turn on (\d{1,9})\s*$")
_TIME = re.compile(r"\d{1,4}[-/]\d\d[-/]\d{1,4}T?|\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:Z| ?[AP]M)?")
_COUNTER = re.compile(
    r"(?i)\b(?:turn|round|move|step|game)[ #:=]*\d+|^\W*\d+[.):]?\s+(?=\w)|\b(?:info|debug)\b"
)
_TAG = re.compile(r"\[[^\]]*\]|\([^)]*\)| (?:at|on) (?:position |cell |square )?\d+")


@dataclass(slots=True)
class Entry:
    """A move as the log has it. None is what it does not say; with no `roll`, a missed turn."""

    line: int
    player: str
    roll: int | None
    start: int | None = None
    end: int | None = None
    answer: bool | None = None
    text: str = ""  # The move itself, where its line holds others too.
    stays: bool = False  # It says that the piece did not move, and names no cell.
    jumps_to: int | None = None  # Where a later line takes the piece, without saying from where.


def sentences(lines: list[str], labels: Collection[str]) -> list[Entry]:
    """A line with a roll begins a move. The lines after it may say where the piece went."""
    entries: list[Entry] = []
    on_turn = ""
    asides = [aside for label in map(printable, labels) for aside in (f"({label})", f"“{label}”")]
    for number, whole in enumerate(lines, 1):
        for aside in asides if "(" in whole or "“" in whole else ():
            whole = whole.replace(aside, "")
        line = _TIME.sub(" ", whole[:MAX_SENTENCE_LENGTH])
        words = "".join(letter.lower()[0] for letter in line) if "İ" in line else line.lower()
        if (roll := _ROLL.search(words)) and not _STATISTIC.search(words, 0, roll.start()):
            told_first = _MOVES.search(words, 0, roll.start())
            name = _name(line[: (told_first or roll).start()]) or on_turn
            entries.append(Entry(number, name, _total(roll[1])))
            _read_move(entries[-1], words[told_first.start() if told_first else roll.end() :])
        elif missed := _MISSES.search(words):
            cell = int(missed[1])
            entries.append(Entry(number, _name(line[: missed.start()]), None, cell, cell))
        elif turn := _WHOSE_TURN.search(words):
            on_turn = _name(line[: turn.start()])
        elif entries and entries[-1].end is None and not entries[-1].stays:
            _read_move(entries[-1], words)
        elif entries:
            name = re.escape(entries[-1].player.lower())
            _read_later_jump(entries[-1], words, bool(re.search(rf"\b{name}\b", words)))
    return entries


def _name(words: str) -> str:
    """What stands before the roll, without a logger's prefix.

    >>> [_name(words) for words in ("[INFO] Turn 3: Ann Lee ", "[Ann] ", "7. Player 2: ")]
    ['Ann Lee', 'Ann', 'Player 2']
    """
    words = _COUNTER.sub(" ", words)
    untagged = _TAG.sub(" ", words)
    name = " ".join(re.findall(r"\w+", untagged if re.search(r"\w", untagged) else words))
    return re.sub(r"^It(?: s| is) |(?: s turn)?(?: has| just| then)?$", "", name)


def _total(dice: str) -> int:
    """The total of "3 and 4", of "3 + 4 = 7", or of "7 (3 + 4)"."""
    faces = [int(face) for face in re.findall(r"-?\d+", dice)]
    return max(faces) if len(faces) > 2 and 2 * max(faces) == sum(faces) else sum(faces)


def _read_move(entry: Entry, words: str) -> None:
    if "answer" in words:
        entry.answer = (
            True if "right answer" in words else False if "wrong answer" in words else None
        )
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
        entry.end, place = int(found.groups()[-1]), found.end()


def _jump_after(words: str, place: int) -> re.Match[str] | None:
    creature = _CREATURE.search(words, place)
    return _JUMP.search(words, creature.start()) if creature else None


def _read_later_jump(entry: Entry, words: str, names_the_mover: bool) -> None:
    """A jump from another cell is not this move's: some games tell it before the move."""
    found = _jump_after(words, 0) or (_JUMP.search(words) if names_the_mover else None)
    if not found and names_the_mover and (arrives := _ARRIVES.search(words)):
        entry.jumps_to = int(arrives[1])
    while found:
        if (start := found[1] or found[2]) is None:
            entry.jumps_to = int(found[3])
        elif int(start) == entry.end:
            entry.end, entry.jumps_to = int(found[3]), None
        found = _jump_after(words, found.end())
