"""Budgets of work. They count operations and not time, so a slow machine leaves out no more.

The unit is about a microsecond's work on the machine of docs/speed.md.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from solver.errors import LimitError
from solver.words.messages import Message

SECOND = 1e6

_open: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    """An allowance of work: about what that machine does in `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds * SECOND

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Within this, `spend` draws on the budget."""
        token = _open.set(self)
        try:
            yield
        finally:
            _open.reset(token)


def spend(work: float) -> None:
    """Call before the work. Raises LimitError if a budget is in force, and has too little left."""
    if budget := _open.get():
        if work > budget.left:
            raise LimitError(Message("work-limit"))
        budget.left -= work
