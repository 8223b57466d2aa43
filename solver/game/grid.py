"""Where the cells lie. The shape of a board changes no figure."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from solver.support.arrays import Points

# Each shape's words in a menu.
SHAPES = {"rows": "Rows", "spiral": "Spiral", "path": "Winding path"}


class Grid(NamedTuple):
    """So many cells in one of the SHAPES, `columns` wide."""

    size: int
    columns: int
    shape: str = "rows"

    @property
    def places(self) -> Points:
        """For each cell, its column + its row × 1j, from the bottom left. 0 lies under cell 1.

        >>> Grid(4, 2).places.tolist()
        [-1j, 0j, (1+0j), (1+1j), 1j]
        """
        return _places(self)

    @property
    def extent(self) -> complex:
        """The columns + the rows × 1j."""
        return complex(self.places.real.max() + 1, self.places.imag.max() + 1)


def usual_columns(size: int, shape: str = "rows") -> int:
    """The width of a near-square layout, with full rows if one is close.

    >>> [usual_columns(size) for size in (100, 30, 40, 47)], usual_columns(47, "path")
    ([10, 6, 8, 7], 9)
    """
    if shape == "path":
        return min(range(1, math.isqrt(2 * size) + 3), key=lambda wide: _path_side(size, wide))
    side = math.isqrt(size - 1) + 1
    return next((wide for wide in range(side, side * 4 // 3 + 1) if size % wide == 0), side)


def _path_side(size: int, columns: int) -> int:
    """The longer side of a path. Each of its rows has a cell above its end, to join the next."""
    full_rows, rest = divmod(size, columns + 1)
    return max(columns, 2 * full_rows + (rest > 0))


@lru_cache(maxsize=16)
def _places(grid: Grid) -> Points:
    columns = min(grid.columns, grid.size)
    if grid.shape == "spiral":
        # Any cells that it lacks are left out at the start, so that the finish is in the middle.
        places = list(_spiral(columns, math.ceil(grid.size / columns)))[-grid.size :]
    else:
        places = list(islice(_back_and_forth(columns, grid.shape == "path"), grid.size))
    return np.array([places[0] - 1j, *places])


def _back_and_forth(columns: int, has_gaps: bool) -> Iterator[complex]:
    across = list(range(columns))
    for row in count(0, 2 if has_gaps else 1):
        yield from (complex(column, row) for column in across)
        if has_gaps:
            yield complex(across[-1], row + 1)
        across.reverse()


def _spiral(columns: int, rows: int) -> Iterator[complex]:
    """Along the bottom, and then inwards, turning left."""
    place, heading = -1 + 0j, 1 + 0j
    length, next_length = columns, rows - 1
    while length:
        for _ in range(length):
            place += heading
            yield place
        heading *= 1j
        length, next_length = next_length, length - 1
