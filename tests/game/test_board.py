import pickle

import pytest
from hypothesis import given

from solver import Board, Design, Rules, SolverError
from solver.errors import PlacementError
from tests.support.strategies import games


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"jumps": {1: 38}}, "1 → 38 touches the first cell.*--edge-jumps"),
        ({"jumps": {38: 1}}, "38 → 1 touches the first cell"),
        ({"jumps": {80: 100}}, "80 → 100 touches the final cell"),
        ({"jumps": {100: 5}, "edge_jumps": True}, "100 → 5 starts on the final cell"),
        ({"jumps": {5: 101}}, "5 → 101 is off the board"),
        ({"jumps": {0: 5}}, "0 → 5 is off the board"),
        ({"jumps": {7: 7}}, "7 → 7 starts and ends on the same cell"),
        ({"jumps": [(4, 14), (4, 20)]}, "4 → 20 shares its start with 4 → 14"),
        ({"jumps": {40: 20, 20: 40, 5: 20}}, "cycle: 20 → 40 → 20"),
        ({"jumps": {4: 1.5}}, "not a pair of whole numbers"),
        ({"jumps": {True: 9}}, "not a pair of whole numbers"),
        ({"jumps": 5}, "must be a mapping"),
        ({"miss_turn": {101: 1}}, "101 is off the board"),
        ({"miss_turn": {100: 1}}, "100 is the final cell"),
        ({"miss_turn": {4: 1}, "jumps": {4: 14}}, "4 starts a jump"),
        ({"miss_turn": {4: 101}}, "1 to 100 turns"),
        ({"size": 1}, "from 2 to 1,000,000"),
        ({"size": 10**5000}, "from 2 to 1,000,000"),
        ({"edge_jumps": "yes"}, "true or false"),
    ],
)
def test_a_fault_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        Board(**arguments)


def test_every_fault_is_listed_at_once():
    with pytest.raises(SolverError) as refusal:
        Board(50, {1: 9, 7: 7, 60: 3, 20: 30, 30: 20, 11: 12, 12: 13, 13: 11}, {50: 1})
    assert len(refusal.value.faults) == 6
    assert not isinstance(refusal.value, PlacementError)


def test_the_placement_rule_can_be_lifted():
    jumps = {1: 38, 50: 1, 80: 100}
    with pytest.raises(PlacementError):
        Board(100, jumps)
    assert Board(100, jumps, edge_jumps=True).resolve(50) == 38


def test_a_cycle_that_got_past_the_constructor_fails_loudly():
    board = Board(30, {3: 17, 17: 8})
    vars(board)["jumps"] = {3: 17, 17: 8, 8: 3}
    with pytest.raises(RuntimeError, match="cycle"):
        board.resolve(3)
    with pytest.raises(RuntimeError, match="cycle"):
        board.resolve_all()


def test_a_long_chain_resolves_and_a_long_cycle_is_shown_cut_short():
    chain = {cell: cell + 1 for cell in range(2, 5002)}
    assert Board(6000, chain).resolve_all()[2] == Board(6000, chain).resolve(2) == 5002
    with pytest.raises(SolverError, match=r"2 → 3 → .* → … → 2\."):
        Board(6000, chain | {5002: 2})


def test_values_cannot_be_changed():
    jumps = {4: 14}
    design = Design(Board(100, jumps), Rules(die={1: 1, 2: 3}), labels={4: "Up"})
    jumps[5] = 6
    assert design.board.jumps == {4: 14}
    with pytest.raises(TypeError):
        design.board.jumps[5] = 6
    with pytest.raises(AttributeError):
        design.rules.players = 3
    assert {design} == {pickle.loads(pickle.dumps(design))}


@given(games())
def test_resolving_all_cells_equals_resolving_each(game):
    board, _ = game
    assert board.resolve_all().tolist() == [board.resolve(c) for c in range(board.size + 1)]
