"""Where the questions are on a board whose jumps a search has changed."""

from collections.abc import Iterable, Mapping

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.cells import QUESTIONS
from solver.game.jumps import kind_of
from solver.words.text import listed, quoted
from solver.workshop.outcome import Change, Ends


class QuestionPlan:
    """A moved jump takes its question along. A new one has one if its kind does.

    `word` is as for `Board`. Without it, a kind has questions if the board's jumps of that kind do.
    """

    def __init__(self, board: Board, word: str | None, replaces_jumps: bool) -> None:
        self._board = board
        if word is not None and (not isinstance(word, str) or word not in QUESTIONS.shorthands):
            raise SolverError(
                f"questions must be {listed(QUESTIONS.shorthands, 'or')}, not {quoted(word)}. "
                "Put questions on other cells of the board that you pass."
            )
        if word in ("all", "none"):
            self._board = board = board.changed(questions=word)
        self._is_everywhere = board.asks_everywhere
        self._kinds = {kind_of(a, b) for a, b in board.jumps.items() if board.asks(a)}
        if not replaces_jumps:
            self._kinds -= {kind_of(a, b) for a, b in board.jumps.items() if not board.asks(a)}
        self._kinds |= {kind for kind in ("ladder", "snake") if word in ("jumps", f"{kind}s")}
        self._lifted = set(board.jumps) if replaces_jumps else set()

    def asks(self, kind: str, before: Ends | None) -> bool:
        """Whether a jump of this kind has a question wherever it goes."""
        return self._board.asks(before[0]) if before else kind in self._kinds

    def board(
        self, jumps: Mapping[int, int], changes: Iterable[Change], lifted: Ends | None = None
    ) -> Board:
        """`lifted` is a jump that has been taken off, and not yet put back."""
        old, questions = self._board, set(self._board.questions)
        if (questions or self._kinds) and not self._is_everywhere:
            changes = list(changes)
            questions -= self._lifted | {
                jump[0] for jump in [lifted, *(c.before for c in changes)] if jump
            }
            questions |= {c.after[0] for c in changes if self.asks(kind_of(*c.after), c.before)}
        return old.changed(jumps=jumps, questions=questions)
