"""Lets long work say how far it is, to whoever is listening in this thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], object]
ShareListener = Callable[[float], object]  # Is told only the share that is done.

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, share: float) -> None:
    """Tell the listener the share of a task that is done. It may raise, to stop the work."""
    if listener := _listener.get():
        listener(task, min(max(share, 0.0), 1.0))


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Within this, `report` tells the listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
