"""Opening a board. A user's own file or text is shown as it was understood, before it is opened."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

from solver.dashboard.replies import Reply, sentences, typed_whole
from solver.dashboard.version import Version, design_in
from solver.design import Design
from solver.errors import PlacementError, SolverError
from solver.files.bundled import shipped_boards
from solver.files.draft import Draft
from solver.files.writing import to_bytes
from solver.game.board import Board
from solver.game.jumps import kind_of
from solver.loading import load, read_draft
from solver.reports.picture import draw
from solver.words.messages import Message
from solver.words.text import listed
from solver.workshop.edits import MAX_EDITED_CELLS, MIN_EDITED_CELLS, check_editable

MOST_JUMPS_LISTED = 15

Form = Mapping[str, str]  # `text`, or a file's `name` and `data`; and perhaps its `cells`.


@cache
def starting_points() -> dict[str, Design]:
    shipped = {name: load(path) for name, path in shipped_boards().items()}
    return {"blank": Design(Board())} | shipped


def _preview(version: Version, form: Form, from_zero: bool | None = None) -> Reply:
    draft, label = _draft(form, from_zero), "Open this board"
    if draft.sign_of_zero and not draft.faults:
        offers = {"Yes: add 1 to each": True, "No: its first cell is 1": False}
        edits = {words: ["preview", form, answer] for words, answer in offers.items()}
        return Reply(lines=[Message("from-zero", sign=draft.sign_of_zero)], offers=edits)
    try:
        design = draft.build()
    except PlacementError:
        design = replace(draft, edge_jumps=True).build()
        label = "Allow jumps on the first and last cell, and open"
    check_editable(design.board.size)
    opening = ["open-file", to_bytes(design).decode(), sentences(design.notes)]
    picture = draw(design).render("svg")[0].decode()
    return Reply(lines=[*_summary(design), *design.notes], offers={label: opening}, picture=picture)


def _draft(form: Form, from_zero: bool | None) -> Draft:
    text, cells = form.get("text", ""), form.get("cells")
    if "data" not in form and not text.strip():
        raise SolverError("The box is empty. Paste a board into it, or choose a file.")
    data = base64.b64decode(form["data"]) if "data" in form else text.encode(errors="replace")
    size = typed_whole(cells, "Cells", MIN_EDITED_CELLS, MAX_EDITED_CELLS) if cells else None
    draft = read_draft(data, form.get("name", ""))
    draft.override(size, False, from_zero)
    return draft


def _summary(design: Design) -> list[str]:
    jumps: dict[str, list[str]] = {"ladder": [], "snake": []}
    for start, end in design.board.jumps.items():
        jumps[kind_of(start, end)].append(f"{start} → {end}")
    return [
        f"Understood: {design.board.summary}.",
        *(f"{k.title()}s: {listed(v, most=MOST_JUMPS_LISTED)}." for k, v in jumps.items() if v),
    ]


def _open_file(version: Version, file: str, notes: list[str]) -> Version:
    return Version.of(replace(design_in(file), notes=tuple(notes)), version.id)


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "open": lambda version, name: Version.of(starting_points()[name], version.id),
    "preview": _preview,
    "open-file": _open_file,
}
