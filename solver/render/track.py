"""The cells in their frame, and the walls and arrows that show the way along them."""

from solver.render.layout import CELL, FRAME, Layout
from solver.render.markup import rect, tag, through
from solver.render.overlays import Overlay
from solver.render.palette import Palette

# A spiral turns often, so its walls and arrows must be plainer to see.
WALL_WIDTHS = {"rows": 4, "spiral": 9, "path": 0}
ARROW_SCALES = {"rows": 1, "spiral": 1.35, "path": 1.35}
_CORNERS = -1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j  # Clockwise.


def cells(layout: Layout, palette: Palette, overlay: Overlay) -> str:
    """Each cell in its colour, on the frame."""
    outlines, shapes = [], []
    turns = 0
    for cell in range(1, layout.design.board.size + 1):
        role = layout.role(cell)
        is_odd_lap = layout.design.shape == "spiral" and turns // 4 % 2
        plain = palette.odd_laps if is_odd_lap else palette.cells
        turns += bool(layout.bend(cell))
        fill = palette.cell_of[role] if role else plain[cell % 2]
        if overlay.heat and role != "finish":
            fill = overlay.heat.colour(cell, palette)
        outlines.append(_outline(layout, cell))
        if layout.bend(cell):
            shapes.append(tag("path", d=outlines[-1], fill=fill, data_cell=cell))
        else:
            shapes.append(rect(layout.corner(cell), (1 + 1j) * CELL, fill=fill, data_cell=cell))
    pen = {"stroke": palette.frame, "stroke_width": 2 * FRAME, "stroke_linejoin": "round"}
    frame = tag("path", d="".join(outlines), fill=palette.frame, **pen)
    if layout.design.shape == "path":
        frame = rect(0j, layout.frame, rx=2 * FRAME, fill=palette.ground) + frame
    lines = {"stroke": palette.frame, "stroke_opacity": 0.35, "stroke_width": 1}
    return frame + tag("g", *shapes, class_="cells", **lines)


def _outline(layout: Layout, cell: int) -> str:
    """Path data for a cell's square, with the outside of any bend rounded."""
    steps, radius = [], layout.bend_radius
    for corner in _CORNERS:
        at = layout.centre(cell) + corner * CELL / 2
        if corner != layout.bend(cell):
            steps.append(_pair(at))
            continue
        heading = corner * (1 + 1j) / 2  # Of the side that leads to this corner.
        before, after = at - heading * radius, at + 1j * heading * radius
        steps.append(f"{_pair(before)}A{radius},{radius} 0 0 1 {_pair(after)}")
    return f"M{'L'.join(steps)}Z"


def _pair(point: complex) -> str:
    return f"{point.real:g},{point.imag:g}"


def walls_and_arrows(layout: Layout, palette: Palette) -> str:
    """A wall between cells that only lie side by side, and an arrow from each cell to the next."""
    size, shape = layout.design.board.size, layout.design.shape
    cell_at = {layout.centre(cell): cell for cell in range(1, size + 1)}
    walls, arrows = [], []
    for here, cell in cell_at.items():
        for way in (1, 1j):
            if abs(cell_at.get(here + way * CELL, cell) - cell) > 1:
                walls.append(through(here + way * CELL / 2 * end for end in (1 - 1j, 1 + 1j)))
        if cell < size:
            heading = layout.heading(cell)
            is_turn = cell > 1 and heading != layout.heading(cell - 1) and heading.imag != 0
            scale = 2 if is_turn and shape == "rows" else ARROW_SCALES[shape]
            tip = (here + heading * (CELL / 2 + scale * at) for at in (-2.5 - 5j, 4.5, -2.5 + 5j))
            arrows.append(through(tip) + "Z")
    pen = {"stroke": palette.frame, "stroke_width": WALL_WIDTHS[shape], "stroke_linecap": "round"}
    wall_path = tag("path", d="".join(walls) or "M0,0", **pen)
    arrow_path = tag("path", d="".join(arrows), fill=palette.frame, opacity=0.7, class_="direction")
    return wall_path + arrow_path
