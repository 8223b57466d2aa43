"""Decides whether what the scanner found is just one board, and says what was used and left."""

import re
from collections import Counter
from itertools import combinations

from solver.files.board_file import is_board_file, read_board_file
from solver.files.draft import Draft
from solver.importers.boards.judge.cautions import unread_code, unread_kind, unread_names
from solver.importers.boards.judge.facts import read_facts
from solver.importers.boards.judge.numbering import signs_of_zero
from solver.importers.boards.scan.jumps import FLAT_LIST, add_jumps
from solver.importers.boards.scan.scanner import Findings, Group, scan
from solver.importers.boards.tree import Dialect, Document, tree_of
from solver.importers.boards.words import (
    GAME_NAME,
    is_other_thing,
    kinds_in,
    words_in,
)
from solver.importers.decode import unsupported
from solver.words.text import listed, quoted

LEAST_UNNAMED_JUMPS = 2
_LEAST_HIGHEST_CELL = 10  # Pairs of smaller numbers are more likely steps, or faces of a die.
MOST_GROUPS_COMPARED = 4  # Any three that hold jumps already repeat a kind.

# Words for a list that is taken as the jumps, if no list is sure.
_OF_A_BOARD = re.compile(r"(?:board|move|link|special|shortcut|tile|cell|square)s?")
_SEVERAL = "This file lists jumps in more than one place{}. Keep one board a file."


def read_board(draft: Draft, documents: list[Document], text: str) -> None:
    """Fill a draft from the documents in a file's `text`, or raise why they are no board."""
    own = next((document for document in documents if is_board_file(document.root.value)), None)
    others = [document.expanded() for document in documents if document is not own]
    findings = _scan_by_kind(draft, others, text)
    if own is None:
        _read_findings(draft, findings, others, text)
    elif any(group.is_sure and group.draft.jumps for group in findings.groups):
        raise unsupported(_SEVERAL.format(""))
    else:
        read_board_file(draft, own.root.value, _add_loose_jumps)


def _scan_by_kind(draft: Draft, documents: list[Document], text: str) -> Findings:
    """The findings. A file that never speaks of snakes may say "ladder" for any jump."""
    findings = scan(documents)
    drafts = [group.draft for group in findings.groups if group.is_sure]
    directions = sum((part.directions for part in drafts), Counter[tuple[str, str]]())
    kinds = {named for named, _ in directions} | kinds_in(GAME_NAME.sub("", text))
    if len(kinds) != 1 or len(directions) != 2:
        return findings
    kind = kinds.pop()
    if min(directions.values()) >= LEAST_UNNAMED_JUMPS:
        draft.notes.append(f"The file calls every jump a {kind}, so each goes as it is written.")
        return scan(documents, ignores_kinds=True)
    if turned := [jump for part in drafts for jump in part.turned]:
        draft.faults.append(
            f"The {kind}s go both ways. So {turned[0]} may be a {kind} with its ends swapped, or "
            "may go the other way. Swap them, or list snakes and ladders apart."
        )
    return findings


def _add_loose_jumps(draft: Draft, jumps: object) -> None:
    add_jumps(draft, tree_of(jumps, "jumps"), None, "In jumps")


def _read_findings(draft: Draft, findings: Findings, documents: list[Document], text: str) -> None:
    chosen = _one_board(draft, findings.groups)
    if unread := list(unread_names(chosen, findings.facts)):
        raise unsupported(*unread)
    for group in chosen:
        draft.add(group.draft)
    is_matrix = any(group.draft.is_matrix for group in chosen)
    if not draft.jumps and not is_matrix:
        raise unsupported(*dict.fromkeys(draft.faults or [_why_no_jumps(documents)]))
    read_facts(draft, findings.facts, chosen, documents, text)
    if is_matrix or draft.faults:
        return
    draft.sign_of_zero = next(signs_of_zero(draft, chosen, findings.facts, documents), "")
    if len(documents) > 1 or documents[0].dialect is Dialect.CODE:
        draft.faults += unread_code(draft.jumps, draft.size, text)
        draft.faults += unread_kind(draft.jumps, enumerate(text.split("\n"), 1))
        sources = [f"{len(group.draft.jumps)} from {_place(group)}" for group in chosen]
        note = f"Jumps read: {listed(sources, most=6)}. Rules in code or prose are not read."
        draft.notes.insert(0, note)
    elif documents[0].dialect is Dialect.TEXT:
        draft.faults += unread_kind(draft.jumps, documents[0].prose.items())


def _one_board(draft: Draft, groups: list[Group]) -> list[Group]:
    """The groups that make the board: the sure ones, or else one with a name such as `moves`."""
    chosen = _distinct([group for group in groups if group.is_sure])
    known = {jump for group in chosen for jump in group.draft.jumps}
    kinds = {kind for group in chosen for kind in group.kinds}
    unsure = [group for group in groups if not known.issuperset(group.draft.jumps)]
    for group in _distinct(list(filter(_could_be_jumps, unsure))):
        if not kinds and (not group.name or any(map(_OF_A_BOARD.fullmatch, words_in(group.name)))):
            draft.notes.append(f"The pairs at {_place(group)} were taken as jumps.")
            chosen.append(group)
        elif not group.kinds & kinds:
            draft.faults.append(
                f"The pairs at {_place(group)} may be jumps, but no word says so. "
                f"Call them {min(group.kinds)}s, or remove them."
            )
        elif group.name:
            draft.unused[group.name] = None
    _refuse_several_boards(chosen)
    return chosen


def _refuse_several_boards(chosen: list[Group]) -> None:
    with_jumps = [group for group in chosen if group.kinds][:MOST_GROUPS_COMPARED]
    for one, other in combinations(with_jumps, 2):
        if one.kinds & other.kinds or _are_apart(one, other):
            raise unsupported(_SEVERAL.format(f": {_place(one)}, and {_place(other)}"))


def _distinct(groups: list[Group]) -> list[Group]:
    """The groups, without any that only repeats others' jumps, as a test or a second copy does."""
    repeats = set()
    known: set[tuple[int, int]] = set()
    for group in sorted(groups, key=lambda group: -len(group.draft.jumps)):
        draft = group.draft
        has_more = draft.faults or draft.special_cells
        if draft.jumps and known.issuperset(draft.jumps) and not has_more:
            repeats.add(group)
        known.update(draft.jumps)
    return [group for group in groups if group not in repeats]


def _could_be_jumps(group: Group) -> bool:
    """True unless an unsure group looks like pixels, steps such as (0, 1), or a numbered table."""
    jumps = group.draft.jumps
    starts = sorted({start for start, _ in jumps})
    is_clean = len(group.draft.faults) <= len(jumps) == len(starts) >= LEAST_UNNAMED_JUMPS
    if is_other_thing(group.name) or not is_clean:
        return False
    is_counting = starts[-1] - starts[0] == len(starts) - 1
    is_round = all(start % 10 == end % 10 == 0 for start, end in jumps)
    reaches_far = max(map(max, jumps)) >= _LEAST_HIGHEST_CELL
    return not is_counting and not is_round and starts[0] >= 0 and reaches_far


def _are_apart(one: Group, other: Group) -> bool:
    """True if two sure groups stand in different objects of a data file, and so are two boards."""
    return one.dialect is Dialect.DATA and one.path[0] is other.path[0] and one.path != other.path


def _place(group: Group) -> str:
    """Where a group stands, in words for a message."""
    if group.line:
        lines = f"line {group.line} on"
        is_named = group.name and group.dialect is not Dialect.TEXT
        return f"{quoted(group.name)} ({lines})" if is_named else lines
    names = [name for name in (group.name, group.path[-1].name) if name]
    return " in ".join(map(quoted, names)) or "a list with no name"


def _why_no_jumps(documents: list[Document]) -> str:
    if documents[0].root.is_flat:
        return f"This {FLAT_LIST}"
    if any(document.dialect is Dialect.CODE for document in documents):
        return (
            "No jumps were recognised in this source code. Maps, lists and calls such as "
            "Snake(62, 19) are read. Other shapes, distances such as +9, and if-statements are "
            "not, and no code is run. Have the program print its jumps."
        )
    return "No jumps were recognised in this file, as pairs of cells."
