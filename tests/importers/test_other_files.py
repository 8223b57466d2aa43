"""The shapes that people already have: read rightly, or refused; never misread."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from solver import Board, Design, SolverError, load
from solver.loading import read_draft

JUMPS = {4: 14, 28: 84, 62: 19, 98: 78}

SHAPES = [
    '{"snakes": {"62": 19, "98": 78}, "ladders": {"4": 14, "28": 84}}',
    '{"Chutes": [[62, 19], [78, 98]], "LADDERS": [["4", "14"], [28.0, 84]]}',
    '{"snakes": [{"head": 62, "tail": 19}, {"bottom": 78, "top": 98}],'
    ' "ladders": [{"start": 4, "end": 14}, {"Top": 84, "Bottom": 28}]}',
    '{"game": {"board": {"rows": 10, "cols": 10}, "snake_list": [{"62": 19}, {"98": 78}],'
    ' "ladderPositions": [{"startCell": 4, "endCell": 14}, [28, 84]]}}',
    '{"board_size": "10x10", "jumps": {"4": 14, "28": 84, "62": 19, "98": 78}}',
    '{"boardSize": 10, "jumps": [[4, 14], [28, 84], [62, 19], [98, 78]]}',
    "// mine\n{jumps: [[4, 14], [28, 84], /* ouch */ [62, 19], [98, 78],],}",
    "[[4, 14], [28, 84], [62, 19], [98, 78]]",
    '{"4": 14, "28": 84, "62": 19, "98": 78}',
    "{4: 14, 28: 84, 62: 19, 98: 78}",
    "boardSize: 10\nsnakes:\n  62: 19\n  98: 78\nladders:\n  04: 014\n  28: 84\nmines: [ ]\n",
    "- [4, 14]\n- {from: 28, to: 84}\n- from: 62\n  to: 19\n- [98, 78]",
    "base: &b {to: 14}\njumps:\n- {<<: *b, from: 4}\n- [28, 84]\n- [62, 19]\n- [98, 78]",
    "from,to\n4,14\n28,84\n62,19\n98,78\n",
    "sep=;\nMy board, 2026;;\n;;\nTo;Type;From;Colour\n"
    "14;Ladder;4;red\n84;L;28\n\n19;snake;62\n78;;98",
    "#\tkind\tbottom\ttop\n1\tladder\t4\t14\n2\tladder\t28\t84\n3\tsnake\t19\t62\n4\tchute\t78\t98",
    "Snake head,Snake tail,Ladder bottom,Ladder top\n62,19,4,14\n98,78,28,84",
    '"4","14","Up, up"\n28,84,\n62,19,Down 43\nsnake,78,98',
    "4;14,0\n28;84,0\n62;19,0\n98;78,0",
    "# mine\n4 14\n28,84  # long\n62 -> 19\n98 → 78",
    "100\n4 14\n28 84\n62 19\n98 78",
    "size: 10 x 10\n4-14\n28 to 84\n(62, 19)\n98: 78",
    "2\n62 19\n98 78\n2\n4 14\n28 84\n2\nAda\nPlayer 2",
    "100\nsnakes 2\n19 62\n78 98\nLadders: 2\n4 14\n28 84",
    "Snakes and Ladders\nSnakes:\n62: 19\n98: 78\nLadders:\n4: 14\n28: 84",
    "Snakes\ntop,bottom\n62,19\n98,78\nLadders\nhead,tail\n14,4\n84,28",
    "Snakes,,Ladders,\nFrom,To,From,To\n62,19,4,14\n98,78,28,84",
    "Snakes from,Snakes to,Start of ladder,End of ladder\n62,19,4,14\n98,78,,\n,,28,84",
    "Item,Bottom,Top\nsnake,19,62\nsnake,78,98\nladder,4,14\nladder,28,84",
    "Board size: 100\nEnd point,Starts at,2024\n14,4\n84,28\n# 9,5\n19,62\n78,98",
    "from to\n4 -> 14\n28 84\n62 19\n98 78",
    "Class C\n# from, to\n4 14\n28>84\nSnake 62—19#down\n98 78",
    "# snakes\n19 62\n78 98\nHere are the ladders\n14 4\n84 28",
    "# type, start, end\nabout: from start to end\njumps:\n  snakes: [[62, 19], [98, 78]]\n"
    "  ladders: {4: 14, 28: 84}",
    '{"width": 800, "height": 600, "size": null, "board": {4:14, 28:84, 62:19, 98:78}}',
    "10 10\n4 14\n28 84\n62 19\n98 78",
    "10 10 4\nL 4 14\nC 19 62\nl 28 84\nS 98 78",
]


def read(text, encoding="utf-8"):
    return read_draft(text.encode(encoding)).build()


@pytest.mark.parametrize("text", SHAPES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_shape_is_read(text, line_end):
    board = read(text.replace("\n", line_end)).board
    assert (board.size, board.jumps) == (100, JUMPS)


def samples(file):
    text = (Path(__file__).parent / "shapes" / file).read_text(encoding="utf-8")
    pieces = re.split(r"^===== (.*)\n", text, flags=re.MULTILINE)
    return [
        pytest.param(*sample, id=sample[0])
        for sample in zip(pieces[1::2], pieces[2::2], strict=True)
    ]


@pytest.mark.parametrize(("name", "text"), samples("read.txt"))
def test_a_board_is_found_amid_other_things(name, text):
    board, size = read(text).board, name.rpartition(", ")[2]
    assert (board.size, board.jumps) == (int(size) if size.isdigit() else 100, JUMPS)


@pytest.mark.parametrize(("cause", "text"), samples("refused.txt"))
def test_a_file_that_is_not_just_one_board_gets_the_true_cause(cause, text):
    with pytest.raises(SolverError, match=re.escape(cause)) as refusal:
        read(text)
    assert not re.search(r"\{'|Decimal\(", str(refusal.value))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("label,from,to\n# of smiles,4,14\nLate,62,19", {4: "# of smiles", 62: "Late"}),
        ("from,to,label\n4,14,10 #kind points\n62,19,", {4: "10 #kind points"}),
        ("4,14,Top # 1\n62,19, #2 fan", {4: "Top # 1", 62: "#2 fan"}),
        ('4,14,"Well done!\n3 cheers"\n62,19,Oops', {4: "Well done!\n3 cheers", 62: "Oops"}),
        ("Text,Bottom,Top,Text,Head,Tail\nUp,4,14,Down,62,19", {4: "Up", 62: "Down"}),
        ("Bottom,Top,Text,Head,Tail,Text\n4,14,Up,62,19,Down", {4: "Up", 62: "Down"}),
        ("From,To,Text,,Text,From,To\n4,14,Up,,Down,62,19", {4: "Up", 62: "Down"}),
        (
            "Snake text,Ladder text,Ladder from,Ladder to,Snake from,Snake to\nDown,Up,4,14,62,19",
            {4: "Up", 62: "Down"},
        ),
        ("| Move | Text |\n|---|---|\n| 4 → 14 | a \\| b |\n| 62 → 19 | |", {4: "a | b"}),
        ('jumps = [(4, 14, "It\'s up"), (62, 19)]', {4: "It's up"}),
    ],
)
def test_a_label_stays_whole_and_with_its_jump(text, labels):
    design = read(text)
    assert (design.board.jumps, design.labels) == ({4: 14, 62: 19}, labels)


TILES = [{"id": cell, "nextTileId": cell + 1} for cell in range(1, 13)]
TILES[2] |= {"action": {"type": "LadderAction", "destinationTileId": 9}}
TILES[6] |= {"action": {"type": "SkipTurnAction"}}
TILES[10] |= {"action": {"type": "SnakeAction", "destinationTileId": 2}}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"tiles": TILES}),
        json.dumps(TILES),
        "size,12\ncell,type,to\n3,ladder,9\n7,Lose a turn,\n11,snake,2",
    ],
    ids=["tiles", "bare tiles", "header"],
)
def test_a_missed_turn_is_not_lost_or_taken_for_a_snake(text):
    assert read(text).board == Board(12, {3: 9, 11: 2}, {7: 1})


def test_rules_are_read_as_they_would_be_typed():
    rules = read("jumps: []\nrules:\n  start: 10,0\n  overshoot: WIN").rules
    assert (rules.start, rules.overshoot) == ((10, 0), "win")


@pytest.mark.parametrize(
    "text",
    [
        "int N = 30;\nint moves[N];\nmoves[2] = 21;\nmoves[4] = 7;\nmoves[20] = 8;",
        "LAST_SQUARE = 29\njumps = {2: 21, 4: 7, 20: 8}",
    ],
)
def test_cells_are_renumbered_only_when_the_user_says_so(text, cli):
    Path("board.txt").write_text(text)
    assert "--from-zero" in cli("board.txt").err
    design = load("board.txt", from_zero=True)
    assert (design.board, design.rules.start) == (Board(30, {3: 22, 5: 8, 21: 9}), 1)
    assert cli("export board.txt --from-zero -o up.json").status == 0
    assert load("up.json").board == design.board
    assert cli("export board.txt --no-from-zero -o same.json").status == 0
    assert load("same.json").board.jumps == {2: 21, 4: 7, 20: 8}


def test_the_limit_on_json_with_comments_is_named():
    with pytest.raises(SolverError, match="32,000 characters"):
        read('{"jumps": [[4, 14]], // up\n"name": "x"' + " " * 32_000 + "}")


@pytest.mark.slow
def test_a_very_wide_table_is_read():
    count = 20_000
    ends = ",".join(f"{2 * n},{2 * n + 1}" for n in range(1, count + 1))
    assert len(read(f"size,50000\n{'from,to,' * count}\n{ends}").board.jumps) == count


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_an_encoding_is_read(encoding):
    design = read('from;to;label\n4;14;"Café; ""5 €"""\n', encoding)
    assert design.labels == {4: 'Café; "5 €"'}


def test_a_matrix_is_numbered_back_and_forth_from_the_bottom_left():
    design = read("[[-1, 3, -1], [-1, -1, 7], [-1, 6, -1]]")
    assert (design.board.size, design.board.jumps) == (9, {2: 6, 4: 7, 8: 3})
    assert (design.rules.start, design.columns) == (1, 3)
    assert "starts on cell 1" in design.notes[0]
    assert "resolve fully" in design.notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 14", "No size is stated, so 100"),
        ('{"jumps": [[4, 14]]}', "No size is stated, so 100"),
        ("size: 10\nladders: [[4, 14], [28, 84]]", "10 is the side: 100 cells"),
        ('{"ladders": [[4, 14]], "colours": [[5, 9]], "die": 8}', "'colours' and 'die'"),
        ("from,to,colour\n4,14,red", "'colour'"),
        ("C 6 16", "set the direction of 16 → 6"),
        ("My game\n4 14", "a title or a remark: line 1"),
        ('[{"head": 16, "tail": 6}]', "taken to be a snake"),
    ],
)
def test_an_assumption_is_noted(text, words):
    assert words in " ".join(read(text).notes)


BOMB = "a: &a [1, 1]\n" + "".join(
    f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"snakes": [{"from": 6, "to": 16}]}', "snake from 6 to 16 goes up"),
        ('{"ladders": {"16": 6}}', "ladder from 16 to 6 goes down"),
        ("type,from,to\nsnake,6,16", "Line 2: the snake from 6 to 16 goes up"),
        ("type,from,to\nportal,6,16", "Line 2: the type 'portal'"),
        ("snake 6 -> 16", "Line 1: the snake"),
        ("4 14\n28 84 9\n62 19", "Line 2"),
        ("4 14\n28\n62 19\n98 78", "Line 2"),
        ("4 14\n28 8.5", "Line 2"),
        ("4 14\n2.5 8.5", "Line 2"),
        ("4 14\n-5 20", "off the board"),
        ("4 14\nplayers 2 4", "Line 2"),
        ("from,to\n4,14\n28,\n", "Line 3"),
        ("from,to\n4,14\n28,84,9\n", "Line 3: it has more fields"),
        ('from,to\n"1,000",14\n', "Line 2"),
        ('from,to,label\n4,14,"Up\n28,84,x\n62,19,y', "quotation mark"),
        ("from,to,to\n4,14,15", "repeated"),
        ("3\n62 19\n98 78\n2\n4 14\n28 84", "Line 1: '3' is not"),
        ("1\n19 62\n1\n4 14", "which holds the snakes"),
        ("ladder 4 14\nsnake 62/19", "Line 2"),
        ("4 14\nladder 9.5 31.5", "Line 2"),
        ("from,to\n4,14\n#N/A,19", "Cell A3 holds the error #N/A"),
        ("Snakes\nfrom,to\n19,62", "Line 3: the snake"),
        ("size 12\n3,9,ladder\n7,1,miss a turn", "Line 3: its words may be a label"),
        ("# of smiles,4,14\nLate,62,19", "Line 2"),
        ("LADDER_START_1 = 7\nLADDER_END_1 = 17\n4 14", "Line 1"),
        ("ladder2=40\nsnake9=3", "Line 1"),
        ("Position,Type,Length\n4,ladder,10", "name the columns"),
        ("4,14,A\n20,38,C", "Line 1"),
        ("players,2,4\n4,14", "Line 1"),
        ("1\n62 19\n2\nladder 4 14 a\nladder 9 31 b", "Line 5"),
        ("snakes:\n  - 62: 19\n    label: Fell", "'Fell' is not a jump"),
        ('{"size": 100, "grid": [[-1, -1, -1], [-1, 5, -1]]}', "the matrix is 2 × 3"),
        ("4 14" + "\n" * 2_000_000, "1,100,000 lines"),
        ("16 6\n7 7", "same cell"),
        ("Snakes\n16 6\n4 14", "Line 3: the snake"),
        ("8 10\nL 4 14", "Line 1"),
        ("L 37 37", "same cell"),
        ("1 38", "--edge-jumps"),
        ("4 140", "--size"),
        ("size: 30\nladders: [[4, 14], [9, 22], [20, 35]]", "off the board"),
        ('{"rows": 8, "cols": 8, "cells": 100, "ladders": [[4, 14]]}', "sizes disagree"),
        ("snakes:\n  62: 19\n  62: 5", "repeated"),
        ("{jumps: [[4, 14]], jumps: [],}", "repeated"),
        ("[[4, 14], [28, -1]]", "off the board"),
        ("jumps: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("[" * 30 + "]" * 30, "20 levels"),
        ("a: " + "[" * 30 + "]" * 30, "20 levels"),
        (BOMB, "aliases counted"),
        ("jumps: &a [*a]", "aliases counted"),
        (" " * 16_000_001, "16 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_file_is_refused(text, words):
    with pytest.raises(SolverError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import random\nprint(random.randint(1, 6))", "source code"),
        ('{"snakes": [{"from": {"x": 1, "y": 2}, "to": {"x": 0, "y": 0}}]}', "coordinates"),
        ('{"snakes": [[[1, 2], [0, 0]]]}', "coordinates"),
        ("x,y\n3,4", "name the columns"),
        ("[-1, -1, 21, -1]", "flat list"),
        ("game:\n  boardSize: 10\n  snakeCount: 8", "No jumps"),
        ('{"snakes": 8}', "a count"),
        ('{"easy": {"snakes": [[9, 5]]}, "hard": {"snakes": [[9, 2]]}}', "more than one"),
        ("from,to\n", "No jumps"),
        ("Dear diary", "No jumps"),
        ("", "empty"),
        ("PK\x03\x04", "workbook"),
        ("GIF89a\x01\x02\x03", "binary"),
    ],
)
def test_an_unsupported_file_gets_its_cause_and_an_example(text, cause):
    with pytest.raises(SolverError, match=cause) as refusal:
        read(text)
    assert read(str(refusal.value).split("\n", 1)[1]).board.jumps == {4: 14, 16: 6, 28: 84}


PIECES = [
    *"{}[]()<>=|.:,;\"'\n\t -#*&!",
    "1e999",
    "-1",
    "null",
    "9" * 5000,
    "\\ud800",
    "\x00",
    "²",
    "size",
    "rules: ",
    "!!set ",
    "? ",
]


@st.composite
def damaged(draw):
    text = draw(
        st.sampled_from(
            [
                *SHAPES,
                *(sample.values[1] for sample in samples("read.txt")),
                '{"jumps": [], "miss_turn": [{"cell": 5}],'
                ' "rules": {"die": {"1": 2}, "start": [0, 1]}}',
            ]
        )
    )
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(PIECES)) + text[at + draw(st.integers(0, 4)) :]
    return text.encode()


@settings(max_examples=10 * settings.default.max_examples)
@given(st.binary() | damaged())
@example(b"a: !!binary x\njumps: [!!set {1}]")
@example(b"\xff\xfe\x00\xd8")
@pytest.mark.slow
def test_any_bytes_give_a_board_or_our_own_error(data):
    try:
        outcome = read_draft(data).build()
    except SolverError as error:
        outcome = str(error)
    assert isinstance(outcome, Design) or outcome.strip()


def test_a_type_may_be_any_kind_of_cell_or_sign(cli):
    rows = "4,14,ladder", "4,,question", "7,,Roll again", "9,12,sign", "20,,back to the start"
    Path("x.csv").write_text("\n".join(["From,To,Type", *rows, "23,,Miss a turn"]))
    board = Board(100, {4: 14, 9: 12, 20: 0}, {23: 1}, questions=[4], roll_again_cells=[7])
    cli("export x.csv -o y.csv")
    assert load("x.csv") == load("y.csv") == Design(board, signs=[9])
