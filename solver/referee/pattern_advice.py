"""What to tell a user whose log was not understood: how to write its patterns."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable

from solver.referee.reading.names import TIME
from solver.referee.reading.patterns import EXAMPLE, searched_text

LINES_SAMPLED = 1000
LINES_OFFERED = 3
MOST_BLANKS = 9  # A line with more is a row of a printed board, or the like.


def pattern_advice(text: str) -> str:
    """A sentence with the log's commonest lines as flags, with a blank for each number."""
    lines = text.split("\n", LINES_SAMPLED)[:LINES_SAMPLED]
    wordings = Counter(_with_blanks(line) for line in lines if re.search(r"\d", line))
    usual = [wording for wording, _ in wordings.most_common() if wording.count("{}") <= MOST_BLANKS]
    advice = f"Say how a move is worded, as in {_flags([EXAMPLE])}."
    if not usual:
        return advice
    return f"{advice} Start from this, and fill in the fields: {_flags(usual[:LINES_OFFERED])}"


def _with_blanks(line: str) -> str:
    literal = searched_text(line).strip().replace("{", "{{").replace("}", "}}")
    return re.sub(rf"{TIME.pattern}|(?<![\w-])-\d+|\d+", "{}", literal)


def _flags(patterns: Iterable[str]) -> str:
    # After "=", a pattern that begins with a dash is not taken for a flag.
    return " ".join(
        f"--pattern{'=' if pattern.startswith('-') else ' '}{shlex.quote(pattern)}"
        for pattern in patterns
    )
