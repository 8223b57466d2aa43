"""Small helpers for values that are checked once and then never change."""

from numbers import Integral
from typing import Any, NoReturn, TypeGuard, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(dict[Key, Value]):
    """A dict that cannot be changed, and so can be hashed."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This mapping cannot be changed. Build a new value instead.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def is_whole(value: object) -> TypeGuard[int]:
    """True for an integer, NumPy's too, but not for True or False."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def is_between(value: object, low: int, high: int) -> bool:
    """True for a whole number from `low` to `high`."""
    return is_whole(value) and low <= value <= high


def number_in(text: str) -> int | float | str:
    """Text that is no number stays text, so that its fault is listed with all the others."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def numbers_in(text: str) -> list[int | float | str]:
    """A list as it is typed.

    >>> numbers_in("1, 6"), numbers_in("none")
    ([1, 6], [])
    """
    return [number_in(part) for part in text.split(",") if part.strip().lower() not in ("", "none")]


def settle(frozen: object, **fields: object) -> None:
    """Store checked values on a frozen dataclass, from its constructor."""
    vars(frozen).update(fields)
