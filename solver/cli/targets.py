"""The targets that the design command's flags ask for: one for each board."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from solver.errors import SolverError
from solver.words.text import counted, quoted
from solver.workshop.search.target import CHANCE_WINDOW, Target

MAX_COUNT = 100
_LENGTHS = {"turns", "minutes", "chance"}
_SHARES = "chance", "comeback"


def targets_of(args: Namespace, count: int | None) -> Sequence[Target | None]:
    """A target for each board. None asks for nothing but the usual length.

    There are `count` boards; or if that is None, one for each value of a list.
    """
    flags = {unit: getattr(args, f"target_{unit}") for unit in sorted({*_LENGTHS, *_SHARES})}
    given = {unit: text for unit, text in flags.items() if text is not None}
    lengths = given.keys() & _LENGTHS
    if len(lengths) > 1 or not (
        lengths or args.percentile is args.within is args.tolerance is None
    ):
        raise SolverError(
            "Give one target: --target-minutes 20, --target-turns 30, or --target-chance 60 with "
            "--within 25."
        )
    count = count or max((len(_listed(text)) for text in given.values()), default=1)
    if count > MAX_COUNT:
        raise SolverError(f"One command makes up to {MAX_COUNT} boards, not {count:,}.")
    if not given:
        return [None] * count
    values = {unit: _levels(text, count, may_fall=unit in _SHARES) for unit, text in given.items()}
    common: dict[str, Any] = {
        name: getattr(args, name) for name in ("percentile", "within", "tolerance")
    }
    if chances := values.get("chance"):
        if 0 < max(chances) < 1 and "%" not in given["chance"]:
            raise SolverError(
                f"--target-chance is in percent. Write {100 * chances[0]:g} for that share, "
                f"or {chances[0]:g}% if it is meant."
            )
        # Close levels must not overtake each other.
        gaps = (high - low for low, high in pairwise(sorted(set(chances))))
        common["points"] = min([CHANCE_WINDOW, *(0.45 * gap for gap in gaps)])
    levels = (dict(zip(values, level, strict=True)) for level in zip(*values.values(), strict=True))
    return [Target(**common | level) for level in levels]


def _listed(text: str) -> list[str]:
    return [part for part in text.replace("%", "").split(",") if part.strip()]


def _levels(text: str, count: int, may_fall: bool) -> list[float]:
    """`count` values: a list, one number repeated, or even steps through a range such as 20..60."""
    is_range = ".." in text
    try:
        numbers = list(
            map(float, text.replace("%", "").split("..", 1) if is_range else _listed(text))
        )
    except ValueError:
        numbers = []
    if not numbers:
        raise SolverError(
            f"The target {quoted(text)} is not a number, a list such as 30,20,40 or a range such "
            "as 20..60."
        )
    if not is_range:
        if len(numbers) not in (1, count):
            raise SolverError(
                f"{quoted(text)} lists {len(numbers)} targets, for {counted(count, 'board')}. "
                "Give one, or one for each."
            )
        return numbers * (count // len(numbers))
    start, end = numbers
    if count < 2 or start == end or (start > end and not may_fall):
        must = "change" if may_fall else "rise"
        raise SolverError(f"A range must {must}, and needs --count 2 or more for its levels.")
    return [start + (end - start) * level / (count - 1) for level in range(count)]
