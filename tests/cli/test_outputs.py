"""What the commands write, and what they never write over."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from solver import Board, Design, load, save


def test_a_series_never_replaces_the_board_that_it_starts_from(cli):
    cli("export toddler -o lv-1.json")
    before = Path("lv-1.json").read_bytes()
    ran = cli("design lv-1.json --target-turns 12..14 --count 2 -o lv.json")
    assert (ran.status, Path("lv-1.json").read_bytes()) == (2, before)


@pytest.mark.skipif(sys.platform == "win32", reason="no /dev/stdout")
def test_standard_output_by_its_name_is_added_to(tmp_path):
    (log := tmp_path / "log.txt").write_text("Earlier\n")
    with log.open("a") as stream:
        command = [sys.executable, "-m", "solver", "export", "toddler", "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True)
    assert log.read_text().startswith("Earlier\n{")


def test_a_board_with_no_jumps_has_no_jump_list(cli):
    Path("x.json").write_text('{"jumps": []}')
    assert "no jumps to list" in cli("export x.json -o x.csv").err


def test_a_pattern_is_expanded_and_its_rows_are_written_for_excel(cli):
    for level in (2, 1):
        cli(f"export toddler --name Élan -o level-{level}.json")
    printed = cli("level-*.json --csv").out
    assert [row[:17] for row in printed.splitlines()[1:]] == [
        "level-1.json,Élan",
        "level-2.json,Élan",
    ]
    cli("level-*.json --csv -o rows.csv")
    assert Path("rows.csv").read_bytes() == printed.encode("utf-8-sig")
    cli("what-if toddler --csv -o jumps.csv")
    assert Path("jumps.csv").read_bytes().startswith(b"\xef\xbb\xbffrom,to")
    assert "would be lost" in cli("level-1.json --csv -o level-1.json").err


def test_the_report_on_a_guessed_file_starts_with_what_was_assumed(cli):
    Path("x.txt").write_text("4 14\n62 19")
    assert cli("x.txt").out.startswith("Note: No size is stated")


def test_a_write_protected_file_stays(cli):
    Path("x.json").write_text("Mine")
    Path("x.json").chmod(0o444)
    assert "write-protected" in cli("export toddler -o x.json").err
    assert Path("x.json").read_text() == "Mine"


def test_a_file_keeps_its_schema_which_a_game_file_does_not_share(cli):
    Path("a.json").write_text('{"$schema": "../mine/board.schema.json", "jumps": [[4, 14]]}')
    cli("export a.json -o a.json")
    cli("render a.json -o a.html")
    assert json.loads(Path("a.json").read_text())["$schema"] == "../mine/board.schema.json"
    assert "../mine" not in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_no_export_passes_a_terminals_escapes_on(cli, suffix):
    label = "a\x1b[2Jb\x9b2Jc\u202ed"
    save(Design(Board(30, {4: 14}), name=label, labels={4: label}), "a.json")
    assert cli(f"export a.json -o b.{suffix}").status == 0
    assert not {"\x1b", "\x9b", "\u202e"} & set(Path(f"b.{suffix}").read_text("utf-8"))
    assert load(f"b.{suffix}").labels[4] == (label if suffix == "json" else "a[2Jb2Jcd")


def test_an_automatic_size_has_whole_rows_of_the_given_columns(cli):
    cli("design --size auto --columns 7 --target-turns 20 -o x.json")
    made = load("x.json")
    assert (made.columns, made.board.size % 7) == (7, 0)


def test_a_kit_with_too_many_cards_is_refused(cli):
    save(Design(Board(30), cards=["Why?"] * 2001), "x.json")
    assert "up to 2,000 cards" in cli("render x.json --kit -o x.pdf").err


def test_the_example_of_the_fewest_rolls_has_the_lowest_first(cli):
    # 3 + 6, 4 + 5, 5 + 4 and 6 + 3 all make 9.
    Path("x.json").write_text('{"size": 9, "jumps": []}')
    assert cli("x.json --json").json["solo"]["turns"]["min_rolls"] == [3, 6]
