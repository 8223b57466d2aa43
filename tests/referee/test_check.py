"""`check`, on the logs and lengths of a game that shares no code with the product."""

import json
from pathlib import Path

import numpy as np
import pytest

import solver
from solver import Board, Rules, analyze, load
from solver.analysis.model import Model
from solver.referee.distributions import distribution
from solver.referee.fit import Fit, LengthCounts
from solver.referee.reading.lengths import read_lengths
from solver.referee.significance import FALSE_ALARMS
from tests.referee.games import JUMPS, NAMES, log, play, usual

CHAINED = JUMPS | {11: 21}


def later(words):
    return lambda n, r, a, t, b: (
        usual(n, r, a, t, t) + f"\n{words}".format(n=n, t=t, b=b) * (t != b)
    )


STYLES = {
    "usual": usual,
    "logger": lambda *m: f"2026-03-01 12:00:{m[2]:02},123 [main] INFO - {usual(*m)}.",
    "coloured": lambda *m: f"\x1b[1;32m{usual(*m)}\x1b[0m",
    "numbered": lambda *m: f"Turn {m[2] + m[1]}: {usual(*m)}\n-----",
    "positions": lambda n, r, a, t, b: f"{n} rolls {r}, moves from position {a} to position {b}",
    "arrows": lambda n, r, a, t, b: f"{n}: threw a {r} ({a} -> {t}" + f" -> {b}" * (t != b) + ")",
    "no start": lambda n, r, a, t, b: f"{n} rolled {r} and is now at {b}",
    "reversed": lambda n, r, a, t, b: f"{n} rolled {r} and moved to {b} from {a}",
    "roll last": lambda n, r, a, t, b: f"{n} moved from {a} to {b} with a roll of {r}",
    "keys": lambda n, r, a, t, b: f"player={n} roll={r} from={a} to={b}",
    "long keys": lambda n, r, a, t, b: f"player={n} dice={r} old_pos={a} new_pos={b}",
    "two lines": lambda n, r, a, t, b: f"{n} rolled {r}\n{n} is on square {b}",
    "emoji": lambda n, r, a, t, b: f"Round 1: {n} 🎲 {r} | {a} => {b}",
    "cannot move": lambda n, r, a, t, b: (
        usual(n, r, a, t, b) if a + r <= 30 else f"{n} rolled a {r} and can't move"
    ),
    "jump after": later("A snake or a ladder takes {n} from {t} to {b}!"),
    "jump after, no start": later("{n} climbs or slides to {b}"),
    "place after": later("Look out!\n{n} is now on square {b}"),
    "jump before": lambda n, r, a, t, b: (
        f"Snake or ladder: {t} to {b}\n" * (t != b) + usual(n, r, a, t, b)
    ),
    "three lines": lambda n, r, a, t, b: f"It's {n}'s turn\nDice: {r}\nMoved from {a} to {b}",
    "csv": lambda n, r, a, t, b: f'"{n}",{r},{a},{b}',
    "json lines": lambda n, r, a, t, b: json.dumps({"player": n, "roll": r, "from": a, "to": b}),
}
TABLES = {
    "turn,player,roll,from,to": "7,{0},{1},{2},{4}",
    "To;From;Dice;Name": "{4};{2};{1};{0}",
    "| Player | Roll | From | To |\n|---|---|---|---|": "| {0} | {1} | {2} | {4} |",
    "player   roll  from  to": "{0:8} {1:4} {2:5} {4:3}",
    "roll\tfrom\tto": "{1}\t{2}\t{4}",
}


@pytest.fixture
def check(cli):
    def run(lines, flags="", jumps=JUMPS, kind="log"):
        Path("board.json").write_text(json.dumps({"size": 30, "jumps": list(jumps.items())}))
        Path("games.txt").write_text("\n".join(map(str, lines)), "utf-8")
        return cli(f"check board.json --{kind} games.txt {flags}")

    return run


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.slow
def test_each_style_is_read_among_other_lines_and_a_wrong_cell_is_found(check, style):
    for seed in range(4):
        moves = play(seed, players=3)
        before, after = ["Number of dice: 1", "Snake from 14 to 4"], ["Bo wins", "Total rolls: 57"]
        ran = check([*before, *log(moves, style), *after], "--json")
        assert (ran.status, ran.json["moves"], ran.json["fits"]) == (0, len(moves), [])

        name, roll, start, _, to = moves[4]
        moves[4] = name, roll, start, 29, 29
        found = check(log(moves, style), "--json").json
        assert (found["agrees"], found["expected"]) == (False, to)
        lines = "\n".join(log(moves[:4], style)).count("\n") + 1
        assert found["line"] == lines + 1 + (style is STYLES["three lines"])


@pytest.mark.parametrize(("header", "row"), TABLES.items())
def test_tables(check, header, row):
    moves = play(1)
    lines = ["Game 1 of 1", header, *log(moves, row.format), "Bo wins in 12 turns"]
    assert check(lines, "--json").json.items() >= {"agrees": True, "moves": len(moves)}.items()
    assert check(lines, "--json --start 2").json["fits"] == [{"start": 0}]


@pytest.mark.parametrize("output", ["", "--json"])
@pytest.mark.slow
def test_our_own_games_agree_under_every_rule(cli, output):
    board = {
        "size": 30,
        "jumps": [
            {"from": a, "to": b, "label": "Ladder (go back to 3)"} for a, b in CHAINED.items()
        ],
        "miss_turn": [{"cell": 7, "turns": 2}],
        "labels": [{"cell": 10, "label": "Snake to 5"}],
        "questions": [3, 5, 14, 30],
    }
    Path("b.json").write_text(json.dumps(board))
    for seed, third in enumerate(["skip", "cancel", "restart"] * 4):
        rules = f"b.json --capture --players 3 --roll-again-on 4,5,6 --three-sixes {third}"
        rules += " --enter-on 1,6 --overshoot bounce" * (seed % 2)
        Path("log").write_text(cli(f"play {rules} --seed {seed} {output}").out, "utf-8")
        found = cli(f"check {rules} --log log --json").json
        moves = cli(f"play {rules} --seed {seed} --json").json["moves"]
        assert (found["agrees"], found["moves"]) == (True, len(moves)), found


@pytest.mark.parametrize(
    ("slip", "fit"),
    [
        ({"overshoot": "bounce"}, {"overshoot": "bounce"}),
        ({"overshoot": "win"}, {"overshoot": "win"}),
        ({"start": 1}, {"start": 1}),
        ({"again": [6]}, {"roll_again_on": [6]}),
        ({"sides": 8}, {"die": "d8"}),
    ],
)
def test_the_rule_that_explains_several_games_is_named(check, slip, fit):
    lines = log([move for seed in range(10) for move in play(seed, **slip)])
    ran = check(lines, "--json")
    assert (ran.status, ran.json["fits"]) == (1, [fit])
    flag = check(lines).out.partition("agrees with ")[2].partition(".")[0]
    assert check(lines, flag).status == 0


def test_the_first_wrong_line_is_shown_with_what_should_have_happened(check):
    moves = [("Ann", 3, 0, 3, 11), ("Bo", 2, 0, 2, 2), ("Ann", 3, 11, 14, 14)]
    assert check(["Welcome", *log(moves)]).out.splitlines()[:4] == [
        "Line 4 is wrong: move 3 of 3.",
        "  Ann rolled a 3 and moved from 11 to 14",
        "The move should end on 4. Ann rolls 3: 11 → 14, snake to 4.",
        "The whole log agrees with the jump from 14 left out.",
    ]


def test_one_jump_of_a_chain(check):
    lines = log([move for seed in range(10) for move in play(seed, CHAINED, hops=1)])
    found = check(lines, "--json", CHAINED).json
    assert (found["expected"], found["fits"]) == (
        21,
        [{"chains": "one"}],
    )
    assert "only one jump of a chain" in check(lines, "", CHAINED).out


def test_the_order_of_turns(check):
    lines = log(play(2, players=3))
    lines[4], lines[5] = lines[5], lines[4]
    assert "Line 5 is wrong" in (out := check(lines).out)
    assert "Bo should play now, not Cy." in out
    assert check(log(play(2)), "--players 3 --json").json["line"] == 3
    again = log([("Ann", 6, 0, 6, 17), ("Bo", 1, 0, 1, 1)])
    assert "Ann should roll again now" in check(again, "--roll-again-on 6").out


def test_others_may_play_on_for_their_places_until_one_is_left(check):
    rounds = [(name, 6, a, a + 6, a + 6) for a in range(0, 30, 6) for name in NAMES]
    assert check(log(rounds[:-1]), jumps={2: 3}).status == 0
    assert "The game is over" in check(log(rounds), jumps={2: 3}).out


def test_a_cell_past_the_end_is_a_win_only_if_the_rules_say_so(check):
    lines = log([("Ann", 5, 26, 31, 31)])
    assert check(lines, "--start 26 --overshoot win").status == 0
    assert check(lines, "--start 26 --json").json["fits"] == [{"overshoot": "win"}]


@pytest.mark.parametrize(
    ("kind", "lines", "words"),
    [
        ("log", [], "No move was found"),
        ("log", ["Ann wins the game", "Snake from 14 to 4"], "No move was found"),
        ("log", ["Ann rolled a 4"], "No move was found"),
        ("log", ["player,roll,from,to"], "No move was found"),
        ("log", ["player,roll,from,to", "Ann,4,0,4", "Bo,2,0,x"], "Line 3 has 'x'"),
        ("log", [f"x{n} Ann rolled 1 and moved from 0 to 1" for n in range(20)], "20 players"),
        ("lengths", ["turns"], "no lengths"),
        ("lengths", [12, "13.5", 14], "Line 2 has '13.5'"),
        ("lengths", [12, -3], "Line 2 has '-3'"),
    ],
)
def test_bad_input_is_never_a_pass(check, kind, lines, words):
    ran = check(lines, kind=kind)
    assert (ran.status, ran.out, words in ran.err) == (2, "", True)


def lengths(games, of="solo", **slip):
    players = 1 if of in ("solo", "rolls") else 2
    played = [play(seed, players=players, **slip) for seed in range(games)]
    again = slip.get("again", ()) if of != "rolls" else ()
    turns = [1 + sum(move[1] not in again for move in moves[:-1]) for moves in played]
    return [-(-count // 2) for count in turns] if of == "rounds" else turns


@pytest.mark.parametrize("of", ["solo", "rolls", "rounds", "turns"])
@pytest.mark.slow
def test_correct_lengths_agree_in_each_unit(check, of):
    lines = ["length", *lengths(3000, of, again=[6])]
    ran = check(lines, f"--of {of} --roll-again-on 6 --json", kind="lengths")
    assert (ran.status, ran.json["games"], ran.json["enough_games"]) == (0, 3000, True)
    if of != "solo":
        assert f"--of {of}." in check(lines, "--roll-again-on 6", kind="lengths").out


@pytest.mark.parametrize(
    ("slip", "fit"),
    [({"overshoot": "win"}, {"overshoot": "win"}), ({"again": [6]}, {"roll_again_on": [6]})],
)
@pytest.mark.slow
def test_the_change_that_fits_the_lengths_comes_first(check, slip, fit):
    ran = check(lengths(6000, **slip), "--json", kind="lengths")
    assert (ran.status, ran.json["fits"][0], ran.json["p_value"] < 1e-6) == (1, fit, True)


def test_lengths_of_one_jump_of_a_chain(check):
    jumps = JUMPS | {17: 5}
    found = check(lengths(6000, jumps=jumps, hops=1), "--json", jumps, "lengths").json
    assert (found["agrees"], {"chains": "one"} in found["fits"]) == (False, True)


@pytest.mark.slow
def test_few_games_an_impossible_one_and_a_miscount(check):
    assert "too few games to tell" in check(lengths(10), kind="lengths").out
    assert "One has a length of 2," in check([*lengths(500), 2], kind="lengths").out
    assert "1 shorter" in check([n + 1 for n in lengths(9000)], kind="lengths").out


def alarms(truth, games, trials):
    """The share of samples of the classic board under `truth` that fail its usual rules."""
    classic, draws = load("classic"), np.random.default_rng(games)
    fit = Fit(distribution(Model(classic.board, classic.rules), "solo"))
    pmf = np.array(analyze(classic, truth).solo.turns.pmf)
    samples = (draws.choice(len(pmf), games, p=pmf / pmf.sum()) for _ in range(trials))
    return np.mean([fit.p_value(LengthCounts.of(sample)) < FALSE_ALARMS for sample in samples])


@pytest.mark.parametrize("games", [3, 60, 2000])
@pytest.mark.slow
def test_false_alarms_are_rarer_than_one_in_a_thousand(games):
    assert alarms(Rules(), games, 2000) <= FALSE_ALARMS


@pytest.mark.parametrize(
    ("truth", "games"),
    [
        (Rules(roll_again_on=[6]), 500),
        (Rules(overshoot="win"), 2000),
        (Rules(overshoot="bounce"), 2000),
    ],
    ids=repr,
)
def test_a_wrong_rule_is_caught_nine_times_in_ten(truth, games):
    assert alarms(truth, games, 100) >= 0.9


def test_a_die_that_lacks_a_face_gets_a_remark(cli):
    Path("long.json").write_text('{"size": 400, "jumps": []}')
    Path("game.log").write_text(cli("play long.json --die d5 --seed 1").out, encoding="utf-8")
    assert "never show 6" in cli("check long.json --log game.log").out


def test_lengths_may_be_told_in_words():
    assert read_lengths("Game 1: 53 turns\nGame 2 took 40 turns\nturns=7", "solo", []).tolist() == [
        53,
        40,
        7,
    ]


def test_a_move_from_the_wrong_cell_is_wrong_even_if_it_ends_rightly(cli):
    Path("game.log").write_text("player,roll,from,to\nAnn,2,0,2\nBo,3,0,3\nAnn,3,3,5\n")
    found = cli("check classic --log game.log --json").json
    assert (found["agrees"], found["line"]) == (False, 4)
    assert "Ann is on 2, not 3." in found["notes"][1]


def test_a_die_that_is_a_little_off_on_every_face_fails():
    """No one face is suspect, so only Pearson's test tells: χ² = 6 · 65² / 1000, on 5 degrees."""
    rolls = [face for face in range(1, 7) for _ in range(1000 + (-1) ** face * 65)]
    ends = np.cumsum(rolls)
    log = ["player,roll,to", *(f"Ann,{roll},{end}" for roll, end in zip(rolls, ends, strict=True))]
    verdict = solver.check(Board(30_000), log=log, test_die=True)
    assert (verdict.agrees, verdict.die_p_value) == (False, pytest.approx(3 * 1.192e-4, rel=0.01))
