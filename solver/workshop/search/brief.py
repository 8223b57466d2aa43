"""What a search is told."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from numbers import Real

from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.values import is_between
from solver.support.progress import ShareListener
from solver.workshop.search.outcome import Change
from solver.workshop.search.questions import QuestionPlan
from solver.workshop.search.spread import Spread
from solver.workshop.search.target import Target
from solver.workshop.what_if.all_jumps import check_size

DEFAULT_TIME_LIMIT = 60.0  # In seconds.

Jumps = dict[int, int]
Changes = tuple[Change, ...]


@dataclass(frozen=True, kw_only=True)
class Brief:
    """All that a search is told.

    - `design`: the design to start from, with the rules that the target is for.
    - `target`: what the board should achieve.
    - `questions`: says where the questions go as the jumps move.
    - `labelled`: turns a board that was found, and its changes, into a design with labels.
    - `has_labels`: whether jumps have labels, which need room.
    - `spread`: what the jumps' starts are held to, if anything.
    - `free`, `seed`, `time_limit`, `avoid`, `progress`: as for `make_board`.
    - `least_evenness`: what the board's `evenness` should reach.
    - `is_tuning`: if so, the first board tried is the original, whose evenness is enough.
    - `needs_own_mean`: whether the solo mean must differ from those of the boards to `avoid`.
    """

    design: Design
    target: Target
    questions: QuestionPlan
    labelled: Callable[[Board, Changes], Design]
    has_labels: bool
    spread: Spread | None
    free: bool
    seed: int
    time_limit: float
    avoid: Collection[Board]
    progress: ShareListener | None
    least_evenness: float
    is_tuning: bool = False
    needs_own_mean: bool = False

    def __post_init__(self) -> None:
        check_size(self.design.board)
        checked_time_limit(self.time_limit)
        if not is_between(self.seed, 0, 2**64):
            raise SolverError("The seed must be a whole number from 0.")


def checked_time_limit(seconds: object) -> float:
    if not isinstance(seconds, Real) or not float(seconds) > 0:
        raise SolverError("Give the seconds of the time limit above 0.")
    return float(seconds)
