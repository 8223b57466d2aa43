"""A new board for a target: which size and jumps to try, and what to settle for."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from solver.design import Design, as_design, layout_faults
from solver.errors import SolverError, WrongTypeError, refuse
from solver.game.board import Board
from solver.game.grid import Grid
from solver.game.values import is_between
from solver.render.label_room import has_room_for, key_notes
from solver.support.progress import ShareListener
from solver.words.messages import Message
from solver.workshop.search.brief import DEFAULT_TIME_LIMIT, Brief, checked_time_limit
from solver.workshop.search.comeback import steer_comeback
from solver.workshop.search.improve import all_new, beyond_usual, search_from_layouts
from solver.workshop.search.labelling import Lists, unnamed_if_shipped, with_words
from solver.workshop.search.layouts import lay_out, size_for
from solver.workshop.search.looks import Kinds
from solver.workshop.search.outcome import SearchResult, is_near_miss, is_too_short
from solver.workshop.search.questions import QuestionPlan, asking_shorthand
from solver.workshop.search.sizing import (
    USUAL_SIZE,
    emptied,
    grid_sizes,
    size_that_fills,
    sizes_for,
)
from solver.workshop.search.spread import Spread
from solver.workshop.search.target import LEAST_EVENNESS, Target, as_target
from solver.workshop.search.trials import Search
from solver.workshop.what_if.all_jumps import MAX_PRICED_CELLS

JUMPS_OF_A_KIND_PER_CELL = 0.08  # About as on the classic board.
MOST_SIZES_TRIED = 5  # A size further from the first guess seldom does better.
LAYOUTS_MEASURED = 5  # Their median tells how long a usual board of a size is.
LAYOUTS_TO_FILL = 8  # If so many miss a time to end within, a shorter game is offered.
# Shares of the time that is left: for the main search, and for trying one size.
FIRST_SHARE, SIZE_SHARE = 0.8, 0.35
LARGER_SIZES = 1.25, 1.55, 2, 2.7, 4  # Factors to try, where games end early.
SECONDS_TO_TRY_A_SIZE = 3
MOST_OF_ONE_KIND = 0.75  # As a share of the jumps, where the search chooses their counts.
# A board that cannot fill the time aims at this share of the longest found, for its looks.
SHARE_OF_LONGEST = 0.85


def make_board(
    design: Design | Board,
    target: Target | None = None,
    *,
    auto_size: bool = False,
    columns: int = 0,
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
    """Replace a design's jumps with new ones that meet the target, or come closest to it.

    - `design`: gives the size, the special cells, the signs and the rules.
      A `Board` has the default rules.
    - `target`: what the board should achieve. With no length, it is a little over the bare track's.
    - `auto_size`: chooses a size on which the target is met, and every label has room.
    - `columns`: the cells in a row of that size. By default it is nearly square.
    - `snakes`: how many. By default one for each line of `bad`, or else about 8 for each 100
      cells: more for a long game, and fewer for a short one.
    - `ladders`: how many. By default one for each line of `good`, or else about 8 for each 100
      cells: fewer for a long game, and more for a short one.
    - `jumps`: this many in any mix, in place of `snakes` and `ladders`.
    - `good`: the ladders' labels, from the start to the finish.
    - `bad`: the snakes' labels, in the same way.
    - `words`: labels to spread evenly over the plain cells, in order.
    - `questions`: puts one on the new "ladders", "snakes" or "jumps"; or on "all" or "none" of
      the cells. By default a kind of jump has questions if any of the old ones of that kind did.
    - `free`: lets jumps cross, share an end, stay within a row, span under three cells or bunch up;
      and lets games end early. Without it, a target in minutes keeps their lengths even.
    - `seed`: fixes the board, unless the time limit cuts the search short.
    - `time_limit`: the seconds after which the best board so far is given.
    - `avoid`: boards that must not be the result.
    - `progress`: is called with the share of the time limit that is used.

    >>> made = make_board(Design(Board(100)), Target(turns=30), snakes=7, ladders=6)
    >>> made.met, len(made.design.board.jumps), round(made.achieved, 1)
    (True, 13, 30.0)
    """
    design = as_design(design)
    if any(isinstance(lines, str) for lines in (good, bad, words)):
        raise WrongTypeError.of("", "good, bad and words as lists of lines")
    refuse(layout_faults(columns))
    lists = Lists(good, bad, words)
    counts = {"snakes": snakes, "ladders": ladders, "jumps": jumps}

    def maker_for(design: Design) -> _Maker:
        cleared = lists.cleared(design)
        aim = as_target(target, cleared, is_new=True)
        plan = QuestionPlan(cleared, questions, replaces_jumps=True)
        stretch = beyond_usual(aim.stretch(cleared, plan.has_any))
        kinds = _kinds(design.board.size, lists, stretch, **counts)
        _check_room_for_words(cleared, kinds, free, len(words))
        if cleared.prompt and words:  # The words take time, so the search must know where they are.
            cleared = with_words(emptied(cleared, design.board.size, 0), words)
            plan = QuestionPlan(cleared, questions, replaces_jumps=True)
        brief = Brief(
            design=cleared,
            target=aim,
            questions=plan,
            labelled=lambda board, changes: lists.on(cleared, board),
            has_labels=bool(good or bad),
            spread=None if free else Spread(cleared),
            free=free,
            seed=seed,
            time_limit=time_limit,
            avoid=avoid,
            progress=progress,
            least_evenness=LEAST_EVENNESS if aim.minutes and not free else 0,
            needs_own_mean=target is None,
        )
        return _Maker(brief, kinds, keeps_kinds=jumps is None, deadline=deadline)

    def maker_on(size: int) -> _Maker:
        return maker_for(emptied(lists.cleared(design), size, columns))

    def best_size(first: int) -> int:
        return size_that_fills(first, columns, lambda size: _length_ratio(maker_on, size))

    deadline = time.monotonic() + checked_time_limit(time_limit)
    questions = questions or asking_shorthand(design)
    if auto_size:
        _kinds(MAX_PRICED_CELLS, lists, 0, **counts)  # It checks the counts.
        asked_for = jumps or (snakes or len(bad)) + (ladders or len(good))
        wants_length = isinstance(target, Target) and target.value
        wanted = best_size(USUAL_SIZE) if wants_length else USUAL_SIZE
        sizes = sizes_for(wanted, lists, asked_for, columns, design.shape)
        maker, made = _on_the_best_size(sizes, columns, maker_on, deadline)
        if not made.meets_length:
            made = min(maker.attempt(FIRST_SHARE, LAYOUTS_TO_FILL), made, key=_miss)
    else:
        maker = maker_for(design)
        mixes = [_kinds(design.board.size, lists, stretch, **counts) for stretch in (-1, 1)]
        maker, made = _with_the_best_mix(maker, *mixes)
    made = made if made.meets_length else maker.settle_for(made, best_size(made.design.board.size))
    notes = [*made.notes, *key_notes(made.design)]
    if made.evenness < maker.brief.least_evenness:
        notes.append(_unevenness_note(made, maker_on, grid_sizes(columns)))
    return replace(made, design=unnamed_if_shipped(made.design), notes=tuple(notes))


@dataclass(frozen=True)
class _Maker:
    """Searches on one size of board, until the `deadline` of `time.monotonic`."""

    brief: Brief
    kinds: Kinds
    keeps_kinds: bool
    deadline: float

    def attempt(
        self, share_of_time: float = 1, most_layouts: float = math.inf, **changes: Any
    ) -> SearchResult:
        """The best board of one search, with these `changes` to the brief."""
        seconds = max((self.deadline - time.monotonic()) * share_of_time, 1e-3)
        search = Search(replace(self.brief, time_limit=seconds, **changes))
        search_from_layouts(search, self.kinds, self.keeps_kinds, most_layouts)
        steer_comeback(search, fixed=self.brief.design.sign_jumps, most_changes=0)
        return search.outcome(Message("no-board"), lists_changes=False)

    def _other_attempt(self, **changes: Any) -> SearchResult | None:
        """A board with the length that the changed brief asks for, if there is time to find one."""
        with suppress(SolverError):
            if (made := self.attempt(**changes)).meets_length:
                return made
        return None

    def settle_for(self, closest: SearchResult, size: int) -> SearchResult:
        """What to give, now that no well-spread board has the length. `size` would do better."""
        target, design = self.brief.target, self.brief.design
        is_short = is_too_short(closest)
        is_better = size != design.board.size and (size > design.board.size) == is_short
        is_better &= not is_near_miss(closest)
        better = (
            [f"A size of {size} would {'fill' if is_short else 'suit'} it."] if is_better else []
        )
        if target.percentile and is_short:
            minutes = SHARE_OF_LONGEST * closest.achieved
            eased = self._other_attempt(
                target=replace(target, minutes=minutes, tolerance=minutes / 10)
            )
            made = eased or closest
            return replace(made, target=target, ends_sooner=True, notes=tuple(better))
        if self.brief.spread and (lopsided := self._other_attempt(spread=None)):
            if self.brief.spread.holds(lopsided.design.board.jumps):
                return lopsided
            warning = "The board is lopsided: no well-spread one meets the target."
            return replace(lopsided, notes=(warning, *better))
        return replace(closest, notes=tuple(better))


def _with_the_best_mix(maker: _Maker, quick: Kinds, slow: Kinds) -> tuple[_Maker, SearchResult]:
    """The best board. If the maker's own counts miss, the `quick` or the `slow` ones may not."""
    # A time to end within has a good second best. An exact length is worth the whole search.
    layouts = LAYOUTS_TO_FILL if maker.brief.target.percentile else math.inf
    if quick != slow:
        with suppress(SolverError):
            made = maker.attempt(SIZE_SHARE, most_layouts=1)
            other = replace(maker, kinds=slow if is_too_short(made) else quick)
            if not made.meets_length and other.kinds != maker.kinds:
                again = other.attempt(SIZE_SHARE, most_layouts=1)
                if _miss(again) < _miss(made):
                    maker, made = other, again
            if made.is_flawless:
                return maker, made
    return maker, maker.attempt(FIRST_SHARE, layouts)


def _miss(made: SearchResult) -> float:
    return made.target.miss(made.achieved)


def _unevenness_note(
    made: SearchResult, maker_on: Callable[[int], _Maker], sizes: list[int]
) -> str:
    """That some games end early, and a size on which a board was found that does better."""
    note = (
        f"Some games end early: 1 in 20 is over in {made.evenness:.0%} of the time that 9 in 10 "
        f"need, and at least {LEAST_EVENNESS:.0%} is wanted."
    )
    size = made.design.board.size
    larger = (min(sizes, key=lambda other: abs(other - size * factor)) for factor in LARGER_SIZES)
    for other in (other for other in dict.fromkeys(larger) if other > size):
        with suppress(SolverError):
            maker = replace(maker_on(other), deadline=time.monotonic() + SECONDS_TO_TRY_A_SIZE)
            tried = maker.attempt(most_layouts=1)
            if tried.meets_length and tried.evenness >= LEAST_EVENNESS:
                return f"{note} A size of {other} would do."
            if not tried.meets_length and not is_too_short(tried):
                break
    return f"{note} No larger size was found to do: try more players, or a smaller die."


def _length_ratio(maker_on: Callable[[int], _Maker], size: int) -> float | None:
    """The target's estimate over that of a board laid out for looks alone. None if none fits."""
    try:
        maker = maker_on(size)
    except SolverError:
        return None
    search, estimates = Search(maker.brief), list[float]()
    for _ in range(LAYOUTS_MEASURED):
        jumps = lay_out(search.places, maker.kinds, search.random, maker.brief.spread)
        if len(jumps) == len(maker.kinds):
            estimates.append(search.try_out(jumps, all_new(jumps), is_first=not estimates).estimate)
    return (
        search.aim / median(estimates) if estimates and math.isfinite(median(estimates)) else None
    )


def _on_the_best_size(
    sizes: list[int], columns: int, maker_for: Callable[[int], _Maker], deadline: float
) -> tuple[_Maker, SearchResult]:
    """The first size's board that meets the target with every label in place, if any does."""
    tried: list[tuple[tuple[float, ...], _Maker, SearchResult]] = []
    refusal = None
    for size in sizes:
        if not all(_may_do_better(size, columns, made, maker.brief) for _, maker, made in tried):
            continue
        try:
            maker = maker_for(size)
            made = maker.attempt(SIZE_SHARE, most_layouts=1)
        except SolverError as error:
            refusal = refusal or error
            continue
        is_uneven = made.evenness < maker.brief.least_evenness
        faults = _miss(made), is_uneven, bool(key_notes(made.design)), not made.met
        tried.append((faults, maker, made))
        if not any(faults) or len(tried) == MOST_SIZES_TRIED or time.monotonic() > deadline:
            break
    if refusal and not tried:
        raise refusal
    return min(tried, key=lambda one: one[0])[1:]


def _may_do_better(size: int, columns: int, made: SearchResult, brief: Brief) -> bool:
    """Whether this size lies on the side that would mend the worst fault of a board."""
    design = made.design
    is_larger = size > design.board.size
    if not made.meets_length:
        return is_larger == is_too_short(made)
    if made.evenness < brief.least_evenness:
        return is_larger
    labels, grid = list(design.labels.values()), Grid(size, columns, design.shape)
    return not made.met or (not is_larger and has_room_for(labels, grid))


def _check_room_for_words(design: Design, kinds: Kinds, free: bool, words: int) -> None:
    taken = len(kinds) + len(design.board.action_cells) + len(design.sign_jumps)
    if words > design.board.size - 1 - taken:
        larger = size_for(design, kinds, free, words)
        raise SolverError(f"{words} words and {len(kinds)} jumps need more cells. {larger}")


def usual_count(size: int) -> int:
    """How many snakes, and how many ladders, suit a board."""
    return max(round(size * JUMPS_OF_A_KIND_PER_CELL), 1)


def _kinds(
    size: int,
    lists: Lists,
    stretch: float,
    *,
    snakes: int | None,
    ladders: int | None,
    jumps: int | None,
) -> Kinds:
    """The kind of each jump to place, in the order in which they are laid out.

    Counts that are not given follow the `stretch`: above 0 for a long game, which needs snakes.
    """
    if jumps is not None and ((snakes, ladders) != (None, None) or lists.good or lists.bad):
        raise SolverError("Give a number of jumps, or of snakes and ladders, and not both.")
    if not all(n is None or is_between(n, 0, size // 2) for n in (snakes, ladders, jumps)):
        raise SolverError(f"On {size} cells, a count of jumps must be from 0 to {size // 2}.")
    if jumps is not None:
        return [None] * jumps
    share = min(max(0.5 + stretch / 2, 1 - MOST_OF_ONE_KIND), MOST_OF_ONE_KIND)
    usual_snakes = round(2 * usual_count(size) * share) if usual_count(size) > 1 else 1
    usual = {"snake": usual_snakes, "ladder": 2 * usual_count(size) - usual_snakes}
    wanted = {}
    for kind, given, lines in (("snake", snakes, lists.bad), ("ladder", ladders, lists.good)):
        wanted[kind] = (len(lines) or usual[kind]) if given is None else given
        if wanted[kind] < len(lines):
            raise SolverError(f"{len(lines)} lines need {len(lines)} {kind}s, not {given}.")
    # The kinds take turns, so that neither gets all the room.
    order = [(index / total, kind) for kind, total in wanted.items() for index in range(total)]
    return [kind for _, kind in sorted(order)]
