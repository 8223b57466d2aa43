"""The report that `analyze` gives: a design, and all its figures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.analysis.notes import all_notes
from solver.design import Design, as_design
from solver.game.board import Board
from solver.game.rules import Rules
from solver.reports.document import report_document
from solver.support.caching import cached_property


class Report(Analysis):
    """`design` has the rules that the figures are for."""

    def __init__(self, design: Design, at: Sequence[int] | None, thorough: bool) -> None:
        super().__init__(design.board, design.rules, at, thorough)
        self.design = design if at is None else replace(design, rules=self.model.rules)

    @cached_property
    def notes(self) -> list[str]:
        """Why a game may not end, which figures are estimates or left out, and advice."""
        return all_notes(self)

    def to_dict(
        self, *, exact: bool = False, full: bool = False, within: Iterable[int] = ()
    ) -> dict[str, Any]:
        """The JSON report. The arguments are the flags of the same names."""
        return report_document(self.design, self, self.notes, exact, full, within)

    def __repr__(self) -> str:
        return f"<Report on {self.design.board.summary}: {self.solo.summary}>"

    def _repr_html_(self) -> str:
        from solver.reports.html import report_html

        return report_html(self.design, self)


def analyze(
    board: Board | Design,
    rules: Rules | None = None,
    *,
    at: Sequence[int] | None = None,
    thorough: bool = False,
) -> Report:
    """All the figures for a board, or for the rest of a game whose pieces stand `at` those cells.

    Only under capture is anything simulated. `thorough` then lets exact figures take minutes.

    >>> analyze(Board(2), Rules(die="d2", overshoot="win")).game.win_probability
    [0.75, 0.25]
    """
    return Report(as_design(board, rules), at, thorough)
