"""The targets that the design command's flags ask for: one for each board."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from solver.errors import SolverError
from solver.words.text import quoted
from solver.workshop.search.target import CHANCE_WINDOW, Target


def targets_of(args: Namespace) -> Sequence[Target | None]:
    """A target for each of the --count boards. None asks for nothing but the usual length."""
    units = {
        "turns": args.target_turns,
        "minutes": args.target_minutes,
        "chance": args.target_chance,
    }
    given = [(unit, text) for unit, text in units.items() if text is not None]
    comeback = args.target_comeback
    if not given and args.percentile is args.within is args.tolerance is None:
        return [None if comeback is None else Target(comeback=comeback)] * int(args.count)
    if len(given) != 1:
        raise SolverError(
            "Give one target: --target-minutes 20, --target-turns 30, or --target-chance 60 with "
            "--within 25."
        )
    ((unit, text),) = given
    values: list[Any] = _levels(text, args.count, may_fall=unit == "chance")
    if unit == "chance" and 0 < max(values) < 1 and "%" not in text:
        raise SolverError(
            f"--target-chance is in percent. Write {100 * values[0]:g} for that share, "
            f"or {values[0]:g}% if it is meant."
        )
    common: dict[str, Any] = {"percentile": args.percentile, "within": args.within}
    common |= {"tolerance": args.tolerance, "comeback": comeback}
    if unit == "chance" and values[0] != values[-1]:  # Close levels must not overtake each other.
        common["points"] = min(CHANCE_WINDOW, 0.45 * abs(values[1] - values[0]))
    return [Target(**common | {unit: value}) for value in values]


def _levels(text: str, count: int, may_fall: bool) -> list[float]:
    """`count` values: one number repeated, or even steps through a range such as "20..60"."""
    first, dots, last = text.replace("%", "").partition("..")
    try:
        start, end = float(first), float(last if dots else first)
    except ValueError:
        raise SolverError(
            f"The target {quoted(text)} is not a number or a range such as 20..60."
        ) from None
    if dots and (count < 2 or start == end or (start > end and not may_fall)):
        must = "change" if may_fall else "rise"
        raise SolverError(f"A range must {must}, and needs --count 2 or more for its levels.")
    return [start + (end - start) * level / max(count - 1, 1) for level in range(count)]
