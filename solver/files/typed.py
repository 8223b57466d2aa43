"""Values as people type them in a file: a whole number in quotes, or text without them."""

import re
from decimal import Decimal
from typing import Any

# "12.0" and "12,0" are twelve, but "1,000" and "1.000" could be a thousand.
_WHOLE = re.compile(r"'?([-+]?\d{1,18})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d[.,]?\d{0,17}[eE]\+?\d{1,2}")


def whole(value: Any) -> Any:
    """The int that 12, 12.0, "12" or "1.2E+01" stands for. Anything else comes back as it is."""
    if isinstance(value, str):
        if value.isdecimal() and len(value) <= 18:
            return int(value)
        if match := _WHOLE.fullmatch(text := value.strip()):
            return int(match[1])
        if _SCIENTIFIC.fullmatch(text):
            number = whole(Decimal(text.replace(",", ".")))
            return number if type(number) is int else value
    if isinstance(value, Decimal) and value.is_finite():
        return int(value) if abs(value.adjusted()) < 18 and value == int(value) else float(value)
    return value


def as_text(value: Any) -> Any:
    """A label or an answer such as 56 is often written without quotes."""
    return str(value) if type(value) in (int, Decimal) else value
