"""Signs that a log holds more than was read, or means something else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.rulebook import MAX_PLAYERS
from solver.referee.doubts import FEWEST_MOVES_TO_TELL, Case
from solver.referee.drafting.adding_up import mostly_add_up, unseen_moves
from solver.referee.drafting.draft import LINES_SAMPLED, Draft, draft_patterns
from solver.referee.reading.entry import Entry
from solver.referee.reading.patterns import Patterns
from solver.referee.reading.wording import numbers_in
from solver.words.text import listed

MOST_UNSEEN = 0.25  # Of the moves. Stays often have no cell, and do not count.


def too_little_read(design: Design, moves: Sequence[Entry]) -> str:
    """Why so few cells were found that a wrong move could pass, or ""."""
    sample = moves[:LINES_SAMPLED]
    unseen = unseen_moves(design, sample)
    if len(unseen) <= max(MOST_UNSEEN * len(sample), 2):
        return ""
    lines = listed((f"{move.line:,}" for move in unseen), most=3)
    return f"Too few moves can be checked. No cell was found for the rolls on lines {lines}."


def may_be_half_told(case: Case) -> bool:
    """Whether the move stops on a jump or past the board, though the piece seems to have gone on.

    For sentences, it is enough that the player's next move is from the right cell. Otherwise that
    cell must stand in the move's own lines, and the next move, if any, must not say otherwise.
    """
    move, board = case.move, case.design.board
    if not _stops_short(board, move):
        return False
    later = [
        replace(each, end=None) if _stops_short(board, each) and each.end != move.end else each
        for each in _up_to_next_move(case)  # Their jumps may be half told too.
    ]
    if not case.are_right([*case.earlier, replace(move, end=None), *later]):
        return False
    if case.log.is_worded and later:
        return True
    numbers: Counter[int | None] = Counter(numbers_in(_own_lines(case)))
    numbers.subtract([move.roll, move.start])
    return move.end in board.jumps and numbers[case.mistake.expected] > 0


def _stops_short(board: Board, move: Entry) -> bool:
    return move.end is not None and (move.end > board.size or move.end in board.jumps)


def _up_to_next_move(case: Case) -> list[Entry]:
    """The later moves, up to the same player's next. With no names, any of a round may be it."""
    if not case.move.player:
        return case.later[:MAX_PLAYERS]
    counts = (n for n, move in enumerate(case.later, 1) if move.player == case.move.player)
    return case.later[: next(counts, 0)]


def _own_lines(case: Case) -> str:
    """The text from the move's first line up to the next move."""
    next_line = case.later[0].line if case.later else None
    if next_line == case.move.line:
        return case.move.text
    end = next_line - 1 if next_line else None
    return "\n".join(case.log.text.split("\n")[case.move.line - 1 : end])


def better_reading(case: Case) -> Draft | None:
    """Drafted patterns, which know no English, if they make more sense of the log."""
    design, log = case.design, case.log
    is_wrong_at_once = case.mistake.place < FEWEST_MOVES_TO_TELL
    is_senseless = is_wrong_at_once and not mostly_add_up(design, log.entries[:LINES_SAMPLED])
    if not (is_senseless or log.is_worded):
        return None
    draft = draft_patterns(design, log.text)
    if len(draft.moves) < FEWEST_MOVES_TO_TELL:
        return None
    return draft if is_senseless or _clears_the_move(case, Patterns(draft.patterns)) else None


def _clears_the_move(case: Case, patterns: Patterns) -> bool:
    """Whether the `patterns` find an end for the move, by which it and the next round are right."""
    lines = case.log.text.split("\n")[: case.move.line + LINES_SAMPLED]
    try:
        moves = patterns.moves(lines)
    except SolverError:  # They met a broken number.
        return False
    place = next((n for n, move in enumerate(moves) if move.line == case.move.line), None)
    if place is None or not moves[place].has_end:
        return False
    if case.move.player and not moves[place].player:  # A wrong turn would go unseen.
        return False
    return case.are_right(moves[: place + 1 + MAX_PLAYERS])
