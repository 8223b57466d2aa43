"""Decides whether what the scanner found is just one board, and says what was used and left."""

import re
from collections import Counter
from itertools import combinations

from solver.files.board_file import is_board_file, read_board_file
from solver.files.draft import Draft
from solver.importers.boards.judge.cautions import other_jumps, unread_names
from solver.importers.boards.judge.facts import read_facts
from solver.importers.boards.judge.numbering import check_numbering
from solver.importers.boards.scan.jumps import FLAT_LIST, add_jumps
from solver.importers.boards.scan.scanner import Findings, Group, scan
from solver.importers.boards.tree import Dialect, Document, tree_of
from solver.importers.boards.words import (
    GAME_NAME,
    is_other_thing,
    kind_in,
    kinds_in,
    lists_jumps,
    plain,
    speaks_of_jumps,
    words_in,
)
from solver.importers.decode import unsupported
from solver.words.text import listed, quoted

LEAST_UNNAMED_JUMPS = 2
_LEAST_HIGHEST_CELL = 10  # Pairs of smaller numbers are more likely steps, or faces of a die.
MOST_GROUPS_COMPARED = 4  # Any three that hold jumps already repeat a kind.

# Words for a list that is taken as the jumps, if no list is sure.
_SUGGESTS_JUMPS = re.compile(
    r"(?:board|move|link|special|shortcut|connection|edge|teleport|warp|tile|cell|square|s|l)s?"
)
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
    drafts = [group.draft for group in findings.groups if group.is_sure or kind_in(group.name)]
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
        draft.faults += _repeated_keys(group)
    if not draft.jumps and not any(group.draft.is_matrix for group in chosen):
        causes = draft.faults or [_why_no_jumps(documents)]
        raise unsupported(*dict.fromkeys(causes))
    _refuse_shared_starts(draft)
    read_facts(draft, findings.facts, chosen, documents, text)
    check_numbering(draft, chosen, findings.facts, documents)
    if len(documents) > 1 or documents[0].dialect is Dialect.CODE:
        draft.faults += other_jumps(draft, text)
        draft.notes.insert(0, _sources_note(chosen))


def _sources_note(chosen: list[Group]) -> str:
    sources = [f"{len(group.draft.jumps)} from {_place(group)}" for group in chosen if group.kinds]
    return f"Jumps read: {listed(sources, most=6) or 'none'}. Rules in code or prose are not read."


def _one_board(draft: Draft, groups: list[Group]) -> list[Group]:
    """The groups that make the board: the sure ones, and likely ones of a kind that those lack."""
    sure = _distinct([group for group in groups if group.is_sure and not _is_misnamed(group)])
    covered = {kind for group in sure for kind in group.kinds}
    known = {jump for group in sure for jump in group.draft.jumps}
    unsure = [
        group for group in groups if not group.is_sure and not known.issuperset(group.draft.jumps)
    ]
    likely = _distinct(list(filter(_could_be_jumps, unsure)))
    stand_ins = [group for group in likely if covered.isdisjoint(group.kinds)]
    draft.unused |= {group.name: None for group in likely if group.name and group.kinds & covered}
    _report_stand_ins(draft, stand_ins, has_sure_groups=bool(sure))
    chosen = sure + stand_ins
    _refuse_several_boards(chosen)
    return chosen


def _report_stand_ins(draft: Draft, stand_ins: list[Group], has_sure_groups: bool) -> None:
    """Add a note for each unsure group that is taken, or a fault if too little speaks for it."""
    have_both_kinds = len({kind for group in stand_ins for kind in group.kinds}) == 2
    for group in stand_ins:
        words = words_in(group.name)
        is_suggested = not has_sure_groups and any(map(_SUGGESTS_JUMPS.fullmatch, words))
        if have_both_kinds or is_suggested or kind_in(group.name) or not group.name:
            draft.notes.append(f"The pairs at {_place(group)} were taken as jumps.")
        else:
            draft.faults.append(
                f"The pairs at {_place(group)} may be jumps, but no word says so. "
                f"Call them {min(group.kinds)}s, or remove them."
            )


def _refuse_several_boards(chosen: list[Group]) -> None:
    with_jumps = [group for group in chosen if group.kinds][:MOST_GROUPS_COMPARED]
    for one, other in combinations(with_jumps, 2):
        if one.kinds & other.kinds or _are_apart(one, other):
            raise unsupported(_SEVERAL.format(f": {_place(one)}, and {_place(other)}"))


def _refuse_shared_starts(draft: Draft) -> None:
    """One start with two ends is a slip. Several are more likely boards told apart by a key."""
    starts = Counter(start for start, _ in set(draft.jumps))
    shared = sorted(start for start, count in starts.items() if count > 1)
    if len(shared) > 1:
        raise unsupported(
            f"The cells {listed(shared, most=6)} each start more than one jump, so this may be "
            "several boards. Keep one board a file."
        )


def _is_misnamed(group: Group) -> bool:
    """True for code such as snakeSkins, which is called after jumps but holds none."""
    is_loose = speaks_of_jumps(group.name) and not lists_jumps(group.own_name)
    is_list = not any(node.is_call for node in group.nodes)
    return group.dialect is Dialect.CODE and is_loose and is_list and not group.draft.jumps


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
    name = group.own_name
    starts = sorted({start for start, _ in jumps})
    if kind_in(name) and group.kinds == {kind_in(name)} and len(starts) >= LEAST_UNNAMED_JUMPS:
        return True
    if is_other_thing(name) or len(group.draft.faults) > len(jumps):
        return False
    if kind_in(name) or len(starts) < max(len(jumps), LEAST_UNNAMED_JUMPS):
        return speaks_of_jumps(name) and bool(kind_in(name))
    is_counting = starts[-1] - starts[0] == len(starts) - 1
    is_round = all(start % 10 == end % 10 == 0 for start, end in jumps)
    reaches_far = max(map(max, jumps)) >= _LEAST_HIGHEST_CELL
    return not is_counting and not is_round and starts[0] >= 0 and reaches_far


def _are_apart(one: Group, other: Group) -> bool:
    """True if two sure groups stand in different objects of a data file, and so are two boards."""
    is_one_file = one.dialect is Dialect.DATA and one.path[0] is other.path[0]
    return is_one_file and one.is_sure and other.is_sure and one.path != other.path


def _place(group: Group) -> str:
    """Where a group stands, in words for a message."""
    if group.line:
        lines = f"line {group.line} on"
        is_named = group.name and group.dialect is not Dialect.TEXT
        return f"{quoted(group.name)} ({lines})" if is_named else lines
    names = [name for name in (group.name, group.path[-1].name) if name]
    return " in ".join(map(quoted, names)) or "a list with no name"


def _repeated_keys(group: Group) -> list[str]:
    """A fault if a data file spells one key in two ways, such as snakes and Snakes."""
    names = {node.name for node in group.nodes if lists_jumps(node.name)}
    if group.dialect is Dialect.DATA and len(set(map(plain, names))) < len(names):
        return [f"The key {quoted(max(names))} is repeated in another style. Keep one."]
    return []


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
