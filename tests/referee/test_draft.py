"""A refusal's patterns, typed as they are, give the true verdict or none."""

import json
import shlex

import pytest

from solver import Board, Rules, SolverError, check
from solver.cli.main import main
from tests.referee.games import JUMPS, NAMES, jump, log, play

BOARD = Board(30, JUMPS)


def seat(name):
    return NAMES.index(name) + 1


spanish = jump("\n¡Escalera! Subes a {b}", "\n¡Serpiente! Bajas de {t} a {b}")
german = jump(", Leiter bis {b}", ", Schlange bis {b}")
event = jump(
    *(f'\n{{{{"event": "{kind}", "from": {{t}}, "to": {{b}}}}}}' for kind in ("up", "down"))
)
WORDINGS = {
    "two lines": lambda n, r, a, t, b: f"{n} würfelt {r}\n{n} steht auf Feld {b}",
    "a time": lambda n, r, a, t, b: f"[12:{a:02}:07] {n} lance {r} : case {a} vers {b}",
    "roll last": lambda n, r, a, t, b: f"Van {a} naar {b} met worp {r} ({n})",
    "jumps apart": lambda n, r, a, t, b: f"Turno de {n}\nSacas {r}\nVas a {t}{spanish(t, b)}",
    "jumps after": lambda n, r, a, t, b: f"Spieler {seat(n)} wirft {r}, nach {t}{german(t, b)}",
    "labels": lambda n, r, a, t, b: f"--- {n} ---\nAntes: {a}\nDado: {r}\nDespués: {b}",
    "no spaces": lambda n, r, a, t, b: f"{'甲乙丙'[seat(n) - 1]}掷出{r}点到{b}格",
    "vowel signs": lambda n, r, a, t, b: (
        f"{['राम', 'सीता', 'गीता'][seat(n) - 1]} ने {r} फेंका, अब {b}"
    ),
    "colours": lambda n, r, a, t, b: f"\x1b[32m{n}\x1b[0m tira \x1b[1m{r}\x1b[0m y llega a {b}",
    "signs": lambda n, r, a, t, b: f"{'🔴🔵🟢'[seat(n) - 1]} ⚂{r} {a} ➡️ {b}",
    "roll after a jump": lambda n, r, a, t, b: f"{n}: {a} nach {t}{german(t, b)} (Wurf {r})",
    "padded": lambda n, r, a, t, b: f"{n:8} tira {r} de {a:2} a {b:2}",
    "tabs": lambda n, r, a, t, b: f"{n}\ttira\t{r}\tllega\t{b}",
    "columns": lambda n, r, a, t, b: f"{7 * a + r};{n};{b};{r};ok",
    "events": lambda n, r, a, t, b: (
        json.dumps({"player": n, "roll": r})
        + f"\n{json.dumps({'player': n, 'from': a, 'to': t})}{event(t, b)}"
    ),
}


def advice_for(lines, rules=None):
    with pytest.raises(SolverError) as refusal:
        check(BOARD, rules, log=lines)
    return refusal.value.faults[-1]


def patterns_in(advice):
    words = shlex.split(advice.partition("add up: ")[2])
    return [word.removeprefix("--pattern=") for word in words if word != "--pattern"]


@pytest.mark.parametrize("wording", WORDINGS.values(), ids=WORDINGS)
def test_a_draft_reads_every_move_of_a_log_with_a_bug_and_finds_it(wording):
    rules = Rules(roll_again_on=[6])
    moves = [move for seed in range(2) for move in play(seed, players=3, again=[6])]
    right = log(moves, wording)
    wrong = log([*moves[:-1], (*moves[-1][:3], 29, 29)], wording)
    patterns = patterns_in(advice_for(wrong, rules))

    verdict = check(BOARD, rules, log=right, pattern=patterns)
    assert (verdict.agrees, verdict.moves) == (True, len(moves))
    assert check(BOARD, rules, log=wrong, pattern=patterns).expected == 30


def test_the_drafted_flags_can_be_typed_as_they_are(tmp_path, capsys):
    board, game = tmp_path / "board.json", tmp_path / "game.log"
    jumps = [{"from": start, "to": end} for start, end in JUMPS.items()]
    board.write_text(json.dumps({"size": 30, "jumps": jumps}))
    lines = log(play(1), "-{0}'s-\ndé={1}\n$case={4}".format)
    game.write_text("\n".join(lines), encoding="utf-8")
    flags = shlex.split(advice_for(lines).partition("add up: ")[2])
    assert main(["check", str(board), "--log", str(game), *flags]) == 0
    assert f"{len(lines)} moves" in capsys.readouterr().out


def test_a_draft_that_would_read_only_one_player_is_not_offered():
    lines, cells = [], dict.fromkeys(NAMES[:2], 0)
    for name, roll, _, _, to in play(1) + play(2):
        cells[name] = to
        lines.append(f"{name} mendapat dadu {roll}")
        if name == "Bo":
            lines.append(f"Posisi: Ann Lee = {cells['Ann Lee']} | Bo = {to}")
    assert "add up" not in advice_for(lines)


def test_a_draft_that_would_read_only_one_players_columns_is_not_offered():
    moves = play(1)
    rounds = zip(moves[::2], moves[1::2], strict=False)
    lines = [f"A tira {a[1]}, va a {a[4]}. B tira {b[1]}, va a {b[4]}." for a, b in rounds]
    assert "add up" not in advice_for(lines)


def test_where_nothing_adds_up_the_wording_is_given_with_blanks():
    lines = [f"Tiro {roll} y llego a {29 - roll}" for _, roll, *_ in play(1)]
    assert advice_for(lines).endswith("fill in the fields: --pattern 'Tiro {} y llego a {}'")


def test_a_broken_number_does_not_cost_the_draft():
    lines = [*log(play(1), "{0} tira {1} y llega a {4}".format), "Bo tira 2 y llega a None"]
    with pytest.raises(SolverError, match="Line 24 has 'None'"):
        check(BOARD, log=lines, pattern=patterns_in(advice_for(lines)))


@pytest.mark.parametrize("name", [str, seat])
def test_players_who_share_one_piece_are_not_read_as_one_player(name):
    moves = [(name(NAMES[n % 2]), *move[1:]) for n, move in enumerate(play(1, players=1) * 2)]
    assert "add up" not in advice_for(log(moves, "Jugador {0} tira {1} de {2} a {4}".format))
    assert check(BOARD, log=log(moves, "Player {0} rolled {1}: {2} -> {4}".format)).line == 2


def test_a_draft_that_would_take_a_stray_line_for_a_move_is_not_offered():
    lines = log(play(1), "{1} {0} {4}".format)
    assert patterns_in(advice_for(lines)) == ["{roll} {player} {to}"]
    assert "add up" not in advice_for([*lines[:5], "2 de 9", *lines[5:]])


def test_many_gaps_in_a_pattern_do_not_stall_on_a_line_that_fails():
    lines = [" ".join(map(str, range(100))), "1 2 3 4 5 6 7 8 tira 2 llega 2"]
    assert check(BOARD, log=lines, pattern="{} " * 8 + "tira {roll} llega {to}").moves == 1


@pytest.mark.parametrize("wording", ["two lines", "a time"])
def test_the_refusal_of_another_language_says_that_only_english_is_read(wording):
    with pytest.raises(SolverError, match="English"):
        check(BOARD, log=log(play(1), WORDINGS[wording]))
