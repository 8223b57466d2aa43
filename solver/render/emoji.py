"""Labels that are only emoji, which are drawn as pictures."""

import unicodedata

# These come before the text fonts for a picture, as some of those have emoji in black and white.
EMOJI_FONTS = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla")
EMOJI_SIDE = 1.25  # An emoji's width and height, in units of the font size.
MOST_IN_A_PICTURE = 3

_AS_EMOJI = "\ufe0f"  # The variation selector that asks for a picture.
_FIRST_PICTOGRAPH = "\u2300"  # Before it are signs such as ©, which are text unless they ask.


def emoji_count(label: str) -> int:
    """How many emoji a label has, if it has a few and nothing else. Otherwise 0.

    >>> [emoji_count(label) for label in ("🐶", "🇮🇳", "🍎 🍎", "🐶 dog", "7", "©")]
    [1, 1, 2, 0, 0, 0]
    """
    if label.isascii() or any(unicodedata.category(letter) == "Lo" for letter in label):
        return 0
    # Their tables are slow to load.
    from uniseg.emoji import emoji
    from uniseg.graphemecluster import grapheme_clusters

    signs = list(grapheme_clusters(label.replace(" ", "")))
    are_emoji = all(
        emoji(sign[0]) and (sign[0] >= _FIRST_PICTOGRAPH or _AS_EMOJI in sign) for sign in signs
    )
    return len(signs) if are_emoji and len(signs) <= MOST_IN_A_PICTURE else 0
