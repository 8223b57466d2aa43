"""An existing board brought to a target: a beam search of one change, then two, and so on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from solver.design import Design, as_design
from solver.errors import SolverError, refuse
from solver.game.board import Board
from solver.game.jumps import Jump, kind_of
from solver.game.values import is_between
from solver.support.progress import ShareListener
from solver.words.text import quoted
from solver.workshop.search.brief import DEFAULT_TIME_LIMIT, Brief, Changes
from solver.workshop.search.comeback import steer_comeback
from solver.workshop.search.labelling import unnamed_if_shipped
from solver.workshop.search.looks import CLOSENESS_COST
from solver.workshop.search.outcome import Change, SearchResult, is_too_short
from solver.workshop.search.questions import QuestionPlan
from solver.workshop.search.spread import Spread
from solver.workshop.search.target import LEAST_EVENNESS, Target, as_target
from solver.workshop.search.trials import Search, Trial

BEAMS = (5, 20, 80)  # How many boards are carried on to the next change, in each attempt.
FAR_OFF = 0.05  # A share of the target. This far off, a change that comes no closer ends the try.
TRIES_PER_JUMP = 3  # The first try corrects the aim, so a later one may hit.
MOST_PLACES_JUDGED = 500  # For looks, at each try.
LEAST_DEFAULT_CHANGES = 8  # So that a board with few jumps can be given more.
NEW_FLAW_COST = 100  # Of a flaw in a jump that has been moved already. It outweighs all looks.
CHOICE_OF_ANSWERS = 6  # Of this many boards that meet the target, the least costly is given.


class _Variant(NamedTuple):
    """A board with one more change, and that change's `cost` in looks and edit distance."""

    cost: float
    trial: Trial


def tune_board(
    design: Design | Board,
    target: Target | None = None,
    *,
    keep: Collection[int] = (),
    max_changes: int | None = None,
    free: bool = False,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    avoid: Collection[Board] = (),
    progress: ShareListener | None = None,
) -> SearchResult:
    """Bring a board to a target, or closest to it, by changing as few jumps as the search can.

    - `design`: the board to change, and its rules. A `Board` has the default rules.
    - `target`: what the board should achieve. With no length, it keeps about the present one.
    - `keep`: the starts of the jumps to leave alone.
    - `max_changes`: the most jumps to move or add. By default the number of jumps, but at least 8.
    - `free`: lets jumps cross, share an end, stay within a row or span under three cells;
      and lets a game's length grow less even.
    - `seed`: fixes the board, unless the time limit cuts the search short.
    - `time_limit`: the seconds after which the best board so far is given.
    - `avoid`: boards that must not be the result.
    - `progress`: is called with the share of the time limit that is used.

    A jump keeps its kind, label and question. Jumps are added only if that takes fewer changes.
    A sign keeps its cell too, and one that goes back to the start is never changed.
    """
    design = as_design(design)
    target = as_target(target, design, is_new=False)
    board = design.board
    unknown = [cell for cell in keep if cell not in board.jumps]
    refuse([f"No jump starts on {quoted(cell)}, so it cannot be kept." for cell in unknown])
    if max_changes is None:
        max_changes = max(len(board.jumps), LEAST_DEFAULT_CHANGES)
    if not is_between(max_changes, 0, 10**6):
        raise SolverError(
            f"The most changes must be a whole number from 0, not {quoted(max_changes)}."
        )
    brief = Brief(
        design=design,
        target=target,
        questions=QuestionPlan(design, None, replaces_jumps=False),
        labelled=partial(_with_labels_moved, design),
        has_labels=not design.labels.keys().isdisjoint(board.jumps),
        spread=None if free else Spread(design, keeps_faults=True),
        free=free,
        seed=seed,
        time_limit=time_limit,
        avoid=avoid,
        progress=progress,
        least_evenness=LEAST_EVENNESS if target.minutes and not free else 0,
        is_tuning=True,
    )
    search = Search(brief)
    movable = [(start, end) for start, end in board.jumps.items() if start not in keep]
    search.best = _fewest_changes(search, movable, max_changes) or search.best
    steer_comeback(search, keep, max_changes)
    fault = "No board with a certain finish was found. Allow more changes."
    tuned = search.outcome(fault, lists_changes=True)
    ends_sooner = bool(target.percentile) and not tuned.meets_length and is_too_short(tuned)
    tuned = replace(tuned, design=unnamed_if_shipped(tuned.design), ends_sooner=ends_sooner)
    if brief.least_evenness and target.miss(tuned.achieved):
        note = "Changes that make the games' lengths less even were left out. --free allows them."
        return replace(tuned, notes=(note,))
    return tuned


def _with_labels_moved(design: Design, board: Board, changes: Changes) -> Design:
    """The design with this board, on which each moved jump has taken its label along."""
    moved = {before[0]: after[0] for before, after in changes if before}
    labels = {moved.get(cell, cell): text for cell, text in design.labels.items()}
    signs = list(design.signs)
    if design.sign_jumps and not design.drawn_jumps:  # A snake would be out of place here.
        signs += [after[0] for before, after in changes if not before]
    return replace(design, board=board, labels=labels, signs=signs)


def _fewest_changes(search: Search, movable: list[Jump], most: int) -> Trial | None:
    """A board that is done after at most `most` changes, sought with ever wider beams."""
    original = search.try_out(dict(search.brief.design.board.jumps), (), is_first=True)
    if original.is_done:
        return original
    for width in BEAMS:
        by_moving = _beam_search(search, original, movable, most=most, width=width)
        fewer = len(by_moving.changes) - 1 if by_moving else most
        by_adding = _beam_search(search, original, [*movable, None], most=fewer, width=width)
        if by_adding or by_moving:
            return by_adding or by_moving
        if most <= 1 or (search.best and search.best.is_met):
            break  # Every single change has been tried, or only a flaw in looks is left.
    return None


def _beam_search(
    search: Search, original: Trial, jumps: Sequence[Jump | None], *, most: int, width: int
) -> Trial | None:
    """A board that meets the target by changing these jumps, where None stands for a new one."""
    beam = [original]
    for _ in range(most):
        trials = {}  # By their jumps, since several orders of changes lead to one board.
        answers = []
        for variant in _one_more_change(search, beam, jumps):
            trials[frozenset(variant.trial.board.jumps.items())] = variant.trial
            if variant.trial.is_done:
                answers.append(variant)
            if len(answers) == CHOICE_OF_ANSWERS:
                break
        if answers:
            return min(answers, key=lambda variant: variant.cost).trial
        gap_before = search.gap(beam[0].estimate)
        beam = sorted(trials.values(), key=lambda trial: search.gap(trial.estimate))[:width]
        if not beam:
            break
        gap = search.gap(beam[0].estimate)
        if gap_before > FAR_OFF and gap_before <= gap < inf:
            break
    return None


def _one_more_change(
    search: Search, beam: list[Trial], jumps: Sequence[Jump | None]
) -> Iterator[_Variant]:
    """For each board of the beam, the best moves of each jump that it has not moved yet."""
    for parent in beam:
        moved = {change.before for change in parent.changes if change.before}
        for index in search.random.permutation(len(jumps)):
            if not search.has_time():
                return
            if jumps[index] not in moved:
                yield from _best_moves(search, parent, jumps[index])


def _best_moves(search: Search, parent: Trial, jump: Jump | None) -> Iterator[_Variant]:
    """Boards with this jump, or a new one for None, in its most promising places."""
    others = {start: end for start, end in parent.board.jumps.items() if (start, end) != jump}
    kind = kind_of(*jump) if jump else None
    options = search.estimator.options(others, parent.changes, kind, before=jump)
    for _ in range(min(TRIES_PER_JUMP, len(options.places))):
        places, estimates, roomy, spoiled = options
        distance = search.distance(estimates)  # Each trial corrects the aim.
        # Those within the window, or else the nearest to it.
        judged = (distance <= max(distance.min(), 1)).nonzero()[0][:MOST_PLACES_JUDGED]
        costs = search.places.ugliness(places[judged], others) + CLOSENESS_COST * ~roomy[judged]
        costs += NEW_FLAW_COST * spoiled[judged]
        if jump:
            costs += search.places.edit_distance(places[judged], *jump)
        place = places[judged[costs.argmin()]]
        start, end = search.jump_at(place)
        options = options.only(places != place)
        if (start, end) != jump:
            changes = *parent.changes, Change(jump, (start, end))
            trial = search.try_out(others | {start: end}, changes)
            yield _Variant(float(costs.min()), trial)
            if trial.is_done:
                return
