import inspect
import pickle
from collections import Counter

import pytest

from solver import Board, Game, Rules, SeededDie, SolverError, expected_turns
from solver.game.rulebook import RULEBOOK


@pytest.mark.parametrize(
    ("die", "faces", "weights"),
    [
        ("D4", (1, 2, 3, 4), (1, 1, 1, 1)),
        ("2d6", tuple(range(2, 13)), (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)),
        ("3d2", (3, 4, 5, 6), (1, 3, 3, 1)),
        ([1, 1, 2, 3], (1, 2, 3), (2, 1, 1)),
        ("1,1,2,3", (1, 2, 3), (2, 1, 1)),
        ({"1": 0.32, "2": 0.68}, (1, 2), (8, 17)),
        ("1:0.1,2:0.2,3:0", (1, 2), (1, 2)),
    ],
)
def test_dice(die, faces, weights):
    assert Rules(die=die).odds == (faces, weights)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"die": 6}, "Write d6"),
        ({"die": "6"}, "Write d6"),
        ({"die": "d0"}, "past the limits"),
        ({"die": "21d6"}, "past the limits"),
        ({"die": "d999999999"}, "past the limits"),
        ({"die": []}, "not a die"),
        ({"die": [-1001, 1]}, "to 1,000, not -1001"),
        ({"die": {1: -1, 2: 2}}, "weight of face 1"),
        ({"die": {1: "1e-999999"}}, "weight of face 1"),
        ({"die": {1: float("nan")}}, "weight of face 1"),
        ({"die": {1: 0}}, "Every weight"),
        ({"die": "1:1,1:2"}, "face 1 twice"),
        ({"overshoot": "wrap"}, "stay, bounce or win"),
        ({"players": 7}, "2 to 6"),
        ({"start": [0, 5], "players": 3}, "2 seats, but players is 3"),
        ({"start": [0]}, "2 to 6 seats"),
        ({"start": -1}, "start must be"),
        ({"roll_again_on": range(1, 7)}, "every face"),
        ({"roll_again_on": 6}, "a list"),
        ({"enter_on": [7]}, "never shows"),
        ({"seconds_per_turn": 0}, "above 0"),
        ({"seconds_per_turn": float("nan")}, "above 0"),
    ],
)
def test_a_fault_is_named(arguments, words):
    with pytest.raises(SolverError, match=words):
        Rules(**arguments)


@pytest.mark.parametrize("use", [Game, expected_turns])
@pytest.mark.parametrize("start", [4, 100, [0, 101]])
def test_a_start_must_be_a_plain_cell(use, start):
    with pytest.raises(SolverError, match="cannot start"):
        use(Board(100, {4: 14}), Rules(start=start))


def test_cells_times_faces_has_a_limit():
    with pytest.raises(SolverError, match="20,000,000"):
        expected_turns(Board(10**6), Rules(die="d100"))


def test_a_seeded_die_follows_its_weights():
    die = SeededDie({1: 1, 5: 3}, seed=1)
    counts = Counter(die.roll() for _ in range(4000))
    assert counts.keys() == {1, 5}
    assert counts[5] == pytest.approx(3000, abs=110)  # Four standard errors.


def test_the_constructor_has_the_rulebooks_keys_and_defaults():
    assert list(inspect.signature(Rules).parameters) == list(RULEBOOK)
    assert Rules().unusual() == {}


def test_a_fault_keeps_its_code_and_values_even_between_processes():
    with pytest.raises(SolverError) as raised:
        Rules(players=7)
    (fault,) = pickle.loads(pickle.dumps(raised.value)).faults
    assert (fault.code, fault.values["rule"]) == ("must-be", "players")
    assert fault == "players must be a whole number from 2 to 6, not 7."
