"""Everything on the cells as tables to type in. The board's gestures make the same edits."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from solver.dashboard.replies import Edit, Reply, typed_whole
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.errors import SolverError
from solver.game.cells import CELL_KINDS, CellKind
from solver.pictures.illustration import captioned, picture_of
from solver.words.text import listed, quoted
from solver.workshop.editing.edits import Spot, put_spot


def sections(view: View) -> Iterator[str]:
    spots = view.version.spots.items()
    kinds = list(CELL_KINDS.values())
    refused, board = view.options.get("refused", {}), view.version.made_by or view.version.opened_by
    yield view.html(
        "sheet",
        jumps={name: spot for name, spot in spots if spot.end is not None},
        cells={name: spot for name, spot in spots if spot.end is None},
        jump_ticks=_ticks(kind for kind in kinds if kind.can_start_jump(view.design.board.chains))
        | {"is_sign": "Sign"},
        cell_ticks=_ticks(kinds),
        counts={kind.key: kind.heading for kind in kinds if kind.most_turns},
        refused={key: row for key, row in refused.items() if row.get("board") == board},
    )


def _ticks(kinds: Iterable[CellKind]) -> dict[str, str]:
    """The heading of each kind that is only ticked, by its key."""
    return {kind.key: kind.heading for kind in kinds if not kind.most_turns}


def _add(version: Version, fields: Mapping[str, Any]) -> Version | Reply:
    spot = _edited(version, Spot(0), fields)
    if spot.is_empty:
        raise SolverError("Give the cell some turns to miss, a label or a question.")
    design = put_spot(version.design, None, spot)
    if question := _takeover(version, spot, ["add", {**fields, "agreed": True}], fields):
        return question
    return version.with_design(design)


def _set(version: Version, name: str | int, fields: Mapping[str, Any]) -> Version | Reply:
    old = version.spot(name)
    new = _edited(version, old, fields)
    design = put_spot(version.design, old.cell, new)
    if new.cell != old.cell:
        if new.end is None and not version.spot(new.cell).is_empty:
            raise SolverError(f"There is a row for {version.spot(new.cell)} already. Edit that.")
        if question := _takeover(version, new, ["set", name, {**fields, "agreed": True}], fields):
            return question
    return version.with_design(design, {old.cell: new.cell})


def _set_in_table(
    version: Version, name: str, field: str, text: object, held: Mapping[str, str] | None = None
) -> Version | Reply:
    """A row that is emptied stays, since its next field may be about to be filled.

    `held` has the jump's other end, if that was typed just before and could not stand alone.
    """
    edited = _set(version, name, {**(held or {}), field: text})
    if isinstance(edited, Reply) or name in edited.rows:
        return edited
    return replace(edited, rows=version.rows)


def _remove(version: Version, name: str) -> Version:
    emptied = version.with_design(put_spot(version.design, version.spot(name).cell, None))
    rows = {other: cell for other, cell in emptied.rows.items() if other != name}
    return replace(emptied, rows=rows).with_design(emptied.design)  # A question may have stayed.


def _takeover(version: Version, spot: Spot, again: Edit, fields: Mapping[str, Any]) -> Reply | None:
    """The question to ask first, if a jump would start on a cell's own text or question."""
    there, held = version.spot(spot.cell), []
    if there.label:
        held.append(f"the text {quoted(there.label)}" if str(there.label) else "a picture")
    if version.design.board.asks(spot.cell) and not version.design.board.asks_everywhere:
        held.append("a question")
    if spot.end is None or not held or fields.get("agreed"):
        return None
    lines = [f"Cell {spot.cell} has {listed(held)}."]
    if there.label and spot.label not in ("", there.label):
        lines.append(f"The jump’s own label, {quoted(spot.label)}, would replace that text.")
    else:
        lines.append("A jump that starts there takes that over, and moves or is deleted with it.")
    return Reply(lines=lines, offers={"Start the jump there": again}, refused=True, asks=True)


def _edited(version: Version, spot: Spot, fields: Mapping[str, Any]) -> Spot:
    """The spot with what was typed in these fields: cell, end, label, is_sign, or a kind's key."""
    size, special = version.design.board.size, dict(spot.special)
    if "cell" in fields:
        heading = "From" if "end" in fields or spot.end is not None else "Cell"
        cell = typed_whole(fields["cell"], heading, 1, size)
        spot = spot._replace(cell=cell) if "end" in fields else spot.moved_to(cell)
    if "end" in fields:
        spot = spot._replace(end=typed_whole(fields["end"], "To", 0, size))
    if "is_sign" in fields:
        spot = spot._replace(is_sign=bool(fields["is_sign"]))
    for key, kind in CELL_KINDS.items():
        if key in fields and kind.most_turns:
            special[key] = typed_whole(fields[key], kind.heading, 0, kind.most_turns)
        elif key in fields:
            special[key] = 1 if fields[key] else 0
    kept = {key: value for key, value in special.items() if value}
    label = captioned(fields.get("label", spot.label), picture_of(spot.label))
    return spot._replace(label=label, special=kept)


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "add": _add,
    "set": _set,
    "set-one": _set_in_table,
    "remove": _remove,
}
