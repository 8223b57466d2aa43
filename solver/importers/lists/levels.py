"""A teacher's decks, lists and folders of pictures, sorted into levels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any
from unicodedata import normalize

from solver.errors import SolverError
from solver.importers.lists.files import load_deck, load_list, sheets_of
from solver.importers.lists.pictures import load_folder
from solver.words.text import listed, printable, quoted

# In order: the first of these that is given names the levels by its files, sheets or folders.
KINDS = "cards", "words", "pictures", "good", "bad"
EVERY_LEVEL = ""

Contents = dict[str, list[Any]]  # A level's cards or lines, by kind.


def load_levels(
    paths: Mapping[str, Sequence[str]], language: str, notes: list[str], has_levels: bool
) -> dict[str, Contents]:
    """What each level holds, from the `paths` of each kind. With no levels, that of EVERY_LEVEL.

    A Level column sorts the rows of any file. What was assumed is added to `notes`.
    """
    given = [kind for kind in KINDS if paths.get(kind)]
    found = [
        (kind, level, item)
        for kind in given
        for path in paths[kind]
        for level, item in _items(kind, path, language, notes, has_levels, kind == given[0])
    ]
    names: dict[str, str] = {}
    for kind, level, _ in found:
        if kind == given[0]:
            names.setdefault(_plainest(level), level)
        elif level and _plainest(level) not in names:
            raise SolverError(
                f"--{kind} has the level {quoted(level)}, but --{given[0]} has only "
                f"{listed(map(quoted, names.values()), most=8)}. Use the same names."
            )
    levels: dict[str, Contents] = {name: {} for name in names.values() or [EVERY_LEVEL]}
    for kind, level, item in found:
        for name in [names[_plainest(level)]] if level else levels:
            levels[name].setdefault(kind, []).append(item)
    return levels


def _items(
    kind: str, path: str, language: str, notes: list[str], has_levels: bool, is_first: bool
) -> Iterator[tuple[str, Any]]:
    """Each card, line or picture, after its level."""
    names_levels = has_levels and is_first
    if kind == "pictures":
        yield from zip(repeat(Path(path).resolve().name * names_levels), load_folder(path))
        return
    for source, name in sheets_of(path, language, notes) if names_levels else [(path, EVERY_LEVEL)]:
        if kind == "cards":
            deck = load_deck(source, language, notes, has_levels)
            yield from zip(deck.levels or repeat(name), deck.cards, strict=False)
        else:
            lines = load_list(source, kind, language, notes, has_levels)
            yield from zip(lines.levels or repeat(name), lines.items, strict=False)


def _plainest(level: str) -> str:
    """What a level's name has in common with every other way of typing it."""
    return " ".join(printable(normalize("NFKC", level)).casefold().split()).rstrip(".")
