"""Multiple choice: columns of options, and the right one given by its letter or by its text."""

import re
import zlib
from collections.abc import Sequence

from solver.game.cards import MAX_CHOICES, Card
from solver.importers.lists.headings import role_of
from solver.importers.lists.sheet import Sheet
from solver.importers.table import Row
from solver.words.text import quoted

_NAME = re.compile(r"(?i)(?:[^\W\d]{2,}+ ?)?\(?([a-h1-8])[.):]?")  # B, (b), 2 or Option B
_LETTERS = "abcdefgh"


class Options:
    """The options in these `columns` of a sheet. With none, the cards are plain ones."""

    def __init__(self, sheet: Sheet, columns: Sequence[int]) -> None:
        self._sheet, self._columns = sheet, set(columns)
        headings = [sheet.heading.cell(column) if sheet.heading else "" for column in columns]
        self._are_all_wrong = any(role_of(heading) == "wrong" for heading in headings)
        self._column_named = dict(zip(_LETTERS, columns, strict=False))
        for column, heading in zip(columns, headings, strict=True):
            if name := _NAME.fullmatch(heading.rstrip(": ")):
                self._column_named[name[1].lower()] = column

    def could_be_answered_by(self, answer: int) -> bool:
        """Whether this column picks one of the options in every row."""
        return 1 < len(self._columns) <= MAX_CHOICES and all(
            self._by_text(row, answer) or self._by_name(row, answer) for row in self._sheet.rows
        )

    def cards(
        self, rows: Sequence[Row], question: int, answer: int | None, faults: list[str]
    ) -> list[Card]:
        """A card for each row. A row whose right option is unclear gets a fault instead."""
        with_options = [row for row in rows if self._choices(row)]
        # An answer such as A or 2 may be an option's name or its text. The other rows tell which.
        ways = [self._by_text, self._by_name]
        ways = [way for way in ways if all(way(row, answer) for row in with_options)] or ways
        cards = []
        for row in rows:
            asked, given, choices = row.cell(question), row.cell(answer), self._choices(row)
            if not choices:
                cards.append(Card(asked, given))
            elif self._are_all_wrong and given:
                place = zlib.crc32(asked.encode(errors="replace")) % (len(choices) + 1)
                cards.append(Card(asked, given, [*choices[:place], given, *choices[place:]]))
            elif len(meant := {way(row, answer) for way in ways} - {""}) == 1:
                cards.append(Card(asked, meant.pop(), choices))
            else:
                why = "may be two of its options" if meant else "is none of its options"
                faults.append(
                    f"On line {row.line}, the answer {quoted(given)} {why}. "
                    "Give the right option’s letter or its text."
                )
        return cards

    def _choices(self, row: Row) -> list[str]:
        return [cell for column, cell in enumerate(row.cells) if cell and column in self._columns]

    def _by_text(self, row: Row, answer: int | None) -> str:
        """The option that the answer spells out, or else nothing."""
        given, choices = row.cell(answer), self._choices(row)
        alike = [choice for choice in choices if choice.casefold() == given.casefold()]
        if given in choices:
            return given
        return alike[0] if len(alike) == 1 else ""

    def _by_name(self, row: Row, answer: int | None) -> str:
        """The option whose letter or number the answer is, or else nothing."""
        name = _NAME.fullmatch(row.cell(answer))
        return row.cell(self._column_named.get(name[1].lower())) if name else ""
