"""A new board for a target. Jumps are laid out for looks, then moved ever more for length."""

from collections.abc import Collection
from itertools import count

import numpy as np

from solver.analysis.figures import Progress
from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board, kind_of
from solver.game.values import is_between
from solver.messages import Message
from solver.workshop.edits import Spot, with_jumps, with_questions
from solver.workshop.outcome import Change, Ends, Outcome
from solver.workshop.questions import QuestionPlan
from solver.workshop.search import DEFAULT_TIME_LIMIT, Changes, Jumps, Search, Settings
from solver.workshop.target import Target

JUMPS_OF_A_KIND_PER_CELL = 0.08
NEAREST, SAMPLED = 24, 120  # The places whose looks are judged at each move.
SWEEPS_FOR_LOOKS, SWEEPS_BEFORE_WANDERING = 1, 4
PATIENCE = 40  # Sweeps that come no closer, before starting again.
JUMPS_PER_SWEEP = 16
MAX_FAILED_LAYOUTS, BLIND_TRIES = 30, 500
HOPELESS_LAYOUTS, HOPELESS_MISS = 4, 0.05  # Still this far off after so many layouts: give up.


def make_board(
    design: Design,
    target: Target,
    *,
    snakes: int | None = None,
    ladders: int | None = None,
    jumps: int | None = None,
    questions: str | None = None,
    free: bool = False,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    avoid: Collection[Board] = (),
    progress: Progress | None = None,
) -> Outcome:
    """Replace a design's jumps with new ones that meet the target. `jumps` asks for any mix.

    `questions` puts one on each of the new "ladders", "snakes" or "jumps".

    >>> made = make_board(Design(Board(100)), Target(turns=30), snakes=7, ladders=6)
    >>> made.met, len(made.design.board.jumps), round(made.achieved, 1)
    (True, 13, 30.0)
    """
    plan = QuestionPlan(design.board, questions, replaces_jumps=True)
    search = Search(design, target, Settings(free, seed, time_limit, avoid, progress), plan)
    kinds = _kinds(design.board.size, snakes, ladders, jumps)
    for layouts in count(1):
        if (layout := _lay_out(search, kinds)) is not None:
            _improve(search, layout, keep_kinds=jumps is None)
        if not kinds or not search.has_time() or _is_settled(search, layouts):
            break
    best = search.found(Message("no-board"))
    made = with_jumps(design, [Spot(start, end) for start, end in best.board.jumps.items()])
    made = with_questions(made, best.board.questions)
    return Outcome(made, target, best.achieved, (), best.unused, best.is_estimate)


def _all_new(jumps: Jumps) -> Changes:
    return tuple(Change(None, jump) for jump in jumps.items())


def _is_settled(search: Search, layouts: int) -> bool:
    if (best := search.best) is None:
        return layouts >= MAX_FAILED_LAYOUTS
    is_near = 0 < best.miss <= HOPELESS_MISS * best.achieved
    return best.is_done or (layouts >= HOPELESS_LAYOUTS and not is_near)


def usual_count(size: int) -> int:
    """How many snakes, and how many ladders, suit a board."""
    return max(round(size * JUMPS_OF_A_KIND_PER_CELL), 1)


def _kinds(
    size: int, snakes: int | None, ladders: int | None, jumps: int | None
) -> list[str | None]:
    """The kind of each jump to place, or None for either."""
    if jumps is not None and (snakes, ladders) != (None, None):
        raise SolverError("Give a number of jumps, or of snakes and ladders, and not both.")
    if not all(n is None or is_between(n, 0, size // 2) for n in (snakes, ladders, jumps)):
        raise SolverError(f"On {size} cells, a count of jumps must be from 0 to {size // 2}.")
    if jumps is not None:
        return [None] * jumps
    counts = {"snake": snakes, "ladder": ladders}
    wanted = {kind: usual_count(size) if n is None else n for kind, n in counts.items()}
    # The kinds take turns, so that neither gets all the room.
    return [kind for _, kind in sorted((i / n, k) for k, n in wanted.items() for i in range(n))]


def _lay_out(search: Search, kinds: list[str | None]) -> Jumps | None:
    jumps: Jumps = {}
    for placed, kind in enumerate(kinds, 1):
        if not search.has_time():
            return None if search.best else _finish_blindly(search, jumps, kinds[len(jumps) :])
        if not _place(search, jumps, kind, care=placed / 3):
            return None
    return jumps


def _improve(search: Search, jumps: Jumps, keep_kinds: bool) -> None:
    """Sweep over the jumps until the target is met, or sweeps stop coming closer."""

    def miss() -> float:
        trial = search.try_out(jumps, _all_new(jumps))
        return trial.miss if trial.is_wanted else trial.miss + 1e-9

    closest, last_gain = miss(), 0
    for sweep in count():
        for start in search.random.permutation(list(jumps))[:JUMPS_PER_SWEEP].tolist():
            if not search.has_time() or (sweep >= SWEEPS_FOR_LOOKS and not closest):
                return
            end = jumps.pop(start)
            kind = kind_of(start, end) if keep_kinds else None
            # Late on, a jump may not stay put, or the search would rest just short of the target.
            barred = (start, end) if sweep >= SWEEPS_BEFORE_WANDERING else None
            if not _place(search, jumps, kind, 8 * 4.0 ** min(sweep, 5), sweep / 2, barred):
                jumps[start] = end
            if (now := miss()) < closest:
                closest, last_gain = now, sweep
        if sweep - last_gain >= PATIENCE:
            return


def _finish_blindly(search: Search, jumps: Jumps, kinds: list[str | None]) -> Jumps | None:
    """There has to be one board to give, so once time is up the rest is placed without solving."""
    places, board = search.places, search.design.board
    allowed = places.room_among(jumps)[0]
    # Ends that are plain and unused make a valid jump under any rules.
    taken = {1, board.size, *search.design.rules.starts, *board.miss_turn, *jumps, *jumps.values()}
    for kind in kinds:
        choices = (allowed & places.of_kind(kind)).nonzero()[0]
        tries = map(search.jump_at, search.random.choice(choices, min(BLIND_TRIES, len(choices))))
        if (jump := next((jump for jump in tries if taken.isdisjoint(jump)), None)) is None:
            return None
        jumps.update([jump])
        taken.update(jump)
        allowed &= places.room_among(dict([jump]))[0]
    return jumps


def _place(
    search: Search,
    jumps: Jumps,
    kind: str | None,
    care: float,
    precision: float = 0,
    barred: Ends | None = None,
) -> bool:
    """Add the jump that best trades looks against the aim.

    `care` is the price of missing the aim by a factor; `precision`, of each digit that is off.
    """
    options, places = search.options(jumps, _all_new(jumps), kind), search.places
    if barred:
        starts, ends = places.starts[options.places], places.ends[options.places]
        options = options.only((starts != barred[0]) | (ends != barred[1]))
    if options.roomy.any():
        options = options.only(options.roomy)
    if not (size := len(options.places)):
        return False
    distance = np.clip(search.distance(options.means), 1, 1e30)
    nearest = np.argpartition(distance, min(NEAREST, size) - 1)[:NEAREST]
    judged = np.append(nearest, search.random.integers(size, size=SAMPLED))
    cost = places.ugliness(options.places[judged], jumps) + search.random.random(len(judged)) / 3
    cost += care * np.minimum(np.abs(np.log(options.means[judged] / search.aim)), 1e3)
    cost += precision * (np.log(distance[judged]) + (distance[judged] > 1))
    start, end = search.jump_at(options.places[judged[cost.argmin()]])
    jumps[start] = end
    return True
