"""Words and numbers as people read them, the same in the terminal, the dashboard and print."""

import re
import reprlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, islice

SHOWN_DIGITS = 7

STARTS_FORMULA = re.compile(r"['\s]*[-=+@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# Controls but for tab and line feed, direction overrides, and what UTF-8 or XML cannot hold.
CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class _Short(reprlib.Repr):
    """Shows a value from a file as its writer would know it, and not as Python holds it."""

    def repr1(self, x: object, level: int) -> str:
        if isinstance(x, Mapping):
            keys = [self.repr1(key, 0) for key in islice(x, 4)]
            return f"an object with {listed(keys, most=3)}" if keys else "an empty object"
        if isinstance(x, Decimal):
            return f"{x!s:.{self.maxother}}"
        return super().repr1(str(x) if isinstance(x, str) else x, level)


_short = _Short()
_short.maxlevel, _short.maxstring, _short.maxother = 2, 60, 40


def printable(text: str) -> str:
    """A user's text on one line, without the characters that could steer a terminal or a page."""
    return CONTROLS.sub("", _BREAKS.sub(" ", text))


def printable_lines(text: str) -> str:
    """Like `printable`, but the text keeps its lines."""
    return "\n".join(map(printable, text.split("\n")))


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not take for a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("Well done")
    ("'=1+1", 'Well done')
    """
    return f"'{text}" if STARTS_FORMULA.match(text) else text


def quoted(value: object) -> str:
    """A user's value, cut short enough to stand in a message."""
    try:
        return _short.repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """Items in a sentence, with `last` before the final one. Those past `most` are counted.

    >>> listed([1, 2, 3], "or"), listed(range(9), most=2)
    ('1, 2 or 3', '0, 1 and 7 more')
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def runs(cells: Iterable[int]) -> list[str]:
    """Rising cells, with three or more in a row joined.

    >>> runs([3, 4, 6, 7, 8])
    ['3', '4', '6 to 8']
    """
    names: list[str] = []
    for _, group in groupby(enumerate(cells), lambda pair: pair[1] - pair[0]):
        run = [str(cell) for _, cell in group]
        names += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return names


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "snake"), counted(1200, "cell")
    ('1 snake', '1,200 cells')
    """
    return f"{figure(count, 0)} {noun}{'' if count == 1 else 's'}"


def figure(value: float | None, decimals: int = 2, sign: str = "") -> str:
    """A number of any size, or a dash where there is none. A float has at most seven digits.

    An exact figure is proven to at least eight, so no digit of it that is shown can be wrong.

    >>> figure(1234.567), figure(285714.123, 4), figure(1.0945e52), figure(None), figure(2, 1, "+")
    ('1,234.57', '285,714.1', '1.0945e+52', '–', '+2.0')
    """
    if value is None:
        return "–"
    if not abs(value) < (1e9 if isinstance(value, int) else 10**SHOWN_DIGITS):
        return f"{value:{sign}.4e}"
    decimals = min(decimals, max(SHOWN_DIGITS - len(str(int(abs(value)))), 0))
    return f"{value:{sign}z,.{decimals}f}"


def percent(probability: float | None, is_estimate: bool = False) -> str:
    """A probability, never rounded to look certain or impossible.

    >>> percent(0.409), percent(0.99999), percent(1e-9), percent(1)
    ('40.9%', '>99.9%', '<0.1%', '100.0%')
    """
    if probability is None:
        return "–"
    about = "≈" if is_estimate else ""
    if 0 < probability < 0.0005:
        return f"{about}<0.1%"
    if 0.9995 <= probability < 1:
        return f"{about}>99.9%"
    return f"{about}{probability:.1%}"


def fraction_text(value: Fraction) -> str:
    """A fraction as p/q, at any length: Python's str refuses an integer of over 4,300 digits."""
    from gmpy2 import mpz

    return f"{mpz(value.numerator)}/{mpz(value.denominator)}"
