"""A design as a table for a spreadsheet: its settings, then a row for each jump."""

import csv
import io
from contextlib import suppress

from solver.design import Design
from solver.errors import SolverError
from solver.files.store import read_draft
from solver.game.board import kind_of
from solver.text import spreadsheet_text


def jump_list(design: Design, delimiter: str) -> bytes:
    """It is read back first, and refused unless it gives the same board, rules and labels."""
    board, text = design.board, io.StringIO()
    rows = [("size", board.size), ("from", "to", "kind", "label")]
    rows += [
        (start, end, kind_of(start, end), spreadsheet_text(design.labels.get(start, "")))
        for start, end in board.jumps.items()
    ]
    csv.writer(text, delimiter=delimiter).writerows(rows)
    data = text.getvalue().encode("utf-8-sig", "replace")  # The mark tells Excel that it is UTF-8.
    with suppress(SolverError):
        if read_draft(data).build() == design:
            return data
    raise SolverError("A jump list cannot hold all of this design. Write a .json file.")
