"""The errors that bad input raises. Each fault names its cause and, where there is one, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager

MAX_FAULTS_SHOWN = 200


class SolverError(ValueError):
    """Input that cannot be used. `faults` holds one sentence for each thing that is wrong."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        hidden = len(self.faults) - MAX_FAULTS_SHOWN
        rest = [f"And {hidden:,} more faults."] if hidden > 0 else []
        return "\n".join([*self.faults[:MAX_FAULTS_SHOWN], *rest])


class PlacementError(SolverError):
    """A board whose only fault is the rule on the first and last cell, which can be lifted."""


class WrongTypeError(SolverError, TypeError):
    """An argument of the wrong type."""

    @classmethod
    def of(cls, given: object, wanted: str) -> "WrongTypeError":
        """The error for the value `given`. `wanted` says what to pass instead."""
        what = "None" if given is None else _with_article(type(given).__name__)
        return cls(f"Pass {wanted}. This is {what}.")


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"


class LimitError(SolverError):
    """A request that is valid, but past a stated limit on size or work."""


def refuse(faults: list[str]) -> None:
    """Raise all the faults at once, if there are any."""
    if faults:
        raise SolverError(*faults)


@contextmanager
def blaming(source: str | None) -> Iterator[None]:
    """Puts a file's name before any faults that are raised within. None blames no file."""
    try:
        yield
    except SolverError as error:
        if source is None:
            raise
        name = "standard input" if source == "-" else source
        raise SolverError(f"{name} cannot be used.", *error.faults) from None
