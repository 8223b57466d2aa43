"""Shrinking, growing and stretching a board in the designer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, Design, Rules, load
from solver.workshop.editing import resize
from tests.dashboard.helpers import Desk
from tests.support.strategies import games

START = Design(Board(100, {4: 14, 96: 6}, {23: 1}), labels={4: "Up", 23: "Mud"})
TUNE = {"goal": "solo", "solo": "30", "how": "tune"}
MAKE = TUNE | {"how": "make"}


def test_shrinking_asks_before_it_deletes():
    desk = Desk(load("classic"))
    assert "deletes 8 ladders and 9 snakes." in desk.refusal("resize", "30")
    desk.accept_offer()
    assert desk.design.board == Board(30, {4: 14, 16: 6}, edge_jumps=True)


@pytest.mark.parametrize(("size", "columns"), [(110, 5), (400, 20)])
def test_chosen_columns_stay_only_while_they_fit(size, columns):
    desk = Desk(Design(Board(100), columns=5))
    desk.do("resize", size)
    assert desk.design.columns == columns


def test_stretching_keeps_the_picture():
    # On 10 columns the ladder 20 → 91 runs from the left edge, one row up, to the top right.
    board = Board(100, {20: 91, 13: 17, 80: 100}, {10: 2}, edge_jumps=True)
    desk = Desk(Design(board, Rules(start=[0, 21]), labels={20: "Up"}))
    desk.do("keep", "first-20", True)
    desk.do("resize", "400")
    desk.accept_offer()
    assert desk.design.board == Board(400, {41: 381, 47: 56, 320: 400}, {20: 2}, edge_jumps=True)
    assert (desk.design.labels, desk.design.rules.start) == ({41: "Up"}, (0, 81))
    assert [desk.version.rows[name] for name in desk.version.kept] == [41]


@given(games(max_size=60), st.integers(61, 400))
@pytest.mark.slow
def test_stretching_never_turns_a_jump_round(game, size):
    design = Design(*game, labels={start: str(start) for start in game[0].jumps})
    old = resize.Grid(design.board.size, design.columns)
    stretched, moved = resize.stretch(resize.resize(design, size), old)
    assert len(stretched.board.jumps) == len(design.board.jumps)
    for start, end in design.board.jumps.items():
        assert (stretched.board.jumps[moved[start]] > moved[start]) == (end > start)
        assert stretched.labels[moved[start]] == str(start)


def test_stretch_is_still_there_after_other_edits():
    desk = Desk(Design(Board(100, {62: 66, 68: 66})))
    for edit in [("resize", "200"), ("name", "Larger"), ("resize", "400"), ("stretch",)]:
        desk.do(*edit)
    assert desk.design.board.kind_counts() == {"ladder": 1, "snake": 1}
    assert min(desk.design.board.jumps) > 240


def test_shrinking_asks_once_for_all_that_goes():
    desk = Desk(Design(Board(100, {4: 30}), Rules(start=[0, 40])))
    assert "deletes 1 ladder and 1 head start." in desk.refusal("resize", "30")
    assert desk.accept_offer() is None
    assert desk.design == Design(Board(30))


def test_a_sign_keeps_its_number_and_its_name():
    desk = Desk(Design(Board(30, {4: 8, 26: 29, 20: 17, 10: 22}), signs=[4, 26, 20]))
    assert "deletes 1 ladder and 1 sign." in desk.refusal("resize", "21")
    assert "Sign 4 → 8" in desk.words(panel="jumps")
    desk.do("resize", "200")
    desk.accept_offer()
    assert sorted(b - a for a, b in desk.design.sign_jumps.items()) == [-3, 3, 4]
    assert max(desk.design.signs) > 150


def test_a_new_board_has_no_head_starts():
    desk = Desk(Design(Board(64), Rules(start=[0, 9])))
    desk.do("search", MAKE)
    assert desk.design.rules.starts == (0, 0)
