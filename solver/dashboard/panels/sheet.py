"""Everything on the cells as tables to type in. The board's gestures make the same edits."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from solver.dashboard.replies import Reply, typed_whole
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.errors import SolverError
from solver.game.board import MAX_MISSED_TURNS
from solver.workshop.edits import Spot, replace_spot


def sections(view: View) -> Iterator[str]:
    spots = view.version.spots.items()
    jumps = {name: spot for name, spot in spots if spot.end}
    yield view.html("sheet", jumps=jumps, cells={n: spot for n, spot in spots if n not in jumps})


def _add(version: Version, fields: Mapping[str, Any]) -> Version:
    spot = Spot(**_checked(version, fields, is_jump="end" in fields))
    if spot == Spot(spot.cell):
        raise SolverError("Give the cell some turns to miss, a label or a question.")
    return version.with_design(replace_spot(version.design, None, spot))


def _set(version: Version, name: str | int, fields: Mapping[str, Any]) -> Version:
    old = version.spot(name)
    new = old._replace(**_checked(version, fields, is_jump=old.end is not None))
    return version.with_design(replace_spot(version.design, old.cell, new), {old.cell: new.cell})


def _remove(version: Version, name: str) -> Version:
    return version.with_design(replace_spot(version.design, version.spot(name).cell, None))


def _checked(version: Version, fields: Mapping[str, Any], is_jump: bool) -> dict[str, Any]:
    size = version.design.board.size
    numbers = {
        "cell": ("From" if is_jump else "Cell", 1, size),
        "end": ("To", 1, size),
        "missed": ("Turns missed", 0, MAX_MISSED_TURNS),
    }
    return {
        name: typed_whole(text, *numbers[name])
        if name in numbers
        else text
        if name == "label"
        else bool(text)
        for name, text in fields.items()
    }


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "add": _add,
    "set": _set,
    "set-one": lambda version, name, field, text: _set(version, name, {field: text}),
    "remove": _remove,
}
