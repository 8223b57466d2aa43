"""A design as a table for a spreadsheet: its settings, then its jumps and special cells."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.design import Design
from solver.errors import SolverError
from solver.game.rulebook import RULEBOOK
from solver.loading import read_draft
from solver.pictures.illustration import picture_of
from solver.words.text import CONTROLS, spreadsheet_text


def jump_list(design: Design, delimiter: str) -> bytes:
    """The design as CSV, with `delimiter` between the cells.

    Control characters are left out, as CSV cannot escape them. The table is read back first,
    and refused unless it gives the same design.
    """
    if any(map(picture_of, design.labels.values())):
        raise SolverError("A jump list cannot hold pictures. Write a .json file.")
    labels = {cell: CONTROLS.sub("", label) for cell, label in design.labels.items()}
    design = replace(design, name=CONTROLS.sub("", design.name), labels=labels)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([*_settings(design), *_table(design)])
    data = text.getvalue().encode("utf-8-sig", "replace")  # The mark tells Excel that it is UTF-8.
    with suppress(SolverError):
        if read_draft(data).build() == design:
            return data
    if not design.board.jumps:
        raise SolverError("This board has no jumps to list. Write a .json file.")
    raise SolverError(
        "A jump list cannot hold all of this design, such as cards, a language or text on plain "
        "cells. Write a .json file."
    )


def _settings(design: Design) -> Iterator[tuple[str, object]]:
    if design.name:
        yield "name", spreadsheet_text(design.name)
    yield "size", design.board.size
    yield "columns", design.columns
    if design.shape != "rows":
        yield "shape", design.shape
    if design.board.edge_jumps:
        yield "edge_jumps", "true"
    if design.board.chains != "full":
        yield "chains", design.board.chains
    for key, value in design.rules.unusual().items():
        yield f"rules.{key}", spreadsheet_text(RULEBOOK[key].typed(value))


def _table(design: Design) -> Iterator[tuple[object, ...]]:
    """The header, and a row for each jump and each special cell."""

    def label(cell: int) -> str:
        return spreadsheet_text(design.labels.get(cell, ""))

    board = design.board
    header = ("from", "to", "kind", "label")
    yield (*header, "turns") if board.miss_turn else header
    for start, end in board.jumps.items():
        yield start, end, design.jump_noun(start) if end else "back to the start", label(start)
    for special, cells in board.special_cells().items():
        for cell, turns in cells.items():
            row = cell, "", special.type_name, "" if cell in board.jumps else label(cell)
            yield (*row, turns) if special.most_turns else row
