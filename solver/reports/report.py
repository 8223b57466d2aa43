"""The report that `analyze` gives: a design, and all its figures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from solver.analysis.advice import advice
from solver.analysis.all_figures import Analysis
from solver.analysis.notes import all_notes
from solver.design import Design, as_design
from solver.game.board import Board
from solver.game.rules import Rules
from solver.reports.document import report_document
from solver.reports.drama import drama_advice
from solver.reports.skill import skill_advice
from solver.support.caching import cached_property


class Report(Analysis):
    """All the figures of a design, each computed on first use. `design` has their rules."""

    def __init__(self, design: Design, at: Sequence[int] | None, thorough: bool) -> None:
        super().__init__(design.board, design.rules, at, thorough)
        self.design = design if at is None else replace(design, rules=self.model.rules)

    @cached_property
    def notes(self) -> list[str]:
        """Why a game may not end, which figures are estimates or left out, and advice."""
        on_jumps = advice(self.model, self.jumps, self.design.sign_jumps)
        return [*all_notes(self), *on_jumps, *drama_advice(self), *skill_advice(self)]

    def to_dict(
        self, *, exact: bool = False, full: bool = False, within: Iterable[int] = ()
    ) -> dict[str, Any]:
        """The JSON report, as plain dicts and lists.

        - `exact`: adds the solo mean as a fraction.
        - `full`: adds the figures of every cell, and the chance to finish in each turn.
        - `within`: adds the chance of being over within each of these numbers of turns.
        """
        return report_document(self.design, self, self.notes, exact=exact, full=full, within=within)

    def __repr__(self) -> str:
        return f"<Report on {self.design.summary}: {self.solo.summary}>"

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
    """All the figures for a board. Only where pieces meet is anything simulated.

    - `board`: a board, or a design with its own rules.
    - `rules`: replace the design's rules, or the default ones.
    - `at`: the cells where the pieces stand, the next to play first. The figures are then for the
      rest of that game.
    - `thorough`: if pieces meet, takes minutes for exact figures where others would be estimated.

    >>> analyze(Board(2), Rules(die="d2", overshoot="win")).game.win_probability
    [0.75, 0.25]
    """
    return Report(as_design(board, rules), at, thorough)
