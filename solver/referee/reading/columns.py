"""The names under which logs give the facts of a move, and the move that such facts make."""

import re
from collections.abc import Mapping
from functools import lru_cache

from solver.errors import SolverError
from solver.referee.reading.entry import Entry, whole_number

# Each column, and the headings that mean it once they are in lower case with no punctuation.
_COLUMNS = {
    "player": "player name playername playerid seat who piece token",
    "roll": "roll rolled die dice dievalue dicevalue diceroll value throw",
    "start": "from start before old oldpos oldposition fromposition startposition previous source",
    "end": "to end after new newpos newposition toposition endposition final finalposition "
    "position",
    "answer": "answer",
}
_COLUMN_OF = {word: column for column, words in _COLUMNS.items() for word in words.split()}
_ANSWERS = {"true": True, "y": True, "yes": True, "false": False, "n": False, "no": False}
_ABSENT = ("", "-", "null", "None")


@lru_cache(maxsize=1024)
def column_of(word: str) -> str:
    return _COLUMN_OF.get(re.sub(r"[\W_]", "", word.lower()), "")


def entry_of(line: int, values: Mapping[str, str], text: str = "") -> Entry:
    roll, start, end = values.get("roll", ""), values.get("start", ""), values.get("end", "")
    is_missed = roll in _ABSENT and (start in _ABSENT or end in (start, *_ABSENT))
    player = values.get("player", "")
    if player == "{…}":
        raise SolverError(f"Line {line:,} has an object for its player. Write just the name.")
    return Entry(
        line=line,
        player=player,
        roll=None if is_missed else whole_number(roll, line),
        start=None if start in ("", "-") else whole_number(start, line),
        # JavaScript writes NaN as null, so only a dash or a missed turn may go without an end.
        end=None if end == "-" or (is_missed and end in _ABSENT) else whole_number(end, line),
        answer=_ANSWERS.get(values.get("answer", "").lower()),
        text=text,
    )
