"""The numbers in a text that are no jump: the size on its first line, and the counts of blocks."""

import re
from itertools import takewhile

from solver.files.draft import Draft
from solver.importers.boards.parse.text.lines import MAX_DIGITS, Line
from solver.importers.boards.tree import Node
from solver.importers.boards.words import heading_kind, lists_jumps, words_in

_YEARS = range(1900, 2100)


def read_opening(lines: list[Line], draft: Draft) -> None:
    """Make a first line of bare numbers a size, if it plainly is one. In doubt, it is a fault."""
    at = next((at for at, line in enumerate(lines) if line.jumps or line.numbers), 0)
    jumps = [jump for line in lines[at + 1 :] for jump in line.jumps]
    if not jumps or lines[at].in_table or any(heading_kind(line.words) for line in lines[:at]):
        return
    line, below = lines[at : at + 2]
    highest = max(part.number or 0 for jump in jumps for part in jump.parts[:2] or [jump])
    block = takewhile(lambda line: line.jumps or not line.numbers, lines[at + 1 :])
    opens_block = below.is_header or len(below.numbers) == 1 or heading_kind(below.words)
    is_apart = opens_block or all(jump.name for jump in jumps)
    match line.numbers:
        case [count] if count < max(3, highest / 4) or count == sum(
            len(line.jumps) for line in block
        ):
            return
        case [size] if size not in _YEARS or highest > size / 2:
            line.settings = [Node("size", size, line=line.number)]
        case [rows, columns, count] if count == len(jumps):
            line.settings = [Node("size", [rows, columns], line=line.number)]
        case [rows, columns] if highest <= rows * columns < 4 * highest and (
            is_apart or rows == columns
        ):
            line.settings = [Node("size", [rows, columns], line=line.number)]
        case [size]:
            draft.faults.append(
                line.fault(f"may be a year or the size. Remove it, or write size {size}")
            )
        case [first, second] if is_apart or _may_be_no_jump(
            lines[at : at + 3], len(jumps), highest
        ):
            fix = f"Write {first} -> {second} for a jump, or size {first} x {second}"
            draft.faults.append(line.fault(f"may be a jump, a size or counts. {fix}"))
    if line.settings:
        line.jumps = []
        draft.notes.append(f"Line {line.number}, {line.quoted}, was read as the size.")


def _may_be_no_jump(lines: list[Line], jumps: int, highest: int) -> bool:
    """True if the first line counts the `jumps` after it, or only it has an empty line below."""
    first, second = lines[0].numbers
    top, *others = (line.number for line in lines)
    is_spaced = others[0] > top + 1 and others[1:] == [others[0] + 1]
    counts = jumps == first + second or (jumps == second > 2 and first >= highest)
    return counts or (is_spaced and highest <= first * second < 4 * highest)


def count_in(line: Line) -> tuple[int, str | None] | None:
    """The count on a line such as "8" or "Snakes: 8", and the kind that it names, if any."""
    numbers = re.findall(r"\d+", line.words)
    if line.is_comment or len(numbers) != 1 or len(numbers[0]) > MAX_DIGITS:
        return None
    name = " ".join(words_in(line.words))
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
