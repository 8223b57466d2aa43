"""A new board for a target. Jumps are laid out for looks, then moved ever more for length."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import count

import numpy as np

from solver.design import Design, as_design
from solver.errors import SolverError, WrongTypeError
from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.game.values import is_between
from solver.support.progress import ShareListener
from solver.words.messages import Message
from solver.workshop.labelling import Lists
from solver.workshop.layouts import Kinds, lay_out, no_room, size_for
from solver.workshop.outcome import Change, Ends, SearchResult
from solver.workshop.questions import QuestionPlan
from solver.workshop.search import DEFAULT_TIME_LIMIT, Brief, Changes, Jumps, Search
from solver.workshop.target import Target, as_target

JUMPS_OF_A_KIND_PER_CELL = 0.08  # About as on the classic board.
NEAREST, SAMPLED = 24, 40  # The places whose looks are judged at each move.
# The prices of missing the aim, against one flaw in looks: for a factor e, and for each digit.
# Both rise with every move, so that the first moves care most for looks.
CARE, PRECISION, MOVES_TO_DOUBLE, MOST_DOUBLINGS = 24.0, 0.5, 4, 9
HALVINGS_FOR_LABELS = 3  # A labelled board is for print, so both start this many halvings lower.
MOVES_BEFORE_WANDERING = 64  # Then a jump may not stay put, or the search could rest just short.
PATIENCE, PATIENCE_WITH_FLAWS = 640, 60  # Moves that come no closer, before starting again.
MAX_FAILED_LAYOUTS = 30
ENOUGH_LAYOUTS, HOPELESS_GAP = 4, 0.05  # After so many: keep a flawed board, or one this far off.


def make_board(
    design: Design | Board,
    target: Target,
    *,
    snakes: int | None = None,
    ladders: int | None = None,
    jumps: int | None = None,
    good: Sequence[str] = (),
    bad: Sequence[str] = (),
    words: Sequence[str] = (),
    questions: str | None = None,
    free: bool = False,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    avoid: Collection[Board] = (),
    progress: ShareListener | None = None,
) -> SearchResult:
    """Replace a design's jumps with new ones that meet the target. `jumps` asks for any mix.

    Each line of `good` labels a ladder, each of `bad` a snake, and `words` go on plain cells.
    `questions` puts one on each of the new "ladders", "snakes" or "jumps".

    >>> made = make_board(Design(Board(100)), Target(turns=30), snakes=7, ladders=6)
    >>> made.met, len(made.design.board.jumps), round(made.achieved, 1)
    (True, 13, 30.0)
    """
    design, target = as_design(design), as_target(target)
    if any(isinstance(lines, str) for lines in (good, bad, words)):
        raise WrongTypeError.of("", "good, bad and words as lists of lines")
    lists = Lists(good, bad, words)
    design, plan = lists.cleared(design), QuestionPlan(design.board, questions, replaces_jumps=True)
    kinds = _kinds(design.board.size, snakes, ladders, jumps, lists)
    if len(words) > design.board.size - 1 - len(kinds) - len(design.board.action_cells):
        larger = size_for(design, kinds, free, len(words))
        raise SolverError(f"{len(words)} words and {len(kinds)} jumps need more cells. {larger}")

    def dress(board: Board, changes: Changes) -> Design:
        return lists.on(design, board)

    options = free, seed, time_limit, avoid, progress
    search, fitted = Search(Brief(design, target, plan, dress, bool(good or bad), *options)), []
    for layouts in count(1):
        while len(layout := lay_out(search.places, kinds, search.random)) < len(kinds):
            fitted.append(len(layout))
            if search.best is None and len(fitted) >= MAX_FAILED_LAYOUTS * layouts:
                raise SolverError(no_room(design, kinds, free, fitted))
        _improve(search, layout, keeps_kinds=jumps is None)
        if not kinds or not search.has_time() or _is_settled(search, layouts):
            break
    return search.outcome(Message("no-board"), lists_changes=False)


def usual_count(size: int) -> int:
    """How many snakes, and how many ladders, suit a board."""
    return max(round(size * JUMPS_OF_A_KIND_PER_CELL), 1)


def _kinds(
    size: int, snakes: int | None, ladders: int | None, jumps: int | None, lists: Lists
) -> Kinds:
    if jumps is not None and ((snakes, ladders) != (None, None) or lists.good or lists.bad):
        raise SolverError("Give a number of jumps, or of snakes and ladders, and not both.")
    if not all(n is None or is_between(n, 0, size // 2) for n in (snakes, ladders, jumps)):
        raise SolverError(f"On {size} cells, a count of jumps must be from 0 to {size // 2}.")
    if jumps is not None:
        return [None] * jumps
    wanted = {}
    for kind, given, lines in (("snake", snakes, lists.bad), ("ladder", ladders, lists.good)):
        wanted[kind] = (len(lines) or usual_count(size)) if given is None else given
        if wanted[kind] < len(lines):
            raise SolverError(f"{len(lines)} lines need {len(lines)} {kind}s, not {given}.")
    # The kinds take turns, so that neither gets all the room.
    return [kind for _, kind in sorted((i / n, k) for k, n in wanted.items() for i in range(n))]


def _is_settled(search: Search, layouts: int) -> bool:
    if (best := search.best) and best.is_done:
        return True
    is_near = best and not best.is_met and search.gap(best.mean) <= HOPELESS_GAP
    return layouts >= ENOUGH_LAYOUTS and not is_near


def _all_new(jumps: Jumps) -> Changes:
    return tuple(Change(None, jump) for jump in jumps.items())


def _improve(search: Search, jumps: Jumps, keeps_kinds: bool) -> None:
    """Move one jump after another until the board is done, or moves stop coming closer.

    A score is whether the target is missed, and then the gap to it, or else the count of flaws.
    """
    closest, last_gain, flawed = (True, math.inf), 0, list[Ends]()
    for move, start in enumerate(_in_turn(search, jumps, flawed)):
        jump = start, jumps.pop(start)
        is_barred = move >= MOVES_BEFORE_WANDERING or jump in flawed
        kind = kind_of(*jump) if keeps_kinds else None
        placed, mean = _best_place(search, jumps, kind, move, jump, is_barred)
        jumps.update([placed])
        if jump in flawed:
            flawed.remove(jump)
        # A price is enough to go on with. A board is solved only if it may be the one to keep.
        score = True, search.gap(mean)
        is_best_yet = closest[0] and score < closest
        if (not score[1] and not flawed) or (is_best_yet and move >= MOVES_BEFORE_WANDERING / 4):
            if (trial := search.try_out(jumps, _all_new(jumps))).is_done:
                return
            flawed += trial.flaws
            score = (False, len(trial.flaws)) if trial.is_met else (True, search.gap(trial.mean))
        if score < closest and (score[1] or not score[0]):
            closest, last_gain = score, move
        if move - last_gain >= (PATIENCE if closest[0] else PATIENCE_WITH_FLAWS):
            break
    search.try_out(jumps, _all_new(jumps))


def _in_turn(search: Search, jumps: Jumps, flawed: list[Ends]) -> Iterator[int]:
    """The start of each jump to move, while there is time: a flawed one, or the next by chance."""
    waiting: list[int] = []
    while jumps and search.has_time():
        waiting = [start for start in waiting if start in jumps]
        waiting = waiting or search.random.permutation(list(jumps)).tolist()
        yield flawed[0][0] if flawed else waiting.pop()


def _best_place(
    search: Search, others: Jumps, kind: str | None, move: int, old: Ends, is_barred: bool
) -> tuple[Ends, float]:
    """The place that best trades looks against the aim, and its price. `old` if there is none."""
    options, places = search.options(others, _all_new(others), kind), search.places
    if is_barred:
        starts, ends = places.starts[options.places], places.ends[options.places]
        options = options.only((starts != old[0]) | (ends != old[1]))
    if options.roomy.any():
        options = options.only(options.roomy)
    if not (size := len(options.places)):
        return old, math.inf
    distance = np.clip(search.distance(options.means), 1, 1e30)
    nearest = np.argpartition(distance, min(NEAREST, size) - 1)[:NEAREST]
    judged = np.append(nearest, search.random.integers(size, size=SAMPLED))
    doublings = move / MOVES_TO_DOUBLE - HALVINGS_FOR_LABELS * search.brief.has_labels
    urgency = 2 ** min(doublings, MOST_DOUBLINGS)
    off = CARE * np.minimum(np.abs(np.log(options.means[judged] / search.aim)), 1e3)
    off += PRECISION * (np.log(distance[judged]) + 2 * (distance[judged] > 1))
    cost = places.ugliness(options.places[judged], others) + search.random.random(len(judged)) / 3
    best = judged[(cost + urgency * off).argmin()]
    return search.jump_at(options.places[best]), float(options.means[best])
