"""The counts that a text may give before its blocks of jumps, held against those blocks."""

import re

from solver.importers.boards.parse.text.lines import MAX_DIGITS, Line, goes_up, is_directed
from solver.importers.boards.words import heading_kind, lists_jumps, words_in

_COUNT_WORDS = {"number", "num", "no", "count", "total"}


def count_in(line: Line) -> tuple[int, str | None] | None:
    """The count on a line such as "8" or "Snakes: 8", and the kind that it names, if any."""
    numbers = re.findall(r"\d+", line.words)
    name = " ".join(word for word in words_in(line.words) if word not in _COUNT_WORDS)
    if line.is_comment or len(numbers) != 1 or len(numbers[0]) > MAX_DIGITS:
        return None
    kind = heading_kind(name)
    return (int(numbers[0]), kind) if kind or not name or lists_jumps(name) else None


def start_of_names(lines: list[Line]) -> int:
    """The index of a last count of players, with that many names below it; or else `len(lines)`."""
    for names, line in enumerate(reversed(lines[1:])):
        if names and line.numbers == [names]:
            return len(lines) - names - 1
        if line.jumps or not words_in(line.text) or len(re.findall(r"\d+", line.text)) > 1:
            break
    return len(lines)


class Counts:
    """Follows the counts and the blocks of jumps through a text, to find where they disagree."""

    def __init__(self) -> None:
        self.is_open = False  # Whether a count waits for its block.
        self._were_given = False  # Whether any count has opened a block.
        # For each counted block of no kind: the values of `goes_up` among its jumps.
        self._directions: list[set[bool]] = []
        self._uncounted: list[Line] = []  # The jumps with no count, kind or header.
        self._claims: list[tuple[Line, int]] = []

    def open(self, count: int) -> None:
        """Record a count that matches the block below it."""
        self.is_open = count > 0
        self._were_given = True

    def claim(self, line: Line, count: int) -> None:
        """Record a count that stands apart from its jumps."""
        self._claims.append((line, count))

    def close(self, block: list[Line], kind: str | None) -> None:
        """Record a block of jumps. `kind` is that of its heading."""
        bare = [jump for line in block if line.is_bare for jump in line.jumps]
        if self.is_open and bare and not kind:
            self._directions.append(set(map(goes_up, bare)))
        elif not self.is_open and not kind:
            self._uncounted += [line for line in block if not (line.in_table or line.jumps[0].name)]
        self.is_open = False

    def faults(self, rows: list[Line], first_header: int) -> list[str]:
        """The faults of the whole text.

        `rows` are its lines of jumps, and `first_header` is the line number of a header, or 0.
        """
        faults = self._stray_pairs(rows, first_header)
        found = sum(len(line.jumps) for line in rows)
        if found and self._claims and sum(count for _, count in self._claims) != found:
            first_claim, _ = self._claims[0]
            faults.append(first_claim.fault("is not the count of the jumps. Correct it"))
        go_the_same_way = self._directions in ([{True}, {True}], [{False}, {False}])
        if len(self._directions) > 2 or go_the_same_way:
            faults.append(
                "Two counted blocks go the same way, so it is unclear which holds the snakes. "
                "Keep one board, and write snakes or ladders before each count."
            )
        return faults

    def _stray_pairs(self, rows: list[Line], first_header: int) -> list[str]:
        """A fault for each bare pair that is unlike the other jumps, and so may be a size."""
        is_alone = self._uncounted == rows[:1] and any(line.jumps[0].name for line in rows)
        is_doubtful = self._were_given or (is_alone and not is_directed(rows[0].jumps[0]))
        return [
            line.fault(
                "has no kind, count or header, as the other jumps have. "
                "Put snake or ladder before a jump, and size before rows and columns"
            )
            for line in self._uncounted
            if line.jumps[0].parts and (is_doubtful or line.number < first_header)
        ]
