"""Holds simulated games against the exact figures.

A correct solver fails with probability at most FALSE_ALARMS, for any number of games: means and
shares are judged by Bernstein's inequality, and the shape by that of Dvoretzky, Kiefer and
Wolfowitz. Neither assumes a normal distribution. A game still going at the cap stays in every
check, on the exact side as on the simulated one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from solver.analysis.model import Model
from solver.analysis.report import Analysis
from solver.analysis.simulator import Simulator
from solver.arrays import Floats, Ints
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.rules import DEFAULT_RULES, Rules
from solver.game.values import is_between
from solver.markov.distribution import MAX_STEPS_PER_UNIT
from solver.progress import report
from solver.text import counted

FALSE_ALARMS = 0.0009
DEFAULT_GAMES, MAX_GAMES = 100_000, 1_000_000_000
DEFAULT_TURNS = 300_000_000  # Fewer games are played by default if they would need more turns.
MAX_CAP, ENDLESS_CAP = 1_000_000, 1000
BATCH, BATCH_TURNS = 32_768, 50_000_000
SLACK = 1e-7  # What the exact figures' own error bounds allow.


@dataclass(frozen=True)
class Check:
    """`z` is the gap in standard errors: None if there is a gap, but no spread to measure it by."""

    name: str
    exact: float
    simulated: float
    standard_error: float
    z: float | None
    agrees: bool


@dataclass(frozen=True)
class Simulation:
    """`unfinished` counts games with no winner after `cap` rounds.

    `solo_turns[t]` counts the first seat's pieces that took t turns; those that needed more than
    the cap are in the last entry.
    """

    games: int
    seed: int
    agrees: bool
    checks: tuple[Check, ...]
    cap: int
    unfinished: int
    solo_turns: Ints = field(repr=False, compare=False)

    def __str__(self) -> str:
        games = counted(self.games, "simulated game")
        verdict = "agree with" if self.agrees else "DISAGREE with"
        capped = (
            f" {self.unfinished:,} had no winner at the cap of {self.cap:,} rounds, "
            "and count in every check."
        )
        return f"The exact figures {verdict} {games}.{capped if self.unfinished else ''}"


class _Claim(NamedTuple):
    """An exact mean, and the variance and range of the quantity in one game."""

    name: str
    exact: float
    simulated: float
    variance: float
    span: float


def simulate(
    board: Board, rules: Rules = DEFAULT_RULES, *, games: int | None = None, seed: int = 0
) -> Simulation:
    """Play `games` games and check the exact figures against them.

    >>> simulate(Board(30, {3: 17}), games=2000, seed=1).agrees
    True
    """
    return check_by_playing(Analysis(board, rules), games, seed)


def check_by_playing(analysis: Analysis, games: int | None, seed: int) -> Simulation:
    """`simulate`, for a board that is already analysed."""
    if not (games is None or is_between(games, 1, MAX_GAMES)) or not is_between(seed, 0, 2**64):
        raise SolverError(f"Use 1 to {MAX_GAMES:,} games, and a whole seed from 0 to 2**64.")
    model = analysis.model
    cap = _cap(analysis)
    length = model.solved.mean(model.start) if model.is_certain else cap
    game_turns = int(min(length, cap) * model.rules.players)
    games = games or min(DEFAULT_GAMES, max(DEFAULT_TURNS // game_turns, 100))
    batch = min(BATCH, max(BATCH_TURNS // game_turns, 1000))
    solo, table = _play(model, games, batch, cap, seed)

    claims = [*_solo_claims(analysis, solo, cap), *_table_claims(analysis, table, cap)]
    surprise = math.log(2 * (len(claims) + 1) / FALSE_ALARMS)
    checks = [_judge(claim, games, _bernstein(claim, games, surprise)) for claim in claims]
    if model.solo_lengths:
        shape = _widest_gap(1 - model.solo_lengths.survivals(cap), solo)
        checks.append(_judge(shape, games, math.sqrt(surprise / (2 * games))))
    agrees = all(check.agrees for check in checks)
    return Simulation(games, seed, agrees, tuple(checks), cap, int(table[-1]), solo)


def _cap(analysis: Analysis) -> int:
    """The most turns that a piece is given: enough for all but 1 in 10¹² of those that finish."""
    model, turns = analysis.model, analysis.solo.turns
    if model.chain.step_cost.min() < 1 / MAX_STEPS_PER_UNIT:
        raise LimitError(f"Turns of over {MAX_STEPS_PER_UNIT} rolls are too long to simulate.")
    if model.solo_lengths is None:
        if turns.mean is None or turns.std is None or turns.mean > MAX_CAP:
            raise LimitError(
                "There is no exact figure to check: this board's distribution is left out, "
                f"and its mean is infinite or above {MAX_CAP:,} turns."
            )
        return math.ceil(turns.mean + 40 * turns.std)
    cap = model.solo_lengths.reach(1e-12)
    if model.race:
        cap = max(cap, model.race.rounds_to_settle(1e-12))
    most = MAX_CAP if model.is_certain else 10 * ENDLESS_CAP
    return cap if 0 < cap <= most else ENDLESS_CAP


def _play(model: Model, games: int, batch: int, cap: int, seed: int) -> tuple[Ints, Ints]:
    """How many games had each solo length, and each count of the table's turns."""
    simulator, players = Simulator(model.steps, model.rules.odds), model.rules.players
    draw = simulator.dice(seed)
    solo, table = np.zeros(cap + 2, np.int64), np.zeros(cap * players + 2, np.int64)
    for done in range(0, games, batch):
        count, seats = min(batch, games - done), []
        for start in model.seat_states:
            seats.append(simulator.play(start, count, cap, draw))
            report("Playing", (done + count * len(seats) / players) / games)
        np.add.at(solo, seats[0], 1)
        np.add.at(table, table_turns(seats), 1)  # Past the cap for all: the last entry.
    return solo, table


def table_turns(seats: list[Ints]) -> Ints:
    """The turn of the whole table on which each game is won, from each seat's own turns."""
    each = [(turns - 1) * len(seats) + seat for seat, turns in enumerate(seats, 1)]
    return np.min(each, axis=0)  # type: ignore[no-any-return]


def _solo_claims(analysis: Analysis, counts: Ints, cap: int) -> Iterator[_Claim]:
    lengths, turns = analysis.model.solo_lengths, analysis.solo.turns
    if lengths:
        survivals = lengths.survivals(cap)
        yield _length("solo turns", turns.mean, survivals, counts)
        if survivals[-1] > 1e-9:
            yield _share("solo games unfinished", survivals[-1], counts[-1], counts.sum())
    elif turns.mean and turns.std is not None:
        yield _Claim("solo turns", turns.mean, _average(counts), turns.std**2, cap)


def _table_claims(analysis: Analysis, counts: Ints, cap: int) -> Iterator[_Claim]:
    race, game = analysis.model.race, analysis.game
    if race is None or game.win_probability is None:
        return
    survivals = race.survivals(cap)
    yield _length("table turns", game.turns.mean, survivals, counts)
    settled = cap >= race.rounds_to_settle(1e-9)
    for seat, chance in enumerate(game.win_probability):
        by_cap = float(-np.diff(survivals)[seat :: game.players].sum())
        name = f"seat {seat + 1} wins" + ("" if settled else " by the cap")
        wins = counts[1:-1][seat :: game.players].sum()
        yield _share(name, chance if settled else by_cap, wins, counts.sum())
    if survivals[-1] > 1e-9:
        yield _share("table games unfinished", survivals[-1], counts[-1], counts.sum())


def _length(name: str, reported: float | None, survivals: Floats, counts: Ints) -> _Claim:
    """The reported mean itself, unless the cap cuts enough games short to change it."""
    chances, lengths = -np.diff(survivals, prepend=1, append=0), np.arange(len(counts))
    capped = float(chances @ lengths)
    variance = max(float(chances @ (lengths - capped) ** 2), 0)
    if reported is None or survivals[-1] * reported > SLACK:
        name, reported = f"{name}, capped", capped
    return _Claim(name, reported, _average(counts), variance, len(counts))


def _average(counts: Ints) -> float:
    return float(counts @ np.arange(len(counts)) / counts.sum())


def _share(name: str, chance: float, count: int, games: int) -> _Claim:
    chance = min(max(float(chance), 0.0), 1.0)
    return _Claim(name, chance, float(count / games), chance * (1 - chance), 1)


def _widest_gap(finished: Floats, counts: Ints) -> _Claim:
    so_far, games = counts[:-1].cumsum(), counts.sum()
    turn = int(np.abs(so_far / games - finished).argmax())
    return _share(f"shape: done by turn {turn}", finished[turn], so_far[turn], games)


def _bernstein(claim: _Claim, games: int, surprise: float) -> float:
    """The gap that a true mean passes with probability at most 2·exp(−surprise)."""
    skew = claim.span * surprise / (3 * games)
    return skew + math.sqrt(skew**2 + 2 * claim.variance * surprise / games)


def _judge(claim: _Claim, games: int, allowed: float) -> Check:
    gap, error = claim.simulated - claim.exact, math.sqrt(claim.variance / games)
    slack = SLACK * max(claim.exact, 1)
    z = 0.0 if abs(gap) <= slack else gap / error if error else None
    return Check(claim.name, claim.exact, claim.simulated, error, z, abs(gap) <= allowed + slack)
