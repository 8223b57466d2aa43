"""Searches for the blanks of a log that hold the player, the roll and the cells.

It is greedy. It takes the roll, the end and the player that make most sense together, and then
adds one field at a time while that does better.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, islice, product
from statistics import median
from typing import NamedTuple

from solver.design import Design
from solver.game.rulebook import MAX_PLAYERS
from solver.referee.drafting.adding_up import sense_of
from solver.referee.drafting.blanks import NUMBER, Filled, Wording, as_pattern
from solver.referee.reading.entry import Entry
from solver.referee.reading.logs import fault_in_names
from solver.referee.reading.matches import FIELDS, Match, joined_moves

# These keep the search to about a second. The commonest blanks are those that are tried.
LINES_AT_FIRST = 150
NUMBERS_AT_FIRST = 8
PLAYERS_AT_FIRST = 4
MOST_BLANKS = 20
MOST_FIELDS = 12
RARE = 6  # A number in so few lines may be the same in all of them by chance.


class Blank(NamedTuple):
    """A place for a field, in all the lines whose wording begins with `opening`.

    The opening ends with the blank itself. Lines of many kinds begin with a name, so a place for
    a player has the text `after` it too.
    """

    opening: Wording
    after: str | None = None


class Reading(NamedTuple):
    """A log's `lines`, and the `fields` that are put into some of their blanks."""

    lines: Sequence[Filled]
    fields: Mapping[Blank, str]

    def with_field(self, blank: Blank, field: str) -> "Reading":
        """The same, with one more field."""
        return Reading(self.lines, {**self.fields, blank: field})

    def patterns(self) -> list[str]:
        """A pattern for each wording that has a field."""
        patterns = (as_pattern(*each) for each in self._places().items() if each[1])
        return list(dict.fromkeys(patterns))

    def moves(self) -> list[Entry]:
        """The moves that the patterns are meant to read, without the time to search for them."""
        return joined_moves(self._matches())

    def _matches(self) -> Iterator[list[Match]]:
        places = self._places()
        for wording, values in self.lines:
            found = places[wording]
            yield [{field: values[place] for field, place in found.items()}] if found else []

    def _places(self) -> dict[Wording, dict[str, int]]:
        """For each wording, the index of each field's blank. Of two, the later counts."""
        return {
            wording: {self.fields[b]: place for place, b in _blanks(wording) if b in self.fields}
            for wording in dict.fromkeys(line.wording for line in self.lines)
        }


def best_reading(design: Design, versions: Iterable[Sequence[Filled]]) -> Reading:
    """The reading that makes most sense. It has no fields if no blanks suit a roll and an end.

    `versions` are the same lines, with different words taken for names. Earlier ones win a tie.
    """
    best = _best_beginning(design, (t for lines in versions for t in _first_trials(design, lines)))
    for _ in range(MOST_FIELDS):
        better = max([best, *_with_one_more_field(design, best)], key=partial(_score, design))
        if better is best:
            break
        best = better
    return best


def other_reading(design: Design, reading: Reading) -> Reading:
    """The best roll, end and player of the blanks whose numbers the `reading` leaves unread."""
    trials = (
        trial
        for trial in _first_trials(design, reading.lines)
        if all(blank.after is not None or blank not in reading.fields for blank in trial.fields)
    )
    return _best_beginning(design, trials)


def _best_beginning(design: Design, trials: Iterable[Reading]) -> Reading:
    return max(trials, key=partial(_score_at_first, design), default=Reading([], {}))


def _with_one_more_field(design: Design, reading: Reading) -> Iterator[Reading]:
    values = values_in(reading.lines)
    taken = {blank.opening for blank in reading.fields if blank.after is None}
    players = [blank for blank, field in reading.fields.items() if field == "player"]
    names = {name for blank in players for name in values[blank]}
    for field, blanks in suited_blanks(design, values).items():
        for blank in blanks:
            names_strangers = field == "player" and names and not names.issuperset(values[blank])
            if blank.opening not in taken and not names_strangers:
                yield reading.with_field(blank, field)


def _score(design: Design, reading: Reading) -> int:
    moves = reading.moves()
    return -len(reading.lines) if fault_in_names(moves) else sense_of(design, moves)


def _score_at_first(design: Design, reading: Reading) -> int:
    first_lines = list(islice((line for line in reading.lines if line.values), LINES_AT_FIRST))
    return _score(design, Reading(first_lines, reading.fields))


def _first_trials(design: Design, lines: Sequence[Filled]) -> Iterator[Reading]:
    """Each roll and end, with no player, one or two: the roll and the end may each need a name."""
    values = values_in(lines)
    suited = suited_blanks(design, values)
    names = suited["player"][:PLAYERS_AT_FIRST]
    pairs = [(a, b) for a, b in combinations(names, 2) if set(values[a]) == set(values[b])]
    for roll, end, players in product(
        suited["roll"][:NUMBERS_AT_FIRST],
        suited["to"][:NUMBERS_AT_FIRST],
        [(), *combinations(names, 1), *pairs],
    ):
        if roll != end and not any(Blank(player.opening) in (roll, end) for player in players):
            yield Reading(lines, {roll: "roll", end: "to"} | dict.fromkeys(players, "player"))


def suited_blanks(design: Design, values: Mapping[Blank, list[str]]) -> dict[str, list[Blank]]:
    """For each field, the blanks whose `values` would suit it, the commonest first."""
    suited: dict[str, list[Blank]] = {field: [] for field in FIELDS}
    for blank in sorted(values, key=lambda blank: -len(values[blank])):
        for field in _suited_fields(design, blank, values[blank]):
            suited[field].append(blank)
    return {field: blanks[:MOST_BLANKS] for field, blanks in suited.items()}


def values_in(lines: Iterable[Filled]) -> dict[Blank, list[str]]:
    """What fills each blank, line by line."""
    values: dict[Blank, list[str]] = defaultdict(list)
    for line in lines:
        for place, blank in _blanks(line.wording):
            values[blank].append(line.values[place])
    return values


def _suited_fields(design: Design, blank: Blank, values: list[str]) -> Iterator[str]:
    different = len(set(values))
    if blank.after is not None:
        if 1 < different <= MAX_PLAYERS:
            yield "player"
    elif blank.opening[-1] == NUMBER and (different > 1 or len(values) <= RARE):
        usual = median(map(int, values))
        is_repeated = len(values) > 1  # A line that comes once may end a move, as a win does.
        if is_repeated and usual <= max(design.rules.odds.faces):
            yield "roll"
        if usual <= design.board.size:
            yield from ("to", "from") if is_repeated else ("to",)


@lru_cache(maxsize=4096)
def _blanks(wording: Wording) -> list[tuple[int, Blank]]:
    """Each blank of a `wording` with its index, as a place for a number and as one for a player."""
    return [
        (place, Blank(wording[:end], after))
        for place, end in enumerate(range(2, len(wording), 2))
        for after in (None, wording[end])
    ]
