"""A board and its rules in plain words, for the report and the printed rules card."""

import re
from collections.abc import Mapping

from solver.game.board import Board
from solver.game.dice import DieSpec
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.text import counted, listed, percent

_THIRD = {
    "skip": "your turn ends",
    "cancel": "put every piece back where it was before your turn",
    "restart": "go back to the start",
}
_OVERSHOOT = {
    "stay": "You need the exact roll to finish: if it is too high, stay where you are.",
    "bounce": "If your roll is too high to finish, go to the end and count the rest backwards.",
    "win": "You do not need the exact roll: passing the end wins.",
}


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


def _house_rules(rules: Rules) -> list[str]:
    """One sentence for each rule that is in force."""
    sentences = [_start_sentence(rules), f"Roll {_die_words(rules.die)} and move that many cells."]
    if rules.enter_on and 0 in rules.starts:
        sentences.insert(
            1, f"You must roll {listed(rules.enter_on, 'or', 100)} to enter on cell 1."
        )
    if rules.roll_again_on:
        sentences.append(f"After rolling {listed(rules.roll_again_on, 'or', 100)}, roll again.")
    if rules.three_sixes != "play":
        sentences.append(f"The third time in a row, do not move: {_THIRD[rules.three_sixes]}.")
    own_rule = f"Moves follow the rule {type(rules.overshoot).__name__}."
    return [
        *sentences,
        _OVERSHOOT[rules.overshoot] if isinstance(rules.overshoot, str) else own_rule,
    ]


def rules_card(board: Board, rules: Rules) -> list[str]:
    """All that a table needs to know to play."""
    start, *moving, overshoot = _house_rules(rules)
    card = [f"{rules.players} players take turns. {start}", " ".join(moving)]
    jumping = []
    if any(end > start for start, end in board.jumps.items()):
        jumping.append("Land at the foot of a ladder and climb it.")
    if any(end < start for start, end in board.jumps.items()):
        jumping.append("Land on a snake’s head and slide down to its tail.")
    if board.jumps.keys() & board.jumps.values():
        jumping.append("If another one starts where you arrive, take that too.")
    if jumping:
        card.append(" ".join(jumping))
    if board.miss_turn:
        card.append(
            "Land on a pause sign and your turn ends: miss one turn, or as many as it shows."
        )
    if board.questions:
        card.append("Where a roll takes you to a question mark, answer a question.")
    if rules.capture:
        card.append("Land on another piece and send it back to the start, where it is safe.")
    return [*card, f"The first to reach {board.size} wins. {overshoot}"]


def _start_sentence(rules: Rules) -> str:
    places = [f"on cell {start}" if start else "off the board" for start in rules.starts]
    if len(set(places)) == 1:
        return f"Start {places[0]}."
    return f"Start with {listed(f'player {n} {place}' for n, place in enumerate(places, 1))}."


def _die_words(die: DieSpec) -> str:
    if isinstance(die, Mapping):
        total = sum(die.values())
        shares = [f"{face} ({percent(float(weight / total))})" for face, weight in die.items()]
        return f"a weighted die that shows {listed(shares, 'or', 100)}"
    if not isinstance(die, str):
        return f"a die marked {listed(die, most=100)}"
    count, sides = (int(part or 1) for part in re.split("d", die))
    return f"one {sides}-sided die" if count == 1 else f"{count} {sides}-sided dice, add them up"
