"""Pictures from files: one, a folder of them, or those that a sheet's column names."""

import os
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from solver.errors import LimitError, SolverError, blaming, refuse
from solver.files.disk import Source, read_bytes
from solver.importers.lists.sheet import Sheet
from solver.pictures.illustration import MAX_PICTURES, Captioned, Illustration
from solver.pictures.photos import from_bytes
from solver.words.text import quoted

Finder = Callable[[str], Illustration]  # Gives the picture that a sheet names.

# What a system or a phone puts beside its photos.
_SYSTEM_FILES = re.compile(r"(?i)\..*|thumbs\.db|desktop\.ini|.*\.(?:aae|xmp|mov)")


def load_picture(path: Source, caption: str = "") -> str:
    """A picture, to stand wherever a label or a card's question can.

    - `path`: a PNG, JPEG, WebP or GIF file. The design keeps a small copy, with no metadata.
    - `caption`: the text that goes with it.
    """
    with blaming(str(path)):
        return Captioned(caption, from_bytes(read_bytes(path), Path(path).stem))


def caption_for(file_name: str) -> str:
    """The name without its suffix, and with spaces for underscores.

    >>> caption_for("ice_cream.JPG")
    'ice cream'
    """
    return unicodedata.normalize("NFC", Path(file_name).stem).replace("_", " ")


def in_order(name: str) -> list[str | int]:
    """A key that sorts names as a file manager does, with 2 before 10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


def load_folder(folder: str) -> list[str]:
    """Every picture in a folder, in the order of the names, which are their captions."""
    try:
        files = [entry for entry in os.scandir(folder) if entry.is_file()]
    except OSError as error:
        raise SolverError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    names = sorted((f.name for f in files if not _SYSTEM_FILES.fullmatch(f.name)), key=in_order)
    if not 0 < len(names) <= MAX_PICTURES:
        raise LimitError(f"{folder} has {len(names):,} files. Give 1 to {MAX_PICTURES} pictures.")
    pictures, faults = [], list[str]()
    for name in names:
        try:
            pictures.append(load_picture(Path(folder, name), caption_for(name)))
        except SolverError as error:
            faults += error.faults
    refuse(faults)
    return pictures


def beside(sheet_path: Source) -> Finder:
    """Finds pictures by their paths from a sheet's own folder."""

    def find(name: str) -> Illustration:
        path = Path(sheet_path).parent / name.replace("\\", "/")
        return from_bytes(read_bytes(path, f"There is no file {path}."), path.stem)

    return cache(find)


def attach_pictures(sheet: Sheet, column: int, find: Finder) -> None:
    """Give each text in the `column` the picture that its row names."""
    names, faults = sheet.column_for("picture"), []
    for place, row in enumerate(sheet.rows):
        if not (name := row.cell(names)):
            continue
        cells = row.cells + [""] * (column + 1 - len(row.cells))
        try:
            cells[column] = Captioned("" if column == names else cells[column], find(name))
        except SolverError as error:
            faults.append(f"Line {row.line} names the picture {quoted(name)}. {error}")
        sheet.rows[place] = row._replace(cells=cells)
    refuse(faults)


def no_pictures(name: str) -> Illustration:
    raise SolverError("No picture of that name was given.")
