"""An existing board brought to a target: a beam search of one change, then two, and so on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from solver.design import Design, as_design
from solver.errors import SolverError, refuse
from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.game.values import is_between
from solver.support.progress import ShareListener
from solver.words.text import quoted
from solver.workshop.outcome import Change, Ends, SearchResult
from solver.workshop.questions import QuestionPlan
from solver.workshop.search import DEFAULT_TIME_LIMIT, Brief, Changes, Search, Trial
from solver.workshop.target import Target, as_target

BEAMS = (5, 20, 80)  # How many boards are carried on to the next change, in each attempt.
FAR_OFF = 0.05  # A share of the target. This far off, a change that comes no closer ends the try.
TRIES_PER_JUMP = 3
LEAST_DEFAULT_CHANGES = 8
CHOICE_OF_ANSWERS = 6  # The gentlest of this many boards that meet the target is the one given.


def tune_board(
    design: Design | Board,
    target: Target,
    *,
    keep: Collection[int] = (),
    max_changes: int | None = None,
    free: bool = False,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    avoid: Collection[Board] = (),
    progress: ShareListener | None = None,
) -> SearchResult:
    """Change as few jumps as it can, but none whose start is in `keep`.

    A jump keeps its kind, label and question. Jumps are added only if that takes fewer changes.
    """
    design, target = as_design(design), as_target(target)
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
    plan = QuestionPlan(board, None, replaces_jumps=False)
    has_labels = not design.labels.keys().isdisjoint(board.jumps)
    options = free, seed, time_limit, avoid, progress
    search = Search(Brief(design, target, plan, partial(_dress, design), has_labels, *options))
    movable = [jump for jump in board.jumps.items() if jump[0] not in keep]
    search.best = _fewest_changes(search, movable, max_changes) or search.best
    fault = "No board with a certain finish was found. Allow more changes."
    return search.outcome(fault, lists_changes=True)


def _dress(design: Design, board: Board, changes: Changes) -> Design:
    moved = {before[0]: after[0] for before, after in changes if before}
    labels = {moved.get(cell, cell): text for cell, text in design.labels.items()}
    return replace(design, board=board, labels=labels)


def _fewest_changes(search: Search, movable: list[Ends], most: int) -> Trial | None:
    original = search.try_out(dict(search.brief.design.board.jumps), (), is_first=True)
    if original.is_done:
        return original
    for width in BEAMS:
        moved = _beam_search(search, original, movable, most, width)
        fewer = len(moved.changes) - 1 if moved else most
        if answer := _beam_search(search, original, [*movable, None], fewer, width) or moved:
            return answer
        if most <= 1 or (search.best and search.best.is_met):
            break  # Every single change has been tried, or only a flaw in looks is left.
    return None


def _beam_search(
    search: Search, original: Trial, jumps: Sequence[Ends | None], most: int, width: int
) -> Trial | None:
    """A board that meets the target by changing these jumps, where None stands for a new one."""
    beam = [original]
    for _ in range(most):
        trials, answers = {}, []
        for flaws, trial in _one_more_change(search, beam, jumps):
            trials[frozenset(trial.board.jumps.items())] = trial
            if trial.is_done:
                answers.append((flaws, trial))
            if len(answers) == CHOICE_OF_ANSWERS:
                break
        if answers:
            return min(answers, key=lambda answer: answer[0])[1]
        closest = search.gap(beam[0].mean)
        beam = sorted(trials.values(), key=lambda trial: search.gap(trial.mean))[:width]
        if not beam or inf > search.gap(beam[0].mean) >= closest > FAR_OFF:
            break
    return None


def _one_more_change(
    search: Search, beam: list[Trial], jumps: Sequence[Ends | None]
) -> Iterator[tuple[float, Trial]]:
    for parent in beam:
        moved = {change.before for change in parent.changes if change.before}
        for index in search.random.permutation(len(jumps)):
            if not search.has_time():
                return
            if jumps[index] not in moved:
                yield from _best_moves(search, parent, jumps[index])


def _best_moves(search: Search, parent: Trial, jump: Ends | None) -> Iterator[tuple[float, Trial]]:
    """Boards with this jump in its most promising places, each with that place's flaws."""
    others = {a: b for a, b in parent.board.jumps.items() if (a, b) != jump}
    options = search.options(others, parent.changes, jump and kind_of(*jump), jump)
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
