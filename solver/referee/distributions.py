"""The exact distribution of each way to count the length of a game."""

import numpy as np

from solver.analysis.budgets import SECONDS_FOR_LENGTHS
from solver.analysis.model import Model
from solver.errors import LimitError
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain
from solver.markov.time.distribution import endings
from solver.referee.fit import Distribution
from solver.support.work import Budget

UNITS = {
    "solo": "turns of one piece",
    "rolls": "rolls of one piece",
    "rounds": "rounds",
    "turns": "turns of all players",
}


def distribution(model: Model, of: str) -> Distribution:
    """The `model`'s lengths in `of`, a key of UNITS. Raises LimitError if they are not exact."""
    try:
        return _distribution(model, of)
    except LimitError as error:
        fix = "Add --thorough." if model.methods.could_be_thorough else "Check a log."
        raise LimitError(f"A check needs the exact distribution, but {error}. {fix}") from None


def _distribution(model: Model, of: str) -> Distribution:
    if of in ("solo", "rolls"):
        solved, chain = model.solved, model.chain
        if of == "rolls":
            solved = Absorption(Chain(chain.successors, np.ones_like(chain.costs), chain.weights))
        with Budget(2 * SECONDS_FOR_LENGTHS).in_force():
            lengths = endings(solved, model.start).any
        return Distribution(lengths.by, lengths.survival, lengths.never, lengths.partial_mean())
    race = model.methods.exact_race()
    if race is None:
        raise LimitError("for pieces that meet it can only be estimated here")
    if of == "rounds":
        players = model.rules.players
        return Distribution(
            by=lambda rounds: race.by(rounds * players),
            survival=lambda rounds: race.survival(rounds * players),
            never=race.never,
            mean=race.turns_taken(0),  # The first seat plays in every round.
        )
    mean = sum(map(race.turns_taken, range(model.rules.players)))
    return Distribution(race.by, race.survival, race.never, mean)
