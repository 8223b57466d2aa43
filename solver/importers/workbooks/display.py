"""A value as its number format shows it. xlfmt applies the format, in English.

A sheet takes its separators and the names of its months from the computer that it is opened on.
The design's language stands in for that.
"""

import locale
import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from babel import Locale, dates
from xlfmt import format_value

from solver.importers.cell_errors import OUT_OF_RANGE
from solver.words.language import Phrases, languages

# Built-in formats that mean "a date, in this computer's order", by their numbers. From 27 up they
# are East Asian ones, whose codes no file holds.
_LOCAL_DATES = {14, *range(27, 32), 36, *range(50, 55), 57, 58}
_LOCAL_DATE_AND_TIME = 22
_LOCAL_TIMES = {*range(32, 36), 55, 56}
_SYSTEM_DATE = re.compile(r"(?i)\[\$-(?:F800|x-sysdate)\]")
_WINDOWS_LOCALE = re.compile(r"(?i)\[\$-[\da-f]*?([\da-f]{3,4})\]")  # As in [$-407], for German.
_LITERAL = r'"[^"]*"|[\\_*].|\[(?![hHmMsS]+\])[^]]*\]'  # The parts of a code that show no value.
_SEPARATOR = re.compile(r"(?<![^\W\d])[.,](?=\d)")  # In 1,000.5, but not the stop of Rs.20.
_RAISED = str.maketrans("0123456789+-−=()abcdkmnxy", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵏᵐⁿˣʸ")
_LOWERED = str.maketrans("0123456789+-−=()aeiknx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢₖₙₓ")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|ème|o|º|ª")


class Display:
    """Shows the values of one workbook. `counts_from_1904` is its system of dates."""

    def __init__(self, language: str, counts_from_1904: bool) -> None:
        self._phrases = Phrases(language, {})
        self._locale = "en_GB" if language == "en" else self._phrases.code
        self._from_1904 = counts_from_1904

    def text(self, value: Any, code: str, format_number: int) -> str:
        """The `value` under the number format that has this `code` and this number."""
        if isinstance(value, str | bool):
            return str(format_value(value, code))
        try:
            return " ".join(self._number(value, code, format_number).split())
        except (ArithmeticError, ValueError):
            return OUT_OF_RANGE

    def _number(self, value: float, code: str, format_number: int) -> str:
        if format_number in _LOCAL_DATES or _SYSTEM_DATE.search(code):
            return self._date_in_words(value)
        if format_number == _LOCAL_DATE_AND_TIME:
            return f"{self._date_in_words(value)} {format_value(value, 'h:mm')}"
        if format_number in _LOCAL_TIMES:
            return str(format_value(value, "h:mm"))
        if re.search("[dhmsy]", re.sub(_LITERAL, "", code).lower()):
            return self._date(value, code)
        # A narrow column shows 1.23457E+11, but a card has room for the digits.
        is_whole = code.lower() == "general" and value == int(value) and abs(value) < 1e15
        english = str(int(value)) if is_whole else format_value(value, code)
        return _SEPARATOR.sub(lambda mark: self._phrases.number(mark[0]), english)

    def _date_in_words(self, days: float) -> str:
        """With the month's name, since 3/9 is in March for some readers and not for others."""
        year, month, day = map(int, format_value(days, "yyyy m d", self._from_1904).split())
        date = datetime(year, month, 1) + timedelta(day - 1)
        return dates.format_date(date, "long", self._locale)

    def _date(self, days: float, code: str) -> str:
        # xlfmt drops the bare separators of dd.mm.yyyy and mmm d, yyyy.
        escaped = re.sub(rf"({_LITERAL})|[.,](?!0)", lambda part: part[1] or f"\\{part[0]}", code)
        english = format_value(days, escaped, self._from_1904)
        names = _names_in(self._language_of(code), is_short="mmmm" not in code.lower())
        return re.sub(r"[A-Z][a-z]+", lambda word: names.get(word[0], word[0]), english)

    def _language_of(self, code: str) -> str:
        named = _WINDOWS_LOCALE.search(code)
        language = locale.windows_locale.get(int(named[1], 16), "")[:2] if named else ""
        return language if language in languages() else self._phrases.language_code


def _names_in(language: str, is_short: bool) -> dict[str, str]:
    """For each English name of a month or a day, the one in this language."""
    english, own = Locale("en"), Locale(language)
    # May is both a short and a long name, so the width that is in use comes last.
    widths = ["wide", "abbreviated"] if is_short else ["abbreviated", "wide"]
    return {
        name: translated["format"][width][number]
        for names, translated in ((english.months, own.months), (english.days, own.days))
        for width in widths
        for number, name in names["format"][width].items()
    }


def joined(runs: Iterable[tuple[str, str | None]]) -> str:
    """The runs of a cell's text as one. Each may be a "superscript" or a "subscript".

    >>> joined([("5", None), ("2", "superscript"), (" in the 1", None), ("st", "superscript")])
    '5² in the 1st'
    """
    return "".join(_shifted(text, position) for text, position in runs)


def _shifted(text: str, position: str | None) -> str:
    if position not in ("superscript", "subscript") or _ORDINAL_ENDING.fullmatch(text.strip()):
        return text
    mark, small = ("^", _RAISED) if position == "superscript" else ("_", _LOWERED)
    has_small_forms = all(ord(letter) in small or letter.isspace() for letter in text)
    return text.translate(small) if has_small_forms else f"{mark}({text})"
