"""Lets a board show its picture in a notebook."""

from importlib import import_module

from solver.errors import LimitError


class Pictured:
    def _repr_svg_(self) -> str | None:
        """None, for a board too large to draw, makes the notebook fall back on the repr."""
        try:  # Through the public API, as the notebook would ask: the layers know no pictures.
            return str(import_module("solver").draw(self)._repr_svg_())
        except LimitError:
            return None
