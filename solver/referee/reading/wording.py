"""What one line of English says about a roll and about cells. It knows of no other line."""

import re
from typing import NamedTuple

from solver.game.throws import Throw
from solver.referee.reading.entry import NOT_A_NUMBER
from solver.referee.reading.names import subject, whose_turn

# Parts of patterns. All are matched against lower case.
_GAP = r"[\s:=#\[(]*"  # What may stand before a number: ": " or " #".
_PLACE = r"(?:position|pos|cell|square|tile|field|space|box)"
# A cell, whose number is captured: " 14", " square 14" or " the position [14]".
_CELL = rf"{_GAP}(?:(?:the )?{_PLACE}\b{_GAP})?(-?\d{{1,9}})\b[\])]?"
_ARROW = r"(?:-+>|=+>|→|➜|➔|⟶)"
_TO = rf"[\s,]*(?:(?:(?:up|down|back) )?to\b|{_ARROW})"  # " to", ", down to" or " ->".

# "rolled a 4", "dice value: 4" or "threw 3 and 4". In "rolled 4, 10 to 14", the 10 is no die.
_ROLL = re.compile(
    r"(?:\b(?:roll(?:ed|s)?|thr(?:ew|ows?)|got|dice?|die|it'?s(?= an? \d+\W*$))\b|🎲)"
    r"(?: (?:a|an|the|dice?|die|and|got|of|value|number|roll|shows|outcome|result|is|again)\b)*"
    rf"{_GAP}(-?\d{{1,9}}\b(?:(?:\s*[+=(,]\s*|\s+and\s+(?:an? )?)\d{{1,2}}\b"
    r"(?!\s*(?:to\b|-+>|→)))*)"
)
_SUM = re.compile(rf"\b(\d{{1,9}}) ?\+ ?(-?\d{{1,9}}) ?(?:{_ARROW}|=)")  # "10 + 4 -> 14"
# Before a roll, it marks a summary or a rule, and not a move: "total rolls: 53", "must roll 6".
_NO_ROLL = re.compile(
    r"\b(?:total|number of|average|mean|maximum|minimum|how many)\b|\b(?:must|needs? to|if you) $"
)
# After a roll, it marks a rule or a summary too: "Roll a 6 to start", "rolled 53 times".
_NO_ROLL_AFTER = re.compile(
    r"(?: or (?:an? )?\d)? (?:to (?:start|enter|begin|open|win|finish)|times\b(?! \d))"
)
_RANGE = re.compile(r"(?<=[a-z]) ?\(1 ?(?:-|to) ?\d\d?\)(?= ?:)")  # "Your roll (1-6): 4" is a 4.
_ROLL_COUNTER = re.compile(r"(?i)\b(roll|throw) ?# ?\d+(?= ?[:=] *\d)")  # "Roll #3: 5" is a 5.
# But in "Roll 3: 5", either number may be the roll.
_TWO_NUMBERS = re.compile(r"(?:roll|throw|dice?|die) \d+ ?[:=] *\d+\W*$")
_AGAIN = re.compile(r"\b(?:(?:rolls?|go|goes|plays?) again|another|extra|bonus)\b")
# "from 10 to 14" or "10 -> 14". The start is group 1 or 2, and the end is group 3.
_FROM_TO = re.compile(rf"(?:\bfrom{_CELL}{_TO}|(?<![\d-])(\d{{1,9}})\s*{_TO}){_CELL}")
_TO_FROM = re.compile(rf"\bto{_CELL}[\s,(]*from{_CELL}")  # "to 14 (from 10)".
_WAS = re.compile(rf"\b(?:(?:old|previous) {_PLACE}|was (?:at|on)){_CELL}")
# An end alone: "landed on 14", "moved 4 steps to 14" or "position is 14"; not "moved 4 steps".
_ARRIVES = re.compile(
    r"\b(?:(?:mov|advanc|go|went|land|stay|remain|reach|back|now|still|climb|slid|slip|jump|end)\w*"
    r"(?: (?:up|down|back|ahead|forward|\d+ \w+))?(?: (?:to|at|on))?"
    r"|position(?: of [\w ]{1,30}?(?= is|:))?(?: is)?"
    rf"|(?:is|are|re|am)(?: currently)? (?:at|on)){_CELL}"
    r"(?! (?:step|square|cell|space|place|tile|turn|move))"
)
# Numbers that look like a cell which the piece came to, and are not.
_NO_CELL = re.compile(
    r"\b(?:to|would|must|should|cannot|can't) (?:reach|land|get|go|move)\b[a-z ]*\d+"  # Unreached.
    r"|\b(?:finish\w*|ranked|came)(?: the game)? (?:at|in) position #?\d\b"  # A placing.
    r"|\b(?:is over|exceeds|beyond|more than) \d+"  # The board's size.
    r"| (?:by|forward|ahead) \d+(?= to\b)"  # The steps in "moves by 4 to 14".
)
_STAYS = re.compile(
    r"can(?:'|’| ?no)t move|could(?:n't| not) move|no move|not move|\b(?:stay|remain)s?\b"
    r"|too (?:far|high)|overshoots?\b|exceeds|out of (?:the )?(?:board|bounds|range)"
)
# A word that says that the piece goes on from where the roll took it.
_CREATURE = re.compile(r"snake|ladder|chute|climb|slid|\bbit|back to|bounce")
# "at 14, climbs to 30", "14 -> 30" or only "to 30". The groups are as in _FROM_TO.
_JUMP = re.compile(
    rf"(?:\b(?:from|at|on){_CELL}\D{{0,40}}?|(\d{{1,9}})\s*)?(?:\bto\b|{_ARROW}){_CELL}"
)
# A further cell, straight after a move: " -> 30", ", on to 30" or ", and then to 30".
_CHAINED = re.compile(rf"\s*(?:{_ARROW}|,? ?(?:and )?(?:then|on|forward) to){_CELL}")
_AT_LAST = re.compile(rf"\b(?:now (?:at|on)|end\w* up (?:at|on)|(?:new|final) {_PLACE}){_CELL}")
_MOVES = re.compile(r"\b(?:moved|moves|went|goes|advanced|advances)\b")
_MOVES_TO = re.compile(rf"{_MOVES.pattern}(?: \w+){{0,3}} to{_CELL}")  # "moves 2 steps to 14".
_CHANGE = re.compile(r"\b(?:mov|advanc|go|went|land|reach|jump|end|now|new|final)")
# A row of a printed board: seven short numbers or more, and nothing else.
_BOARD_ROW = re.compile(r"(?:[^\w:=>]*+(?>\w{0,2}\d\w{0,2}\b)){7,}\W*")
_MISSES = re.compile(r"(?:misses a turn|is held) on (\d{1,9})\s*$")
# A roll or a cell that is no whole number: "to NaN", "rolled a 2.5".
_BROKEN = re.compile(
    rf"(?:\b(?:from|to|at|on|is|roll(?:ed|s)?(?: an?)?|threw(?: an?)?|dice?|die|{_PLACE})\b"
    rf"|{_ARROW}|\+){_GAP}({NOT_A_NUMBER}|\d+\.\d+\b(?! ?(?:%|m?s\b|sec|turns)))"
    rf"|\b(nan|undefined)\b"
)


class Cells(NamedTuple):
    """What some words say of one piece.

    - `start`, `end`: where it was, and where it came to rest.
    - `stays`: they say that it did not move, or rolled too high.
    - `answer`: whether a question was answered rightly.
    - `jump_from`: the cell from which a jump took it to `end`, if the words tell only that.
    - `has_moved`: the words tell a change, and not just where the piece stands.
    - `is_move`: they tell a whole move, as in "moved from 10 to 14".
    - `unread`: the numbers that follow, whose meaning is unknown.
    """

    start: int | None = None
    end: int | None = None
    stays: bool = False
    answer: bool | None = None
    jump_from: int | None = None
    has_moved: bool = False
    is_move: bool = False
    unread: tuple[int, ...] = ()


class Statement(NamedTuple):
    """What a line says.

    - `kind`: "roll", "miss" for a missed turn, "turn" for a call to play, or "other".
      A "broken" line has `text` in place of a number. An "unclear" one has no single roll.
    - `text`: the line itself.
    - `name`: who acts in it, or "".
    - `roll`, `cells`: the roll, and the cells that follow it.
    - `earns_roll`: it says that another roll follows.
    """

    kind: str
    text: str
    name: str = ""
    roll: int | None = None
    cells: Cells = Cells()
    earns_roll: bool = False


def read_line(text: str) -> Statement:
    """What the line `text` says."""
    text = re.sub(r"(?<=\d)\.0+\b", "", text)
    if "(1" in text:
        text = _RANGE.sub("", text)
    if "#" in text:
        text = _ROLL_COUNTER.sub(r"\1", text)
    words = lower_case(text)
    roll = _ROLL.search(words)
    if roll and (_NO_ROLL.search(words[: roll.start()]) or _NO_ROLL_AFTER.match(words, roll.end())):
        return Statement("other", "")
    if broken := _BROKEN.search(words):
        return Statement("broken", text[slice(*broken.span(1 if broken[1] else 2))])
    if roll and _TWO_NUMBERS.match(words, roll.start()):
        return Statement("unclear", text)
    if roll:
        return _line_with_roll(text, words, roll)
    if total := _SUM.search(words):
        cells = cells_in(f"from {total[1]} to {words[total.end() :]}")
        return Statement("roll", text, subject(text[: total.start()]), int(total[2]), cells)
    if missed := _MISSES.search(words):
        cell = int(missed[1])
        return Statement("miss", text, subject(text[: missed.start()]), None, Cells(cell, cell))
    if _BOARD_ROW.fullmatch(words):
        return Statement("other", "")
    cells = cells_in(words)
    if cells.end is not None and re.search(r"\b(?:rolled|threw)\b", words):
        return Statement("unclear", text)
    if not cells.has_moved and (name := whose_turn(text)):
        return Statement("turn", text, name, None, cells)
    return Statement("other", text, _mover(text, words), None, cells)


def tells_a_step(text: str) -> bool:
    """Whether the `text` says that a piece moves of itself, and not by a snake or a ladder."""
    words = text.lower()
    return bool(_MOVES_TO.search(words)) and not _CREATURE.search(words)


def tells_a_move(text: str) -> bool:
    """Whether the `text` has a roll, or two cells of a move."""
    words = text.lower()
    return bool(_ROLL.search(words) or _FROM_TO.search(words))


def lower_case(text: str) -> str:
    """The `text` in lower case, with each letter in its place: "İ".lower() alone is two long."""
    return "".join(letter.lower()[0] for letter in text) if "İ" in text else text.lower()


def _line_with_roll(text: str, words: str, roll: re.Match[str]) -> Statement:
    # The move may come before the roll: "Ann moved to 14 with a roll of 4".
    move = _MOVES.search(words, 0, roll.start())
    name = subject(text[: (move or roll).start()])
    if not name:  # Or the name after it: "Dice: 4 | Ann moved to 14".
        name = _mover(text[roll.end() :], words[roll.end() :])
    second = _ROLL.search(words, roll.end())
    if second and _total(second[1]) != _total(roll[1]) and "rolled" in second[0]:
        return Statement("unclear", text)
    if move:
        told = f"{words[move.start() : roll.start()]} {words[roll.end() :]}"
    else:
        told = words[roll.end() :]
    told = _SUM.sub(r"from \1 to", told)
    earns_roll = bool(_AGAIN.search(words, roll.end()))
    return Statement("roll", text, name, _total(roll[1]), cells_in(told), earns_roll)


def _mover(text: str, words: str) -> str:
    """The name before words such as "moved" or "is now at", if it is written as a name."""
    verb = _MOVES.search(words) or _ARRIVES.search(words)
    name = subject(text[: verb.start()]) if verb else ""
    is_name = re.fullmatch(r"(?i:player) ?\w+|[^\Wa-z]\w*(?: [^\Wa-z]\w*)?", name)
    is_other_word = _CREATURE.search(name.lower()) or name in ("New", "Current", "Final", "Old")
    return name if is_name and not is_other_word else ""


def _total(dice: str) -> int:
    """The total of "3 and 4", of "3 + 4 = 7", or of "7 (3 + 4)"."""
    faces = [int(face) for face in re.findall(r"-?\d+", dice)]
    if len(faces) > 2 and 2 * max(faces) == sum(faces) and re.search(r"[=(,]", dice):
        faces.remove(max(faces))
    return Throw(faces) if len(faces) > 1 else faces[0]


def cells_in(words: str) -> Cells:
    """What `words` in lower case say of one piece."""
    answer = True if "right answer" in words else False if "wrong answer" in words else None
    stays = bool(_STAYS.search(words))
    words = _NO_CELL.sub("", words).replace("back to the start", "back to 0")
    start = jump_from = None
    if was := _WAS.search(words):
        start, words = int(was[1]), words.replace(was[0], "")
    creature = _CREATURE.search(words)
    moved = words.find("moved from")
    if found := _FROM_TO.search(words, max(moved, 0)):
        end = int(found[3])
        if moved < 0 and creature and creature.start() < found.start():
            jump_from = int(found[1] or found[2])
        else:
            start = int(found[1] or found[2])
    elif found := _TO_FROM.search(words):
        end, start = int(found[1]), int(found[2])
    elif found := _ARRIVES.search(words) or _CHAINED.match(words):
        end = int(found[1])
    elif found := _jump_after(words, 0):
        end = int(found[3])
        jump_from = int(found[1] or found[2]) if found[1] or found[2] else None
    else:
        return Cells(start, stays=stays, answer=answer, unread=numbers_in(words))
    place = found.end()
    while found := (
        _CHAINED.match(words, place) or _jump_after(words, place) or _AT_LAST.search(words, place)
    ):
        end, place = int(found.groups()[-1]), found.end()
    has_moved = bool(creature or start is not None or _CHANGE.search(words))
    is_move = start is not None and not creature and bool(_MOVES.search(words))
    unread = numbers_in(words[place:])
    return Cells(start, end, stays, answer, jump_from, has_moved, is_move, unread)


def numbers_in(words: str) -> tuple[int, ...]:
    """The whole numbers among the `words`."""
    return tuple(map(int, re.findall(r"\b\d{1,9}\b", words)))


def _jump_after(words: str, place: int) -> re.Match[str] | None:
    """The first jump that is told after a word such as "snake", from this place in the words."""
    creature = _CREATURE.search(words, place)
    return _JUMP.search(words, creature.start()) if creature else None
