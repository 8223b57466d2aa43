"""The project's own file and link: what is saved opens again, whole, now and later."""

import base64
import json
import random
import subprocess
import sys
import zlib
from fractions import Fraction
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, Design, Rules, SolverError, load, save
from solver.files import board_file, writing
from solver.files.bundled import shipped_boards
from solver.files.links import from_link, to_link
from solver.files.schema import schema
from solver.loading import read_draft
from solver.pictures.illustration import Captioned, built_in_pictures
from solver.pictures.photos import from_uri
from tests.support import DATA, ROOT
from tests.support.strategies import games

SCHEMA = json.loads((ROOT / "docs" / "board.schema.json").read_text())

# What data/format-1.json and data/link-1.txt hold. Those two files must never change.
SAVED = Design(
    Board(40, {1: 12, 16: 6, 30: 40}, {23: 2}, edge_jumps=True),
    Rules(
        die={1: 0.32, 2: 0.68},
        overshoot="bounce",
        start=[0, 5, 0],
        enter_on=[2],
        roll_again_on=[1],
        seconds_per_turn=7.5,
    ),
    name="Café <b>",
    labels={16: "**Oops**", 23: "泥"},
    columns=5,
)


def read(text):
    return read_draft(text.encode()).build()


def test_a_format_1_file_and_link_still_open():
    assert load(DATA / "format-1.json") == SAVED
    assert from_link((DATA / "link-1.txt").read_text().strip()) == SAVED


@given(games(), st.text(max_size=20), st.text(st.characters(), max_size=20))
@pytest.mark.slow
def test_save_then_load_is_the_same_design(game, name, label):
    board, rules = game
    design = Design(board, rules, name, dict.fromkeys([*board.jumps, *board.miss_turn], label))
    data = writing.to_bytes(design)
    assert read_draft(data).build() == design == from_link(to_link(design))
    jsonschema.validate(json.loads(data), SCHEMA)


def test_a_weight_keeps_all_its_digits():
    design = Design(Board(), Rules(die="1:0.1234567890123456789012,2:1"))
    assert read_draft(writing.to_bytes(design)).build().rules.odds == design.rules.odds


def test_jumps_are_written_sorted_one_a_line():
    lines = writing.to_bytes(Design(Board(30, {16: 6, 4: 14}))).decode().splitlines()
    assert lines[7:9] == ['    {"from": 4, "to": 14},', '    {"from": 16, "to": 6}']


@pytest.mark.parametrize("name", shipped_boards())
def test_a_shipped_board_fits_the_schema(name):
    jsonschema.validate(json.loads(shipped_boards()[name].read_bytes()), SCHEMA)
    design = load(name)
    assert design.name
    assert not design.notes
    assert design.board.edge_jumps == name.startswith("classic")


def test_the_schema_has_the_readers_keys():
    assert SCHEMA["properties"].keys() == set(board_file.KEYS)
    assert json.loads(json.dumps(schema())) == SCHEMA, "Run: make schema"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"jumps": [{"form": 4, "to": 14}]}, SCHEMA)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 5, "squares": 5}', "format 5, which is later"),
        ('{"format": true, "jumps": []}', "format must be from 1"),
        ('{"format": 1}', 'no "jumps"'),
        ('{"format": 1, "jumps": [], "sise": 9}', "'sise'.*Did you mean 'size'"),
        ('{"format": 1, "jumps": [{"from": 4, "to": 9, "lable": ""}]}', "Did you mean 'label'"),
        ('{"jumps": [[4, 9]], "x": 1, "rules": {"player": 3}}', "Did you mean 'players'"),
        ('{"jumps": {"4": 14, "4": 15}}', "'4' is repeated"),
        ('{"jumps": [[4, 14.5]]}', "whole numbers"),
        ('{"jumps": [[4, NaN]]}', "whole numbers"),
        ('{"jumps": [], "miss_turn": [5]}', "miss_turn must be like"),
        ('{"jumps": [], "name": ["x"]}', "name must be text"),
        ('{"size": 10, "jumps": [[4, 14], [62, 19]]}', "off the board"),
        ('{"jumps": [[4, 14]]\n"size": 9}', "line 2, column 1"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(SolverError, match=words):
        read(text)


def test_faults_of_the_file_the_rules_and_the_board_come_together():
    with pytest.raises(SolverError) as refusal:
        read('{"format": 1, "nmae": "", "jumps": [[7, 7], [1]], "rules": {"die": 6, "players": 1}}')
    assert len(refusal.value.faults) == 5


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "board.json"
    path.write_text("old")

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", disk_full)
    with pytest.raises(SolverError, match="No space left"):
        save(SAVED, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def packed(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("", "damaged"),
        ("1.é", "damaged"),
        (to_link(SAVED)[:-6], "damaged"),
        (to_link(SAVED).replace("A", "B"), "damaged"),
        (packed(b"[1]"), "damaged"),
        ("5.abc", "later release"),
        ("1." + "A" * 40_000, "too large"),
        (packed(b" " * 10**7), "too large"),
    ],
    ids=range(8),
)
def test_a_bad_link_gets_a_message(link, words):
    with pytest.raises(SolverError, match=words):
        from_link(link)


def test_a_design_too_big_for_a_link_says_so():
    jumps = {cell: cell + 400 for cell in range(2, 300)}
    labels = {cell: random.Random(cell).randbytes(200).hex() for cell in jumps}
    with pytest.raises(SolverError, match="download it"):
        to_link(Design(Board(900, jumps), labels=labels))


# What data/format-2.json and data/link-2.txt hold. Those two files must never change either.
SAVED_2 = Design(
    Board(36, {4: 14, 30: 8}, {23: 1}, questions=[4, 20]),
    Rules(
        roll_again_on=[6], three_sixes="cancel", answer_chance="0.1234567890123456789", capture=True
    ),
    "Serpientes",
    {4: "Compartí un juguete", 9: "perro"},
    cards=[("7 × 8", "56"), "¿Sí o no?"],
    language="es",
    text={"how_to_play": "¡A jugar!"},
)


def test_format_2_opens_whole():
    assert (
        load(DATA / "format-2.json")
        == SAVED_2
        == from_link((DATA / "link-2.txt").read_text().strip())
    )
    jsonschema.validate(json.loads((DATA / "format-2.json").read_bytes()), SCHEMA)


# What data/format-3.json and data/link-3.txt hold. Those two files must never change either.
SAVED_3 = Design(
    Board(36, {30: 0, 5: 8, 8: 20}, questions=[7], roll_again_cells=[7, 19], chains="one"),
    Rules(die=[-2, 0, 1, 3, 4, 5], seconds_per_question=20),
    labels={5: "Tail wind", 7: "Lucky star"},
    cards=[("Which is\na fruit?", "Pear", ["Rice", "Pear", "Milk"])],
    signs=[5],
)


DOT = from_uri(
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ"
    "/pLvAAAAAElFTkSuQmCC",
    "dot",
)
SAVED_4 = Design(
    Board(
        40, {6: 12, 12: 6, 30: 0}, {19: 1}, move_again_cells=[5, 9], hold_cells=[31], chains="one"
    ),
    Rules(
        choose_die=["2d4", {1: Fraction(1, 3), 2: Fraction(2, 3)}],
        pick="any",
        either_way=True,
        optional_ladders=True,
        strategy="furthest",
        roll_again_on=["doubles"],
        first_throws={(3, 4): 26},
        occupied="swap",
    ),
    labels={
        3: Captioned("dot", DOT),
        6: Captioned("", DOT),
        30: Captioned("Oh no", built_in_pictures()["sign:skull"]),
    },
    cards=[(Captioned("What is this?", DOT), "A dot")],
    shape="spiral",
    prompt="Say it aloud",
)


@pytest.mark.parametrize("says_1", [False, True])
@pytest.mark.parametrize(("number", "saved"), [(3, SAVED_3), (4, SAVED_4)], ids=["3", "4"])
def test_a_later_format_opens_whole(number, saved, says_1):
    data = (DATA / f"format-{number}.json").read_bytes()
    if says_1:
        data = data.replace(b'"format": %d' % number, b'"format": 1')
    link = (DATA / f"link-{number}.txt").read_text().strip()
    assert read_draft(data).build() == saved == from_link(link)
    jsonschema.validate(json.loads(data), SCHEMA)


@pytest.mark.parametrize(
    "design",
    [
        Design(Board(move_again_cells=[5])),
        Design(Board(hold_cells=[5])),
        Design(Board(100, {6: 12, 12: 6}, chains="one")),
        Design(Board(100, {6: 12}, roll_again_cells=[6], chains="one")),
        Design(Board(), Rules(occupied="block")),
        Design(Board(), Rules(die="2d6", roll_again_on=["doubles"])),
        Design(Board(), Rules(die={1: Fraction(1, 3), 2: Fraction(2, 3)})),
        Design(Board(), Rules(either_way=True)),
        Design(Board(), shape="path"),
        Design(Board(), labels={5: Captioned("", DOT)}),
        Design(Board(), cards=[Captioned("Why?", DOT)]),
        Design(Board(), labels={5: "dog"}, prompt="Spell it"),
    ],
)
def test_what_no_earlier_release_reads_makes_it_format_4(design):
    assert (writing.to_document(design)["format"], to_link(design)[0]) == (4, "4")
    assert read_draft(writing.to_bytes(design)).build() == design


def test_the_new_keys_are_read_under_format_1_too():
    data = (DATA / "format-2.json").read_bytes().replace(b'"format": 2', b'"format": 1')
    assert read_draft(data).build() == SAVED_2


def test_a_design_with_nothing_new_is_written_as_it_always_was():
    assert writing.to_bytes(SAVED) == (DATA / "format-1.json").read_bytes()
    assert to_link(SAVED).startswith("1.")


@pytest.mark.parametrize(
    "design",
    [
        Design(Board(questions=[5])),
        Design(Board(), Rules(answer_chance=0.5)),
        Design(Board(), labels={5: "dog"}),
        Design(Board(), cards=["Why?"]),
        Design(Board(), language="fr"),
    ],
)
def test_anything_new_makes_it_format_2(design):
    assert (writing.to_document(design)["format"], to_link(design)[0]) == (2, "2")
    assert read_draft(writing.to_bytes(design)).build() == design


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('"questions": [101]', "question cell 101 is off the board"),
        ('"questions": [5], "miss_turn": [{"cell": 5}]', "cannot also be a question cell"),
        ('"questions": "some"', "a list of cells, or one of ladders"),
        ('"labels": [{"cell": 200, "label": "x"}]', "off the board"),
        ('"labels": [{"cell": 2, "label": "x"}, {"cell": 2, "label": "y"}]', "two labels"),
        ('"cards": [{"answer": "x"}]', "Card 1 has no question"),
        ('"rules": {"three_sixes": "skip"}', "set roll_again_on too"),
        ('"rules": {"answer_chance": 75}', "from 0 to 1"),
        ('"rules": {"capture": 1}', "true or false"),
    ],
)
def test_a_fault_in_format_2_is_named(keys, words):
    with pytest.raises(SolverError, match=words):
        read_draft(f'{{"format": 2, "jumps": [], {keys}}}'.encode()).build()


def test_our_own_files_and_links_open_without_the_importers():
    code = f"""
import sys
from solver import load
from solver.cli.main import main
from solver.files.links import from_link

load("water"), load({str(DATA / "format-1.json")!r}), main(["classroom"])
from_link({(DATA / "link-2.txt").read_text().strip()!r})
print([name for name in sys.modules if "importers" in name])"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).endswith(b"\n[]\n")
