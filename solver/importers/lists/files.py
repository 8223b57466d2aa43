"""Lists, decks and catalogues from files. Nobody sees a preview, so a doubt is a refusal."""

from collections.abc import Iterator
from typing import Any

from solver.errors import SolverError, blaming, refuse
from solver.files.disk import file_and_sheet
from solver.importers.decode import content_of_file
from solver.importers.lists.decks import DeckReading, read_deck
from solver.importers.lists.items import ListReading, read_list
from solver.importers.lists.pictures import Finder, beside, caption_for
from solver.importers.syntax import parse_json
from solver.importers.workbooks.reader import EmptySheetError
from solver.words.text import quoted


def load_list(
    path: str, wanted: str, language: str, notes: list[str], by_level: bool = False
) -> ListReading:
    """The items in a file. `wanted` is as for `read_list`. What was assumed is added to `notes`."""
    own_notes: list[str] = []
    with blaming(path):
        content = content_of_file(path, own_notes, language)
        reading = read_list(
            content.text, wanted, is_csv(path), find=_beside(path), by_level=by_level
        )
        if reading.doubt:
            fix = f"Keep only that column, or write {wanted.capitalize()} above it."
            raise SolverError(f"{reading.doubt} {fix}", *own_notes)
    notes += [f"{path}: {note}" for note in own_notes + reading.sheet.notes]
    return reading


def sheets_of(path: str, language: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """The source and the name of each sheet in a file."""
    file, sheet = file_and_sheet(path)
    with blaming(path):
        sheets = content_of_file(path, [], language).sheets
    if sheet or len(sheets) < 2:
        yield path, sheet or caption_for(str(file))
        return
    for name in sheets:
        try:
            content_of_file(f"{file}#{name}", [], language)
        except EmptySheetError:
            notes.append(f"{path}: The sheet {quoted(name)} is empty, so it is no level.")
            continue
        except SolverError:
            pass  # It is named when the sheet is read.
        yield f"{file}#{name}", name


def load_deck(path: str, language: str, notes: list[str], by_level: bool = False) -> DeckReading:
    """The cards in a file. What was assumed is added to `notes`."""
    own_notes: list[str] = []
    with blaming(path):
        content = content_of_file(path, own_notes, language)
        reading = read_deck(content.text, is_csv(path), find=_beside(path), by_level=by_level)
        if reading.doubt:
            fix = "Add a heading such as Question, Answer; or Question, A, B, C, Correct."
            raise SolverError(f"{reading.doubt} {fix}", *own_notes)
    notes += [f"{path}: {note}" for note in own_notes + reading.sheet.notes]
    return reading


def _beside(path: str) -> Finder:
    return beside(file_and_sheet(path)[0])


def is_csv(file_name: str) -> bool:
    """Whether the name says that commas or semicolons may part the cells."""
    return file_name.lower().endswith(".csv")


def read_catalogue(path: str) -> dict[str, Any]:
    """A user's own copy of a language's file, to be a design's `text`."""
    faults: list[str] = []
    with blaming(path):
        sentences = parse_json(content_of_file(path, faults).text, faults)
        refuse(faults)
    if not isinstance(sentences, dict):
        raise SolverError(
            f"{path} must be a copy of a language's file, with a sentence for each key."
        )
    return sentences
