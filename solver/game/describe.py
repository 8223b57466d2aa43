"""The rules in a few words, for the report."""

from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules


def short_rules(board: Board, rules: Rules) -> str:
    """Every rule in force, on one line.

    >>> short_rules(Board(), Rules(roll_again_on=[6]))
    'd6, stay on overshoot, start off the board, roll again on 6, 10 s a turn'
    """
    keys = [key for key in RULEBOOK if board.questions or key != "answer_chance"]
    summaries = (RULEBOOK[key].summary(getattr(rules, key)) for key in keys)
    chains = "one jump a roll" if board.chains == "one" else ""
    return ", ".join(filter(None, [*summaries, chains]))
