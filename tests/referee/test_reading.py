"""A right move is never blamed, and a wrong or unreadable one never passes."""

import json

import pytest

from solver import Board, Rules, SolverError, check
from tests.referee.games import JUMPS, jump, log, play, usual

BOARD = Board(30, JUMPS)


up = jump("\nA ladder or a snake! You are now on square {b}.")
WORDINGS = {
    "prompt": lambda n, r, a, t, b: (
        f"{n}, press Enter to roll.\nYou rolled a {r}.\nYou are now on square {t}.{up(t, b)}"
    ),
    "piped prompt": lambda n, r, a, t, b: (
        f"{n}, press Enter to roll: You rolled {r}\nYou moved to {b}"
    ),
    "nameless prompt": lambda n, r, a, t, b: (
        f"Press Enter to roll the dice...{usual(n, r, a, t, b)}"
    ),
    "named after": lambda n, r, a, t, b: f"You rolled: {r}\n{n} is now at {b}",
    "only you": lambda n, r, a, t, b: f"You rolled {r} and moved from {a} to {b}",
    "before and after": lambda n, r, a, t, b: (
        f"Your turn, {n}!\nYou are at {a}\nYou threw a {r}\nYou end up at {b}"
    ),
    "current position": lambda n, r, a, t, b: (
        f"--- {n}'s turn ---\nCurrent position: {a}\nDice roll: {r}\nNew position: {b}"
    ),
    "unannounced": lambda n, r, a, t, b: (
        f"Current position: {a}\n{n} rolled {r}\nNew position: {b}"
    ),
    "named before": lambda n, r, a, t, b: f"{n} is at {a}\n{n} rolled {r}\n{n} moves to {b}",
    "turn of": lambda n, r, a, t, b: f"Turn of {n}\nThe die: {r}\nPosition of {n} is: {b}",
    "current player": lambda n, r, a, t, b: f"Current player: {n}\nDice shows {r}\n{n}: {b}",
    "sum": lambda n, r, a, t, b: (
        f"{n}: {a} + {r} = {t}" + jump("\n  snake/ladder {t} -> {b}")(t, b)
    ),
    "label": lambda n, r, a, t, b: f"Dice result: {r} - {n} moved from square {a} to square {b}",
    "old and new": lambda n, r, a, t, b: f"{n} rolled {r}. Old position: {a}, new position: {b}",
    "same line": lambda n, r, a, t, b: f"{n} rolled {r} and landed on {t}. Now at {b}",
    "advice": lambda n, r, a, t, b: (
        f"{n} rolled {r}\n{n} needs {30 - a} to reach 30\n{n} is on {b}"
    ),
    "standings": lambda n, r, a, t, b: f"{n} is at {a}\nYou rolled {r}\nYou are now at {b}",
    "hit enter": lambda n, r, a, t, b: f"{n}: Hit enter to roll dice\nIt's a {r}\n{n} moved to {b}",
    "no-break spaces": lambda *move: usual(*move).replace(" ", "\N{NO-BREAK SPACE}"),
    "floats": lambda n, r, a, t, b: usual(n, r, float(a), t, float(b)),
    "nested": lambda n, r, a, t, b: json.dumps({"player": n, "roll": r, "x": {"y": 1}, "to": b}),
    "printed dict": lambda n, r, a, t, b: str({"player": n, "roll": r, "from": a, "to": b}),
}


@pytest.mark.parametrize("wording", WORDINGS.values(), ids=WORDINGS)
@pytest.mark.parametrize("again", [[], [6]])
def test_a_wording_agrees_over_several_games_and_a_wrong_last_move_does_not(wording, again):
    rules = Rules(roll_again_on=again)
    moves = [move for seed in range(6) for move in play(seed, players=3, again=again)]
    verdict = check(BOARD, rules, log=log(moves, wording))
    assert (verdict.agrees, verdict.moves) == (True, len(moves)), str(verdict)

    name, roll, start, _, to = moves[4]
    verdict = check(BOARD, rules, log=log([*moves[:4], (name, roll, start, 29, 29)], wording))
    assert (verdict.agrees, verdict.expected) == (False, to)


def test_positions_that_come_only_before_the_roll_are_starts():
    def wording(name, roll, start, target, to):
        return f"{name}'s turn\nYou are on cell {start}\nYou rolled {roll}"

    assert check(BOARD, log=log(play(1) + play(2), wording))
    assert check(BOARD, log=log(play(1, jumps={}), wording)).agrees is False


def test_the_last_positions_of_a_game_are_not_the_starts_of_the_next():
    lines = []
    for seed in range(3):
        cells = {"Ann Lee": 0, "Bo": 0}
        for name, roll, _, _, to in play(seed):
            cells[name] = to
            lines += [f"{name} rolled {roll}", f"Positions: {cells}"]
    assert check(BOARD, log=lines)


def test_a_cell_past_the_end_may_be_taken_back():
    lines = ["Ann rolled 5: 28 + 5 = 33", "Too far!", "Bo rolled 2: 28 + 2 = 30"]
    assert check(BOARD, Rules(start=28), log=lines)


def test_you_may_be_a_player_and_a_remark_is_no_roll():
    lines = [
        "You rolled 6 and moved to 17",
        "You rolled a 6, so roll again!",
        "You rolled 1 and moved to 18",
        "Computer rolled 2 and moved to 2",
        "You need to roll 6 to win",
        "You rolled 2 and moved to 20",
    ]
    verdict = check(BOARD, Rules(roll_again_on=[6]), log=lines)
    assert (verdict.agrees, verdict.moves) == (True, 4)


def test_a_jump_that_the_board_lacks_is_wrong_on_the_last_line_too():
    verdict = check(BOARD, log=["Ann rolled 5 and moved to 5", "A snake! Ann slides down to 1"])
    assert (verdict.agrees, verdict.expected) == (False, 5)
    assert "The move was read as: player Ann, roll 5, to 1." in verdict.notes


FIRST = "Ann rolled 2 and moved from 0 to 2"
OBJECT = '{"player": "Ann", "roll": 2, "to": 2}'


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([FIRST, "Bo rolled 4 and moved from 0 to NaN"], "Line 2 has 'NaN'"),
        ([FIRST, "Bo rolled undefined"], "Line 2 has 'undefined'"),
        ([FIRST, "Bo rolled 4", "Bo is now at None"], "Line 3 has 'None'"),
        ([FIRST, "Bo rolled 4 and moved to 4.5"], "Line 2 has '4.5'"),
        ([FIRST, "Bo rolled a four and moved to 9"], "Line 2 looks like a move"),
        ([FIRST, "Bo moved from 0 to 9"], "Line 2 looks like a move"),
        ([f"{FIRST}. Bo rolled 4 and moved to 9"], "Line 1 looks like a move"),
        ([FIRST, "." * 400 + "Bo rolled 4 and moved to 9"], "Line 2 tells a move after"),
        ([FIRST, "Rolled 4 and moved to 4"], "No player was found for the roll on line 2"),
        (["Ann rolled 3 and moved to 3", "Whoosh, 11!"], "the right cell, 11, is there too"),
        ([FIRST, "Ann rolls: 57"], "no cell was found"),
        (["player,roll,to", "Ann,2,2", "Bo,4,9,WIN"], "Line 3 has 4 cells"),
        (["player,roll,from,to", "Ann,2,0,2", "Bo,4,0"], "Line 3 has nothing"),
        (["player,roll,from,to", "Ann,,0,2"], "Line 2 has nothing"),
        (["player,roll,to", "ann,2,2", "Bo,4,4", "Ann,2,4", "Bo,1,5"], "may be one player"),
        (["player roll to", "Ann 2 2", "Bo NaN NaN"], "Line 3 has 'NaN'"),
        (["Ann,2,0,2", "Bo,4,0,undefined"], "Line 2 has 'undefined'"),
        ([OBJECT, '{"player": "Bo", "roll": 4, "to": null}'], "Line 2 has 'null'"),
        ([OBJECT, '{"player": "Bo", "roll": 4, "to": undefined}'], "Line 2 has 'undefined'"),
        ([OBJECT, '{"player": "Bo", "roll": 4}'], "Line 2 looks like a move"),
        ([OBJECT, '{"player": "Bo", "to": 30}'], "Line 2 looks like a move, but has no roll"),
        ([OBJECT, '{"player": "Bo", "roll": 4, "to'], "no closing brace"),
        (["player=Ann roll=2 to=2", "player=Bo roll=4"], "Line 2 looks like a move"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(lines, cause):
    with pytest.raises(SolverError, match=cause):
        check(BOARD, log=lines)


@pytest.mark.parametrize(
    ("wording", "patterns"),
    [
        ("[INFO] {0}: die={1}, square {4}", ["{player}: die={roll}, square {to}"]),
        (
            "Tour de {0}\nsur {2}\ndé {1}\ncase {3}\ncase {4}",
            ["Tour de {player}", "sur {from}", "dé {roll}", "case {to}"],
        ),
        ("tira {1}\n{0} en {4}", ["tira {roll}", "{player} en {to}"]),
        ("{0}掷出{1}点到{4}格", ["{player}掷出{roll}点到{to}格"]),
    ],
)
def test_patterns(wording, patterns):
    moves = play(3, players=3)
    assert check(BOARD, log=log(moves, wording.format), pattern=patterns).moves == len(moves)
    assert check(BOARD, log=log(moves, wording.format), pattern=patterns)
    moves[-1] = (*moves[-1][:3], 29, 29)
    assert check(BOARD, log=log(moves, wording.format), pattern=patterns).expected == 30
    moves[-1] = (*moves[-1][:3], "NaN", "NaN")
    with pytest.raises(SolverError, match="NaN"):
        check(BOARD, log=log(moves, wording.format), pattern=patterns)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("{rol} {to}", "cannot have '{rol}'"),
        ("{roll} {to", "cannot have '{'"),
        ("{roll}", "patterns need a"),
        ("x", "has no field"),
        ("{roll}{to}{to}", "cannot have '{to}'"),
    ],
)
def test_a_bad_pattern_is_refused(pattern, words):
    with pytest.raises(SolverError, match=words):
        check(BOARD, log=[FIRST], pattern=pattern)


@pytest.mark.parametrize(
    "text",
    [
        "Game,Turns\n1,20\n2,31\n3,12\nTotal,63\n",
        "My games;\n\nNo.;Winner;Turns\n1;Ann;20\n2;Bo;31\n3;Ann;12\nAverage;;21\n",
        "| Rolls | Turns |\n|---|---|\n| 25 | 20 |\n| 35 | 31 |\n| 14 | 12 |\n",
        "1\t20\n2\t31\n3\t12\n",
        "# seed 1\n20 # quick\n31\n12\nTotal: 63\n",
        "[20, 31, 12]\n",
        "Game 1, 20 turns\nGame 2, 31 turns\nGame 3, 12 turns\n",
    ],
)
def test_lengths_in_tables_and_lists(text):
    verdict = check(BOARD, lengths=text)
    assert (verdict.games, "They take 21.00 turns" in str(verdict)) == (3, True)
    assert ("Left out" in str(verdict)) == ("Total" in text or "Average" in text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20\n#DIV/0!\n12", "Cell A2 holds the error #DIV/0!"),
        ("#N/A\n20\n12", "Cell A1 holds the error #N/A"),
        ("NaN\n20\n12", "Line 1 has 'NaN'"),
        ("Game,Turns\n1,20\n2,#REF!", "Cell B3 holds the error #REF!"),
        ("Game,Turns\n1,20\n2,", "Line 3 has no length"),
        ("Game\n" + "\n".join(map(str, range(1, 30))), "only counts"),
        ("a,b\n9,20\n7,12", "not clear"),
    ],
)
def test_lengths_that_cannot_be_read(text, cause):
    with pytest.raises(SolverError, match=cause):
        check(BOARD, lengths=text)


@pytest.mark.parametrize(
    ("third", "cause"), [("ANN", "may be one player"), (None, "No player was found .* line 3")]
)
def test_a_doubtful_name_under_a_key_is_refused_with_advice_that_fits(third, cause):
    moves = [("Ann", 0, 1), ("Bo", 0, 1), (third, 1, 2), ("Bo", 1, 2), ("Ann", 2, 3)]
    lines = [json.dumps({"player": who, "roll": 1, "from": a, "to": b}) for who, a, b in moves]
    with pytest.raises(SolverError, match=cause) as refusal:
        check(Board(30), log=lines)
    assert "spell each name in one way" in refusal.value.faults[-1]
    assert "--pattern" not in str(refusal.value)


def test_a_repeated_move_keeps_its_own_line_with_or_without_quotation_marks():
    rows = ["player,roll,from,to", "Ann,1,0,1", "Bo,1,0,1", "Ann,1,0,1"]
    quoted = ['"' + row.replace(",", '","') + '"' for row in rows]
    verdicts = [check(Board(30), log=lines) for lines in (rows, quoted)]
    assert [(verdict.line, verdict.expected) for verdict in verdicts] == [(4, 2), (4, 2)]


def test_of_several_keys_for_one_fact_the_last_counts():
    assert check(Board(30), log=["{player: 1, roll: 4, dice: 5, roll: 2, from: 0, to: 2}"]).agrees


def test_an_object_that_only_says_where_a_piece_stands_is_no_move():
    lines = ['{"name": "Ann", "position": 0}', OBJECT, '{"name": "Ann", "position": 2}']
    assert check(BOARD, log=lines).moves == 1
