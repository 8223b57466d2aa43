"""An existing board brought to a target: a beam search of one change, then two, and so on."""

from collections.abc import Collection, Iterator

from solver.design.edits import with_rows
from solver.design.search import DEFAULT_TIME_LIMIT, Change, Jump, Outcome, Progress, Search, Trial
from solver.design.target import Target
from solver.errors import SolverError, refuse
from solver.game.board import Board
from solver.game.design import Design
from solver.game.values import is_between
from solver.text import quoted

BEAMS = (5, 20, 80)  # How many boards are carried on to the next change, in each attempt.
TRIES_PER_JUMP = 3
LEAST_DEFAULT_CHANGES = 8
CHOICE_OF_ANSWERS = 6  # The gentlest of this many boards that meet the target is the one given.


def tune_board(
    design: Design,
    target: Target,
    *,
    keep: Collection[int] = (),
    max_changes: int | None = None,
    free: bool = False,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    avoid: Collection[Board] = (),
    progress: Progress | None = None,
) -> Outcome:
    """Move as few jumps as it can, but none whose start is in `keep`.

    A jump keeps its kind and its label. Jumps are added only once there is none left to move.
    """
    board = design.board
    refuse(
        [
            f"No jump starts on {quoted(c)}, so it cannot be kept."
            for c in keep
            if c not in board.jumps
        ]
    )
    if max_changes is None:
        max_changes = max(len(board.jumps), LEAST_DEFAULT_CHANGES)
    if not is_between(max_changes, 0, 10**6):
        raise SolverError(
            f"The most changes must be a whole number from 0, not {quoted(max_changes)}."
        )
    search = Search(design, target, free, seed, time_limit, avoid, progress)
    movable = [jump for jump in board.jumps.items() if jump[0] not in keep]
    best = _widening_search(search, movable, max_changes)
    if best is None:
        raise SolverError(
            f"No {'further ' * bool(avoid)}board with a certain finish was found. "
            "Allow more changes or more time."
        )
    origins = {change.after[0]: change.before for change in best.changes}
    rows = []
    for start, end in best.jumps.items():
        origin = origins.get(start, (start, end))
        rows.append((start, end, design.labels.get(origin[0], "") if origin else ""))
    return Outcome(with_rows(design, rows), target, best.achieved, best.changes)


def _widening_search(search: Search, movable: list[Jump], max_changes: int) -> Trial | None:
    original = search.try_out(dict(search.design.board.jumps), ())
    for width in [] if original.is_done else BEAMS:
        beam, was_cut = [original], False
        for depth in range(1, max_changes + 1):
            trials, answers = {}, []
            for flaws, trial in _one_more_change(search, beam, movable):
                trials[frozenset(trial.jumps.items())] = trial
                answers += [(flaws, trial)] * trial.is_done
                if len(answers) == CHOICE_OF_ANSWERS:
                    break
            if answers:
                return min(answers, key=lambda answer: answer[0])[1]
            if not trials:
                break
            beam = sorted(trials.values(), key=lambda trial: trial.miss)[:width]
            was_cut |= len(trials) > width and depth < max_changes
        if not was_cut:
            break
    return search.best


def _one_more_change(
    search: Search, beam: list[Trial], movable: list[Jump]
) -> Iterator[tuple[float, Trial]]:
    for parent in beam:
        moved = {change.before for change in parent.changes}
        unmoved: list[Jump | None] = [jump for jump in movable if jump not in moved]
        search.random.shuffle(unmoved)
        for jump in unmoved or [None]:
            if not search.has_time():
                return
            yield from _best_moves(search, parent, jump)


def _best_moves(search: Search, parent: Trial, jump: Jump | None) -> Iterator[tuple[float, Trial]]:
    """Boards with this jump in its most promising places, each with that place's flaws."""
    others = {a: b for a, b in parent.jumps.items() if (a, b) != jump}
    options = search.options(others, None if jump is None else jump[1] > jump[0])
    for _ in range(min(TRIES_PER_JUMP, len(options.places))):
        places, means, roomy = options
        distance = search.distance(means)  # Each trial corrects the aim.
        close = (distance <= max(distance.min(), 1)).nonzero()[0][:500]
        flaws = search.places.ugliness(places[close], others) + 2 * ~roomy[close]
        if jump:
            flaws += search.places.upheaval(places[close], *jump)
        choice = close[flaws.argmin()]
        start, end = search.jump_at(places[choice])
        options = options.only(places != places[choice])
        if (start, end) != jump:
            changes = *parent.changes, Change(jump, (start, end))
            trial = search.try_out(others | {start: end}, changes)
            yield float(flaws.min()), trial
            if trial.is_done:
                return
