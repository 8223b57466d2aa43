"""Short advice for a designer, where the figures show something that may not be meant."""

import dataclasses
from collections.abc import Sequence

from solver.analysis.compiler import CompiledGame
from solver.analysis.model import Model
from solver.analysis.piece.jumps import JumpFigures
from solver.errors import LimitError
from solver.support.work import Budget
from solver.words.text import figure, listed

RARE_USES = 0.02  # Per solo game.
NOTICEABLE_TURNS = 0.005
LONG_WAIT_SHARE = 0.2
MAX_CELLS_FOR_WAIT = 2000
SECONDS_FOR_WAIT = 0.4
MOST_NAMED = 4


def advice(model: Model, jumps: Sequence[JumpFigures]) -> list[str]:
    """One sentence for each kind of finding."""
    # A jump that the first seat never takes may still be met from another seat's start.
    same_start = len({*model.starts, *[model.rules.home] * model.rules.capture}) == 1
    never = [j for j in jumps if j.expected_uses == 0 and (same_start or j.seen == 0)]
    rare = [j for j in jumps if 0 < (j.expected_uses or 0) < RARE_USES]
    hurting = [j for j in jumps if j.end > j.start and (j.effect or 0) > NOTICEABLE_TURNS]
    helping = [j for j in jumps if j.end < j.start and (j.effect or 0) < -NOTICEABLE_TURNS]
    findings = [
        ("Never taken", never, False),
        (f"Hardly ever taken (under once in {1 / RARE_USES:.0f} solo games)", rare, False),
        ("Ladders that make the game longer", hurting, True),
        ("Snakes that make the game shorter", helping, True),
    ]
    sentences = [f"{what}: {_named(found, priced)}." for what, found, priced in findings if found]
    return sentences + _long_wait(model)


def _named(jumps: Sequence[JumpFigures], priced: bool) -> str:
    names = [
        f"{jump.start} → {jump.end}" + (f" ({figure(jump.effect, 2, '+')} turns)" if priced else "")
        for jump in jumps
    ]
    return listed(names, most=MOST_NAMED)


def _long_wait(model: Model) -> list[str]:
    if model.rules.overshoot not in ("stay", "bounce") or model.board.size > MAX_CELLS_FOR_WAIT:
        return []
    mean = model.solved.mean(model.start)
    rules = dataclasses.replace(model.rules, overshoot="win")
    try:
        with Budget(SECONDS_FOR_WAIT).in_force():
            easier = CompiledGame(model.board, rules, model.starts)
            wait = mean - easier.solved.mean(easier.start)
    except LimitError:
        return []
    if not wait / mean > LONG_WAIT_SHARE:  # Also when the mean is infinite.
        return []
    return [
        f"A long wait at the finish: needing the exact roll adds {figure(wait, 1)} turns, "
        f"{wait / mean:.0%} of a solo game. Letting a roll past the end win would remove it."
    ]
