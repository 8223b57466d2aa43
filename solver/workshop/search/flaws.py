"""The placed jumps that the report would criticise, or whose labels have no room in print."""

import math
from collections.abc import Iterable

from solver.analysis.compiler import CompiledGame
from solver.analysis.model import Model
from solver.design import Design
from solver.game.endless import EndlessTurnError
from solver.game.events import Landed
from solver.game.jumps import Jump
from solver.game.position import Position
from solver.render.captions import Captions
from solver.render.layout import Layout

TALLEST_LABEL = 115  # Wrapped to one cell. A taller one would not fit in two.
LEAST_GAIN = 0.05  # In turns. It leaves a margin for the rules that a search's estimates leave out.


def contrary(model: Model, jumps: Iterable[Jump]) -> list[Jump]:
    """The snakes that do not lengthen the game, and the ladders that do not shorten it.

    A jump without which a piece would be trapped is not one of them. Nor is a snake that costs
    nothing because players can choose to avoid it.
    """
    least_gain = -LEAST_GAIN if model.rules.has_choices else LEAST_GAIN
    found = []
    for start, end in jumps:
        try:
            added = _added_turns(model, start)
        except EndlessTurnError:
            continue
        gain = added if end < start else -added
        if -math.inf < gain < least_gain:
            found.append((start, end))
    return found


def crowded(design: Design, jumps: Iterable[Jump]) -> list[Jump]:
    """The jumps whose labels are not clear of all else on A4, but might be somewhere."""
    layout = Layout(design)
    placed = Captions(layout).placed
    return [
        (start, end)
        for start, end in jumps
        if 0 < layout.label_height(start) < TALLEST_LABEL
        and (start not in placed or placed[start].covers)
    ]


def _added_turns(model: Model, start: int) -> float:
    """The turns left after the jump, less those from standing on its start.

    This has the sign of the jump's effect on the mean, and needs no new solve for a usual jump.
    """
    board, left = model.board, model.turns_by_cell
    is_usual = not model.rules.has_choices and start not in board.restful_starts(False)
    if not is_usual or board.resolve(start) in board.action_cells:
        without = CompiledGame(board.without_jump(start), model.rules)
        # A piece meets a jump at least once in ten games or so, so this is on the same scale.
        return 10 * (model.solved.mean(model.start) - without.solved.mean(without.start))
    standing = Position.at([start])
    turns = leave_chance = 0.0
    for chance, done in model.steps_from(standing):
        if done.all(Landed):
            turns += chance * (done.turns + left[done.position.mover.cell])
            leave_chance += chance
        else:
            turns += chance * done.turns
    return float(left[start] - turns / leave_chance) if leave_chance else -math.inf
