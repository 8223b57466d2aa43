"""A board and its rules in a few words, for the report."""

from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.text import counted


def board_summary(board: Board) -> str:
    """What the board is made of.

    >>> board_summary(Board(30, {3: 9}))
    '30 cells, 1 ladder, 0 snakes'
    """
    ladders = sum(end > start for start, end in board.jumps.items())
    parts = [counted(board.size, "cell"), counted(ladders, "ladder")]
    parts.append(counted(len(board.jumps) - ladders, "snake"))
    if board.miss_turn:
        parts.append(counted(len(board.miss_turn), "miss-a-turn cell"))
    if board.questions:
        parts.append(counted(len(board.questions), "question cell"))
    return ", ".join(parts)


def short_rules(board: Board, rules: Rules) -> str:
    """Every rule in force, on one line.

    >>> short_rules(Board(), Rules(roll_again_on=[6]))
    'd6, stay on overshoot, start off the board, roll again on 6, 10 s a turn'
    """
    keys = [key for key in RULEBOOK if board.questions or key != "answer_chance"]
    summaries = (RULEBOOK[key].summary(getattr(rules, key)) for key in keys)
    return ", ".join(filter(None, summaries))
