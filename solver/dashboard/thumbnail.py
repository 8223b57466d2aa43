"""A board's picture at the size of a fingernail, to know it by under My boards."""

from solver.design import Design
from solver.render.board import svg_document
from solver.render.markup import rect, tag
from solver.render.palette import COLOUR

MOST_JUMPS = 60  # More would only make a blot, and every version carries its picture.


def thumbnail(design: Design) -> str:
    """An SVG of the board's outline, with a line for each jump. A cell is two units wide."""
    board, grid = design.board, design.grid
    columns, rows = grid.extent.real, grid.extent.imag

    def middle(cell: int) -> str:
        place = grid.places[max(cell, 1)]
        return f"{2 * place.real + 1:g},{2 * (rows - place.imag) - 1:g}"

    jumps = list(board.jumps.items())[:: len(board.jumps) // MOST_JUMPS + 1]
    lines = {
        "ladder": "".join(f"M{middle(start)} {middle(end)}" for start, end in jumps if end > start),
        "snake": "".join(f"M{middle(start)} {middle(end)}" for start, end in jumps if end < start),
    }
    extent, pen = 2 * complex(columns, rows), max(columns, rows) / 12
    paths = [tag("path", d=d, stroke=COLOUR.edge_of[kind]) for kind, d in lines.items() if d]
    frame = rect(0j, extent, fill=COLOUR.cells[1], stroke=COLOUR.frame)
    if design.shape != "rows":
        track = "M" + " ".join(map(middle, range(1, board.size + 1)))
        frame += tag("path", d=track, fill="none", stroke=COLOUR.frame, stroke_width=pen / 2)
    return svg_document(extent, frame, *paths, stroke_width=pen, stroke_linecap="round")
