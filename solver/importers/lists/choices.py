"""Multiple choice: columns of options, and the right one given by its letter, number or text."""

import re
import zlib
from collections.abc import Callable, Sequence

from solver.game.cards import MAX_CHOICES, Card
from solver.importers.lists.headings import role_of
from solver.importers.lists.sheet import Sheet
from solver.importers.table import Row
from solver.words.text import listed, quoted

_NAME = re.compile(r"(?i)(?:[^\W\d]{2,}+ ?)?\(?([a-h1-8])[.):]?")  # B, (b), 2 or Option B
_LETTERED = re.compile(r"(?is)\(?([a-h])[.):]\s*+(.+)")  # B) Oslo
_SEVERAL = re.compile(r"(?i)[a-h1-8](?:\s?[,;&]\s?[a-h1-8])+")  # 1,3
_LETTERS, _NUMBERS = "abcdefgh", "12345678"
# Headings that say how they give the right option. Kahoot and Blooket write "Correct answer(s)".
_SAYS_NUMBER = re.compile(r"(?i)number|correct answer\(s\)")
_SAYS_TEXT = re.compile(r"(?i)\btext\b")

_Way = Callable[[Row, str], str]  # The option of a row that an answer picks, or else "".


class Options:
    """The options in these `columns` of a sheet. With none, the cards are plain ones."""

    def __init__(self, sheet: Sheet, columns: Sequence[int]) -> None:
        self._sheet, self._columns = sheet, set(columns)
        headings = [self._heading(column) for column in columns]
        self._are_all_wrong = any(role_of(heading) == "wrong" for heading in headings)
        self._column_named = dict(zip(_LETTERS, columns, strict=False))
        self._column_named |= zip(_NUMBERS, columns, strict=False)
        for column, heading in zip(columns, headings, strict=True):
            if name := _NAME.fullmatch(heading.rstrip(": ")):
                self._column_named[name[1].lower()] = column

    def could_be_answered_by(self, answer: int) -> bool:
        """Whether this column picks one of the options in every row."""
        ways = self._by_text, self._by_letter, self._by_number
        return 1 < len(self._columns) <= MAX_CHOICES and all(
            any(way(row, row.cell(answer)) for way in ways) for row in self._sheet.rows
        )

    def cards(
        self, rows: Sequence[Row], question: int, answer: int | None, faults: list[str]
    ) -> list[Card]:
        """A card for each row. A row whose right option is unclear gets a fault instead."""
        ways = self._ways([row for row in rows if self._options(row)], answer)
        cards = []
        for row in rows:
            asked, given = row.cell(question), row.cell(answer)
            choices = tuple(self._options(row).values())
            if not choices:
                cards.append(Card(asked, given))
            elif self._are_all_wrong and given:
                place = zlib.crc32(asked.encode(errors="replace")) % (len(choices) + 1)
                cards.append(Card(asked, given, (*choices[:place], given, *choices[place:])))
            elif len(meant := {way(row, given) for way in ways} - {""}) == 1:
                cards.append(Card(asked, meant.pop(), choices))
            else:
                faults.append(f"On line {row.line}, the answer {_why_unclear(given, meant)}")
        return cards

    def _ways(self, rows: Sequence[Row], answer: int | None) -> list[_Way]:
        """How the answers are to be read. A 2 may be the second option, or the option "2"."""
        if _SAYS_TEXT.search(self._heading(answer)):
            return [self._by_text]
        if _SAYS_NUMBER.search(self._heading(answer)):
            return [self._by_number, self._by_letter]
        ways: list[_Way] = [self._by_text, self._by_letter, self._by_number]
        return [way for way in ways if all(way(row, row.cell(answer)) for row in rows)] or ways

    def _heading(self, column: int | None) -> str:
        return self._sheet.heading.cell(column) if self._sheet.heading else ""

    def _options(self, row: Row) -> dict[int, str]:
        """By column. The card letters them itself, so "A) Rice" and "B) Plum" lose theirs."""
        options = {c: cell for c, cell in enumerate(row.cells) if cell and c in self._columns}
        marks = {c: mark for c, cell in options.items() if (mark := _LETTERED.fullmatch(cell))}
        letters = "".join(mark[1].lower() for mark in marks.values())
        may_be_initials = len(options) < 3 and not all(")" in cell for cell in options.values())
        if letters != _LETTERS[: len(options)] or may_be_initials:
            return options
        return {column: mark[2] for column, mark in marks.items()}

    def _by_text(self, row: Row, given: str) -> str:
        choices = self._options(row).values()
        if given in choices:
            return given
        alike = [choice for choice in choices if choice.casefold() == given.casefold()]
        return alike[0] if len(alike) == 1 else ""

    def _by_letter(self, row: Row, given: str) -> str:
        """In "B) Oslo", the text must be that option's."""
        if lettered := _LETTERED.fullmatch(given):
            option = self._named(row, lettered[1], _LETTERS)
            return option if option.casefold() == lettered[2].casefold() else ""
        return self._named(row, given, _LETTERS)

    def _by_number(self, row: Row, given: str) -> str:
        return self._named(row, given, _NUMBERS)

    def _named(self, row: Row, given: str, names: str) -> str:
        name = _NAME.fullmatch(given)
        if not name or name[1].lower() not in names:
            return ""
        return self._options(row).get(self._column_named.get(name[1].lower(), -1), "")


def _why_unclear(given: str, meant: set[str]) -> str:
    if meant:
        fix = "Head the column Correct number or Correct text, or write the option’s letter."
        if not given.isdecimal():
            fix = "Write the option’s letter and its text, as in B) Oslo."
        both = listed(map(quoted, sorted(meant)))
        return f"{quoted(given)} may be two of its options, {both}. {fix}"
    if _SEVERAL.fullmatch(given):
        return f"{quoted(given)} names several options, and a card has one answer. Keep one."
    return f"{quoted(given)} is none of its options. Give the right option’s letter or its text."
