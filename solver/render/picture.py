"""A finished picture in any of the three formats."""

from collections.abc import Sequence
from pathlib import Path

from solver.design import Design
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR, MONO
from solver.render.paper import typeset
from solver.render.svg import svg_picture

KINDS = ("svg", "pdf", "png")


def picture(
    design: Design,
    kind: str,
    overlay: Overlay,
    playing_time: str,
    *,
    mono: bool = False,
    paper: str = "a4",
    fonts: Sequence[Path] = (),
) -> tuple[bytes, list[str]]:
    """The file's bytes, and any warnings about them."""
    palette = MONO if mono else COLOUR
    if kind == "svg":
        return svg_picture(design, palette, overlay).encode(), []
    return typeset(
        design,
        palette,
        overlay,
        kind=kind,
        paper=paper,
        playing_time=playing_time,
        font_paths=fonts,
    )
