"""Lists, decks and catalogues from files. Nobody sees a preview, so a doubt is a refusal."""

from typing import Any

from solver.errors import SolverError, blaming, refuse
from solver.files.disk import file_and_sheet
from solver.game.cards import Card
from solver.importers.decode import content_of_file
from solver.importers.lists.decks import read_deck
from solver.importers.lists.items import read_list
from solver.importers.lists.pictures import Finder, beside
from solver.importers.syntax import parse_json


def load_list(path: str, wanted: str, language: str, notes: list[str]) -> list[str]:
    """The items in a file. `wanted` is as for `read_list`. What was assumed is added to `notes`."""
    own_notes: list[str] = []
    with blaming(path):
        content = content_of_file(path, own_notes, language)
        reading = read_list(content.text, wanted, is_csv(path), find=_beside(path))
        if reading.doubt:
            fix = f"Keep only that column, or write {wanted.capitalize()} above it."
            raise SolverError(f"{reading.doubt} {fix}", *own_notes)
    notes += [f"{path}: {note}" for note in own_notes + reading.sheet.notes]
    return reading.items


def load_deck(path: str, language: str, notes: list[str]) -> list[Card]:
    """The cards in a file. What was assumed is added to `notes`."""
    own_notes: list[str] = []
    with blaming(path):
        content = content_of_file(path, own_notes, language)
        reading = read_deck(content.text, is_csv(path), find=_beside(path))
        if reading.doubt:
            fix = "Add a heading such as Question, Answer; or Question, A, B, C, Correct."
            raise SolverError(f"{reading.doubt} {fix}", *own_notes)
    notes += [f"{path}: {note}" for note in own_notes + reading.sheet.notes]
    return reading.cards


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
