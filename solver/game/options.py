"""What a player may choose in one roll, and all that chance and choice can bring together."""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from solver.game.rules import Rules
from solver.support.arrays import Mask


class Option(NamedTuple):
    """One way to play a roll. A part that is not asked, in some position, has no effect there."""

    die: int = 0  # Its place among the rules' dice.
    picked: int | None = None  # The one die to move by, or None for the whole roll.
    is_back: bool = False
    climbs: bool = True


NO_CHOICE = Option()


class Outcome(NamedTuple):
    """A roll, the answer if it brings a question, and the option that is played.

    `weight` is their odds as a whole number, for a player who chooses at random.
    """

    roll: int
    answer: bool
    weight: int
    option: Option = NO_CHOICE


def options_for(rules: Rules, die: int, roll: int) -> list[Option]:
    """Every way to play a roll of this die. A tie goes to the first."""
    directions = [False, True] if rules.either_way else [False]
    climbing = [True, False] if rules.optional_ladders else [True]
    return [Option(die, *parts) for parts in product(rules.picks(roll), directions, climbing)]


def outcomes(rules: Rules, with_answers: bool) -> list[Outcome]:
    """Each die, roll and option, in that order: once for each answer, if `with_answers`."""
    chance = Fraction(str(rules.answer_chance)) if with_answers else Fraction(1)
    ways_to_answer = {True: chance.numerator, False: chance.denominator - chance.numerator}
    moves = _moves(rules) if rules.has_choices else [(*roll, NO_CHOICE) for roll in rules.rolls]
    return [
        Outcome(roll, answer, ways_to_move * ways, option)
        for answer, ways in ways_to_answer.items()
        if ways
        for roll, ways_to_move, option in moves
    ]


def _moves(rules: Rules) -> list[tuple[int, int, Option]]:
    """Each roll, its odds, and an option. Every die is as likely, and then every option."""
    moves = []
    for die, rolls in enumerate(rules.rolls_by_die):
        total = sum(ways for _, ways in rolls)
        for roll, ways in rolls:
            options = options_for(rules, die, roll)
            moves += [(roll, ways, total * len(options), option) for option in options]
    scale = math.lcm(*(out_of for _, _, out_of, _ in moves))
    return [(roll, ways * scale // out_of, option) for roll, ways, out_of, option in moves]


def moves_by_roll(rules: Rules) -> list[list[range]]:
    """For each die and each of its rolls, where its options are among one answer's `outcomes`."""
    ranges: list[list[range]] = []
    first = 0
    for die, rolls in enumerate(rules.rolls_by_die):
        ranges.append([])
        for roll, _ in rolls:
            ranges[-1].append(range(first, first + len(options_for(rules, die, roll))))
            first = ranges[-1][-1].stop
    return ranges


def can_keep_to(rules: Rules, allowed: Mask) -> Mask:
    """For each column: whether a player can make sure of an `allowed` outcome (row)."""
    if not rules.has_choices:
        return np.asarray(allowed.all(axis=0))
    dice = moves_by_roll(rules)
    moves = np.asarray(allowed.reshape(-1, dice[-1][-1].stop, allowed.shape[1]).all(axis=0))
    by_die = [np.all([moves[options].any(axis=0) for options in die], axis=0) for die in dice]
    return np.asarray(np.any(by_die, axis=0))
