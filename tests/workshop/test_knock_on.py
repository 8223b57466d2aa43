"""The predicted effects of one more jump, against the report on the board that has it."""

import numpy as np
import pytest

from solver import Board, Rules, Target, analyze, expected_turns, make_board
from solver.analysis.compiler import CompiledGame
from solver.workshop.what_if.jump_formula import JumpFormula
from solver.workshop.what_if.knock_on import KnockOn

JUMPS = {4: 22, 17: 7, 26: 38, 39: 12}
ADDED = [(2, 30), (33, 3), (20, 9), (5, 37), (36, 21)]
RULES = [Rules(), Rules(overshoot="bounce", die="2d3"), Rules(die=[-1, 0, 1, 2, 4], enter_on=[1])]


def knock_on(rules):
    return KnockOn(JumpFormula(CompiledGame(Board(40, JUMPS), rules)), *np.array(ADDED).T)


def with_each_jump():
    return [Board(40, {**JUMPS, start: end}) for start, end in ADDED]


@pytest.mark.parametrize("rules", RULES)
def test_the_deviation_and_the_uses_are_those_of_the_new_board(rules):
    reports = [analyze(board, rules) for board in with_each_jump()]
    uses = [[j.expected_uses for j in report.jumps if j.start in JUMPS] for report in reports]
    predicted = knock_on(rules)
    assert predicted.standard_deviations() == pytest.approx([r.solo.turns.std for r in reports])
    assert predicted.uses_of(list(JUMPS.items())) == pytest.approx(np.array(uses))


def test_the_turns_that_a_jump_adds_are_those_after_it_less_those_of_rolling_from_it():
    def left(board, cell):
        cell = board.resolve(min(cell, 40))
        return 0 if cell == 40 else expected_turns(board, Rules(overshoot="win", start=cell))

    added = [
        [
            left(board, end) - 1 - np.mean([left(board, start + roll) for roll in range(1, 7)])
            for start, end in JUMPS.items()
        ]
        for board in with_each_jump()
    ]
    predicted = knock_on(Rules(overshoot="win")).turns_added_by(list(JUMPS.items()))
    assert predicted == pytest.approx(np.array(added))


@pytest.mark.parametrize(("chance", "within"), [(2, 12), (50, 25), (99, 70)])
def test_a_chance_is_met_at_either_extreme(chance, within):
    made = make_board(Board(100), Target(chance=chance, within=within))
    assert 100 * analyze(made.design).solo.turns.cdf(within) == pytest.approx(chance, abs=0.5)
