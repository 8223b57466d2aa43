"""Where the questions are on a board whose jumps a search has changed."""

from collections.abc import Mapping, Sequence

from solver.design import Design
from solver.errors import SolverError
from solver.game.board import Board
from solver.game.cells import QUESTIONS
from solver.game.jumps import Jump, kind_of
from solver.words.text import listed, quoted
from solver.workshop.search.outcome import Change


class QuestionPlan:
    """A moved jump takes its question along. A new one has a question if its kind does.

    - `design`: the design that the search starts from.
    - `shorthand`: a word for `Board`'s `questions`, such as "ladders", or None.
    - `replaces_jumps`: whether the old jumps go, but for the signs. Then a kind has questions if
      any old jump of that kind has one. Otherwise they all must.
    """

    def __init__(self, design: Design, shorthand: str | None, replaces_jumps: bool) -> None:
        _check_shorthand(shorthand)
        board = design.board
        self._kept = dict(design.sign_jumps) if replaces_jumps else {}
        if shorthand in ("all", "none"):
            board = board.changed(questions=shorthand)
        self._board = board
        self._is_everywhere = board.asks_everywhere
        self._replaced_starts = set(design.drawn_jumps) if replaces_jumps else set()
        jumps = board.jumps.items()
        self._asking_kinds = {kind_of(start, end) for start, end in jumps if board.asks(start)}
        if not replaces_jumps:
            silent_kinds = {kind_of(start, end) for start, end in jumps if not board.asks(start)}
            self._asking_kinds -= silent_kinds
        if shorthand in ("jumps", "ladders"):
            self._asking_kinds.add("ladder")
        if shorthand in ("jumps", "snakes"):
            self._asking_kinds.add("snake")

    @property
    def has_any(self) -> bool:
        """Whether the boards of the search will have questions."""
        return bool(self._board.questions or self._asking_kinds)

    def asks(self, kind: str, before: Jump | None) -> bool:
        """Whether a jump has a question wherever it goes. `before` is None for a new jump."""
        return self._board.asks(before[0]) if before else kind in self._asking_kinds

    def board(
        self, jumps: Mapping[int, int], changes: Sequence[Change], lifted: Jump | None = None
    ) -> Board:
        """The board with these jumps, and with its questions moved to follow the changes.

        `lifted` is a jump that has been taken off, and not yet put back.
        """
        questions = set(self._board.questions)
        if self.has_any and not self._is_everywhere:
            questions -= self._replaced_starts
            questions -= {before[0] for before, _ in changes if before}
            if lifted:
                questions.discard(lifted[0])
            for before, (start, end) in changes:
                if self.asks(kind_of(start, end), before):
                    questions.add(start)
        return self._board.changed(jumps={**self._kept, **jumps}, questions=questions)


def asking_shorthand(design: Design) -> str | None:
    """The word for the kinds of snake and ladder that have questions now, if any do."""
    board = design.board
    kinds = {kind_of(*jump) for jump in design.drawn_jumps.items() if board.asks(jump[0])}
    if board.asks_everywhere or not kinds:
        return None
    return "jumps" if len(kinds) == 2 else f"{kinds.pop()}s"


def _check_shorthand(shorthand: object) -> None:
    if shorthand is None or (isinstance(shorthand, str) and shorthand in QUESTIONS.shorthands):
        return
    raise SolverError(
        f"questions must be {listed(QUESTIONS.shorthands, 'or')}, not {quoted(shorthand)}. "
        "Put questions on other cells of the board that you pass."
    )
