"""A game that shares no code with the product, and its logs.

A move is a name, a roll, the cell before, the cell that the roll reaches, and the cell after any
jump. A style turns those five into text. Short ones call them n, r, a, t and b.
"""

import random

JUMPS = {3: 11, 6: 17, 9: 18, 14: 4, 19: 8, 22: 20, 24: 16, 27: 2}
NAMES = ["Ann Lee", "Bo", "Cy"]


def play(seed, jumps=JUMPS, players=2, overshoot="stay", start=0, hops=99, again=(), sides=6):
    """One game on 30 cells, as (name, roll, from, target, to)."""
    die, cells, moves, seat = random.Random(seed), [start] * players, [], 0
    while 30 not in cells:
        roll = die.randint(1, sides)
        to = cells[seat] + roll
        if to > 30:
            to = {"stay": cells[seat], "bounce": 60 - to, "win": 30}[overshoot]
        target = to
        for _ in range(hops * (to != cells[seat])):
            to = jumps.get(to, to)
        moves.append((NAMES[seat], roll, cells[seat], target, to))
        cells[seat], seat = to, (seat + (roll not in again)) % players
    return moves


def usual(name, roll, start, target, to):
    return f"{name} rolled a {roll} and moved from {start} to {to}"


def log(moves, style=usual):
    return [style(*move) for move in moves]


def jump(up, down=None):
    """The words for a move's jump from t to b, if it has one. `down` is for a snake."""
    return lambda t, b: "" if t == b else (down if down and b < t else up).format(t=t, b=b)
