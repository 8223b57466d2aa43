"""Holds a log's moves against the rules. A move is blamed only if its reading is beyond doubt."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter

from solver.design import Design
from solver.errors import SolverError
from solver.game.rules import Rules
from solver.referee.doubts import Case, doubt_of_move
from solver.referee.pattern_advice import pattern_advice
from solver.referee.reading.entry import COLOURS, Entry, UnclearLogError
from solver.referee.reading.logs import Log, fault_in_names, read_log
from solver.referee.reading.patterns import Patterns
from solver.referee.replay import Mistake, first_mistake
from solver.referee.significance import FALSE_ALARMS
from solver.referee.unread import may_be_half_told, reading_stands, too_little_read
from solver.referee.variants import (
    MEETING_RULES,
    MOST_JUMPS_TRIED,
    MOVE_RULES,
    Variant,
    either,
    explanation,
    missing_jumps,
    variants,
)
from solver.referee.verdict import Verdict
from solver.words.text import counted, listed

ADVICE_FOR_COLUMNS = "Give every move its cells and its player, and spell each name in one way."
ADVICE_FOR_PATTERNS = "Add a --pattern for each other wording of a player, a roll or a cell."


def check_log(
    design: Design, text: str, players: int | None, patterns: Patterns | None, test_die: bool
) -> Verdict:
    """The verdict on a log.

    - `design`: the board and its rules.
    - `text`: the log.
    - `players`: their number, or None if the log is to say.
    - `patterns`: the user's wordings of a move, if any.
    - `test_die`: whether the rolls must fit the die's odds too.
    """
    if test_die and not _logs_whole_rolls(design.rules):
        raise SolverError(
            "The die cannot be tested where players choose their dice, pick one, or go back."
        )
    if "\x1b" in text:
        text = re.sub(COLOURS, "", text)
    try:
        log = read_log(text, design.labels.values(), patterns)
    except UnclearLogError as error:
        raise SolverError(*error.faults, _pattern_advice(text, patterns)) from None
    if fault := fault_in_names(log.entries):
        raise SolverError(fault, _advice(log, patterns))
    mistake = first_mistake(design.board, design.rules, log.entries, players)
    if not mistake:
        if log.is_worded and not patterns and (fault := too_little_read(design, log.entries)):
            raise SolverError(fault, _pattern_advice(text, patterns))
        return (_with_die_test if test_die else _legal_moves)(design, log.entries, players)
    case = Case(design, log, players, mistake)
    if why := doubt_of_move(case):
        raise SolverError(_unsure(case.move, why), _advice(log, patterns))
    if may_be_half_told(case):  # A pattern can pick other columns or keys too.
        why = "the piece seems to go on, to the right cell"
        raise SolverError(_unsure(case.move, why), _pattern_advice(text, patterns))
    verdict = _wrong_move(design, text, log.entries, players, mistake)
    if not verdict.fits and not reading_stands(case):
        why = "the next move goes on from the right cell, and no earlier one is worded like this"
        raise SolverError(_unsure(case.move, why), _pattern_advice(text, patterns))
    return verdict


def _unsure(entry: Entry, why: str) -> str:
    return (
        f"Line {entry.line:,} was read as: {entry.understood}. That would be wrong, "
        f"but the reading is unsure: {why}."
    )


def _advice(log: Log, given: Patterns | None) -> str:
    return _pattern_advice(log.text, given) if log.is_worded else ADVICE_FOR_COLUMNS


def _pattern_advice(text: str, given: Patterns | None) -> str:
    return ADVICE_FOR_PATTERNS if given else pattern_advice(text)


def _wrong_move(
    design: Design, text: str, entries: Sequence[Entry], players: int | None, mistake: Mistake
) -> Verdict:
    board, rules = design.board, design.rules
    entry = entries[mistake.entry_index]
    suspects: Collection[int] = board.jumps
    if len(suspects) > MOST_JUMPS_TRIED:  # A piece that misses a jump stays on its start.
        suspects = [entry.end] if entry.end is not None and entry.end in suspects else []
    tried = [
        *variants(board, rules, MOVE_RULES + MEETING_RULES, _dice_for(_rolls(entries))),
        *missing_jumps(board, rules, suspects),
    ]
    matching = _agreeing(tried, entries, players)
    notes = [
        f"Line {entry.line:,} is wrong: move {mistake.entry_index + 1:,} of {len(entries):,}.",
        mistake.why,
        explanation("The whole log agrees", matching),
        f"The move was read as: {entry.understood}.",
        *_unsaid(entries),
    ]
    return Verdict(
        False,
        notes,
        [variant.change for variant in matching],
        moves=len(entries),
        line=entry.line,
        expected=mistake.expected,
        wrong_move=entry.text or text.split("\n", entry.line)[entry.line - 1],
    )


def _legal_moves(design: Design, entries: Sequence[Entry], players: int | None) -> Verdict:
    """The verdict on a log whose every move is legal."""
    tried = variants(design.board, design.rules, MOVE_RULES + MEETING_RULES, [])
    matching = _agreeing(tried, entries, players)
    notes = [f"The log agrees with the rules: {counted(len(entries), 'move')}."]
    if matching:
        notes.append(f"Nothing in it rules out {either(matching)}.")
    notes += _unseen_faces(design.rules, _rolls(entries)) + _unsaid(entries)
    return Verdict(True, notes, [variant.change for variant in matching], moves=len(entries))


def _with_die_test(design: Design, entries: Sequence[Entry], players: int | None) -> Verdict:
    """The verdict on a log whose every move is legal, and whose rolls must fit the die."""
    from solver.referee.die_test import DieTest  # SciPy takes longer to load than most logs.

    rolls = _rolls(entries)
    die = DieTest(design.rules, rolls)
    if die.passes:
        legal = _legal_moves(design, entries, players)
        return replace(legal, notes=legal.notes + die.findings(), die_p_value=die.p_value)
    dice = dict.fromkeys([f"d{max(rolls)}", *_dice_for(rolls)])
    tried = variants(design.board, design.rules, ["die"], dice)
    fair = (variant for variant in tried if DieTest(variant.rules, rolls).passes)
    matching = _agreeing(fair, entries, players)
    notes = [*die.findings(), f"Each move is legal: {counted(len(entries), 'move')}."]
    if matching:
        notes.append(explanation("The whole log agrees", matching))
    changes = [variant.change for variant in matching]
    notes += _unsaid(entries)
    return Verdict(False, notes, changes, moves=len(entries), die_p_value=die.p_value)


def _logs_whole_rolls(rules: Rules) -> bool:
    """Whether a log's rolls have the die's own odds, whatever the players choose."""
    return len(rules.dice) == 1 and rules.pick == "sum" and not rules.either_way


def _unseen_faces(rules: Rules, rolls: Counter[int]) -> list[str]:
    """A sentence on faces that the rolls should have shown, as when randrange(1, 6) is the die."""
    if not _logs_whole_rolls(rules):
        return []
    total, count = sum(rules.odds.weights), rolls.total()
    unseen = [
        face
        for face, weight in zip(*rules.odds, strict=True)
        if face not in rolls and (1 - weight / total) ** count < FALSE_ALARMS
    ]
    return (
        [f"But {count:,} rolls never show {listed(unseen, 'or')}. Check the die."] if unseen else []
    )


def _agreeing(
    tried: Iterable[Variant], entries: Sequence[Entry], players: int | None
) -> list[Variant]:
    matching = []
    for variant in tried:
        with suppress(SolverError):  # A rule of the user's own may refuse the changed game.
            if first_mistake(variant.board, variant.rules, entries, players) is None:
                matching.append(variant)
    return matching


def _unsaid(entries: Sequence[Entry]) -> list[str]:
    lines = [entry.line for entry in entries if not entry.has_end]
    if not lines:
        return []
    return [
        f"No end was found for {counted(len(lines), 'roll')}, so only later moves check "
        f"where the piece went: line {listed(lines, most=3)}."
    ]


def _rolls(entries: Sequence[Entry]) -> Counter[int]:
    rolls = Counter(map(attrgetter("roll"), entries))
    del rolls[None]  # Missed turns.
    return rolls


def _dice_for(rolls: Collection[int]) -> list[str]:
    """The smallest usual die that shows all the rolls, or else just the faces that came up."""
    low, high = min(rolls, default=1), max(rolls, default=1)
    if low < 1:
        return [",".join(map(str, sorted(rolls)))]
    sides = next((n for n in (4, 6, 8, 10, 12, 20) if n >= high), high)
    return ["2d6" if low >= 2 and 6 < high <= 12 else f"d{sides}"]
