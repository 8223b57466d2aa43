"""Reads the lengths of games, and gives the exact distribution of each way to count one."""

import re

import numpy as np

from solver.analysis.model import SECONDS_FOR_LENGTHS, Model
from solver.errors import LimitError, SolverError
from solver.markov.absorption import Absorption
from solver.markov.chain import Chain
from solver.markov.time.distribution import endings
from solver.referee.fit import Distribution
from solver.support.arrays import Ints
from solver.support.work import Budget
from solver.words.text import quoted

UNITS = {
    "solo": "turns of one piece",
    "rolls": "rolls of one piece",
    "rounds": "rounds",
    "turns": "turns of all players",
}

# A number alone, or the last of a line such as "Game 7: 53 turns".
_LENGTH = re.compile(
    r"(?i)(?:(?:game|run|trial) ?#?\d{1,9}[^\d.-]{1,30}|[a-z ]{1,20}[:=] ?)?"
    r'"?(\d{1,15})(?:\.0*)?"?[,;]?(?: ?(?:turns?|rolls?|rounds?|moves?)\.?)?'
)


def read_lengths(text: str) -> Ints:
    """The lengths in a text: one a line, under a heading or none, or all on a single line."""
    lines = [(n, line.partition("#")[0].strip()) for n, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line not in ("", "[", "]")]
    if lines and not re.search(r"\d", lines[0][1]):
        del lines[0]
    if len(lines) == 1 and not _LENGTH.fullmatch(lines[0][1]):
        number, line = lines[0]
        # Each item of a list such as "[53, 40, 7]".
        lines = [(number, word) for word in re.findall(r"[^\s,;\[\]]+", line)]
    if not lines:
        raise SolverError("It holds no lengths. Write one whole number a line, for each game.")
    found = [_LENGTH.fullmatch(line) for _, line in lines]
    if None in found:
        number, line = lines[found.index(None)]
        raise SolverError(f"Line {number:,} has {quoted(line)}. Write one whole number a line.")
    return np.array([int(length[1]) for length in found if length])


def distribution(model: Model, of: str) -> Distribution:
    """The exact distribution of lengths in a unit of UNITS. Raises LimitError if there is none."""
    try:
        return _distribution(model, of)
    except LimitError as error:
        fix = (
            "Add --thorough." if model.rules.capture and model.could_be_thorough else "Check a log."
        )
        raise LimitError(f"A check needs the exact distribution, but {error}. {fix}") from None


def _distribution(model: Model, of: str) -> Distribution:
    if of in ("solo", "rolls"):
        solved, chain = model.solved, model.chain
        if of == "rolls":
            solved = Absorption(Chain(chain.successors, np.ones_like(chain.costs), chain.weights))
        with Budget(2 * SECONDS_FOR_LENGTHS).in_force():
            lengths = endings(solved, model.start).any
        return Distribution(lengths.by, lengths.survival, lengths.never, lengths.partial_mean())
    race = model.exact_race()
    if race is None:
        raise LimitError("with capture it can only be estimated here")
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
