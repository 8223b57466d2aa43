"""Steers a board that has the right length towards a chance of a comeback, one jump at a time."""

from collections.abc import Collection

import numpy as np

from solver.game.jumps import Jump, kind_of
from solver.workshop.search.outcome import Change, comeback_percent
from solver.workshop.search.target import COMEBACK_WINDOW
from solver.workshop.search.trials import Search, Trial

PATIENCE = 400  # Moves that come no closer, before giving up.
PLACES_JUDGED = 8  # For looks, of those that keep the length.
SETBACK = 0.15  # In points. A move may be this much worse, so that the search does not stick.


def steer_comeback(search: Search, fixed: Collection[int], most_changes: int) -> None:
    """Make the search's best board the nearest to its target's comeback, of the same length.

    The jumps from the `fixed` cells stay, and at most `most_changes` differ from the original.
    """
    wanted, present = search.brief.target.comeback, search.best
    if wanted is None or present is None or not present.is_met:
        return

    def miss_of(trial: Trial) -> float:
        comeback = comeback_percent(trial.board, search.brief.design.rules)
        return np.inf if comeback is None else abs(comeback - wanted)

    best = present
    miss = least_miss = miss_of(present)
    fruitless = 0
    while COMEBACK_WINDOW < least_miss < np.inf and fruitless < PATIENCE and search.has_time():
        fruitless += 1
        trial = _after_one_move(search, present, fixed, most_changes)
        if trial is None or not trial.is_met or len(trial.flaws) > len(present.flaws):
            continue
        if (new_miss := miss_of(trial)) < miss + SETBACK:
            present, miss = trial, new_miss
        if new_miss < least_miss:
            best, least_miss, fruitless = trial, new_miss, 0
    search.best = best


def _after_one_move(
    search: Search, trial: Trial, fixed: Collection[int], most: int
) -> Trial | None:
    """The board with one jump, chosen by chance, in another place that keeps the length."""
    origins = {change.after: change.before for change in trial.changes}
    free = [jump for jump in trial.board.jumps.items() if jump[0] not in fixed]
    movable: list[Jump] = list(origins) if len(origins) >= most else free
    if not movable:
        return None
    jump = movable[search.random.integers(len(movable))]
    before = origins.get(jump, jump)
    others = {start: end for start, end in trial.board.jumps.items() if start != jump[0]}
    changes = tuple(change for change in trial.changes if change.after != jump)
    options = search.estimator.options(others, changes, kind_of(*jump), before)
    options = options.only(search.distance(options.estimates) <= 1)
    if options.roomy.any():
        options = options.only(options.roomy)
    if not len(options.places):
        return None
    judged = search.random.choice(options.places, PLACES_JUDGED)
    after = search.jump_at(judged[search.places.ugliness(judged, others).argmin()])
    if after != before:
        changes = *changes, Change(before, after)
    return search.try_out(others | dict([after]), changes)
