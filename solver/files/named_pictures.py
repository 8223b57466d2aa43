"""A board file's `pictures`, and the entries that name one."""

from collections.abc import Mapping
from typing import Any

from solver.errors import SolverError
from solver.files.draft import Draft
from solver.pictures.illustration import MAX_PICTURES, built_in_pictures, captioned, picture_of
from solver.pictures.photos import from_uri
from solver.words.text import listed, quoted


def read_pictures(draft: Draft, pictures: object) -> None:
    """Fill a draft's `pictures`. One that is refused is None there."""
    if not isinstance(pictures, dict) or len(pictures) > MAX_PICTURES:
        draft.faults.append(f"pictures must be an object with up to {MAX_PICTURES} images by name.")
        return
    for name, uri in pictures.items():
        draft.pictures[name] = None
        try:
            draft.pictures[name] = from_uri(str(uri), str(name))
        except SolverError as error:
            draft.faults.append(f"Picture {quoted(name)}: {error}")


def with_picture(draft: Draft, text: Any, entry: Mapping[str, Any]) -> Any:
    """The text, with any picture that the entry names."""
    if "picture" not in entry or not isinstance(text, str):
        return text
    known, name = built_in_pictures() | draft.pictures, str(entry["picture"])
    if name not in known:
        names = listed([*draft.pictures, *built_in_pictures()], "or", most=12)
        draft.faults.append(f"No picture is called {quoted(name)}. Add it, or use {names}.")
    return captioned(text, known.get(name))


def put_picture(draft: Draft, cell: Any, entry: Mapping[str, Any]) -> None:
    """Give a cell's label any picture that the entry names."""
    if "picture" not in entry:
        return
    if type(cell) is not int:
        draft.faults.append('A jump with a picture must have a "from" and a "to".')
        return
    before = draft.labels.get(cell, "")
    draft.labels[cell] = with_picture(draft, before, entry)
    if picture_of(before) not in (None, picture_of(draft.labels[cell])):
        draft.faults.append(f"Cell {cell} has two pictures. Keep one.")
