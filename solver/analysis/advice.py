"""Short advice for a designer, where the figures show something that may not be meant."""

import dataclasses
from collections.abc import Collection, Sequence

from solver.analysis.compiler import CompiledGame
from solver.analysis.model import Model
from solver.analysis.piece.jumps import JumpFigures
from solver.errors import LimitError
from solver.support.work import Budget
from solver.words.text import figure, listed

RARE_USES = 0.02  # Per solo game.
NOTICEABLE_TURNS = 0.005  # A smaller effect would be shown as 0.00.
LONG_WAIT_SHARE = 0.2  # Of a solo game's turns.
MAX_CELLS_FOR_WAIT = 2000
SECONDS_FOR_WAIT = 0.4
MOST_NAMED = 4


def advice(model: Model, jumps: Sequence[JumpFigures], signs: Collection[int]) -> list[str]:
    """One sentence for each kind of finding. `signs` are the starts of the jumps drawn as such."""
    rare = [jump for jump in jumps if 0 < (jump.expected_uses or 0) < RARE_USES]
    ladders = [jump for jump in jumps if jump.end > jump.start]
    snakes = [jump for jump in jumps if jump.end < jump.start]
    never = _never_taken(model, jumps)
    hurting = [ladder for ladder in ladders if (ladder.effect or 0) > NOTICEABLE_TURNS]
    helping = [snake for snake in snakes if (snake.effect or 0) < -NOTICEABLE_TURNS]
    up = "Moves forward" if any(jump.start in signs for jump in hurting) else "Ladders"
    down = "Moves back" if any(jump.start in signs for jump in helping) else "Snakes"
    play = f" with {model.rules.strategy} play" if model.rules.has_choices else ""
    findings = [
        (f"Never taken{play}", never, _name),
        (f"Hardly ever taken{play} (under once in {1 / RARE_USES:.0f} solo games)", rare, _name),
        (f"{up} that make the game longer", hurting, _name_and_effect),
        (f"{down} that make the game shorter", helping, _name_and_effect),
    ]
    sentences = []
    for what, found, describe in findings:
        if found:
            names = [describe(jump) for jump in found]
            sentences.append(f"{what}: {listed(names, most=MOST_NAMED)}.")
    return sentences + _long_wait(model)


def _never_taken(model: Model, jumps: Sequence[JumpFigures]) -> list[JumpFigures]:
    unused = [jump for jump in jumps if jump.expected_uses == 0]
    starts = set(model.starts)
    if model.meeting:
        starts.add(model.rules.home)
    if len(starts) == 1:
        return unused
    # A jump that the first seat never takes may still be met from another start.
    return [jump for jump in unused if jump.seen == 0]


def _name(jump: JumpFigures) -> str:
    return f"{jump.start} → {jump.end}"


def _name_and_effect(jump: JumpFigures) -> str:
    return f"{_name(jump)} ({figure(jump.effect, 2, '+')} turns)"


def _long_wait(model: Model) -> list[str]:
    """A sentence if needing the exact roll to finish takes up much of a game."""
    if model.rules.overshoot not in ("stay", "bounce") or model.board.size > MAX_CELLS_FOR_WAIT:
        return []
    mean = model.solved.mean(model.start)
    rules = dataclasses.replace(model.rules, overshoot="win")
    try:
        with Budget(SECONDS_FOR_WAIT).in_force():
            easier = CompiledGame(model.board, rules, model.starts, model)
            wait = mean - easier.solved.mean(easier.start)
    except LimitError:
        return []
    if not wait / mean > LONG_WAIT_SHARE:  # Also when the mean is infinite.
        return []
    return [
        f"A long wait at the finish: needing the exact roll adds {figure(wait, 1)} turns, "
        f"{wait / mean:.0%} of a solo game. Letting a roll past the end win would remove it."
    ]
