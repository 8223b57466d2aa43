"""Logs in other wordings: the advice that a refusal gives, and the patterns that read them."""

import pytest

from solver import Board, Rules, SolverError, check
from tests.referee.games import JUMPS, log, play

BOARD = Board(30, JUMPS)


@pytest.mark.parametrize(
    ("wording", "patterns"),
    [
        ("{0} würfelt {1}\n{0} steht auf Feld {4}", ["{player} würfelt {roll}", "Feld {to}"]),
        (
            "Van {2} naar {4} met worp {1} ({0})",
            ["Van {from} naar {to} met worp {roll} ({player})"],
        ),
        ("{0}掷出{1}点到{4}格", ["{player}掷出{roll}点到{to}格"]),
        ("\x1b[32m{0}\x1b[0m tira {1} y llega a {4}", ["{player} tira {roll} y llega a {to}"]),
        ("{0:8} tira {1} de {2:2} a {4:2}", ["{player} tira {roll} de {from} a {to}"]),
    ],
)
def test_patterns_read_every_move_of_a_log_and_find_its_bug(wording, patterns):
    rules = Rules(roll_again_on=[6])
    moves = [move for seed in range(2) for move in play(seed, players=3, again=[6])]
    wrong = log([*moves[:-1], (*moves[-1][:3], 29, 29)], wording.format)
    verdict = check(BOARD, rules, log=log(moves, wording.format), pattern=patterns)
    assert (verdict.agrees, verdict.moves) == (True, len(moves))
    assert check(BOARD, rules, log=wrong, pattern=patterns).expected == 30


def test_a_refusal_gives_the_commonest_lines_with_blanks():
    lines = [f"[12:00:{to:02}] Tiro {roll} y llego a {to}" for _, roll, _, _, to in play(1)]
    with pytest.raises(SolverError, match="only English is read") as refusal:
        check(BOARD, log=lines)
    assert refusal.value.faults[-1].endswith("fields: --pattern '[{}] Tiro {} y llego a {}'")


def test_a_broken_number_is_refused():
    lines = [*log(play(1), "{0} tira {1} y llega a {4}".format), "Bo tira 2 y llega a None"]
    with pytest.raises(SolverError, match="Line 24 has 'None'"):
        check(BOARD, log=lines, pattern="{player} tira {roll} y llega a {to}")


def test_many_gaps_in_a_pattern_do_not_stall_on_a_line_that_fails():
    lines = [" ".join(map(str, range(100))), "1 2 3 4 5 6 7 8 tira 2 llega 2"]
    assert check(BOARD, log=lines, pattern="{} " * 8 + "tira {roll} llega {to}").moves == 1
