"""The names under which logs give the facts of a move, and the move that such facts make."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from solver.errors import SolverError
from solver.game.throws import Throw
from solver.referee.reading.entry import Entry, whole_number

# Each column, and the headings that mean it once they are in lower case with no punctuation.
_COLUMNS = {
    "player": "player name playername playerid seat who piece token",
    "roll": "roll rolled die dice dievalue dicevalue dieroll diceroll value throw",
    "start": "from start before old previous prev source",
    "end": "to end after new final position pos",
    "answer": "answer",
}
_COLUMN_OF = {word: column for column, words in _COLUMNS.items() for word in words.split()}
_PLACE = re.compile("position|pos|square|cell|tile")  # It may be joined on, as in "old_square".
_DICE = re.compile(r"[(\[]\d\d?(?:, ?\d\d?)*[)\]]|\d\d?(?: ?\+ ?\d\d?)+")  # [6, 1] or 6+1
_DIE_NAME = re.compile(r"\d*d\d+|[-\d]+[,:][-\d,:./]*")  # As --die takes it.
_ANSWERS = {"true": True, "y": True, "yes": True, "false": False, "n": False, "no": False}
_ABSENT = ("", "-", "null", "None")
_NOBODY = ("null", "None", "undefined")
INNER_OBJECT = "{…}"  # It stands for an object that is a value in another.

Facts = tuple[str, ...]  # The texts of a move's player, roll, start, end and answer.
PLAYER, ROLL, END = map(list(_COLUMNS).index, ("player", "roll", "end"))  # Their places in those.
_Move = tuple[str, int | None, int | None, int | None, bool | None]  # As `Entry` has them.


@lru_cache(maxsize=1024)
def column_of(word: str) -> str:
    """The column that a heading or a key means, or ""."""
    letters = re.sub(r"[\W_]", "", word.lower())
    without_place = _COLUMN_OF.get(_PLACE.sub("", letters), "")
    return without_place if without_place in ("start", "end") else _COLUMN_OF.get(letters, "")


class Columns:
    """Where each fact is among a record's values, given their `keys`.

    Of two, the later counts. But a roll's dice count before their total, and a die's name last.
    `present` has the columns that some key means, and "" if a key means none.
    """

    def __init__(self, keys: Sequence[str]) -> None:
        places = {column_of(key): place for place, key in enumerate(keys)}
        self.present = places.keys()
        self._rolls = [place for place, key in enumerate(keys) if column_of(key) == "roll"]
        self._pick = itemgetter(*(places.get(column, len(keys)) for column in _COLUMNS))

    def facts(self, values: Iterable[Any]) -> tuple[Any, ...]:
        """From one value for each key, those of `Facts`, with "" for each that has no column."""
        row = [*values, ""]
        if len(self._rolls) > 1:
            row[self._rolls[-1]] = max((row[place] for place in self._rolls[::-1]), key=_detail)
        facts: tuple[Any, ...] = self._pick(row)
        return facts


def _detail(roll: object) -> int:
    return 0 if _DIE_NAME.fullmatch(str(roll)) else 2 if _DICE.fullmatch(str(roll)) else 1


columns_of = lru_cache(maxsize=1024)(Columns)


class EntryReader:
    """Gathers the `entries` of a log. A long one repeats its moves, so each is read only once."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._known: dict[Facts, _Move] = {}

    def add(self, line: int, facts: Facts, text: str = "") -> None:
        """Add the move on a `line`, from its `facts`. `text` is as in `Entry`."""
        move = self._known.get(facts)
        if move is None:
            move = self._known[facts] = _move(line, *facts)
        self.entries.append(Entry(line, *move, text))


def _move(line: int, player: str, roll: str, start: str, end: str, answer: str) -> _Move:
    is_missed = roll in _ABSENT and (start in _ABSENT or end in (start, *_ABSENT))
    if player == INNER_OBJECT:
        raise SolverError(f"Line {line:,} has an object for its player. Write just the name.")
    return (
        "" if player in _NOBODY else player,
        None if is_missed else _total(roll, line),
        None if start in ("", "-") else whole_number(start, line),
        # JavaScript writes NaN as null, so only a dash or a missed turn may go without an end.
        None if end == "-" or (is_missed and end in _ABSENT) else whole_number(end, line),
        _ANSWERS.get(answer.lower()),
    )


def _total(roll: str, line: int) -> int:
    if _DICE.fullmatch(roll):
        return Throw(map(int, re.findall(r"\d+", roll)))
    return whole_number(roll, line)
