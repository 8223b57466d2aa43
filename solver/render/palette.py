"""The colours of a board, and the greys that stand for them on a photocopy."""

from dataclasses import dataclass
from typing import NamedTuple

FONTS = ("Noto Sans", "Segoe UI", "Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans")


class Skin(NamedTuple):
    """The colours of one snake."""

    body: str
    outline: str
    markings: str


class Wood(NamedTuple):
    """The colours of a ladder."""

    fill: str
    outline: str


@dataclass(frozen=True)
class Palette:
    """Every colour of a drawing. The keys of the dicts are those of `Layout.role`."""

    ink: str  # Text.
    frame: str  # The border, the walls and the headings.
    cells: tuple[str, str]  # The fills of even and of odd plain cells.
    odd_laps: tuple[str, str]  # The same, on every other lap of a spiral.
    ground: str  # Between the bends of a path.
    cell_of: dict[str, str]  # The fill of a cell where something starts.
    edge_of: dict[str, str]  # The outline of its label, and the colour of an action's sign.
    seats: tuple[str, ...]  # Each player's piece.
    sectors: tuple[str, ...]  # The spinner's, used in turn.
    start: str  # The start banner and its arrow.
    star: str  # The star on the finish.
    question: str  # The sign of a question cell.
    alarm: str  # The hatching of traps, and snakes' tongues.
    route: str  # The line of the shortest game.
    wood: Wood
    skins: tuple[Skin, ...]
    heat: tuple[str, ...]  # The heat map's scale, from low to high.
    no_value: str  # A cell of the heat map that has no finite value.
    is_grey: bool = False  # Whether pictures and emoji lose their colours too.

    def of_sign(self, sign: str) -> str:
        return self.edge_of.get(sign, "#222222")


COLOUR = Palette(
    ink="#22333b",
    frame="#1f5662",
    cells=("#fffaf0", "#fbedcf"),
    odd_laps=("#f3e0bd", "#ecd3a4"),
    ground="#e4f2d9",
    cell_of={
        "ladder": "#cdeccf",
        "snake": "#fbd2cb",
        "pause": "#d8def8",
        "again": "#c9eef2",
        "goose": "#d3e8fb",
        "lock": "#e3ddd6",
        "finish": "#ffdf7e",
    },
    edge_of={
        "ladder": "#23794a",
        "snake": "#c0392b",
        "pause": "#4a56a8",
        "again": "#0b7285",
        "goose": "#2470b3",
        "lock": "#5b4a3a",
    },
    seats=("#d0342c", "#1558d6", "#1d7a46", "#b36200", "#7a3fb8", "#22333b"),
    sectors=("#cdeccf", "#fbd2cb", "#d8def8", "#ffdf7e", "#fffaf0"),
    start="#23794a",
    star="#f5a623",
    question="#b35400",
    alarm="#d0342c",
    route="#1558d6",
    wood=Wood("#e0a45c", "#6e431a"),
    skins=(
        Skin("#e2533f", "#7d2015", "#ffd9a0"),
        Skin("#3d9f5c", "#1a5230", "#e3f5a8"),
        Skin("#8a5fc7", "#432776", "#ecd9ff"),
        Skin("#2d8fc9", "#134a6d", "#c9efff"),
        Skin("#d94f93", "#75204a", "#ffd8ec"),
    ),
    heat=("#fffbe6", "#d3ecc0", "#86ccbb", "#4aa3c9", "#4a72b8"),
    no_value="#d9d4cf",
)

MONO = Palette(
    ink="#000000",
    frame="#333333",
    cells=("#ffffff", "#f2f2f2"),
    odd_laps=("#f2f2f2", "#ffffff"),
    ground="#ffffff",
    cell_of=dict.fromkeys(COLOUR.cell_of, "#dedede"),
    edge_of={},
    seats=("#000000", "#ffffff", "#777777", "#cccccc", "#444444", "#a6a6a6"),
    sectors=("#ffffff", "#dedede"),
    start="#000000",
    star="#ffffff",
    question="#000000",
    alarm="#000000",
    route="#000000",
    wood=Wood("#ffffff", "#000000"),
    skins=(Skin("#555555", "#000000", "#ffffff"), Skin("#a6a6a6", "#000000", "#222222")),
    heat=("#ffffff", "#a4a4a4"),
    no_value="#ffffff",
    is_grey=True,
)


def shade(palette: Palette, share: float) -> str:
    """The heat colour for a share from 0 to 1.

    >>> shade(MONO, 0.5)
    '#d2d2d2'
    """
    position = min(max(share, 0), 1) * (len(palette.heat) - 1)
    index = min(int(position), len(palette.heat) - 2)
    low, high = (bytes.fromhex(colour[1:]) for colour in palette.heat[index : index + 2])
    mixed = (round(a + (b - a) * (position - index)) for a, b in zip(low, high, strict=True))
    return "#" + bytes(mixed).hex()
