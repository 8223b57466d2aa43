"""Holds every output to the tests' own model, under every rule and every kind of cell.

The games come from the two registries, so a new rule or kind of cell is tried unasked.
"""

import csv
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from random import Random

import numpy as np
import pytest

from solver import (
    Board,
    Design,
    Game,
    Rules,
    ScriptedDie,
    SolverError,
    analyze,
    check,
    simulate,
    what_if,
)
from solver.exports.matrix import matrix_csv
from solver.exports.moves import moves_csv
from solver.exports.prism import prism_model
from solver.game.cells import CELL_KINDS
from solver.game.rulebook import RULEBOOK
from tests.gamefile.conftest import browser, play  # noqa: F401
from tests.gamefile.helpers import ENDINGS
from tests.support import oracle

PLAIN = Design(Board(12, {3: 8, 10: 5}), Rules(die="d3"))
BUSY = Design(
    Board(12, {3: 8, 8: 11, 10: 5}, {6: 1}, questions=[3, 9]),
    Rules(die="2d2", overshoot="bounce", roll_again_on=[4]),
)
# Each is tried for each rule that has no list of choices.
TYPED = ["2", "0.5", "-1,1,3", "0,2", "doubles", "1+2:9", "2d2;0,5"]
CELLS = [4, 7]


def values_of(rule):
    if rule.choices:
        return list(rule.choices)[:2] if rule.key == "players" else list(rule.choices)
    return [True] if isinstance(rule.default, bool) else map(rule.parse, TYPED)


def typed(roll):
    return "+".join(map(str, roll)) if isinstance(roll, tuple) else str(roll)


def changed(base, key, value):
    if key in RULEBOOK:
        return replace(base, rules=replace(base.rules, **{key: value}))
    return replace(base, board=base.board.changed(**{key: value}))


def trials():
    changes = [(key, value) for key, rule in RULEBOOK.items() for value in values_of(rule)]
    for key, kind in CELL_KINDS.items():
        changes.append((key, dict.fromkeys(CELLS, 2) if kind.most_turns else CELLS))
    found = {PLAIN: "plain", BUSY: "busy"}
    for key, value in [*changes, ("chains", "one")]:
        for base in (PLAIN, BUSY):
            with suppress(SolverError):
                design = changed(base, key, value)
                is_new = not any(name.startswith(f"{key}=") for name in found.values())
                if is_new or not key.startswith("seconds"):  # Those change no move.
                    found.setdefault(design, f"{key}={value} {found[base]}")
    return found


TRIALS = trials()
pytestmark = pytest.mark.slow


@pytest.fixture(params=TRIALS, ids=TRIALS.get)
def design(request):
    return request.param


def games_of(design, count=6):
    return [list(oracle.play(design.board, design.rules, Random(seed))) for seed in range(count)]


def script_of(moves):
    rolls = [move.roll for move in moves if move.roll is not None]
    return rolls, [move.right for move in moves if move.rolled.asked]


def scripted_game(design, moves):
    rolls, answers = script_of(moves)
    return Game(design, die=ScriptedDie(rolls), answers=answers)


def test_every_rule_and_kind_of_cell_is_tried():
    assert {name.split("=")[0] for name in TRIALS.values()} >= {*RULEBOOK, *CELL_KINDS}


def test_the_report(design):
    board, rules, report = design.board, design.rules, analyze(design)
    mean = oracle.mean_turns(board, rules)
    assert (report.solo.turns.exact or np.inf) == mean
    wins, _, turns = oracle.whole_game(board, rules, 150)
    assert report.game.win_probability == pytest.approx(wins, abs=1e-7)
    mean_turns = pytest.approx(turns / sum(wins), rel=1e-6) if any(wins) else None
    assert report.game.turns.mean_if_finished == mean_turns
    for jump in report.jumps[:1] if rules.players == 2 else ():
        seen = oracle.whole_game(board, rules, 150, jump.start)[1]
        assert jump.seen == pytest.approx(seen, abs=1e-7 + 5 * (jump.seen_standard_error or 0))


def test_the_game_loop(design):
    for moves in games_of(design):
        ours = [
            (before.seat, getattr(roll, "dice", roll), [p.cell for p in done.position.pieces])
            for before, roll, done, _ in scripted_game(design, moves).play(len(moves)).made
        ]
        assert ours == [(move.seat, move.roll, move.cells) for move in moves]


def test_the_simulation(design):
    simulation = simulate(design, games=4000)
    assert simulation.agrees
    chances = oracle.solo_by_turn(design.board, design.rules, 30)
    shares = np.append(simulation.solo_turns[:-1], np.zeros(31))[1:31] / 4000
    assert shares.cumsum() == pytest.approx(np.cumsum(chances), abs=0.035)


def test_the_narration(design):
    for moves in games_of(design):
        stories = [
            design.narrator.story(*made[:3]) for made in scripted_game(design, moves).play().made
        ]
        for move, story in zip(moves, stories, strict=False):
            ends = [int(end) for end in re.findall(r"(?:ladder|snake) to (\d+)", story)]
            taken = [design.board.jumps[start] for start in move.rolled.taken]
            assert ends == taken or ("occupied" in story and not taken)
            assert ("goes again" in story) == move.rolled.goes_on
            assert ("answer" in story) == move.rolled.asked
            assert str(move.cells[move.seat]) in re.findall(r"\d+", story)


def test_what_if(design):
    board = design.board
    for jump in Random(0).sample(what_if(design).candidates, 4):
        other = board.changed(jumps={**board.jumps, jump.start: jump.end})
        assert (jump.mean or np.inf) == pytest.approx(oracle.mean_turns(other, design.rules))


def test_check(design):
    def log(moves, slip):
        rows = ["player,roll,from,to,answer"]
        for move in moves:
            end = (move.cells[move.seat] + slip * (move is moves[-1])) % (design.board.size + 1)
            rows.append(f"{move.seat + 1},{typed(move.roll)},{move.start},{end},{move.right}")
        return rows

    for moves in games_of(design, 3):
        moves = [move for move in moves if move.roll is not None]
        assert check(design, log=log(moves, 0), players=design.rules.players)
        with suppress(SolverError):  # A short log may leave a doubt, but it never passes.
            assert not check(design, log=log(moves, 2), players=design.rules.players)


def test_the_game_file(design, play):  # noqa: F811
    scripts, endings = [], []
    for moves in games_of(design):
        for count in sorted({3, 8, len(moves)}):
            played = moves[:count]
            rolls, answers = script_of(played)
            words = ",".join("yn"[not right] for right in answers)
            scripts.append(f"rolls={','.join(map(typed, rolls))}&answers={words}&n={len(scripts)}")
            endings.append(played[-1].cells)
    assert [cells for cells, *_ in play(design).evaluate(ENDINGS, scripts)] == endings


def test_the_moves_export(design):
    board, rules = design.board, design.rules
    rows = list(csv.DictReader(moves_csv(design).decode().splitlines()))
    ours = {
        (int(row["from"]), row["roll"], row["answer"], int(row["to"]), row["rolls_again"])
        for row in rows
    }
    expected, any_play = set(), replace(rules, strategy="random")
    states = [oracle.first_state([cell]) for cell in {move[0] for move in ours}]
    for state in states:
        for _, roll, right, rolled in oracle.rolls_from(board, any_play, state):
            after, end = oracle.state_after(rules, state, rolled), rolled.pieces[0].cell
            states += [after] * (end != board.size and after not in states)
            if roll is not None:
                answer, again = str(right) * rolled.asked, str(rolled.goes_on)
                expected.add((state[0][0].cell, typed(roll), answer.lower(), end, again.lower()))
    assert ours == expected


def total_from(start, matrix, rewards):
    """The expected sum of the rewards. The last state, which absorbs, has none."""
    total, chances = 0, np.eye(len(matrix))[start]
    while chances[:-1].sum() > 1e-13 and total < 1000:
        total, chances = total + chances[:-1] @ rewards, chances @ matrix
    return total if total < 1000 else np.inf


def test_the_matrix_export(design):
    (_, *names), *rows = csv.reader(matrix_csv(design).decode().splitlines())
    matrix = np.array([row[1:] for row in rows], float)
    rolls = total_from(names.index(str(design.rules.starts[0])), matrix, np.ones(len(names) - 1))
    assert rolls == pytest.approx(oracle.mean_turns(design.board, design.rules, counts_rolls=True))


def test_the_prism_export(design):
    def state(text):
        return tuple(re.findall(r"(\w+)'?=(\d+)", text))

    text = prism_model(design).decode()
    lines = takewhile("endrewards".__ne__, text.split('rewards "turns"\n')[1].splitlines())
    commands = re.findall(r"\[(\w*)\] (.*) -> (?!true)(.*);", text)
    choices = defaultdict(dict)
    for (action, guard, moves), reward in zip(commands, lines, strict=True):
        assert action not in choices[state(guard)]  # No two states share a guard.
        ends = [(float(Fraction(p)), state(end)) for p, end in re.findall(r"(\S+?):(\S+)", moves)]
        choices[state(guard)][action] = float(Fraction(reward.split(" : ")[1][:-1])), ends
    left = defaultdict(float)
    for _ in range(600):
        for here, ways in reversed(choices.items()):
            left[here] = min(
                cost + sum(p * left[e] for p, e in ends) for cost, ends in ways.values()
            )
    ours = left[tuple(re.findall(r"(\w+) : \[.*\] init (\d+)", text))]
    mean = oracle.mean_turns(design.board, replace(design.rules, strategy="best"))
    assert (ours if ours < 100 else np.inf) == pytest.approx(mean)
