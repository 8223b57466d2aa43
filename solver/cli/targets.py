"""The targets that the design command's flags ask for: one for each board."""

from argparse import Namespace
from typing import Any

from solver.analysis.compiler import expected_turns
from solver.design import Design
from solver.errors import SolverError
from solver.words.text import quoted
from solver.workshop.target import CHANCE_WINDOW, DEFAULT_TOLERANCE, Target

# With lists but no target, a game should be about as long as it is now.
USUAL_STRETCH = 1.1  # A new board's mean, over that of the bare track.
USUAL_LEEWAY = 0.15  # The tolerance, as a share of the present mean.


def targets_of(args: Namespace, design: Design) -> list[Target]:
    """A target for each of the --count boards."""
    units = {
        "turns": args.target_turns,
        "minutes": args.target_minutes,
        "chance": args.target_chance,
    }
    given = [(unit, text) for unit, text in units.items() if text is not None]
    has_lists = args.good or args.bad or args.words or args.cards
    if not given and has_lists and args.percentile is None and args.within is None:
        return [_usual_target(design, is_new=not args.board)] * int(args.count)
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
    common["tolerance"] = DEFAULT_TOLERANCE if args.tolerance is None else args.tolerance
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


def _usual_target(design: Design, is_new: bool) -> Target:
    mean = min(expected_turns(design.board, design.rules), 3 * design.board.size)
    return Target(
        turns=round(mean * (USUAL_STRETCH if is_new else 1), 1),
        tolerance=round(USUAL_LEEWAY * mean, 1),
    )
