"""The games that differ from a given one by a single rule, as programs' games often do."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.rule_values import DOUBLES
from solver.game.rulebook import RULEBOOK
from solver.game.rules import Rules
from solver.game.seating import check_fit
from solver.words.text import listed

MOST_JUMPS_TRIED = 100
MOVE_RULES = ["overshoot", "start", "enter_on", "roll_again_on", "three_sixes", "die"]
MEETING_RULES = ["capture", "occupied"]


class Variant(NamedTuple):
    """A game that differs from the given one in one way.

    `change` is a key and its value, as in a board file, or "without" and a jump's start.
    """

    board: Board
    rules: Rules
    change: dict[str, Any]

    @property
    def words(self) -> str:
        """The flag that makes this change, or the change in words."""
        ((key, value),) = self.change.items()
        if key == "without":
            return f"the jump from {value} left out"
        flag = f"--{key.replace('_', '-')}"
        if (key, value) == ("chains", "one"):
            return f"following only one jump of a chain ({flag} {value})"
        if isinstance(value, bool):
            return flag if value else flag.replace("--", "--no-")
        if isinstance(value, list):
            return f"{flag} {','.join(map(str, value)) or 'none'}"
        return f"{flag} {value}"


def variants(
    board: Board, rules: Rules, keys: Collection[str], dice: Collection[str]
) -> Iterator[Variant]:
    """The usual changes to the `board`, and to those `rules` in `keys`, with these other `dice`."""
    top = rules.odds.faces[-1]
    tried: dict[str, Collection[Any]] = {
        "overshoot": RULEBOOK["overshoot"].choices,
        "start": [0, 1],
        "enter_on": [[], [top], [1], [1, top]],
        "roll_again_on": [[], [top], [1], [1, top], [DOUBLES]],
        "three_sixes": RULEBOOK["three_sixes"].choices,
        "capture": [False, True],
        "occupied": RULEBOOK["occupied"].choices,
        "die": dice,
        "answer_chance": [0, 0.5, 0.75, 1] if board.questions else [],
        "players": RULEBOOK["players"].choices,
    }
    changes = [(key, value) for key in tried if key in keys for value in tried[key]]
    for key, value in changes:
        with suppress(SolverError):
            changed = _with(rules, key, value)
            check_fit(board, changed)
            if changed != rules and (key != "die" or changed.odds != rules.odds):
                yield Variant(board, changed, {key: value})
    if board.has_chain:
        chains = "one" if board.chains == "full" else "full"
        with suppress(SolverError):
            other = board.changed(chains=chains)
            check_fit(other, rules)
            yield Variant(other, rules, {"chains": chains})


def missing_jumps(board: Board, rules: Rules, starts: Collection[int]) -> Iterator[Variant]:
    """For each of the `starts`, the game by these `rules` on the `board` without that jump."""
    for start in starts:
        with suppress(SolverError):
            other = board.without_jump(start)
            check_fit(other, rules)
            yield Variant(other, rules, {"without": start})


def either(matching: list[Variant]) -> str:
    """The `matching` variants, as alternatives in a sentence."""
    return listed((variant.words for variant in matching), "or", most=6)


def explanation(opening: str, matching: list[Variant]) -> str:
    """A sentence on the `matching` variants, which begins with `opening` if there are any."""
    if not matching:
        return "No single change of rule explains it."
    return f"{opening} with {either(matching)}."


def _with(rules: Rules, key: str, value: Any) -> Rules:
    """The rules with one changed. With no extra rolls, the rule on a third one goes too."""
    also: dict[str, Any] = {"three_sixes": "play"} if (key, value) == ("roll_again_on", []) else {}
    return replace(rules, **{key: value}, **also)
