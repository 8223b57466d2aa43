"""Spirals and paths: the track can be followed, and its numbers stay clear."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from solver import Board, Design, analyze, load, make_board
from solver.game.grid import SHAPES, Grid, usual_columns
from solver.render.captions import Captions
from solver.render.layout import HEAD_ROOM, Box, Layout


def test_a_spiral_and_a_path_on_paper():
    assert Grid(9, 3, "spiral").places[1:].tolist() == [
        0,
        1,
        2,
        2 + 1j,
        2 + 2j,
        1 + 2j,
        2j,
        1j,
        1 + 1j,
    ]
    assert Grid(7, 3, "path").places[1:].tolist() == [0, 1, 2, 2 + 1j, 2 + 2j, 1 + 2j, 2j]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_cell_has_its_own_place_beside_the_next(shape):
    for size in range(2, 130):
        for columns in {1, 3, usual_columns(size, shape), size + 5}:
            places = Grid(size, columns, shape).places[1:].tolist()
            assert len(set(places)) == size
            assert {abs(b - a) for a, b in pairwise(places)} == {1}


def test_a_shape_changes_no_figure():
    reports = [analyze(replace(load("water"), shape=shape)).to_dict() for shape in SHAPES]
    for report in reports:
        del report["board"]
    assert reports == reports[:1] * 3


def _side(a, b, c):
    return ((b - a).conjugate() * (c - a)).imag


def _overlap(one, other):
    away, needed = one.middle - other.middle, (one.extent + other.extent) / 2
    return abs(away.real) < needed.real - 1 and abs(away.imag) < needed.imag - 1


@pytest.mark.parametrize(
    ("shape", "size"), [("spiral", 42), ("spiral", 100), ("path", 30), ("path", 64), ("rows", 121)]
)
def test_a_new_board_has_no_crossing_and_hides_no_number(shape, size):
    deeds = {"good": ["Shared a toy"] * 3, "bad": ["Left the tap running all day"] * 3}
    design = make_board(Design(Board(size), shape=shape), **deeds).design
    places, layout = design.grid.places, Layout(design)
    for (a, b), (c, d) in combinations((places[list(j)] for j in design.board.jumps.items()), 2):
        assert _side(a, b, c) * _side(a, b, d) >= 0 or _side(c, d, a) * _side(c, d, b) >= 0
    heads = [Box.around(layout.anchor(start), 2 * HEAD_ROOM) for start in design.board.jumps]
    labels = [caption.box for caption in Captions(layout).placed.values()]
    numbers = map(layout.number_box, range(1, size + 1))
    assert len(labels) == 6
    assert not any(_overlap(number, box) for number in numbers for box in heads + labels)
