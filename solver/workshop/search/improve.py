"""A fresh layout brought to a target: one jump after another goes to its best place."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from solver.errors import SolverError
from solver.game.jumps import Jump, kind_of
from solver.support.arrays import Floats
from solver.workshop.search.brief import Changes, Jumps
from solver.workshop.search.estimates import OpenPlaces
from solver.workshop.search.layouts import lay_out, no_room
from solver.workshop.search.looks import CLOSENESS_COST, Kinds
from solver.workshop.search.outcome import Change
from solver.workshop.search.trials import Search

# The places whose looks are judged at each move: those nearest to the aim, and some by chance.
NEAREST = 48
SAMPLED = 80

# What missing the aim costs, in the points of `Places.ugliness`.
RATIO_WEIGHT = 40.0  # For each factor of e between the estimate and the aim.
PRECISION_WEIGHT = 0.5  # For each factor of e in the distance, counted in half-windows.
SPOILING_WEIGHT = 1.0  # For each other jump that would be hardly used, or work the wrong way.
# These weights rise with every move, so that the first moves care most for looks.
MOVES_TO_DOUBLE = 3
MOST_DOUBLINGS = 9  # By then, looks only break ties.
HALVINGS_FOR_LABELS = 4  # A labelled board is for print, so they start this many halvings lower.

# The usual range of log(mean turns / (cells / mean roll)), for a layout made for looks alone.
USUAL_STRETCHES = -0.15, 0.5
BIAS_WEIGHT = 35.0  # The most points of ugliness that a board's length of setback can be worth.

MOVES_BEFORE_KEEPING = 16  # From then on, the closest board yet is solved, to fall back on.
MOVES_BEFORE_CROWDING = 24  # Then a jump may lie close to another, at a cost.
MOVES_BEFORE_WANDERING = 64  # Then a jump must move, so that the search cannot stall.
PATIENCE = 640  # Moves that come no closer, before starting again.
PATIENCE_FAR_OFF = 64  # The same, while the board is hopelessly far off.
PATIENCE_WITH_FLAWS = 60  # The same, once the target is met and only flaws are left.
MAX_FAILED_LAYOUTS = 30  # In each attempt, while no board is found. Then the jumps are too many.
ENOUGH_LAYOUTS = 4  # After so many, keep a flawed board, or one that is hopelessly far off.
HOPELESS_GAP = 0.05  # As a share of the aim.


class _Score(NamedTuple):
    """How far a board is from done. Lower is better.

    - `misses`: whether it misses the target.
    - `shortfall`: the gap to the target if it does, and else its unevenness and its flaws.
    """

    misses: bool
    shortfall: float


def search_from_layouts(
    search: Search, kinds: Kinds, keeps_kinds: bool, most_layouts: float
) -> None:
    """Improve fresh layouts until the search is settled, out of time, or at `most_layouts`."""
    failed_sizes: list[int] = []  # How many jumps each failed layout did hold.
    length_bias = _length_bias(search)
    if length_bias < 0:  # The long ladders need their room first.
        kinds = sorted(kinds, key=lambda kind: kind != "ladder")
    for layouts in count(1):
        search.allow_usual_spans()
        layout = lay_out(search.places, kinds, search.random, search.brief.spread, length_bias)
        while len(layout) < len(kinds):
            failed_sizes.append(len(layout))
            if search.best is None and len(failed_sizes) >= MAX_FAILED_LAYOUTS * layouts:
                raise SolverError(
                    no_room(search.brief.design, kinds, search.brief.free, failed_sizes)
                )
            layout = lay_out(search.places, kinds, search.random, search.brief.spread, length_bias)
        if search.brief.target.minutes:  # The first guess at the window may be far off.
            search.try_out(layout, all_new(layout), is_first=True)
        _improve(search, layout, keeps_kinds)
        if (
            not kinds
            or layouts >= most_layouts
            or not search.has_time()
            or _is_settled(search, layouts)
        ):
            return


def _length_bias(search: Search) -> float:
    """Above 0 if a first layout should favour a long game, and below 0 for a short one."""
    brief = search.brief
    stretch = beyond_usual(brief.target.stretch(brief.design, brief.questions.has_any))
    return BIAS_WEIGHT * stretch / brief.design.board.size


def beyond_usual(stretch: float) -> float:
    """How far a target's `stretch` lies outside the usual range, from -1 to 1."""
    return float(np.clip(stretch - np.clip(stretch, *USUAL_STRETCHES), -1, 1))


def _is_settled(search: Search, layouts: int) -> bool:
    """Whether another layout is needless, or unlikely to help, after this many."""
    best = search.best
    if best is not None and best.is_done:
        return True
    is_near_miss = (
        best is not None and not best.is_met and search.gap(best.estimate) <= HOPELESS_GAP
    )
    return layouts >= ENOUGH_LAYOUTS and not is_near_miss


def all_new(jumps: Jumps) -> Changes:
    """The changes that put these jumps on a board that had none."""
    return tuple(Change(None, jump) for jump in jumps.items())


def _improve(search: Search, jumps: Jumps, keeps_kinds: bool) -> None:
    """Move one jump after another until the board is done, or moves stop coming closer."""
    closest = _Score(misses=True, shortfall=math.inf)
    last_gain = 0
    flawed: list[Jump] = []
    for move, start in enumerate(_in_turn(search, jumps, flawed)):
        jump = start, jumps.pop(start)
        must_move = move >= MOVES_BEFORE_WANDERING or jump in flawed
        kind = kind_of(*jump) if keeps_kinds else None
        placed, estimate = _best_place(
            search, jumps, jump, kind=kind, move=move, must_move=must_move
        )
        jumps.update([placed])
        if jump in flawed:
            flawed.remove(jump)
        # An estimate is enough to go on with. A board is solved only if it may be the one to keep.
        score = _Score(misses=True, shortfall=search.gap(estimate))
        may_be_done = score.shortfall == 0 and not flawed
        is_best_yet = closest.misses and score < closest
        if may_be_done or (is_best_yet and move >= MOVES_BEFORE_KEEPING):
            trial = search.try_out(jumps, all_new(jumps))
            if trial.is_done:
                return
            # The jump just placed has no better place until another one moves.
            flawed += [flaw for flaw in trial.flaws if flaw != placed]
            if trial.is_met:
                score = _Score(misses=False, shortfall=100 * trial.unevenness + len(trial.flaws))
            else:
                score = _Score(misses=True, shortfall=search.gap(trial.estimate))
        # The estimate alone says that the target is met, and no exact figure has confirmed it.
        is_unconfirmed = score.misses and score.shortfall == 0
        if score < closest and not is_unconfirmed:
            closest = score
            last_gain = move
        if move - last_gain >= _patience(closest):
            break
    search.try_out(jumps, all_new(jumps))


def _patience(closest: _Score) -> int:
    if not closest.misses:
        return PATIENCE_WITH_FLAWS
    return PATIENCE_FAR_OFF if closest.shortfall > HOPELESS_GAP else PATIENCE


def _in_turn(search: Search, jumps: Jumps, flawed: list[Jump]) -> Iterator[int]:
    """The start of each jump to move, while there is time: a flawed one, or the next by chance.

    The caller changes `jumps` and `flawed` between one start and the next.
    """
    waiting: list[int] = []
    while jumps and search.has_time():
        waiting = [start for start in waiting if start in jumps]
        if not waiting:
            waiting = search.random.permutation(list(jumps)).tolist()
        yield flawed[0][0] if flawed else waiting.pop()


def _best_place(
    search: Search, others: Jumps, old: Jump, *, kind: str | None, move: int, must_move: bool
) -> tuple[Jump, float]:
    """The place that best trades looks against the aim, or else `old`; and its estimate."""
    places = search.places
    options = search.estimator.options(others, all_new(others), kind)
    options = options.only(~search.is_taken(options.estimates))
    if must_move:
        starts, ends = places.starts[options.places], places.ends[options.places]
        options = options.only((starts != old[0]) | (ends != old[1]))
    if move < MOVES_BEFORE_CROWDING and options.roomy.any():
        options = options.only(options.roomy)
    size = len(options.places)
    if not size:
        return old, math.inf
    miss_cost = _miss_cost(search, options)
    nearest = np.argpartition(miss_cost, min(NEAREST, size) - 1)[:NEAREST]
    judged = np.append(nearest, search.random.integers(size, size=SAMPLED))
    noise = search.random.random(len(judged)) / 3
    looks_cost = places.ugliness(options.places[judged], others) + noise
    looks_cost += CLOSENESS_COST * ~options.roomy[judged]
    urgency = _urgency(move, search.brief.has_labels)
    best = judged[(looks_cost + urgency * miss_cost[judged]).argmin()]
    return search.jump_at(options.places[best]), float(options.estimates[best])


def _miss_cost(search: Search, options: OpenPlaces) -> Floats:
    """What each option costs for leaving the board short of done. It steps up at the window."""
    # Every estimate within the window counts as 1, and an infinite one as very large.
    distance = np.clip(search.distance(options.estimates), 1, 1e30)
    cost: Floats = RATIO_WEIGHT * np.minimum(np.abs(np.log(options.estimates / search.aim)), 1e3)
    cost += PRECISION_WEIGHT * (np.log(distance) + 2 * (distance > 1))
    cost += SPOILING_WEIGHT * options.spoiled
    return cost


def _urgency(move: int, has_labels: bool) -> float:
    """The factor on the cost of missing the aim, at this move."""
    doublings = move / MOVES_TO_DOUBLE
    if has_labels:
        doublings -= HALVINGS_FOR_LABELS
    return 2 ** min(doublings, MOST_DOUBLINGS)
