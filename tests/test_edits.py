import pytest

from solver import Board, Design, Rules, SolverError
from solver.dashboard.session import Session, Version
from solver.dashboard.tables import folded
from solver.design import edits

START = Design(Board(100, {4: 14, 96: 6}, {23: 1}), labels={4: "Up", 23: "Mud"})


def test_add_move_and_remove():
    assert edits.add_jump(START, 30, 50).board.jumps == {4: 14, 30: 50, 96: 6}
    moved = edits.move_jump(START, 4, 5, 15)
    assert (moved.board.jumps, moved.labels) == ({5: 15, 96: 6}, {5: "Up", 23: "Mud"})
    removed = edits.remove_jump(START, 4)
    assert (removed.board.jumps, removed.labels) == ({96: 6}, {23: "Mud"})


def test_labels_and_missed_turns():
    assert edits.set_label(START, 4, "").labels == {23: "Mud"}
    longer = edits.set_missed_turns(START, 23, 3)
    assert (longer.board.miss_turn, longer.labels[23]) == ({23: 3}, "Mud")
    assert edits.set_missed_turns(START, 23, 0).labels == {4: "Up"}


@pytest.mark.parametrize(
    ("edit", "arguments", "words"),
    [
        (edits.add_jump, (4, 20), "shares its start"),
        (edits.add_jump, (14, 4), "cycle"),
        (edits.move_jump, (4, 96, 99), "shares its start"),
        (edits.move_jump, (5, 6, 7), "No jump starts"),
        (edits.set_label, (50, "Lost"), "has a label, but"),
        (edits.set_missed_turns, (4, 1), "starts a jump"),
        (edits.resize, (20,), "96 → 6 and the miss-a-turn cell 23"),
    ],
)
def test_an_invalid_edit_gives_its_reason(edit, arguments, words):
    with pytest.raises(SolverError, match=words):
        edit(START, *arguments)


def test_resizing_keeps_a_chosen_layout():
    assert edits.resize(START, 144).columns == 12
    assert edits.resize(Design(Board(100), columns=5), 144).columns == 5


def test_more_players_keep_their_head_starts():
    design = Design(Board(100), Rules(start=[0, 5]))
    assert edits.change_rules(design, players=3).rules.start == (0, 5, 0)


def test_a_table_folds_into_rows():
    changes = {
        "edited_rows": {0: {"To": 15, "Label": None}, 2: {"From": None}},
        "deleted_rows": [1],
        "added_rows": [{"From": 7}, {"From": 8, "To": 30}],
    }
    rows = folded([(4, 14, "Up"), (16, 6, ""), (50, 9, "")], changes, ("From", "To", "Label"))
    assert rows == [(4, 15, ""), (50, 9, ""), (8, 30, "")]


def test_history_covers_edits_and_opened_files():
    session = Session(Version(START, START))
    session.edit(lambda design: edits.remove_jump(design, 4))
    edited = session.design
    session.open_file(b"5 25", "new.txt")
    assert session.baseline.board.jumps == {5: 25}
    session.undo()
    assert (session.design, session.baseline) == (edited, START)
    session.undo()
    session.undo()
    assert session.design == START
    session.redo()
    session.edit(lambda design: edits.add_jump(design, 40, 60))
    assert not session.future


def test_lifting_the_placement_rule_is_one_step():
    session = Session(Version(START, START))
    assert not session.edit(lambda design: edits.add_jump(design, 80, 100))
    assert session.design == START
    session.refusal.remedy.apply()
    assert (session.design.board.jumps[80], session.refusal, len(session.past)) == (100, None, 1)


def test_a_big_file_is_sent_to_the_command_line():
    session = Session(Version(START, START))
    session.open_file(b'{"size": 901, "jumps": []}', "big.json")
    assert "python -m solver" in session.refusal.faults[0]
    assert session.design == START
