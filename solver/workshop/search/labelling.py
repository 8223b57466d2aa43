"""Puts a teacher's lists on a board: messages on the jumps, and words on plain cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from solver.design import Design
from solver.errors import SolverError
from solver.files.bundled import shipped_boards
from solver.game.board import Board
from solver.loading import load
from solver.workshop.search.looks import Places

CROSSED = 3.0  # The cost of a cell under a jump. Going d cells from a word's even place costs d².


class Lists(NamedTuple):
    """A line of `good` for each ladder, of `bad` for each snake, and `words` for plain cells."""

    good: Sequence[str] = ()
    bad: Sequence[str] = ()
    words: Sequence[str] = ()

    def cleared(self, design: Design) -> Design:
        """The design without its jumps' labels, and without its old words if there are new ones."""
        board = design.board
        labels = {
            cell: text
            for cell, text in design.labels.items()
            if cell in board.action_cells
            or cell in design.sign_jumps
            or not (cell in board.jumps or self.words)
        }
        old_prompts = set(design.prompt_cells) - labels.keys()
        board = (
            board.changed(questions=set(board.questions) - old_prompts) if old_prompts else board
        )
        return replace(design, board=board, labels=labels)

    def on(self, cleared: Design, board: Board) -> Design:
        """The design with this board, on which each list runs from the start to the finish."""
        labels = dict(cleared.labels)
        placed = {a: b for a, b in board.jumps.items() if a not in cleared.sign_jumps}
        for lines, goes_up in ((self.good, True), (self.bad, False)):
            starts = [start for start, end in placed.items() if (end > start) == goes_up]
            labels |= zip(starts, lines, strict=False)
        return with_words(
            replace(cleared, board=board, labels=labels), () if cleared.prompt else self.words
        )


def with_words(design: Design, words: Sequence[str]) -> Design:
    """Spread the words evenly over the plain cells, in order, in place of any that are there."""
    if not words:
        return design
    board = design.board
    plain = [cell for cell in range(1, board.size) if board.is_plain(cell)]
    if len(words) > len(plain):
        size = board.size + len(words) - len(plain)
        raise SolverError(f"{len(words)} words need a size of at least {size}, not {board.size}.")
    covered = Places(design, free=False).crossed_cells(board.jumps)[plain]
    even = (np.arange(len(words)) + 0.5) * len(plain) / len(words) - 0.5
    costs = np.square(np.arange(len(plain)) - even[:, None]) + CROSSED * covered
    # Each entry becomes the least cost of the words so far, with the last one on that cell.
    for word in range(1, len(words)):
        costs[word] += np.append(np.inf, np.minimum.accumulate(costs[word - 1])[:-1])
    labels = {cell: text for cell, text in design.labels.items() if cell not in plain}
    # From the last word back, each takes its cheapest cell before that of the next one.
    place = len(plain)
    for word in reversed(range(len(words))):
        place = int(costs[word, :place].argmin())
        labels[plain[place]] = words[word]
    return replace(design, labels=labels)


def unnamed_if_shipped(changed: Design) -> Design:
    """A board with other jumps keeps a shipped one's name only if it keeps that one's labels."""
    shipped = _shipped_by_name().get(changed.name) if changed.name else None
    if shipped is None or shipped.board.jumps == changed.board.jumps:
        return changed
    has_its_labels = changed.labels and Counter(changed.labels.values()) == Counter(
        shipped.labels.values()
    )
    return changed if has_its_labels else replace(changed, name="")


@cache
def _shipped_by_name() -> dict[str, Design]:
    return {design.name: design for design in map(load, shipped_boards().values())}
