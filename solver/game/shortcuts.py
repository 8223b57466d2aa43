"""The questions that each fast path asks. If the answer is no, a general method serves instead.

A fast path lists the rules that it allows for. So a new rule is slow until someone teaches it to
one, and never wrong.
"""

from dataclasses import replace

from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules

# `all_steps` writes these out on arrays, or they make no difference to a piece that plays alone.
_ON_ARRAYS = {
    *("die", "overshoot", "start", "enter_on", "roll_again_on", "answer_chance"),
    *("capture", "players", "seconds_per_turn"),
}


def state_is_a_cell(rules: Rules) -> bool:
    """Whether `all_steps` and the what-if shortcut hold. Else the explorer walks `step`."""
    return rules.unusual().keys() <= _ON_ARRAYS


def joint_chain_holds(rules: Rules) -> bool:
    """Whether the exact method for capture holds. Else its figures are estimated by simulation.

    It needs a piece to be only its cell and its turns to miss, once its turn is over.
    """
    return rules.unusual().keys() <= _ON_ARRAYS | {"three_sixes"}


def nearest_quick_rules(rules: Rules) -> Rules:
    """These rules without capture, and without those under which a state is more than a cell."""
    dropped = rules.unusual().keys() - _ON_ARRAYS | {"capture"}
    return replace(rules, **{key: RULEBOOK[key].default for key in dropped})
