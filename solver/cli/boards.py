"""Opens the board that a command line names, with its flags applied."""

import glob
import os
from argparse import Namespace
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from solver.design import Design
from solver.errors import SolverError, blaming, refuse
from solver.files.draft import Draft
from solver.game.board import DEFAULT_SIZE
from solver.game.cells import CELL_KINDS
from solver.game.rulebook import RULEBOOK
from solver.game.seating import seated
from solver.loading import open_draft
from solver.words.messages import Message


def open_design(source: str | None, args: Namespace) -> Design:
    """The design in `source`, or a blank one for None, with the flags applied.

    The file is blamed only for what is wrong without them.
    """
    with blaming(source):
        draft = Draft(size=DEFAULT_SIZE) if source is None else open_draft(source)
    for other in args.others:
        with blaming(other):
            draft.add_jumps_of(open_draft(other), other)
    try:
        return _with_flags(replace(draft, rules=dict(draft.rules)), args)
    except SolverError as error:
        faults_of_file = set(error.faults) & _faults_of(draft)
        flags = {key for key, value in vars(args).items() if value is not None}
        with blaming(source if faults_of_file else None):
            raise SolverError(*(_naming_flags(fault, flags) for fault in error.faults)) from None


def given_flags(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """The values of those of these flags that the command line has."""
    values = {name: getattr(args, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def _with_flags(draft: Draft, args: Namespace) -> Design:
    draft.override(args.size, args.edge_jumps, args.from_zero, **given_flags(args, RULEBOOK))
    draft.special = draft.special | given_flags(args, CELL_KINDS)
    draft.chains = args.chains or draft.chains
    _set_page(draft, args)
    design = draft.build()
    at = getattr(args, "at", None)
    if at and args.players not in (None, len(at)):
        raise SolverError(Message("seats-disagree", rule="at", count=len(at), players=args.players))
    if at is None:
        return design
    rules, _ = seated(design.board, design.rules, at)
    return replace(design, rules=rules)


def _set_page(draft: Draft, args: Namespace) -> None:
    if args.shape not in (None, draft.shape):
        draft.shape, draft.columns = args.shape, 0  # The old width would not suit it.
    for key, value in given_flags(args, ("name", "columns", "prompt")).items():
        setattr(draft, key, value)
    is_quiz = draft.cards or draft.special["questions"] or getattr(args, "cards", None)
    if getattr(args, "prompt", None) and not is_quiz:
        draft.rules.setdefault("answer_chance", 1)  # A prompt has no wrong answer.
    language = getattr(args, "language", None)
    if language is None:
        return
    if language.lower().endswith(".json"):
        from solver.importers.lists.files import read_catalogue

        draft.text = draft.text | read_catalogue(language)
    else:
        draft.language = language.lower()


def _faults_of(draft: Draft) -> set[str]:
    try:
        draft.build()
    except SolverError as error:
        return set(error.faults)
    return set()


def _naming_flags(fault: str, flags: Collection[str]) -> str:
    """A fault in a rule that a flag set, reworded to say --three-sixes for three_sixes."""
    if not isinstance(fault, Message) or fault.values.get("rule") not in flags:
        return fault
    as_flags = {
        blank: "--" + fault.values[blank].replace("_", "-")
        for blank in ("rule", "other")
        if fault.values.get(blank)
    }
    return fault.reworded(None, **as_flags)


def _expanded(source: str) -> list[str]:
    """The files that a pattern such as level-*.json matches. Windows' shells do not expand it."""
    return [source] if os.path.lexists(source) else sorted(glob.glob(source)) or [source]  # noqa: PTH207


def open_all(args: Namespace) -> list[Design]:
    """Every board that the line names. The faults of all of them are raised together."""
    args.board = [path for source in args.board for path in _expanded(source)]
    designs = []
    faults: list[str] = []
    for source in args.board:
        try:
            designs.append(open_design(source, args))
        except SolverError as error:
            faults += error.faults
    refuse(faults)
    return designs
