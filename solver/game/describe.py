"""The rules in a few words, for the report."""

from collections.abc import Sequence

from solver.game.board import Board
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules

_ABOUT_QUESTIONS = "answer_chance", "seconds_per_question"


def short_rules(board: Board, rules: Rules) -> str:
    """Every rule in force, on one line.

    >>> short_rules(Board(), Rules(roll_again_on=[6]))
    'd6, stay on overshoot, start off the board, roll again on 6, 10 s a turn'
    """
    return ", ".join(filter(None, _summaries(board, rules).values()))


def differing_rules(games: Sequence[tuple[Board, Rules]]) -> list[str]:
    """For each game, its words for the rules in which the games differ; or nothing for any."""
    summaries = [_summaries(*game) for game in games]
    for words, (_, rules) in zip(summaries, games, strict=True):
        words["players"] = f"{rules.players} players"
    keys = [key for key in summaries[0] if len({words[key] for words in summaries}) > 1]
    if not keys:
        return [""] * len(games)
    return [", ".join(filter(None, map(words.get, keys))) or "none of these" for words in summaries]


def _summaries(board: Board, rules: Rules) -> dict[str, str]:
    """The words for each rule, by its key. They are empty for one that makes no difference."""
    words = {key: rule.summary(getattr(rules, key)) for key, rule in RULEBOOK.items()}
    if not board.questions:
        words |= dict.fromkeys(_ABOUT_QUESTIONS, "")
    if rules.choose_die:
        words["die"], words["choose_die"] = words["choose_die"], ""
    if rules.has_choices:
        words["strategy"] = f"{rules.strategy} play"
    return words | {"chains": "one jump a roll" if board.chains == "one" else ""}
