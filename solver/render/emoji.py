"""Emoji that stand alone in a label, or before its words, are drawn as a picture."""

import unicodedata
from itertools import takewhile
from typing import NamedTuple

# These come before the text fonts for a picture, as some of those have emoji in black and white.
EMOJI_FONTS = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla")
EMOJI_SIDE = 1.25  # An emoji's width and height, in units of the font size.
MOST_IN_A_PICTURE = 3

_AS_EMOJI = "\ufe0f"  # The variation selector that asks for a picture.
_FIRST_PICTOGRAPH = "\u2300"  # Before it are signs such as ©, which are text unless they ask.


class Emoji(NamedTuple):
    """A few emoji as a picture. `aspect` is their number."""

    text: str
    aspect: int


def split_emoji(label: str) -> tuple[Emoji | None, str]:
    """The emoji that make a label's picture, if any do, and the rest of it.

    >>> split_emoji("🍎 🍎"), split_emoji("🇮🇳 India")[1], split_emoji("🍎 + 2"), split_emoji("©")
    ((Emoji(text='🍎🍎', aspect=2), ''), 'India', (None, '🍎 + 2'), (None, '©'))
    """
    if not may_have_emoji(label):
        return None, label
    from uniseg.graphemecluster import grapheme_clusters  # Its tables are slow to load.

    signs = list(grapheme_clusters(label))
    first = list(takewhile(lambda sign: sign == " " or _is_emoji(sign), signs))
    shown, rest = [sign for sign in first if sign != " "], signs[len(first) :]
    is_caption = not rest or (rest[0][0].isalnum() and not any(map(_is_emoji, rest)))
    if not (0 < len(shown) <= MOST_IN_A_PICTURE and is_caption):
        return None, label
    return Emoji("".join(shown), len(shown)), "".join(rest)


def may_have_emoji(text: str) -> bool:
    """A quick test. An emoji that is newer than Python's tables has no category yet."""
    return _AS_EMOJI in text or any(unicodedata.category(c) in ("So", "Cn") for c in text)


def _is_emoji(sign: str) -> bool:
    from uniseg.emoji import emoji

    return bool(emoji(sign[0])) and (sign[0] >= _FIRST_PICTOGRAPH or _AS_EMOJI in sign)
