"""Exports, and the inputs that they never replace."""

import csv
import io
from pathlib import Path

import pytest

import solver
from solver import expected_turns, load


def test_exports(cli):
    Path("x.txt").write_text("4\n2 3")
    flags = "x.txt --die d2 --roll-again-on 2"
    assert list(csv.reader(io.StringIO(cli(f"export {flags} --format matrix").out))) == [
        ["cell", "0", "1", "3", "4"],
        ["0", "0", "0.5", "0.5", "0"],
        ["1", "0", "0", "1.0", "0"],
        ["3", "0", "0", "0.5", "0.5"],
        ["4", "0", "0", "0", "1.0"],
    ]
    prism = cli(f"export {flags} --format prism").out
    assert "[] cell=0 -> 1/2:(cell'=1) + 1/2:(cell'=3);" in prism
    assert "cell=3 : 1/2;" in prism
    cli(f"export {flags} -o y.json")
    assert load("y.json").rules.roll_again_on == (2,)


def test_exports_name_the_states_within_a_turn(cli):
    Path("x.json").write_text('{"size": 9, "jumps": []}')
    flags = "x.json --die d2 --roll-again-on 2 --three-sixes cancel"
    header, *rows = csv.reader(io.StringIO(cli(f"export {flags} --format matrix").out))
    assert header[1:5] == ["0", "2 before roll 2 from 0", "4 before roll 3 from 0", "1"]
    assert {header[i] for i, p in enumerate(rows[2]) if p == "0.5"} == {"0", "5"}
    prism = cli(f"export {flags} --format prism --at 3,0").out
    assert "cell : [0..9] init 3;" in prism
    assert "[] cell=4 & memory=1 -> 1/2:(cell'=0)&(memory'=0) + 1/2:(cell'=5)&(memory'=0);" in prism


def test_no_two_states_share_a_guard_in_prism(cli):
    flags = "--roll-again-on 6 --three-sixes cancel --roll-again-cells 3,5"
    lines = cli(f"export classic {flags} --format prism").out.splitlines()
    guards = [line.partition("->")[0] for line in lines if "->" in line]
    assert len(set(guards)) == len(guards) > 100


@pytest.mark.parametrize(
    "line",
    [
        "export in.csv --format matrix -o in.csv",
        "export in.csv --format matrix -o link.csv",
        "export in.csv -o ./in.csv",
        "export classic --with in.csv -o in.csv",
        "design in.csv --target-turns 30 -o in.csv",
    ],
)
def test_an_input_is_never_replaced_by_something_less(cli, line):
    Path("in.csv").write_text(text := "from,to,colour\n2,9,red\n")
    Path("link.csv").symlink_to("in.csv")
    ran = cli(line)
    assert (ran.status, "is an input" in ran.err, Path("in.csv").read_text()) == (2, True, text)


def test_a_board_file_may_be_tuned_in_place(cli):
    cli("export garden -o x.json")
    assert cli("design x.json --target-turns 33 -o x.json").status == 0
    assert expected_turns(load("x.json").board) == pytest.approx(33, abs=0.01)


def test_the_prism_model_starts_where_the_first_seat_does(cli):
    assert "cell : [0..100] init 7;" in cli("export classic --start 7,0 --format prism").out


@pytest.mark.parametrize("flags", ["classic --die 1:0.3,2:0.7 --start 0,5", "classroom --capture"])
@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_a_jump_list_reads_back_as_the_same_design(cli, flags, suffix):
    assert cli(f"export {flags} -o list.{suffix}").status == cli(f"export {flags} -o a.json").status
    assert solver.load(f"list.{suffix}") == solver.load("a.json")


def test_a_jump_list_keeps_formulas_as_text_and_refuses_what_it_cannot_hold(cli):
    design = solver.Design(solver.Board(30, {4: 14}), name="=A1", labels={4: "+2 points"})
    solver.save(design, "a.json")
    cli("export a.json -o list.csv")
    rows = list(csv.reader(Path("list.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0][1], rows[-1][3], solver.load("list.csv")) == ("'=A1", "'+2 points", design)
    assert "Write a .json" in cli("export a.json --language de -o other.csv").err


@pytest.mark.parametrize(
    "line", ["export game.py -o game.py", "export classic --language a.json -o a.json"]
)
def test_a_program_or_a_catalogue_is_never_written_over(cli, line):
    texts = {"game.py": "snakes = {62: 19}\nladders = {4: 14}", "a.json": '{"start": "GO"}'}
    for name, text in texts.items():
        Path(name).write_text(text)
    assert "would be lost" in cli(line).err
    assert {name: Path(name).read_text() for name in texts} == texts
