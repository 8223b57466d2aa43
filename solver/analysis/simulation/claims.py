"""Pairs each exact figure with its value in simulated games.

`counts[t]` is the number of games of length t. Those still going at the cap are in its last entry,
and stay in every claim, on the exact side as on the simulated one.
"""

from collections.abc import Iterator

import numpy as np

from solver.analysis.all_figures import Analysis
from solver.analysis.simulation.tally import Tally
from solver.analysis.simulation.verdict import SLACK, Claim
from solver.support.arrays import Floats, Ints

NEGLIGIBLE = 1e-9  # A chance of outlasting the cap that is too small to need a claim.


def solo_claims(analysis: Analysis, counts: Ints, cap: int) -> Iterator[Claim]:
    """The claims about the first seat's piece alone, which was given up to `cap` turns."""
    lengths = analysis.model.solo_lengths
    turns = analysis.solo.turns
    if lengths:
        survivals = lengths.survivals(cap)
        yield _length("solo turns", turns.mean, survivals, counts)
        if survivals[-1] > NEGLIGIBLE:
            yield _share("solo games unfinished", survivals[-1], counts[-1], counts.sum())
    elif turns.mean and turns.std is not None:
        yield Claim("solo turns", turns.mean, _average(counts), turns.std**2, cap)


def game_claims(analysis: Analysis, counts: Ints, cap: int) -> Iterator[Claim]:
    """The claims about the whole game, given up to `cap` rounds. Estimates make none."""
    race = analysis.model.race
    game = analysis.game
    if race is None or game.win_probability is None or race.estimate:
        return
    survivals = race.survivals(cap)
    yield _length("table turns", game.turns.mean, survivals, counts)
    settled = cap >= race.rounds_to_settle(NEGLIGIBLE)
    for seat, chance in enumerate(game.win_probability):
        by_cap = float(-np.diff(survivals)[seat :: game.players].sum())
        name = f"seat {seat + 1} wins" + ("" if settled else " by the cap")
        wins = counts[1:-1][seat :: game.players].sum()
        yield _share(name, chance if settled else by_cap, wins, counts.sum())
    if survivals[-1] > NEGLIGIBLE:
        yield _share("table games unfinished", survivals[-1], counts[-1], counts.sum())


def _length(name: str, reported: float | None, survivals: Floats, counts: Ints) -> Claim:
    """The claim of the `reported` mean, or of the capped games' mean if the cap changes it."""
    chances = -np.diff(survivals, prepend=1, append=0)
    lengths = np.arange(len(counts))
    capped = float(chances @ lengths)
    variance = max(float(chances @ (lengths - capped) ** 2), 0)
    if reported is None or survivals[-1] * reported > SLACK:
        return Claim(f"{name}, capped", capped, _average(counts), variance, len(counts))
    return Claim(name, reported, _average(counts), variance, len(counts))


def _average(counts: Ints) -> float:
    return float(counts @ np.arange(len(counts)) / counts.sum())


def _share(name: str, chance: float, count: int, games: int) -> Claim:
    """The claim that something has this `chance`. It happened in `count` of the `games`."""
    chance = min(max(float(chance), 0.0), 1.0)
    return Claim(name, chance, float(count / games), chance * (1 - chance), 1)


def widest_gap(finished: Floats, counts: Ints) -> Claim:
    """The claim for the turn at which the games are furthest from the exact share `finished`."""
    so_far = counts[:-1].cumsum()
    games = counts.sum()
    turn = int(np.abs(so_far / games - finished).argmax())
    return _share(f"shape: done by turn {turn}", finished[turn], so_far[turn], games)


def drama_claims(analysis: Analysis, tally: Tally) -> Iterator[Claim]:
    """The claims about the drama and the questions, from games that were all played out."""
    drama, game, games = analysis.drama, analysis.game, len(tally.turns)
    for key in ("comeback", "close_finish"):
        if (chance := getattr(drama, key)) is not None:
            claim = _share(key.replace("_", " "), chance, getattr(tally, key).sum(), games)
            yield claim._replace(games=games)
    idle_turns = None if drama.idle is None else drama.idle * (game.turns.mean or 0)
    counts = {
        "lead changes": (drama.lead_changes, tally.lead_changes),
        "idle turns": (idle_turns, tally.idle),
        "questions": (game.questions.mean or None, tally.questions),
    }
    for name, (exact, seen) in counts.items():
        if exact is not None:
            span = max(game.turns.percentiles["99"] or 0, int(seen.max()))
            yield Claim(name, exact, float(seen.mean()), float(seen.var()), span, games)
