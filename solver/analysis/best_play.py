"""The best play, set out for people: each decision with what its options cost, and advice."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from solver.analysis.compiler import CompiledGame
from solver.game.dice import die_text
from solver.game.options import Option, moves_by_roll
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step, step
from solver.game.throws import dice_shown
from solver.markov.decisions import TIE
from solver.markov.structure import reachable
from solver.playing.strategies import Strategies
from solver.support.arrays import Floats

NOTICEABLE = 0.005  # In turns. A smaller loss would be shown as 0.00.


class Way(NamedTuple):
    """One option at a decision.

    - `roll`, `done`: the roll, and its step on a right answer. None for the choice of a die.
    - `cost`: the turns that it adds to the mean, over the best. None if no option is safe.
    """

    position: Position
    roll: int | None
    option: Option
    done: Step | None
    is_best: bool
    cost: float | None


class BestPlay:
    """The decisions of a `game` that has choices, as the best strategy makes them."""

    def __init__(self, game: CompiledGame, strategies: Strategies) -> None:
        self._game, self._strategies = game, strategies
        self._policy = strategies.best.policy
        self._after_die, self._after_move = strategies.turns_after()

    def ways(self, state: int, only: int | None = None) -> Iterator[Way]:
        """Each die, and then each different way to play each roll, or `only` that one."""
        board, rules, table = self._game.board, self._game.rules, self._strategies.table
        position = table.position(state)
        for die, cost in enumerate(
            _costs(self._after_die[:, state]) if len(rules.dice) > 1 else []
        ):
            yield Way(position, None, Option(die), None, die == self._policy.actions[state], cost)
        draws = (moves for die in moves_by_roll(rules) for moves in die)
        for moves, best in zip(draws, self._policy.moves[:, state].tolist(), strict=True):
            listed: list[Step] = []
            for move, cost in zip(moves, _costs(self._after_move[moves, state]), strict=True):
                roll, _, _, option = table.outcomes[move]
                if only is not None and dice_shown(roll) != dice_shown(only):
                    break
                done = step(board, rules, position, roll, True, option)
                if done not in listed:
                    listed.append(done)
                    yield Way(position, roll, option, done, move == best, cost)

    def dice_by_cell(self) -> dict[int, int]:
        """The place of the best die on each cell that a turn can begin on."""
        table = self._strategies.table
        states = np.unique(table.state_of)[:-1].tolist()
        return {int(table.cells[state]): int(self._policy.actions[state]) for state in states}

    def declined_ladders(self) -> list[int]:
        """The feet on which it is better to stay than to climb."""
        table, moves = self._strategies.table, self._strategies.decisions.costs.shape[1]
        if not self._game.rules.optional_ladders:
            return []
        # Each move that climbs is followed by the same one that does not.
        with np.errstate(invalid="ignore"):
            is_better = self._after_move[1::2] < self._after_move[::2] * (1 - TIE)
        return list(np.unique(table.targets[1:moves:2][is_better]).tolist())

    def always_right(self) -> list[str]:
        """For each kind of choice that has one, the option that is never wrong in a best game."""
        rules, table = self._game.rules, self._strategies.table
        seen = reachable(self._strategies.best.solved.chain, self._game.start)
        best_die = self._after_die.min(axis=0)
        found = [
            f"throwing {die_text(die)}"
            for die, after in zip(rules.dice, self._after_die, strict=True)
            if len(rules.dice) > 1 and (after <= best_die + NOTICEABLE)[seen].all()
        ][:1]
        for habit, keeps_to_it in _habits(rules).items():
            is_right = True
            for die, draws in enumerate(moves_by_roll(rules)):
                states = seen & (self._policy.actions == die)
                for moves in draws:
                    first = table.outcomes[moves[0]].option
                    kept = [m for m in moves if keeps_to_it(table.outcomes[m].option, first)]
                    best, usual = (self._after_move[m][:, states].min(0) for m in (moves, kept))
                    is_right &= bool((usual <= best + NOTICEABLE).all())
            found += [habit] * is_right
        return found


def _habits(rules: Rules) -> dict[str, Callable[[Option, Option], bool]]:
    """For each kind of choice after a roll: whether an option makes it as the first one does."""
    habits: dict[str, Callable[[Option, Option], bool]] = {}
    if rules.pick != "sum":
        name = "moving by the sum" if rules.pick == "any" else "picking the highest die"
        habits[name] = lambda option, first: option.picked == first.picked
    if rules.either_way:
        habits["moving forward"] = lambda option, first: not option.is_back
    if rules.optional_ladders:
        habits["climbing"] = lambda option, first: option.climbs
    return habits


def _costs(turns: Floats) -> list[float | None]:
    least = float(turns.min())
    return [None if math.isinf(least) else float(each) - least for each in turns]
