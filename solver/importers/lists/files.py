"""Lists, decks and catalogues from files. Nobody sees a preview, so a doubt is a refusal."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any
from unicodedata import normalize

from solver.errors import SolverError, blaming, refuse
from solver.files.disk import file_and_sheet
from solver.game.cards import Card
from solver.importers.decode import content_of_file
from solver.importers.lists.decks import DeckReading, read_deck
from solver.importers.lists.items import read_list
from solver.importers.lists.pictures import Finder, beside, caption_for
from solver.importers.syntax import parse_json
from solver.importers.workbooks.reader import EmptySheetError
from solver.words.text import printable, quoted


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
    return _deck_in(path, language, notes, by_level=False).cards


def load_levels(paths: Sequence[str], language: str, notes: list[str]) -> dict[str, list[Card]]:
    """The cards of each level, by its name: a Level column's, or else its sheet's or its file's."""
    decks: dict[str, list[Card]] = {}
    spellings: dict[str, str] = {}
    for source, name in (sheet for path in paths for sheet in _sheets_of(path, language, notes)):
        reading = _deck_in(source, language, notes, by_level=True)
        for card, level in zip(reading.cards, reading.levels or repeat(name), strict=False):
            decks.setdefault(spellings.setdefault(_plainest(level), level), []).append(card)
    return decks


def _plainest(level: str) -> str:
    """What a level's name has in common with every other way of typing it."""
    return " ".join(printable(normalize("NFKC", level)).casefold().split()).rstrip(".")


def _sheets_of(path: str, language: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """The source and the name of each deck in a file."""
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
            pass  # It is named when the sheet is read as a deck.
        yield f"{file}#{name}", name


def _deck_in(path: str, language: str, notes: list[str], by_level: bool) -> DeckReading:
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
