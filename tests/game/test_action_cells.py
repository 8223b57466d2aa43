"""Roll-again cells, jumps to 0, one-jump chains and low faces, in games worked through on paper."""

from fractions import Fraction

import pytest

from solver import Board, Design, Game, Rules, ScriptedDie, SolverError, analyze, expected_turns
from solver.files.writing import to_document
from solver.loading import read_draft
from solver.render.rules_card import rules_card
from solver.words.language import languages

LOW = [-3, 0, 1, 2, 4]
LUCKY = Board(30, {2: 7}, questions=[4], roll_again_cells=[4, 7, 13])


@pytest.mark.parametrize(
    ("board", "rules", "rolls", "moves"),
    [
        (LUCKY, {}, [2, 1, 1], [(1, 7), (1, 8), (2, 1)]),  # After a jump.
        (LUCKY, {}, [4, 1], [(1, 0), (2, 1)]),  # A wrong answer earns nothing.
        (LUCKY, {"roll_again_on": [2]}, [2, 1, 1], [(1, 7), (1, 8), (2, 1)]),  # One at most.
        (  # The 1 sets the count back, so only the last six is a third.
            LUCKY,
            {"roll_again_on": [6], "three_sixes": "cancel"},
            [6, 6, 1, 6, 6, 6],
            [(1, 6), (1, 12), (1, 13), (1, 19), (1, 25), (1, 0)],
        ),
        (
            Board(30, {4: 0}),
            {"enter_on": [6]},
            [6, 1, 3, 1, 2],
            [(1, 1), (2, 0), (1, 0), (2, 0), (1, 0)],
        ),
        (Board(30, {3: 9, 9: 20}, chains="one"), {}, [3, 1, 1], [(1, 9), (2, 1), (1, 10)]),
        (Board(30), {"die": LOW}, [2, -3, -3, 0], [(1, 2), (2, 0), (1, 0), (2, 0)]),
        (Board(30), {"die": LOW, "start": 2}, [-3, 0, -3], [(1, 1), (2, 2), (1, 1)]),
        (Board(30, {5: 20}), {"die": LOW, "start": 8}, [-3], [(1, 20)]),
        (Board(30), {"die": LOW, "enter_on": [-3]}, [-3, 4], [(1, 1), (2, 0)]),
    ],
)
def test_a_scripted_game(board, rules, rolls, moves):
    game = Game(board, Rules(**rules), ScriptedDie(rolls), answers=[False]).play()
    assert [(move.player, move.to) for move in game.moves] == moves


def test_a_piece_off_the_board_is_safe_though_home_is_not_there():
    game = Game(Board(30, {4: 0}), Rules(start=1, capture=True), ScriptedDie([3, 3])).play()
    assert [(move.to, move.captured) for move in game.moves] == [(0, ()), (0, ())]


def test_a_turn_with_no_end_is_refused_only_if_it_can_be_reached():
    board = Board(12, {6: 2}, roll_again_cells=[2, 4])
    with pytest.raises(SolverError, match="roll-again cells 2 and 4"):
        expected_turns(board, Rules(die=[2]))
    assert (
        analyze(board, Rules(die=[2], start=7, overshoot="win")).solo.turns.percentiles["50"] == 3
    )


def test_a_cell_from_which_every_roll_earns_another_has_a_proven_mean():
    # The first turn wins by 2, 2 or by 1, 1, 2. Else it ends on 3, from which every roll wins.
    report = analyze(Board(4, roll_again_cells=[1, 2]), Rules(die="d2", overshoot="win"))
    assert report.solo.turns.exact == Fraction(13, 8)
    assert report.solo.turns.pmf == pytest.approx([0, 3 / 8, 5 / 8])
    assert report.solo.turns.error_bound < 1e-12


@pytest.mark.parametrize(
    ("cell", "words"), [(2, "starts a jump"), (9, "miss-a-turn"), (30, "final")]
)
def test_where_a_roll_again_cell_cannot_be(cell, words):
    with pytest.raises(SolverError, match=words):
        Board(30, {2: 7}, {9: 1}, roll_again_cells=[cell])


def test_a_0_in_another_programs_file_is_still_a_question():
    assert read_draft(b'{"format": 1, "jumps": [[5, 0]]}').build().board.jumps == {5: 0}
    for text in (b'{"jumps": [[5, 0]]}', b"4 14\n5 0"):
        with pytest.raises(SolverError, match="--no-from-zero"):
            (draft := read_draft(text)).build()
        draft.override(None, False, from_zero=False)
        assert draft.build().board.jumps[5] == 0


@pytest.mark.parametrize(
    "design",
    [
        Design(Board(30, {5: 0})),
        Design(Board(30, {5: 8}), signs=[5]),
        Design(Board(chains="one")),
        Design(Board(roll_again_cells=[7])),
        Design(Board(), Rules(die={0: 0, 1: 1})),
        Design(Board(), Rules(seconds_per_question=5)),
    ],
)
def test_each_needs_format_3(design):
    assert to_document(design)["format"] == 3


def test_the_flags_are_taken_as_typed(cli):
    line = "chains --die -2,0,1,3 --roll-again-on -2 --chains one --roll-again-cells 2 --json"
    board = cli(line).json["board"]
    assert (board["rules"]["die"], board["chains"]) == ([-2, 0, 1, 3], "one")
    assert board["roll_again_cells"] == [2]


@pytest.mark.parametrize("language", languages())
def test_the_card_has_a_sentence_for_each(language):
    board = Board(30, {3: 9, 9: 5, 20: 0}, roll_again_cells=[7], chains="one")
    design = Design(board, Rules(die=LOW), signs=[3, 9], language=language)
    card, say = " ".join(rules_card(design)), design.phrases
    keys = "sign_forward sign_back sign_start chains_one roll_again_cells roll_blank roll_back_off"
    assert [key for key in keys.split() if say(key) not in card] == []
    assert say("ladders") not in card


def test_a_game_can_go_on_from_a_jumps_start_after_one_jump():
    report = analyze(
        Board(6, {2: 4, 4: 1}, edge_jumps=True, chains="one"), Rules(die=[2]), at=[4, 0]
    )
    assert (report.solo.turns.mean, [jump.effect for jump in report.jumps]) == (1, [0, 0])


@pytest.mark.parametrize(("chains", "turns"), [("one", 3), ("full", 2)])
def test_one_jump_of_a_chain_takes_a_turn_more(chains, turns):
    # On paper: rolls of 1 go 0, 2 (by the ladder), 3, 4. The whole chain skips a turn.
    board = Board(4, {1: 2, 2: 3}, edge_jumps=True, chains=chains)
    assert expected_turns(board, Rules(die="d1")) == turns
