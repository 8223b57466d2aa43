"""The questions that each fast path asks. If the answer is no, a general method serves instead.

A fast path lists the rules that it allows for. So a new rule is slow until someone teaches it to
one, and never wrong.
"""

from dataclasses import replace

from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules

# `all_steps` writes these out on arrays, or they make no difference to a piece that plays alone.
_ON_ARRAYS = {
    *("die", "overshoot", "start", "enter_on", "roll_again_on", "answer_chance"),
    *("capture", "players", "seconds_per_turn", "seconds_per_question"),
}


def state_is_a_cell(rules: Rules) -> bool:
    """Whether `all_steps` holds. Else the explorer walks `step`."""
    return rules.unusual().keys() <= _ON_ARRAYS


def only_turns_have_memory(rules: Rules) -> bool:
    """Whether a piece is only its cell and its turns to miss, once its turn is over.

    Else each what-if needs a solve of its own.
    """
    return rules.unusual().keys() <= _ON_ARRAYS | {"three_sixes"}


def every_landing_jumps(board: Board, rules: Rules, start: int) -> bool:
    """Whether the what-if formula holds for a new jump from `start`: all who land there take it."""
    return state_is_a_cell(rules) and board.chains == "full" and not board.asks(start)


def each_roll_is_a_turn(board: Board, rules: Rules) -> bool:
    """Whether no roll earns another, and none costs a later turn."""
    return state_is_a_cell(rules) and not (board.action_cells or rules.roll_again_on)


def joint_chain_holds(board: Board, rules: Rules) -> bool:
    """Whether the exact method for capture holds. Else its figures are estimated by simulation.

    It counts the sixes by counting a turn's rolls, so no cell may earn a roll while they count.
    """
    return only_turns_have_memory(rules) and (
        rules.three_sixes == "play" or not board.roll_again_cells
    )


def with_full_chains(board: Board) -> Board:
    """The nearest board on which the what-if formula holds."""
    return board if board.chains == "full" else board.changed(chains="full")


def nearest_quick_rules(rules: Rules) -> Rules:
    """These rules without capture, and without those under which a state is more than a cell."""
    dropped = rules.unusual().keys() - _ON_ARRAYS | {"capture"}
    return replace(rules, **{key: RULEBOOK[key].default for key in dropped})
