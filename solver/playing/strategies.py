"""How players choose. A strategy leaves one chain, from which every figure follows as usual."""

import math
from fractions import Fraction

import numpy as np

from solver.game.options import Option, moves_by_roll, options_for
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step_table import Played, StepTable
from solver.game.throws import dice_shown
from solver.markov.decisions import Decisions, Draw, Optimum, Policy
from solver.support.arrays import Floats
from solver.support.caching import cached_property


class Strategies:
    """The strategies of one game, from its `table` with every option.

    `guess` is the turns left from each cell of a game like it. It only saves time.
    """

    def __init__(self, table: StepTable, rules: Rules, guess: Floats | None = None) -> None:
        self.table, self._rules, self._guess = table, rules, guess
        dice = [
            [Draw(ways, moves) for (_, ways), moves in zip(rolls, ranges, strict=True)]
            for rolls, ranges in zip(rules.rolls_by_die, moves_by_roll(rules), strict=True)
        ]
        moves = dice[-1][-1].moves.stop
        answers = [outcome.weight for outcome in table.outcomes[::moves]]
        common = math.gcd(*answers)
        self._shape = len(answers), moves, -1
        self.decisions = Decisions(
            table.successors.reshape(self._shape),
            table.turns.reshape(self._shape),
            actions=dice,
            results=[ways // common for ways in answers],
        )

    @cached_property
    def furthest(self) -> Policy:
        return self.decisions.greedy(-self.table.ends.reshape(self._shape).astype(float))

    @cached_property
    def best(self) -> Optimum:
        guess = None if self._guess is None else self._guess[self.table.cells[:-1]]
        return self.decisions.optimum(self.furthest, guess)

    def policy(self, strategy: str) -> Policy:
        """That of "best" or of "furthest"."""
        return self.best.policy if strategy == "best" else self.furthest

    def steps(self, strategy: str) -> StepTable:
        """The table of a piece that is played in this way."""
        if strategy == "random":
            return self.table
        return self.table.only(Played(*self.decisions.outcomes(self.policy(strategy))))

    def exact_best_mean(self, state: int) -> Fraction | None:
        """The optimum itself, checked in fractions. None if no play is sure to finish."""
        is_hopeless = self.best.solved.at_risk
        if is_hopeless[state]:
            return None
        mean: Fraction = self.decisions.exact_optimum(self.best.policy, is_hopeless)[1][state]
        return mean

    def dice(self, strategy: str, position: Position) -> list[int]:
        """The places of the dice that the mover would throw, each as likely."""
        if strategy == "random":
            return list(range(len(self._rules.dice)))
        return [int(self.policy(strategy).actions[self.table.state_in(position)])]

    def options(self, strategy: str, position: Position, die: int, roll: int) -> list[Option]:
        """The options that the mover would play after this roll of that die, each as likely."""
        if strategy == "random":
            return options_for(self._rules, die, roll)
        move = self.policy(strategy).moves[self._draws[die, dice_shown(roll)]]
        return [self.table.outcomes[move[self.table.state_in(position)]].option]

    @cached_property
    def _draws(self) -> dict[tuple[int, tuple[int, ...]], int]:
        dice = enumerate(self._rules.rolls_by_die)
        keys = [(die, dice_shown(roll)) for die, rolls in dice for roll, _ in rolls]
        return {key: place for place, key in enumerate(keys)}

    def turns_after(self) -> tuple[Floats, Floats]:
        """The turns left after each die, and after each move, if the rest is played best."""
        solved = self.best.solved
        times = np.where(solved.at_risk, np.inf, solved.solution.times)
        return self.decisions.worth(self.decisions.times_after(times))


def as_played(table: StepTable, rules: Rules) -> StepTable:
    """The table under the rules' own strategy."""
    return Strategies(table, rules).steps(rules.strategy) if rules.has_choices else table
