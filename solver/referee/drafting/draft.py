"""Offers the best reading of a log as patterns, if it is sound."""

import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from solver.design import Design
from solver.errors import SolverError
from solver.referee.drafting.adding_up import count_wrong, mostly_add_up, turns_in_order
from solver.referee.drafting.blanks import NUMBER, as_pattern, likely_names, with_blanks
from solver.referee.drafting.field_search import (
    Reading,
    best_reading,
    other_reading,
    suited_blanks,
    values_in,
)
from solver.referee.reading.entry import Entry
from solver.referee.reading.patterns import EXAMPLE, Patterns, searched_text

LINES_SAMPLED = 1000
FEWEST_MOVES = 5
MOST_WRONG = 0.1  # Of the moves. A game may have a bug, but a misread field spoils more.
MOST_SETS_OF_NAMES = 2


class Draft(NamedTuple):
    """Some `patterns`, and the `moves` that they read, which mostly add up.

    If no such patterns were found, there are no moves, and the patterns have blanks for fields.
    """

    patterns: list[str]
    moves: Sequence[Entry] = ()

    @property
    def advice(self) -> str:
        """What to tell the user, with the flags to type."""
        flags = _flags(self.patterns)
        if self.moves:
            return f"Say how a move is worded. Start from this, by which most moves add up: {flags}"
        advice = f"Say how a move is worded, as in {_flags([EXAMPLE])}."
        return f"{advice} Start from this, and fill in the fields: {flags}" if flags else advice


def draft_patterns(design: Design, text: str) -> Draft:
    """The patterns by which the first lines of the log `text` make most sense."""
    first_lines = text.split("\n", LINES_SAMPLED)[:LINES_SAMPLED]
    lines = [searched_text(line).strip() for line in first_lines]
    without_names = with_blanks(lines, names=())
    sets_of_names = islice(likely_names(lines), MOST_SETS_OF_NAMES)
    with_names = [with_blanks(lines, names) for names in sets_of_names]

    reading = best_reading(design, [without_names, *with_names])
    moves = reading.moves()
    is_sound = (
        len(moves) >= FEWEST_MOVES
        and mostly_add_up(design, moves)
        and count_wrong(design, moves) <= max(MOST_WRONG * len(moves), 1)
        and not _leaves_out_moves(design, reading, moves)
        and not _leaves_out_players(design, reading, moves)
        and not _reads_other_lines(reading.patterns(), lines, moves)
    )
    if is_sound:
        return Draft(reading.patterns(), moves)
    likeliest = with_names[0] if with_names else without_names
    usual = Counter(line.wording for line in likeliest if NUMBER in line.wording)
    return Draft([as_pattern(wording, {}) for wording, _ in usual.most_common(2)])


def _leaves_out_moves(design: Design, reading: Reading, moves: Sequence[Entry]) -> bool:
    """Whether other blanks hold other moves that make sense, as each player's own columns do."""
    others = other_reading(design, reading).moves()
    are_others = any(one.roll != other.roll for one, other in zip(moves, others, strict=False))
    return are_others and 2 * len(others) >= len(moves) and mostly_add_up(design, others, share=0.5)


def _leaves_out_players(design: Design, reading: Reading, moves: Sequence[Entry]) -> bool:
    """Whether the moves are read as one player's, though some blank names players by turns.

    They add up that way if the game has the bug that all its players share one piece.
    """
    if any(move.player for move in moves):
        return False
    blanks = suited_blanks(design, values_in(reading.lines))["player"]
    named = (reading.with_field(blank, "player").moves() for blank in blanks)
    return any(2 * turns_in_order(each) > len(moves) for each in named)


def _reads_other_lines(patterns: list[str], lines: list[str], moves: Sequence[Entry]) -> bool:
    """Whether the `patterns` find other moves than these, as they are searched for in any line."""
    try:
        found = Patterns(patterns).moves(lines)
    except SolverError:  # They met a broken number, which the user should hear of.
        return False
    return _rolls_and_cells(found) != _rolls_and_cells(moves)


def _rolls_and_cells(moves: Iterable[Entry]) -> list[tuple[int | None, ...]]:
    return [(move.roll, move.start, move.end) for move in moves]


def _flags(patterns: Iterable[str]) -> str:
    # After "=", a pattern that begins with a dash is not taken for a flag.
    return " ".join(
        f"--pattern{'=' if pattern.startswith('-') else ' '}{shlex.quote(pattern)}"
        for pattern in patterns
    )
