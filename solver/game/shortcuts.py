"""When each fast path may stand in for `step`. Where it may not, a general method serves.

A fast path lists the rules and the kinds of cell that it knows. So it is not taken in a game that
has any other, until someone teaches it that one.
"""

from dataclasses import replace

from solver.game.board import Board
from solver.game.cells import CELL_KINDS
from solver.game.explorer import Explorer
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.game.step_table import StepTable
from solver.game.steps import array_steps

_ON_ARRAYS = {
    *("die", "overshoot", "start", "enter_on", "roll_again_on", "first_throws", "answer_chance"),
    *("miss_turn", "questions", "roll_again_cells", "move_again_cells", "hold_cells"),
    *("strategy", "players", "seconds_per_turn", "seconds_per_question"),
}
_MEETINGS = {"capture", "occupied"}  # The rules that make no difference to a piece alone.
_CHOICES = {"choose_die", "pick", "either_way", "optional_ladders"}
_ON_TENSORS = _ON_ARRAYS | _MEETINGS | _CHOICES | {"three_sixes"}


def in_play(board: Board, rules: Rules) -> set[str]:
    """The keys of the kinds of cell that the board has, and of the rules that are not as usual."""
    return {key for key in CELL_KINDS if getattr(board, key)} | rules.unusual().keys()


def step_table(board: Board, rules: Rules) -> StepTable:
    """The table of steps, by the fastest way that holds."""
    if state_is_a_cell(board, rules):
        return array_steps(board, rules)
    return Explorer(board, rules).steps


def state_is_a_cell(board: Board, rules: Rules) -> bool:
    """Whether `array_steps` holds. It takes a pick to earn another roll from every cell or none."""
    keys = in_play(board, rules)
    return keys - _MEETINGS <= _ON_ARRAYS | _CHOICES and not {"pick", "first_throws"} <= keys


def diversions_hold(board: Board, rules: Rules) -> bool:
    """Whether what-if can price all the jumps from a cell at once. Else each needs a solve."""
    return in_play(board, rules) - _MEETINGS <= _ON_ARRAYS | {"three_sixes"}


def every_landing_jumps(board: Board, rules: Rules, start: int) -> bool:
    """Whether the what-if formula holds for a new jump from `start`: all who land there take it."""
    is_known = in_play(board, rules) - _MEETINGS <= _ON_ARRAYS
    return is_known and board.chains == "full" and not board.asks(start)


def each_roll_is_a_turn(board: Board, rules: Rules) -> bool:
    """Whether no roll earns another, and none costs a later turn."""
    return state_is_a_cell(board, rules) and not (
        board.miss_turn or board.roll_again_cells or rules.roll_again_on
    )


def tensors_hold(board: Board, rules: Rules) -> bool:
    """Whether a turn of pieces that meet can be worked out on tensors. Else positions are listed.

    That counts the sixes by counting a turn's rolls, so no cell may earn a roll while they count.
    It takes the chance of a cancelled turn to depend on the mover alone, which blocking and
    choices upset.
    """
    keys = in_play(board, rules)
    if rules.three_sixes == "cancel" and (rules.occupied == "block" or rules.has_choices):
        return False
    return keys <= _ON_TENSORS and not {"three_sixes", "roll_again_cells"} <= keys


def alone(rules: Rules) -> Rules:
    """These rules without those by which pieces meet."""
    return _without(rules, _MEETINGS)


def nearest_quick_game(board: Board, rules: Rules) -> tuple[Board, Rules]:
    """The game without all that the what-if formula does not know, but for choices."""
    unknown = in_play(board, rules) - _ON_ARRAYS - _CHOICES
    cleared = dict.fromkeys(unknown & CELL_KINDS.keys(), ())
    return board.changed(**cleared) if cleared else board, _without(rules, unknown)


def _without(rules: Rules, keys: set[str]) -> Rules:
    if rules.has_choices and "three_sixes" in keys:  # It may be all that ends a turn.
        keys = keys - {"three_sixes"}
    defaults = {key: RULEBOOK[key].default for key in keys & rules.unusual().keys()}
    return replace(rules, **defaults) if defaults else rules
