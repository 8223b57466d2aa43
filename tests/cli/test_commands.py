import csv
import io
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import solver
from solver import expected_turns, load
from solver.analysis.piece.solo import SoloTurns
from solver.cli.arguments import COMMANDS


def test_the_classic_report_fits_one_screen_with_the_answer_first(cli):
    status, out, _ = cli("classic")  # A slow machine shows progress on standard error.
    lines = out.splitlines()
    assert status == 0
    assert lines[1].startswith("39.2251 turns")
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80


def test_the_json_report(cli):
    report = cli("classic --json --exact --full --players 4").json
    turns = report["solo"]["turns"]
    assert list(report) == ["board", "solo", "game", "drama", "choices", "jumps", "cells", "notes"]
    assert report["board"]["rules"]["players"] == report["game"]["players"] == 4
    assert Fraction(turns["exact"]) == pytest.approx(turns["mean"], rel=1e-12)
    assert list(turns["percentiles"]) == ["5", "25", "50", "75", "90", "95", "99"]
    assert [cell["cell"] for cell in report["cells"]] == list(range(101))
    assert report["cells"][1]["turns_left"] == report["cells"][38]["turns_left"]
    assert list(report["jumps"][0]) == ["from", "to", "expected_uses", "seen", "effect"]


def test_the_full_text_report(cli):
    rows = [line.split() for line in cli("classic --full").out.splitlines()]
    assert ["0", "39.23", "0.0000"] in rows
    assert ["7", "1.511060e-03", "0.001511060"] in rows


def test_several_boards_get_a_row_each(cli):
    assert "39.60" in cli("classic classic-48").out.splitlines()[2]
    assert len(cli("classic toddler --json").json) == 2


def test_an_unwinnable_board_is_not_an_error(cli):
    ran = cli("garden --die 200, --json --full --exact")
    assert (ran.status, ran.json["solo"]["trap_cells"]) == (0, [0])
    assert "cannot be finished" in cli("garden --die 200,").out


@pytest.mark.slow
def test_a_fraction_of_any_length(cli):
    assert len(cli("garden --size 9000 --exact --json").json["solo"]["turns"]["exact"]) > 9000


def test_flags_override_the_file(cli):
    rules = cli("classroom --start 0,2,0 --roll-again-on none --die 1:0.32,2:0.68 --json").json[
        "board"
    ]["rules"]
    assert (rules["players"], rules["roll_again_on"], rules["die"]) == (
        3,
        [],
        {"1": 0.32, "2": 0.68},
    )


def test_two_files_are_joined_and_one_may_be_standard_input(cli, monkeypatch):
    Path("ladders.txt").write_text("4 25\n80 100")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"40 3")))
    jumps = cli("- --with ladders.txt --edge-jumps --json").json["jumps"]
    assert [(jump["from"], jump["to"]) for jump in jumps] == [(4, 25), (40, 3), (80, 100)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("clasic", ["Did you mean classic?"]),
        (".", ["cannot be read"]),
        ("classic --die 6 --players 9 --overshoot x", ["Write d6", "2 to 6", "stay, bounce"]),
        ("classic --size 90", ["71 → 91", "98 → 78"]),
        ("classic --player 3", ["Did you mean --players?"]),
        ("classic --three-sixes skip", ["--three-sixes needs", "set --roll-again-on too"]),
        ("classic --at 5,6 --players 3", ["--at lists 2"]),
        ("play classic --answers maybe", ["y or n"]),
        ("desing", ["Did you mean design?"]),
        ("whatif classic", ["Did you mean what-if?"]),
        ("print classic -o x.pdf", ["Did you mean render?"]),
        ("design --target-turns 30 -o x.pdf", ["render command"]),
        ("export classic -o x.prism", ["--format prism"]),
        ("export classic --format matrix -o x.json", ["for a board file"]),
        ("design --target-turns 30 -o newdir/", ["is a folder"]),
        ("export classic -o newdir/", ["is a folder"]),
        ("design --target-turns 30 --count 2 -o -", ["one board"]),
        ("simulate classic --games 0", ["1 to 1,000,000,000 games"]),
        ("play classic --rolls 3,7,x", ["never shows 7", "never shows 'x'"]),
        ("what-if garden --size 901", ["900 cells"]),
        ("design --percentile 90 -o x.json", ["one target"]),
        ("design classic --snakes 3 --target-turns 30 -o x.json", ["--snakes"]),
        ("design classic --keep 5 --target-turns 30 -o x.json", ["No jump starts on 5"]),
        ("design --target-turns 20..60 -o x.json", ["--count"]),
        ("render classic -o x.gif", [".svg"]),
        ("render garden --size 10001 -o x.svg", ["10,000 cells"]),
        ("export classic -o missing/x.json", ["cannot be written"]),
        ("app garden --size 901", ["command line"]),
    ],
)
def test_bad_input_exits_with_2_and_names_every_fault(cli, line, words):
    status, out, err = cli(line)
    assert (status, out) == (2, "")
    assert all(word in err for word in words)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(cli, command):
    status, out, _ = cli(f"{command} --help")
    assert status == 0
    assert "examples:\n  python -m solver" in out


def test_version(cli):
    assert cli("--version").out.split()[-1] == solver.__version__


def test_labels_stay_text(cli):
    Path("x.json").write_text(
        '{"name": "[red]:smile:", "jumps": [{"from": 4, "to": 9, "label": "[/b]\\u001b[2J"}]}'
    )
    for line in ("x.json", "play x.json --rolls 4"):
        assert "[/b][2J" in cli(line).out
    assert "[red]:smile:" in cli("x.json").out


def test_simulate_exits_with_1_on_disagreement(cli, monkeypatch):
    ran = cli("simulate classic --games 5000 --seed 3 --json")
    assert (ran.status, ran.json["games"], ran.json["seed"], ran.json["agrees"]) == (
        0,
        5000,
        3,
        True,
    )
    monkeypatch.setattr(SoloTurns, "mean", 45.0)
    status, out, _ = cli("simulate classic --games 5000")
    assert status == 1
    assert "DISAGREE" in out


def test_play(cli):
    game = cli("play classic --rolls 1,2 --json").json
    move = {"player": 1, "roll": 1, "from": 0, "target": 1, "to": 38}
    assert game["moves"][0] == move | {"answer": None, "captured": []}
    assert game["winner"] is None
    assert cli("play classroom --seed 5").out == cli("play classroom --seed 5").out


def test_what_if(cli):
    priced = cli("what-if classic --json").json
    assert {"from": 79, "to": 81, "mean": pytest.approx(41.949, abs=5e-4)} in priced["candidates"]
    assert "Ladders that hurt" in cli("what-if classic").out
    assert "Make the finish certain" in cli("what-if classic --die 2d6").out


def test_design_writes_a_rising_series_with_its_rules(cli):
    assert cli("design --target-turns 20..60 --count 3 --overshoot win -o level.json").status == 0
    levels = [load(f"level-{n}.json") for n in (1, 2, 3)]
    assert [expected_turns(d.board, d.rules) for d in levels] == pytest.approx(
        [20, 40, 60], abs=0.01
    )
    assert levels[0].rules.overshoot == "win"


def test_a_set_of_tuned_boards_all_differ(cli):
    assert "Moved" in cli("design garden --target-turns 33 --count 3 -o set.json").out
    assert len({load(f"set-{n}.json").board for n in (1, 2, 3)}) == 3


def test_a_missed_target_writes_the_closest_board(cli):
    status, out, _ = cli("design --size 30 --target-turns 1 --time-limit 0.3 -o x.json")
    assert status == 1
    assert f"missed by {expected_turns(load('x.json').board) - 1:.3f}" in out


def test_every_public_name_can_be_imported():
    assert [getattr(solver, name).__name__ for name in solver.__all__] == solver.__all__


def test_the_new_rules_as_flags(cli):
    flags = (
        "--roll-again-on 6 --three-sixes CANCEL --answer-chance 0.6 --capture --questions snakes"
    )
    cli(f"export toddler {flags} -o x.json")
    saved = load("x.json")
    assert (
        saved.rules.unusual().items()
        >= {"three_sixes": "cancel", "answer_chance": 0.6, "capture": True}.items()
    )
    assert saved.board.questions == tuple(a for a, b in saved.board.jumps.items() if b < a)
    rules = "cancel on a third in a row, 60% right answers, capture"
    assert rules in " ".join(cli("x.json").out.split())
    plain = cli("x.json --no-capture --questions none --json").json
    assert ("capture" in plain["board"]["rules"], "questions" in plain["board"]) == (False, False)


def test_play_tells_of_answers_captures_and_a_third_six(cli):
    line = "play classic --capture --questions 4,16 --roll-again-on 6 --three-sixes restart"
    line += " --rolls 4,4,6,6,6 --answers n,no"
    assert cli(line).out.splitlines()[:-1] == [
        "Player 1 rolls 4: 0 → 4, wrong answer",
        "Player 2 rolls 4: 0 → 4, wrong answer, sends player 1 home",
        "Player 1 rolls 6: 0 → 6, and goes again",
        "Player 1 rolls 6: 6 → 12, and goes again",
        "Player 1 rolls 6: third in a row, so the piece goes home: back to 0",
    ]
    move = cli(f"{line} --json").json["moves"][1]
    assert (move["answer"], move["captured"]) == (False, [1])


def test_from_here(cli):
    # Each piece needs a 1.
    report = cli("classic --at 99,99,99 --json").json
    assert (report["at"], report["solo"]["turns"]["mean"]) == ([99] * 3, pytest.approx(6))
    assert report["game"]["win_probability"] == pytest.approx([36 / 91, 30 / 91, 25 / 91])
    assert cli("what-if classic --at 99,0 --json").json["mean"] == pytest.approx(6)
    assert cli("play classic --at 99,0 --rolls 1 --json").json["winner"] == 1
    assert cli("simulate classic --at 99,50 --games 2000").status == 0


def test_a_flag_is_blamed_for_its_own_fault_and_a_file_for_its_own(cli):
    assert (
        cli("classic --players 8").err
        == "Error: --players must be a whole number from 2 to 6, not 8.\n"
    )
    Path("x.json").write_text('{"jumps": [], "rules": {"players": 8}}')
    assert cli("x.json --die d8").err.startswith("Error: x.json cannot be used.\n  players must")
    assert cli("x.json --players 3").status == 0


def test_a_design_can_go_to_standard_output(cli):
    ran = cli("design --target-turns 30 -o -")
    assert (len(ran.json["jumps"]), "Target met" in ran.err, list(Path().iterdir())) == (
        16,
        True,
        [],
    )


def test_the_report_has_the_right_figure_in_each_column(cli):
    # One face in six wins. So half the games are over by turn 4, and nine in ten by turn 13.
    Path("x.json").write_text('{"size": 6, "jumps": [], "rules": {"seconds_per_turn": 60}}')
    rows = [re.findall(r"[\d.]+", line[18:])[:4] for line in cli("x.json").out.splitlines()[4:7]]
    assert rows == [
        ["6.00", "1", "4", "13"],
        ["3.27", "1", "2", "7"],
        ["6.00", "1.0", "4.0", "13.0"],
    ]
    assert cli("x.json x.json").out.splitlines()[1].split()[-4:] == ["6.0", "1.0", "13.0", "54.5%"]


def test_within_gives_the_chance_of_being_over(cli):
    Path("two.json").write_text(
        '{"size": 2, "jumps": [], "rules": {"die": "d2", "overshoot": "win"}}'
    )
    report = cli("two.json --within 1,2 --json").json
    assert report["solo"]["turns"]["within"] == {"1": 0.5, "2": 1}
    assert report["game"]["rounds"]["within"] == pytest.approx({"1": 0.75, "2": 1})
    assert "50.0% of solo games end, and 75.0% with 2 players" in cli("two.json --within 1").out
    assert cli("two.json classic --within 1").out.splitlines()[1].endswith("50.0%")
    assert [cli(f"two.json --within {bad}").status for bad in ("x", "1.5", "3,-1")] == [2, 2, 2]


def test_csv_has_a_row_for_each_board_and_keeps_names_as_text(cli):
    board = {
        "name": '=cmd|"x",é',
        "size": 2,
        "jumps": [],
        "rules": {"die": "d2", "overshoot": "win"},
    }
    Path("@two.json").write_text(json.dumps(board))
    mine, classic = csv.DictReader(cli("@two.json classic --within 1 --csv").out.splitlines())
    assert (mine["board"], mine["name"]) == ("'@two.json", "'" + board["name"])
    assert [float(mine[key]) for key in ("mean_turns", "within_1_turns", "seat_2_wins")] == [
        1.5,
        0.5,
        0.25,
    ]
    assert float(classic["mean_turns"]) == pytest.approx(39.2251223)
    assert cli("classic --csv --json").status == cli("classic --csv --full").status == 2


def test_what_if_as_csv(cli):
    Path("four.json").write_text(
        '{"size": 4, "jumps": [], "rules": {"die": "d2", "overshoot": "win"}}'
    )
    header, first, *_ = csv.reader(cli("what-if four.json --csv").out.splitlines())
    assert header == ["from", "to", "kind", "mean", "change"]
    assert first[:3] == ["2", "3", "ladder"]
    assert list(map(float, first[3:])) == pytest.approx([2.5, 2.5 - 23 / 8])


def test_play_tells_of_a_bounce_but_not_on_entering(cli):
    line = "play toddler --overshoot bounce --players 2 --die 1,40,45 --enter-on 45 --rolls 45,1,40"
    entering, _, bouncing = cli(line).out.splitlines()[:3]
    assert ("bounced" in entering, "bounced" in bouncing) == (False, True)


def test_a_comparison_shows_the_rules_that_differ_and_the_drama(cli):
    out = " ".join(cli("classic toddler").out.split())
    assert "classic 1.6 4.7 35% 13% 3%" in out
    assert "Rules of toddler: win on overshoot, 15 s a turn" in out
