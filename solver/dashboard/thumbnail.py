"""A board's picture at the size of a fingernail, to know it by under My boards."""

from solver.design import Design
from solver.game.grid import column_and_row
from solver.render.board import svg_document
from solver.render.markup import rect, tag
from solver.render.palette import COLOUR

MOST_JUMPS = 60  # More would only make a blot, and every version carries its picture.


def thumbnail(design: Design) -> str:
    """An SVG of the board's outline, with a line for each jump. A cell is two units wide."""
    board = design.board
    columns = min(design.columns, board.size)
    rows = -(-board.size // columns)

    def middle(cell: int) -> str:
        column, row = column_and_row(max(cell, 1), columns)
        return f"{2 * column + 1},{2 * (rows - row) - 1}"

    jumps = list(board.jumps.items())[:: len(board.jumps) // MOST_JUMPS + 1]
    lines = {
        "ladder": "".join(f"M{middle(start)} {middle(end)}" for start, end in jumps if end > start),
        "snake": "".join(f"M{middle(start)} {middle(end)}" for start, end in jumps if end < start),
    }
    extent, pen = 2 * complex(columns, rows), max(columns, rows) / 12
    paths = [tag("path", d=d, stroke=COLOUR.edge_of[kind]) for kind, d in lines.items() if d]
    frame = rect(0j, extent, fill=COLOUR.cells[1], stroke=COLOUR.frame)
    return svg_document(extent, frame, *paths, stroke_width=pen, stroke_linecap="round")
