"""What a search hands back."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.design import Design
from solver.text import listed
from solver.workshop.target import Target

Ends = tuple[int, int]  # A jump's start and end.


class Change(NamedTuple):
    """A jump before and after. `before` is None for a new one."""

    before: Ends | None
    after: Ends

    def __str__(self) -> str:
        after = "{} → {}".format(*self.after)
        return (
            "Moved {} → {} to {}".format(*self.before, after) if self.before else f"Added {after}"
        )


@dataclass(frozen=True)
class Outcome:
    """The best design found. `achieved` is its figure, from a fresh solve under all its rules."""

    design: Design
    target: Target
    achieved: float
    changes: tuple[Change, ...] = ()
    unused: tuple[Ends, ...] = ()  # Placed jumps that are hardly ever taken: no better was found.
    is_estimate: bool = False

    @property
    def met(self) -> bool:
        return not self.target.miss(self.achieved)

    def __str__(self) -> str:
        has = self.target.describe(self.achieved) + ", by an estimate" * self.is_estimate
        unused = listed(f"{start} → {end}" for start, end in self.unused)
        caveat = f" Hardly ever taken: {unused}." if unused else ""
        if self.met:
            return f"Target met: {has} ({self.target.allowance}).{caveat}"
        off = f"{abs(self.achieved - self.target.value):,.{self.target.decimals}f}"
        wanted = f"{self.target.value:.10g}"
        return f"Target missed by {off}: the closest board has {has}, not {wanted}.{caveat}"
