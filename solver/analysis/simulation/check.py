"""Plays many games, and holds them against the exact figures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solver.analysis.all_figures import Analysis
from solver.analysis.model import Model
from solver.analysis.simulation.capture_games import CaptureGames
from solver.analysis.simulation.claims import game_claims, solo_claims, widest_gap
from solver.analysis.simulation.simulator import Simulator
from solver.analysis.simulation.verdict import Check, judge
from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.position import Piece
from solver.game.rules import Rules, board_and_rules
from solver.game.values import is_between
from solver.markov.time.distribution import MAX_STEPS_PER_UNIT
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.words.text import counted

DEFAULT_GAMES, MAX_GAMES = 100_000, 1_000_000_000
DEFAULT_TURNS = 300_000_000  # Fewer games are played by default if they would need more turns.
MAX_CAP, ENDLESS_CAP = 1_000_000, 1000  # Turns for a piece; and where even that would not do.
BATCH, BATCH_TURNS = 32_768, 50_000_000  # A batch fits the cache, and ends within a second.

_UNCHECKED = "The whole game's figures are estimates themselves, so only the solo ones are checked."


@dataclass(frozen=True, repr=False)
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
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Simulation: {self}>"

    def __str__(self) -> str:
        games = counted(self.games, "simulated game")
        verdict = "agree with" if self.agrees else "DISAGREE with"
        capped = (
            f" {self.unfinished:,} had no winner at the cap of {self.cap:,} rounds, "
            "and count in every check."
        )
        return f"The exact figures {verdict} {games}.{capped if self.unfinished else ''}" + "".join(
            f" {note}" for note in self.notes
        )


def simulate(
    board: Board | Design,
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    at: Sequence[int] | None = None,
    thorough: bool = False,
) -> Simulation:
    """Play `games` games and check the exact figures against them.

    >>> simulate(Board(30, {3: 17}), games=2000, seed=1).agrees
    True
    """
    return check_by_playing(Analysis(*board_and_rules(board, rules), at, thorough), games, seed)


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

    claims = [*solo_claims(analysis, solo, cap), *game_claims(analysis, table, cap)]
    lengths = model.solo_lengths
    checks = judge(claims, widest_gap(1 - lengths.survivals(cap), solo) if lengths else None, games)
    agrees = all(check.agrees for check in checks)
    return Simulation(
        games,
        seed,
        agrees,
        checks,
        cap,
        int(table[-1]),
        solo,
        (_UNCHECKED,) * bool(analysis.game.estimate),
    )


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
    simulator, players = Simulator(model.steps), model.rules.players
    draw = simulator.dice(seed)
    captures = CaptureGames(model, seed + 1) if model.rules.capture else None
    solo, table = np.zeros(cap + 2, np.int64), np.zeros(cap * players + 2, np.int64)
    for done in range(0, games, batch):
        count, seats = min(batch, games - done), []
        for start in model.seat_states:
            seats.append(simulator.play(start, count, cap, draw))
            report("Playing", (done + count * len(seats) / players) / games)
        np.add.at(solo, seats[0], 1)
        if captures:
            turns = captures.play(list(map(Piece, model.starts)), count, cap * players).turns
            np.add.at(table, np.where(turns, turns, -1), 1)
        else:
            np.add.at(table, table_turns(seats), 1)  # Past the cap for all: the last entry.
    return solo, table


def table_turns(seats: list[Ints]) -> Ints:
    """The turn of the whole table on which each game is won, from each seat's own turns."""
    each = [(turns - 1) * len(seats) + seat for seat, turns in enumerate(seats, 1)]
    return np.min(each, axis=0)  # type: ignore[no-any-return]
