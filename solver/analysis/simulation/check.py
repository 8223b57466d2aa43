"""Plays many games, and holds them against the exact figures.

The games have a table of their own, which the explorer takes straight from `step`. So they share no
fast path with the solver, and a fault in one shows.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solver.analysis.all_figures import Analysis
from solver.analysis.model import Model
from solver.analysis.simulation.claims import drama_claims, game_claims, solo_claims, widest_gap
from solver.analysis.simulation.simulator import Simulator
from solver.analysis.simulation.tally import Tally
from solver.analysis.simulation.verdict import Check, judge
from solver.analysis.simulation.whole_games import WholeGames
from solver.design import Design
from solver.errors import LimitError, SolverError
from solver.game.board import Board
from solver.game.company import in_company
from solver.game.explorer import Explorer
from solver.game.position import Piece
from solver.game.rules import Rules, board_and_rules
from solver.game.seating import MAX_CELLS_TIMES_FACES
from solver.game.step_table import StepTable
from solver.game.values import is_between
from solver.markov.time.distribution import MAX_STEPS_PER_UNIT
from solver.playing.strategies import as_played
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.words.text import counted

DEFAULT_GAMES = 100_000
MAX_GAMES = 1_000_000_000
DEFAULT_TURNS = 300_000_000  # Fewer games are played by default if they would need more turns.
LEAST_DEFAULT_GAMES = 100

MAX_CAP = 1_000_000  # The most turns that a piece is given.
MAX_UNCERTAIN_CAP = 10_000  # The same, for a piece that may never finish.
ENDLESS_CAP = 1000  # What it is given where even those would not do.
CUT_SHORT = 1e-12  # The chance that the cap stops a game that would have finished.
CAP_IN_DEVIATIONS = 40  # Without a distribution, the cap is this far above the mean.

DRAMA_GAMES = 20_000  # These are played turn by turn, which is slower.
DRAMA_TURNS = 3_000_000

BATCH = 32_768  # So many games fit the cache.
BATCH_TURNS = 50_000_000  # Long games come in smaller batches, which end within a second.
LEAST_BATCH = 1000

_UNCHECKED = "The whole game's figures are estimates themselves, so only the solo ones are checked."


@dataclass(frozen=True, repr=False)
class Simulation:
    """The result of checking the exact figures against played games.

    - `games`: how many were played.
    - `seed`: the seed of their dice.
    - `agrees`: whether every check agrees.
    - `checks`: the verdict on each figure.
    - `cap`: the most rounds that a game was given.
    - `unfinished`: how many games had no winner by then.
    - `solo_turns`: at index t, how many of the first seat's pieces took t turns, playing alone.
      Those that needed more than the cap are in the last entry.
    - `notes`: sentences on what could not be checked.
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
        sentences = [f"The exact figures {verdict} {games}."]
        if self.unfinished:
            sentences.append(
                f"{self.unfinished:,} had no winner at the cap of {self.cap:,} rounds, "
                "and count in every check."
            )
        return " ".join([*sentences, *self.notes])


def simulate(
    board: Board | Design,
    rules: Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    at: Sequence[int] | None = None,
    thorough: bool = False,
) -> Simulation:
    """Play many games, and check the exact figures against them.

    - `board`: a board, or a design with its rules.
    - `rules`: the rules to play by. Without them, a design's own, or else the default ones.
    - `games`: how many to play. By default 100,000, or fewer if they are very long.
    - `seed`: a whole number from 0 to 2**64. The same seed plays the same games.
    - `at`: the cells that the pieces stand on, in the order of play, for the rest of a game.
    - `thorough`: takes minutes for exact figures where pieces meet, so that larger games have them.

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
    if games is None:
        games = min(DEFAULT_GAMES, max(DEFAULT_TURNS // game_turns, LEAST_DEFAULT_GAMES))
    batch = min(BATCH, max(BATCH_TURNS // game_turns, LEAST_BATCH))
    steps = Explorer(model.board, model.rules, most_steps=MAX_CELLS_TIMES_FACES).steps
    steps = as_played(steps, model.rules)
    solo, table = _play(model, steps, games, batch, cap, seed)

    claims = [*solo_claims(analysis, solo, cap), *game_claims(analysis, table, cap)]
    if _has_exact_drama(analysis, cap):
        tally = Tally(min(games, DRAMA_GAMES, max(DRAMA_TURNS // game_turns, 1)), model.board.size)
        pieces = list(map(Piece, model.starts))
        WholeGames(in_company(steps, None, model.rules), seed + 2).play(
            pieces, len(tally.turns), cap * len(pieces), tally=tally
        )
        claims += drama_claims(analysis, tally)
    lengths = model.solo_lengths
    shape = widest_gap(1 - lengths.survivals(cap), solo) if lengths else None
    checks = judge(claims, shape, games)
    return Simulation(
        games,
        seed,
        agrees=all(check.agrees for check in checks),
        checks=checks,
        cap=cap,
        unfinished=int(table[-1]),
        solo_turns=solo,
        notes=(_UNCHECKED,) if analysis.game.estimate else (),
    )


def _has_exact_drama(analysis: Analysis, cap: int) -> bool:
    """Whether there are such figures to check, and the cap lets their games be played out."""
    race = analysis.model.race
    is_exact = not analysis.model.meeting and analysis.drama.idle is not None
    return is_exact and race is not None and cap >= race.rounds_to_settle(CUT_SHORT)


def _cap(analysis: Analysis) -> int:
    """The most turns that a piece is given: enough for all but 1 in 10¹² of those that finish."""
    model = analysis.model
    turns = analysis.solo.turns
    if model.chain.steps_per_unit > MAX_STEPS_PER_UNIT:
        raise LimitError(f"Turns of over {MAX_STEPS_PER_UNIT} rolls are too long to simulate.")
    if model.solo_lengths is None:
        if turns.mean is None or turns.std is None or turns.mean > MAX_CAP:
            raise LimitError(
                "There is no exact figure to check: this board's distribution is left out, "
                f"and its mean is infinite or above {MAX_CAP:,} turns."
            )
        return math.ceil(turns.mean + CAP_IN_DEVIATIONS * turns.std)
    cap = model.solo_lengths.reach(CUT_SHORT)
    if model.race:
        cap = max(cap, model.race.rounds_to_settle(CUT_SHORT))
    most = MAX_CAP if model.is_certain else MAX_UNCERTAIN_CAP
    return cap if 0 < cap <= most else ENDLESS_CAP


def _play(
    model: Model, steps: StepTable, games: int, batch: int, cap: int, seed: int
) -> tuple[Ints, Ints]:
    """How many games had each solo length, and each count of the table's turns.

    In both, the last entry counts the games that passed the cap.
    """
    players = model.rules.players
    simulator = Simulator(steps)
    draw = simulator.dice(seed)
    whole_games = None
    if model.meeting:
        whole_games = WholeGames(in_company(steps, model.meeting, model.rules), seed + 1)
    solo = np.zeros(cap + 2, np.int64)
    table = np.zeros(cap * players + 2, np.int64)
    for done in range(0, games, batch):
        count = min(batch, games - done)
        seats = []
        for start in steps.state_of[list(model.starts)]:
            seats.append(simulator.play(start, count, cap, draw))
            report("Playing", (done + count * len(seats) / players) / games)
        np.add.at(solo, seats[0], 1)
        if whole_games:
            turns = whole_games.play(list(map(Piece, model.starts)), count, cap * players).turns
            np.add.at(table, np.where(turns > 0, turns, -1), 1)
        else:
            np.add.at(table, table_turns(seats), 1)
    return solo, table


def table_turns(seats: list[Ints]) -> Ints:
    """The turn of the whole table on which each game is won, from each seat's own turns."""
    finishes = [(turns - 1) * len(seats) + seat for seat, turns in enumerate(seats, 1)]
    return np.min(finishes, axis=0)  # type: ignore[no-any-return]
