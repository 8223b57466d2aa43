"""One jump from its two ends, in any format: which way it goes, and when that is a fault."""

from typing import Any

from solver.files.draft import Draft
from solver.files.typed import as_text, whole
from solver.game.jumps import kind_of
from solver.importers.boards.tree import Code
from solver.words.text import quoted

COORDINATES = "has coordinates or records, not the cell numbers of a jump."
WORKED_OUT = "is worked out by code, which is never run. Write the number."
TWO_KINDS = "is given both as a snake and as a ladder. Keep one."


def add_jump(
    draft: Draft,
    place: str,
    ends: tuple[Any, Any],
    kind: str | None = None,
    *,
    directed: bool = False,
    label: Any = None,
) -> None:
    """Add a jump to the draft, or a fault if its ends make none. `place` is for messages.

    Unless the file says which end is the start (`directed`), the `kind` sets their order.
    """
    start, end = whole(ends[0]), whole(ends[1])
    if fault := _fault_of_ends(ends):
        draft.faults.append(f"{place}: {fault}")
        return
    if kind:
        draft.directions[kind, kind_of(start, end)] += 1
    if kind and start != end and kind != kind_of(start, end) and not draft.ignores_kinds:
        if directed:
            draft.faults.append(
                f"{place}: the {kind} from {quoted(start)} to {quoted(end)} goes "
                f"{'up' if end > start else 'down'}. Swap its ends, or change its kind."
            )
            return
        start, end = end, start
        draft.turned.append(f"{quoted(start)} → {quoted(end)}")
    draft.jumps.append((start, end))
    add_label(draft, start, label)


def _fault_of_ends(ends: tuple[Any, Any]) -> str | None:
    start, end = map(whole, ends)
    if type(start) is not int or type(end) is not int:
        if code := [quoted(value) for value in ends if isinstance(value, Code)]:
            return f"{code[0]} {WORKED_OUT}"
        return f"{quoted(start)} and {quoted(end)} must be whole numbers."
    has_plus_sign = isinstance(ends[1], str) and "+" in ends[1][:2]
    if end < 0 or has_plus_sign:
        return (
            f"{end:+} is off the board, or is a distance from {start}. "
            "Write the cell where the jump ends."
        )
    return None


def add_label(draft: Draft, cell: int, label: Any) -> None:
    """Put a label on a cell, unless it is empty or is worked out by code."""
    if label not in (None, "") and not isinstance(label, Code):
        draft.labels[cell] = as_text(label)
