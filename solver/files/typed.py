"""Values as people type them in a file: a whole number in quotes, or text without them."""

import re
from decimal import Decimal
from typing import Any

_MAX_DIGITS = 18

# "12.0" and "12,0" are twelve, but "1,000" and "1.000" could be a thousand.
_WHOLE = re.compile(r"'?([-+]?\d{1,18})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d[.,]?\d{0,17}[eE]\+?\d{1,2}")  # "1.2E+01", as spreadsheets write.


def whole(value: Any) -> Any:
    """The int that 12, "12", "12.0" or "1.2E+01" stands for.

    A Decimal becomes an int if it is whole, and else a float. Anything else comes back as it is.
    """
    if isinstance(value, str):
        if value.isdecimal() and len(value) <= _MAX_DIGITS:
            return int(value)
        text = value.strip()
        if match := _WHOLE.fullmatch(text):
            return int(match[1])
        if _SCIENTIFIC.fullmatch(text):
            number = whole(Decimal(text.replace(",", ".")))
            return number if type(number) is int else value
    if isinstance(value, Decimal) and value.is_finite():
        is_whole = abs(value.adjusted()) < _MAX_DIGITS and value == int(value)
        return int(value) if is_whole else float(value)
    return value


def as_text(value: Any) -> Any:
    """A number as text, and any other value as it is. A label such as 56 often lacks its quotes."""
    return str(value) if type(value) in (int, Decimal) else value
