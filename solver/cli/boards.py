"""Opens the board that a command line names, with its flags applied."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from solver.design import Design
from solver.errors import SolverError
from solver.files.draft import Draft
from solver.files.store import open_draft
from solver.game.board import DEFAULT_SIZE
from solver.game.rulebook import RULEBOOK


def open_design(source: str | None, args: Namespace) -> Design:
    """No source is a blank board."""
    with _about(source):
        draft = Draft(size=DEFAULT_SIZE) if source is None else open_draft(source)
    for other in args.others:
        with _about(other):
            draft.add_jumps_of(open_draft(other), other)
    flags = {name: value for name in RULEBOOK if (value := getattr(args, name)) is not None}
    draft.override(args.size, args.edge_jumps, **flags)
    with _about(source):
        return draft.build()


@contextmanager
def _about(source: str | None) -> Iterator[None]:
    try:
        yield
    except SolverError as error:
        if source is None:
            raise
        name = "standard input" if source == "-" else source
        raise SolverError(f"{name} cannot be used.", *error.faults) from None
