"""The table of moves, the exact matrix, and a heat map of the user's own values."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from solver import Board, Rules, SolverError, draw, turn_matrix
from tests.support.strategies import games


def test_the_moves_on_paper(cli):
    Path("b.json").write_text('{"size": 4, "jumps": [[3, 0]], "questions": [3]}')
    assert cli("export b.json --format moves --die -1,2 --roll-again-cells 2 -o m.csv").status == 0
    assert Path("m.csv").read_text().split() == [
        "from,roll,answer,to,rolls_again",
        *["0,-1,,0,false", "0,2,,2,true"],
        *["1,-1,,0,false", "1,2,true,3,false", "1,2,false,0,false"],
        *["2,-1,,1,false", "2,2,,4,false"],
        *["3,-1,,2,true", "3,2,,3,false"],
    ]


def test_the_moves_say_what_a_turn_remembers(cli):
    rows = cli("export classic --format moves --roll-again-on 6 --three-sixes cancel").out.split()
    assert rows[0].endswith("sixes_before,turn_began_on")
    assert {"0,6,,6,true,0,0", "6,6,,12,true,1,0", "12,6,,0,false,2,0"} <= set(rows)


def test_the_exact_matrix_on_paper():
    # From 1: a 1 finishes and a 2 ends the turn, while a 3 stays and rolls again.
    matrix = turn_matrix(Board(2), Rules(die="d3", roll_again_on=[3]), exact=True)
    assert matrix[1].tolist() == [0, Fraction(1, 2), Fraction(1, 2)]
    assert {type(chance) for chance in matrix.flat} == {Fraction}


@given(games())
def test_the_exact_matrix_is_the_same_matrix(game):
    if not game[0].miss_turn:
        exact = turn_matrix(*game, exact=True)
        assert set(exact.sum(axis=1)) == {1}
        assert exact.astype(float) == pytest.approx(turn_matrix(*game), abs=1e-12)


def test_heat_from_an_array():
    values = np.zeros(10)
    values[4], values[5] = 0.037, np.nan
    assert ">0.037<" in draw(Board(9), heat=values)._repr_svg_()
    for wrong in (values[1:], ["a"] * 10, 3, "hot"):
        with pytest.raises(SolverError, match="from 0 to 9"):
            draw(Board(9), heat=wrong)
