"""The counts that a text may give before its blocks of jumps, held against those blocks."""

import re

from solver.importers.boards.parse.text.lines import Line, goes_up, is_directed
from solver.importers.boards.words import heading_kind, lists_jumps, words_in

_COUNT_WORDS = {"number", "num", "no", "count", "total"}


def count_in(line: Line) -> tuple[int, str | None] | None:
    """A number that stands alone, or with a word such as snakes; and the kind that it counts."""
    numbers = re.findall(r"\d+", line.words)
    name = " ".join(word for word in words_in(line.words) if word not in _COUNT_WORDS)
    if line.is_comment or len(numbers) != 1 or len(numbers[0]) > 9:
        return None
    kind = heading_kind(name)
    return (int(numbers[0]), kind) if kind or not name or lists_jumps(name) else None


def start_of_names(lines: list[Line]) -> int:
    """Where the text ends with a count of players and that many names; or else its end."""
    for names, line in enumerate(reversed(lines[1:])):
        if names and line.numbers == [names]:
            return len(lines) - names - 1
        if line.jumps or not words_in(line.text) or len(re.findall(r"\d+", line.text)) > 1:
            break
    return len(lines)


class Counts:
    """`is_open` while a count waits for its block."""

    def __init__(self) -> None:
        self.is_open = self._were_given = False
        self._directions: list[set[bool]] = []  # In each counted block of no kind.
        self._uncounted: list[Line] = []
        self._claims: list[tuple[Line, int]] = []

    def open(self, count: int) -> None:
        self.is_open, self._were_given = count > 0, True

    def claim(self, line: Line, count: int) -> None:
        """For a count that stands apart from its jumps."""
        self._claims.append((line, count))

    def close(self, block: list[Line], kind: str | None) -> None:
        bare = [jump for line in block if line.is_bare for jump in line.jumps]
        if self.is_open and bare and not kind:
            self._directions.append(set(map(goes_up, bare)))
        elif not self.is_open and not kind:
            self._uncounted += [line for line in block if not (line.in_table or line.jumps[0].name)]
        self.is_open = False

    def faults(self, rows: list[Line], first_header: int) -> list[str]:
        """Above typed rows or a header, a bare pair may be a jump or something else."""
        is_alone = self._uncounted == rows[:1] and any(line.jumps[0].name for line in rows)
        is_doubtful = self._were_given or (is_alone and not is_directed(rows[0].jumps[0]))
        faults = [
            line.fault(
                "has no kind, count or header, as the other jumps have. "
                "Put snake or ladder before a jump, and size before rows and columns"
            )
            for line in self._uncounted
            if line.jumps[0].parts and (is_doubtful or line.number < first_header)
        ]
        found = sum(len(line.jumps) for line in rows)
        if found and self._claims and sum(count for _, count in self._claims) != found:
            faults.append(self._claims[0][0].fault("is not the count of the jumps. Correct it"))
        if len(self._directions) > 2 or self._directions in ([{True}] * 2, [{False}] * 2):
            faults.append(
                "Two counted blocks go the same way, so it is unclear which holds the snakes. "
                "Keep one board, and write snakes or ladders before each count."
            )
        return faults
