"""Everything on the cells as tables to type in. The board's gestures make the same edits."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from solver.dashboard.replies import Reply, typed_whole
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.errors import SolverError
from solver.game.cells import CELL_KINDS
from solver.workshop.edits import Spot, replace_spot


def sections(view: View) -> Iterator[str]:
    spots = view.version.spots.items()
    jumps = {name: spot for name, spot in spots if spot.end}
    others = {name: spot for name, spot in spots if name not in jumps}
    kinds = list(CELL_KINDS.values())
    counts = {kind.key: kind.heading for kind in kinds if kind.most_turns}
    yield view.html("sheet", jumps=jumps, cells=others, kinds=kinds, counts=counts)


def _add(version: Version, fields: Mapping[str, Any]) -> Version:
    spot = _edited(version, Spot(0), fields)
    if spot == Spot(spot.cell):
        raise SolverError("Give the cell some turns to miss, a label or a question.")
    return version.with_design(replace_spot(version.design, None, spot))


def _set(version: Version, name: str | int, fields: Mapping[str, Any]) -> Version:
    old = version.spot(name)
    new = _edited(version, old, fields)
    return version.with_design(replace_spot(version.design, old.cell, new), {old.cell: new.cell})


def _remove(version: Version, name: str) -> Version:
    return version.with_design(replace_spot(version.design, version.spot(name).cell, None))


def _edited(version: Version, spot: Spot, fields: Mapping[str, Any]) -> Spot:
    """The spot with what was typed in these fields: cell, end, label, or a kind's key."""
    size, special = version.design.board.size, dict(spot.special)
    if "cell" in fields:
        heading = "From" if "end" in fields or spot.end is not None else "Cell"
        spot = spot._replace(cell=typed_whole(fields["cell"], heading, 1, size))
    if "end" in fields:
        spot = spot._replace(end=typed_whole(fields["end"], "To", 1, size))
    for key, kind in CELL_KINDS.items():
        if key in fields and kind.most_turns:
            special[key] = typed_whole(fields[key], kind.heading, 0, kind.most_turns)
        elif key in fields:
            special[key] = 1 if fields[key] else 0
    kept = {key: value for key, value in special.items() if value}
    return spot._replace(label=fields.get("label", spot.label), special=kept)


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "add": _add,
    "set": _set,
    "set-one": lambda version, name, field, text: _set(version, name, {field: text}),
    "remove": _remove,
}
