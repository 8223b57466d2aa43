"""Drafts the patterns for a log that was not understood, in any language.

The fields are put into the blanks of the log's wordings, each where the moves make most sense.
"""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from solver.design import Design
from solver.errors import SolverError
from solver.game.rulebook import MAX_PLAYERS
from solver.referee.adding_up import mostly_add_up, sense_of
from solver.referee.reading.blanks import (
    NUMBER,
    Filled,
    Wording,
    as_pattern,
    likely_names,
    with_blanks,
)
from solver.referee.reading.entry import Entry
from solver.referee.reading.lines import MAX_SENTENCE_LENGTH
from solver.referee.reading.patterns import EXAMPLE, Match, Patterns, joined_moves
from solver.words.text import printable

LINES_SAMPLED = 1000
FEWEST_MOVES = 3
MOST_SETS_OF_NAMES = 2
MOST_BLANKS = 20  # For each field, those of the commonest wordings are tried.
MOST_BLANKS_AT_FIRST = 8

# A blank is known by its line's wording up to there, so lines that begin alike are read alike.
# As many lines begin with a name, a player's blank is known by the next text too.
Blank = Wording
Fields = dict[Blank, str]


class Draft(NamedTuple):
    """Some `patterns`, and the `moves` that they read, which mostly add up.

    With no moves, none were found that fit, and the patterns have only blanks.
    """

    patterns: list[str]
    moves: int = 0

    @property
    def advice(self) -> str:
        """What to tell the user, with the flags to type."""
        flags = _flags(self.patterns)
        if self.moves:
            return f"Say how a move is worded. Start from this, by which most moves add up: {flags}"
        advice = f"Say how a move is worded, as in {_flags([EXAMPLE])}."
        return f"{advice} Start from this, and fill in the fields: {flags}" if flags else advice


def draft_patterns(design: Design, text: str) -> Draft:
    """The patterns under which the first lines of the log `text` make most sense."""
    first_lines = text.split("\n", LINES_SAMPLED)[:LINES_SAMPLED]
    lines = [printable(line[:MAX_SENTENCE_LENGTH]).strip() for line in first_lines]
    sets_of_names = [*islice(likely_names(lines), MOST_SETS_OF_NAMES), set()]
    cuts = [with_blanks(lines, names) for names in sets_of_names]
    found = [(*_best_fields(design, cut), cut) for cut in reversed(cuts)]
    _, fields, best_cut = max(found, key=itemgetter(0))  # On a tie, no word is taken for a name.
    if fields:
        patterns = _patterns(best_cut, fields)
        moves = _moves_read(patterns, lines) or joined_moves(_matches(best_cut, fields))
        fits = len(moves) >= FEWEST_MOVES and mostly_add_up(design, moves)
        if fits and not _skips_rolls(design, cuts[0], moves):
            return Draft(patterns, len(moves))
    usual = Counter(line.wording for line in cuts[0] if NUMBER in line.wording)
    return Draft([as_pattern(wording, {}) for wording, _ in usual.most_common(2)])


def _best_fields(design: Design, lines: Sequence[Filled]) -> tuple[int, Fields]:
    """The best score, and its fields: a roll, a cell and a player, then any that do better."""
    choices = _choices(design, lines)
    first = {field: blanks[:MOST_BLANKS_AT_FIRST] for field, blanks in choices.items()}
    # Where every player's cell is listed, no move adds up until the rolls and cells are named.
    named = [each for count in range(3) for each in combinations(first["player"][:4], count)]
    trials = [
        {roll: "roll", cell: field} | dict.fromkeys(players, "player")
        for field in ("to", "from")
        for roll, cell, players in product(first["roll"], first[field], named)
        if roll != cell and not any(blank[:-1] in (roll, cell) for blank in players)
    ]
    best_score, best = 0, Fields()
    while trials:
        scores = [sense_of(design, joined_moves(_matches(lines, trial))) for trial in trials]
        if max(scores) <= best_score:
            break
        best_score = max(scores)
        best = trials[scores.index(best_score)]
        trials = [
            best | {blank: field}
            for field, blanks in choices.items()
            for blank in blanks
            if blank not in best
        ]
    return best_score, best


def _choices(design: Design, lines: Iterable[Filled]) -> dict[str, list[Blank]]:
    """For each field, the blanks whose values would suit it, the commonest first."""
    values: dict[Blank, list[str]] = defaultdict(list)
    for line in lines:
        for blanks, value in zip(_blanks(line.wording), line.values, strict=True):
            for blank in blanks:
                values[blank].append(value)
    choices: dict[str, list[Blank]] = {"roll": [], "to": [], "from": [], "player": []}
    for blank in sorted(values, key=lambda blank: -len(values[blank])):
        for field in _suited_fields(design, blank, values[blank]):
            choices[field].append(blank)
    return {field: blanks[:MOST_BLANKS] for field, blanks in choices.items()}


def _suited_fields(design: Design, blank: Blank, values: list[str]) -> Iterator[str]:
    kinds = len(set(values))
    if len(blank) % 2 == 1:  # It is known by the next text too.
        if 1 < kinds <= MAX_PLAYERS:
            yield "player"
    elif blank[-1] == NUMBER and (kinds > 1 or len(values) <= MAX_PLAYERS):
        usual = median(map(int, values))
        if usual <= max(design.rules.odds.faces):
            yield "roll"
        if usual <= design.board.size:
            yield from ("to", "from")


def _blanks(wording: Wording) -> list[tuple[Blank, Blank]]:
    """How each blank of a `wording` is known: as a roll or a cell, and as a player."""
    return [(wording[:end], wording[: end + 1]) for end in range(2, len(wording), 2)]


def _places(wording: Wording, fields: Fields) -> dict[str, int]:
    """The index of each field's blank in a `wording`. Of two with one field, the later counts."""
    places = {}
    for place, (as_number, as_player) in enumerate(_blanks(wording)):
        if field := fields.get(as_number) or fields.get(as_player):
            places[field] = place
    return places


def _matches(lines: Sequence[Filled], fields: Fields) -> Iterator[list[Match]]:
    """What the patterns with these `fields` would find in each line, but far sooner."""
    places = {wording: _places(wording, fields) for wording in {line.wording for line in lines}}
    for wording, values in lines:
        found = places[wording]
        yield [{field: values[place] for field, place in found.items()}] if found else []


def _patterns(lines: Sequence[Filled], fields: Fields) -> list[str]:
    """A pattern for each wording that has a field."""
    places = {line.wording: _places(line.wording, fields) for line in lines}
    return list(dict.fromkeys(as_pattern(each, found) for each, found in places.items() if found))


def _moves_read(patterns: list[str], lines: list[str]) -> list[Entry]:
    """The moves by the `patterns` themselves, which may match more lines than their blanks did."""
    try:
        return Patterns(patterns).moves(lines)
    except SolverError:  # They met a broken number, which the user will hear of.
        return []


def _skips_rolls(design: Design, lines: Sequence[Filled], moves: Sequence[Entry]) -> bool:
    """Whether other rolls are worded as those of the `moves` are, but for the name."""
    read = {move.line - 1 for move in moves}
    wordings = {lines[index].wording for index in read}
    others = (line for n, line in enumerate(lines) if line.wording in wordings and n not in read)
    return bool(_choices(design, others)["roll"])


def _flags(patterns: Iterable[str]) -> str:
    # After "=", a pattern that begins with a dash is not taken for a flag.
    return " ".join(
        f"--pattern{'=' if pattern.startswith('-') else ' '}{shlex.quote(pattern)}"
        for pattern in patterns
    )
