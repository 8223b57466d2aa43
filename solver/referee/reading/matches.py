"""Joins what patterns found, line by line, into moves."""

from collections.abc import Iterable

from solver.game.throws import Throw
from solver.referee.reading.entry import FIRST_CELLS, Entry, whole_number

FIELDS = ("player", "roll", "from", "to")
LONGEST_ROUND = 30  # In moves, with extra rolls.

Match = dict[str, str]  # The text of each field that one pattern found. Spaces part a roll's dice.


def joined_moves(matches: Iterable[list[Match]]) -> list[Entry]:
    """The moves in each line's `matches`. A roll opens one, and its last cell ends it."""
    entries: list[Entry] = []
    player, start = "", None
    is_called = was_called = False  # Whether the next, or the last, roll's player was named.
    for number, on_line in enumerate(matches, 1):
        for found in on_line:
            cells = {key: whole_number(found[key], number) for key in FIELDS[2:] if key in found}
            player = found.get("player", player)
            if "roll" in found:
                start = cells.get("from", start)
                dice = [whole_number(die, number) for die in found["roll"].split(" ")]
                roll = Throw(dice) if len(dice) > 1 else dice[0]
                entries.append(Entry(number, player, roll, start, cells.get("to")))
                was_called, is_called, start = is_called or "player" in found, False, None
            elif "to" not in found:
                start = cells.get("from", start)
                is_called = is_called or "player" in found
            elif entries:
                move = entries[-1]
                if "player" in found and not was_called:  # The name comes after the roll.
                    move.player, was_called = player, True
                if found.get("player", move.player) == move.player:
                    if move.end is None and move.start is None:
                        move.start = cells.get("from")
                    move.end = cells["to"]
                elif cells["to"] not in FIRST_CELLS:
                    _end_earlier_move(entries, player, cells["to"])
    return entries


def _end_earlier_move(entries: list[Entry], player: str, cell: int) -> None:
    """Give a `player`'s last move its end if it has none, as a list after each round does."""
    for move in reversed(entries[-LONGEST_ROUND:]):
        if move.player == player:
            move.end = cell if move.end is None else move.end
            return
