"""Finds a player's name in the words of a log."""

import re
from functools import lru_cache

YOU = "You"

# A logger's date or time: "2024-05-17T", "12:30:05,123" or "9:41 PM".
TIME = re.compile(
    r"[0-9](?:\d{0,3}+[-/]\d\d[-/]\d{1,4}T?|\d?+:\d\d(?::\d\d)?(?:[.,]\d+)?(?:Z| ?[AP]M)?)"
)
# A logger's level, and its own name: "game - INFO" or "INFO:root:".
_LOGGER = re.compile(r"(?:\b[\w.]+ - )?\b(?:INFO|DEBUG|WARN(?:ING)?)\b(?::[a-z_.]+:)?")
# What else may stand before a name: "Turn 3", a list's "7. ", or "info".
_COUNTER = re.compile(
    r"(?i)\b(?:turn|round|move|step|game)[ #:=]*\d+|^\W*\d+[.):]?\s+(?=\w)|\b(?:info|debug)\b"
)
# What may stand beside a name: "[main]", "(red)" or " at square 10".
_TAG = re.compile(r"\[[^\]]*\]|\([^)]*\)| (?:is )?(?:at|on) (?:position |cell |square )?\d+")
# Words around a name, once punctuation is gone: "It s Ann s turn", "Ann has" or "The" dice.
_FILLER = re.compile(
    r"(?i)^(?:(?:now|next|it s|it is|the|rolling|dice|die)\b ?)+"
    r"|(?: s)?(?: (?:turn|has|have|is|are|just|then|now|new|current|dice|die))*$"
)
_PROMPT = r"\b(?:please )?(?:press|hit|tap|click|type|push)\b"
# Each way to say whose turn it is. The group holds the name.
_TURNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"([^.!?]*?)['’]s (?:turn|go)\b",
        r"\byour turn, *([^.!?:,]+)",
        r"\b(?:turn (?:of|for)|(?:current|next) player(?: is)?|turn(?=:))\b:? *([^\W\d][^.!?:,]*)",
        rf"^(.*?)[,:-]\s*(?:(?:it(?:['’]s| is) )?your (?:turn|go)\b|{_PROMPT}|roll the di)",
        rf"^\W*(player ?\w+)\W*(?:$|turn\b|{_PROMPT})",
        r"\bto (?:roll|throw)(?: the dic?e)?(?:,| for) *([^.!?:,]+)",
        r"^(\w+(?: \w+)?) (?:to (?:play|move)|is (?:rolling|playing))\W*$",
        rf"^(.*?)(?:,? you are| is) (?:currently )?(?:on|at)\b.*{_PROMPT}.*\bto (?:roll|throw)",
        r"\b(you)r turn\b",
    )
]
# A prompt that waits for a key has no line end, so the roll follows it on the same line.
_UP_TO_PROMPT = re.compile(
    rf"(?i)^.*{_PROMPT}.*?\bto (?:roll|throw|play|continue)(?: (?:the|a|your) dic?e)?"
)
_YOU = re.compile(r"(?:\by|Y)our?$")  # It may be joined to a prompt, as in "rollYou".


@lru_cache(maxsize=4096)
def plain_name(words: str) -> str:
    """The name in `words` that hold little else, without a logger's prefix.

    >>> [plain_name(words) for words in ("[INFO] Turn 3: Ann Lee ", "[Ann] ", "7. Player 2: ")]
    ['Ann Lee', 'Ann', 'Player 2']
    """
    words = _COUNTER.sub(" ", _LOGGER.sub(" ", words))
    untagged = _TAG.sub(" ", words)
    name = " ".join(re.findall(r"\w+", untagged if re.search(r"\w", untagged) else words))
    name = _FILLER.sub("", name)
    return YOU if name.lower() in ("you", "your") else name


def whose_turn(words: str) -> str:
    """The player whom the `words` call on to play, or ""."""
    names = (plain_name(found[1]) for turn in _TURNS if (found := turn.search(words)))
    return next(filter(None, names), "")


@lru_cache(maxsize=4096)
def subject(words: str) -> str:
    """Who acts, from the `words` before a verb.

    >>> subject("Ann, press Enter to roll: You "), subject("Press Enter to roll... Bo ")
    ('Ann', 'Bo')
    """
    name = plain_name(_UP_TO_PROMPT.sub("", words))
    if name and not _YOU.search(name):
        return name
    if called := whose_turn(re.sub(r"You\b.*", "", words)):
        return called
    addressed = re.fullmatch(r"(?i)(.+)[,:] *you\b.*", words)  # "Ann, you rolled"
    return (plain_name(addressed[1]) if addressed else "") or (YOU if name else "")
