"""How large the labels' type is, and how much of a cell each then takes."""

from collections.abc import Mapping

from solver.render.textfit import leading, width, wrap

LABEL_PADDING = 2
IN_CELL = 96 - 2 * LABEL_PADDING  # The widest line of a label that stays in its cell.
LARGEST_MESSAGE = 16.0  # The type size of a label that shares its cell, as with a snake's head.
LARGEST_WORD = 22.0  # That of a label on a plain cell.
THREE_LINES = 50  # The height of a label that is not yet tall.
ONE_LARGE_LINE = 36  # The same, for type that is larger than a message's.


def shared_sizes(texts: Mapping[int, str], largest: float, least: float) -> dict[int, float]:
    """For each cell, the one size at which no more than one of these labels in eight is tall."""
    size = largest
    while size > least:
        tallest = THREE_LINES if size <= LARGEST_MESSAGE else ONE_LARGE_LINE
        if sum(height_in_cell(text, size) > tallest for text in texts.values()) <= len(texts) // 8:
            break
        size -= 0.5
    return dict.fromkeys(texts, max(size, least))


def height_in_cell(text: str, size: float) -> float:
    """The height of a label that is wrapped to a cell. With too wide a word, it counts as tall."""
    lines = wrap(text, IN_CELL / size)
    height = len(lines) * size * leading(text) + 2 * LABEL_PADDING
    is_too_wide = max(map(width, lines)) * size > IN_CELL
    return max(height, THREE_LINES + 1) if is_too_wide else height
