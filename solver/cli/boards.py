"""Opens the board that a command line names, with its flags applied."""

from argparse import Namespace
from collections.abc import Collection
from dataclasses import replace

from solver.design import Design
from solver.errors import SolverError, blaming
from solver.files.draft import Draft
from solver.game.board import DEFAULT_SIZE
from solver.game.cells import CELL_KINDS
from solver.game.rulebook import RULEBOOK
from solver.game.rules import seated
from solver.loading import open_draft
from solver.words.messages import Message


def open_design(source: str | None, args: Namespace) -> Design:
    """No source is a blank board. A file is blamed only for what is wrong without the flags."""
    with blaming(source):
        draft = Draft(size=DEFAULT_SIZE) if source is None else open_draft(source)
    for other in args.others:
        with blaming(other):
            draft.add_jumps_of(open_draft(other), other)
    try:
        return _with_flags(replace(draft, rules=dict(draft.rules)), args)
    except SolverError as error:
        own = set(error.faults) & _faults_of(draft)
        flags = {key for key, value in vars(args).items() if value is not None}
        with blaming(source if own else None):
            raise SolverError(*(_naming_flags(fault, flags) for fault in error.faults)) from None


def _with_flags(draft: Draft, args: Namespace) -> Design:
    rules = {key: value for key in RULEBOOK if (value := getattr(args, key)) is not None}
    draft.override(args.size, args.edge_jumps, args.from_zero, **rules)
    cells = {key: value for key in CELL_KINDS if (value := getattr(args, key, None)) is not None}
    draft.special = draft.special | cells
    _set_page(draft, args)
    design, at = draft.build(), getattr(args, "at", None)
    if at and args.players not in (None, len(at)):
        raise SolverError(Message("seats-disagree", rule="at", count=len(at), players=args.players))
    return (
        design if at is None else replace(design, rules=seated(design.board, design.rules, at)[0])
    )


def _set_page(draft: Draft, args: Namespace) -> None:
    for key in ("name", "columns"):
        if (value := getattr(args, key, None)) is not None:
            setattr(draft, key, value)
    if (language := getattr(args, "language", None)) is None:
        return
    if language.lower().endswith(".json"):
        from solver.importers.lists import read_catalogue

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
    if not isinstance(fault, Message) or fault.values.get("rule") not in flags:
        return fault
    rules = {name: key for name in ("rule", "other") if (key := fault.values.get(name))}
    return fault.reworded(None, **{n: f"--{key.replace('_', '-')}" for n, key in rules.items()})
