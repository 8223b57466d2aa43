"""Opening a board. A user's own file or text is shown as it was understood, before it is opened."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from solver.dashboard.replies import Choice, Reply, sentences, typed_whole
from solver.dashboard.sheets import Form, sheet_menu, uploaded
from solver.dashboard.version import Version, design_in
from solver.dashboard.view import filled
from solver.design import Design
from solver.errors import PlacementError, SolverError
from solver.files.bundled import shipped_boards
from solver.files.draft import Draft
from solver.files.writing import to_bytes
from solver.game.board import Board
from solver.game.cards import MAX_TEXT_LENGTH
from solver.loading import load, read_draft
from solver.reports.picture import draw
from solver.words.messages import Message
from solver.words.text import listed, printable
from solver.workshop.editing.edits import MAX_EDITED_CELLS, MIN_EDITED_CELLS, check_editable

MOST_JUMPS_LISTED = 15


@cache
def starting_points() -> dict[str, Design]:
    shipped = {name: load(path) for name, path in shipped_boards().items()}
    return {"blank": Design(Board())} | shipped


def _preview(version: Version, form: Form) -> Reply:
    """`form` has `text`, or a file's `name` and `data`; `cells`; and the preview's own choices."""
    draft, label = _draft(form), "Open this board"
    if draft.sign_of_zero and not draft.faults:
        offers = {
            "Yes: add 1 to each": ["amend", {"from_zero": True}],
            "No: its first cell is 1, and 0 is back to the start": ["amend", {"from_zero": False}],
        }
        return Reply(
            lines=[Message("from-zero", sign=draft.sign_of_zero)], offers=offers, asks=True
        )
    fields = sheet_menu(draft.sheet, draft.sheets) + _choose_labels(draft, form)
    try:
        design = draft.build()
    except PlacementError:
        design = replace(draft, edge_jumps=True).build()
        label = "Allow jumps on the first and last cell, and open"
    check_editable(design.board.size)
    picture = base64.b64encode(draw(design).render("svg")[0]).decode()
    labels = [(_place(design.board, cell), text) for cell, text in design.labels.items()]
    return Reply(
        lines=[*_summary(design), *design.notes],
        offers={label: ["open-file", to_bytes(design).decode(), sentences(design.notes)]},
        asks=True,
        html=filled("preview", picture=picture, fields=fields, labels=labels),
    )


def _draft(form: Form) -> Draft:
    text = form.get("text", "")
    data = uploaded(form)
    if data is None and not text.strip():
        raise SolverError("The box is empty. Paste a board into it, or choose a file.")
    data = text.encode(errors="replace") if data is None else data
    draft, size = read_draft(data, form.get("name", ""), form.get("sheet")), None
    if form.get("cells") and draft.size is None:
        size = typed_whole(form["cells"], "Cells", MIN_EDITED_CELLS, MAX_EDITED_CELLS)
        draft.notes.append(f"It states no size, so it has the {size} that you typed in “Cells”.")
    draft.override(size, edge_jumps=False, from_zero=form.get("from_zero"))
    return draft


def _choose_labels(draft: Draft, form: Form) -> list[Choice]:
    """Gives the draft the labels from the chosen column, and gives the control that chooses."""
    if not draft.texts:
        return []
    # A lone column of text is almost surely the labels, and the preview shows them.
    usual = draft.label_column or (next(iter(draft.texts)) if len(draft.texts) == 1 else "")
    chosen = form["labels"] if form.get("labels") in ("", *draft.texts) else usual
    draft.take_labels_from(chosen)
    columns = {name: printable(name) for name in draft.texts}
    return [Choice("labels", "Labels from the column", columns | {"": "None"}, chosen)]


def _place(board: Board, cell: int) -> str:
    return f"{cell} → {board.jumps[cell]}" if cell in board.jumps else f"Cell {cell}"


def _summary(design: Design) -> list[str]:
    jumps: dict[str, list[str]] = {"ladder": [], "snake": [], "sign": []}
    for start, end in design.board.jumps.items():
        jumps[design.jump_noun(start)].append(f"{start} → {end}")
    return [
        f"Understood: {design.summary}.",
        *(f"{k.title()}s: {listed(v, most=MOST_JUMPS_LISTED)}." for k, v in jumps.items() if v),
    ]


def _open_file(version: Version, file: str, notes: list[str]) -> Version:
    return Version.of(replace(design_in(file), notes=tuple(notes)), version.id)


def _open_kept(version: Version, file: str, names: Mapping[str, Any]) -> Version:
    """A board from My boards. If edits were waiting, `names` has those of its rows and cards."""
    opened = Version.of(design_in(file), version.id)
    if not names:
        return opened
    return replace(opened, rows=dict(names["rows"]), card_names=tuple(names["card_names"]))


def _open_copy(version: Version, file: str) -> Version:
    """The new name makes it an edited board, so the browser keeps it at once."""
    opened, suffix = Version.of(design_in(file), version.id), " (copy)"
    name = (opened.design.name or "Unnamed board")[: MAX_TEXT_LENGTH - len(suffix)] + suffix
    return opened.with_design(replace(opened.design, name=name))


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "open": lambda version, name: Version.of(starting_points()[name], version.id),
    "preview": _preview,
    "open-file": _open_file,
    "open-kept": _open_kept,
    "open-copy": _open_copy,
}
