"""What the commands write, and what they never write over."""

import subprocess
import sys
from pathlib import Path

import pytest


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
