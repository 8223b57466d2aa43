"""The worked solution of a small board, as a LaTeX document in fractions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from solver.analysis.piece.canonical_form import CanonicalForm, Matrix, canonical_form
from solver.design import Design
from solver.errors import LimitError
from solver.render.rules_card import rules_card
from solver.words.language import DEFAULT_LANGUAGE
from solver.words.text import printable

MAX_CELLS = 30
MAX_DIGITS = 60  # Of a numerator or a denominator, so that it fits a line.
TERMS = 6  # Of the distribution, from the first that is not 0.
LINE_WIDTH = 88  # In digits of a matrix, with its gaps.
GAP = 3

_SPECIALS = {letter: rf"\{letter}" for letter in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "−": "$-$",
    # These would join in ligatures, or be taken for an optional argument.
    **{letter: f"{{{letter}}}" for letter in "-<>`',[]"},
}


def latex_solution(design: Design) -> bytes:
    """The rules, the states, Q, R, N, the mean, the variance and the distribution's first terms."""
    if design.board.size > MAX_CELLS:
        raise LimitError(
            f"A worked solution is written for up to {MAX_CELLS} cells. Use a smaller board, or "
            "export --format matrix --exact."
        )
    form = canonical_form(design, exact=True)
    start = form.cells.index(design.rules.starts[0])
    templates = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True)
    templates.undefined = StrictUndefined
    templates.filters |= {"text": _text, "fraction": _fraction}
    in_english = replace(design, language=DEFAULT_LANGUAGE, text={})
    document = templates.from_string(Path(__file__).with_name("solution.tex").read_text("utf-8"))
    return document.render(
        design=design,
        rules=rules_card(in_english, is_alone=True),
        form=form,
        start=start,
        blocks=lambda matrix, columns: list(_blocks(matrix, form.cells, columns)),
        terms=list(_first_terms(form, start)),
    ).encode()


def _text(words: str) -> str:
    """A user's text, which TeX will only print."""
    return "".join(
        _SPECIALS.get(c) or (c if c.isascii() else rf"\letter{{{ord(c):04X}}}{{{c}}}")
        for c in printable(words)
    )


def _fraction(value: Fraction) -> str:
    if _digits(value) > MAX_DIGITS:
        raise LimitError(
            f"A worked solution has fractions of up to {MAX_DIGITS} digits, and these are longer. "
            "Use fewer cells, or a simpler die."
        )
    return (
        str(value)
        if value.denominator == 1
        else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    )


def _digits(value: Fraction) -> int:
    return len(str(max(value.numerator, value.denominator)))


def _blocks(matrix: Matrix, rows: Sequence[int], columns: Sequence[object]) -> Iterator[str]:
    """The matrix as arrays that each fit a line, with their rows and columns named."""
    widths = [max(2, *map(_digits, column)) + GAP for column in matrix.T]
    first = 0
    while first < len(columns):
        last = first + 1
        while last < len(columns) and sum(widths[first : last + 1]) <= LINE_WIDTH:
            last += 1
        lines = [
            " & ".join([str(cell), *map(_fraction, row[first:last])]) + r" \\"
            for cell, row in zip(rows, matrix, strict=True)
        ]
        heading = " & ".join(["", *map(str, columns[first:last])]) + r" \\ \hline"
        opening = rf"\begin{{array}}{{r|{'c' * (last - first)}}}"
        yield "\n".join([opening, heading, *lines, r"\end{array}"])
        first = last


def _first_terms(form: CanonicalForm, start: int) -> Iterator[tuple[int, Fraction]]:
    """Each number of turns, and the chance to finish in just so many."""
    finishing, turn, given = form.R[:, 0], 1, 0
    while given < TERMS and _digits(finishing[start]) <= MAX_DIGITS:
        if given or finishing[start]:
            given += 1
            yield turn, finishing[start]
        finishing, turn = form.Q @ finishing, turn + 1
