"""A second, plain reading of the rules. It shares no step, chain or solve with the solver."""

from collections import defaultdict
from fractions import Fraction
from math import inf, prod


def outcomes(board, rules, position):
    """Each roll's chance, new position, turns missed, whether it rolls again, and jumps taken."""
    size = board.size
    for roll, weight in zip(*rules.odds, strict=True):
        cell, taken = position + roll, []
        if position == 0 and rules.enter_on:
            cell = 1 if roll in rules.enter_on else 0
        elif cell > size:
            cell = {"stay": 0, "win": size, "bounce": 2 * size - cell}[rules.overshoot]
        while cell in board.jumps:
            taken.append(cell)
            cell = board.jumps[cell]
        to, missed = (cell, board.miss_turn.get(cell, 0)) if cell > 0 else (position, 0)
        again = roll in rules.roll_again_on and not missed and to != size
        yield Fraction(weight, sum(rules.odds.weights)), to, missed, again, taken


def mean_turns(board, rules):
    """By Gauss-Jordan elimination in fractions, over the positions that can be reached."""
    cells = [rules.starts[0]]
    for cell in cells:
        found = {to for _, to, *_ in outcomes(board, rules, cell)}
        cells += found - {*cells, board.size}
    rows = []
    for cell in cells:
        row = [Fraction(other == cell) for other in cells] + [Fraction(0)]
        for chance, to, missed, again, _ in outcomes(board, rules, cell):
            row[-1] += chance * (0 if again else 1 + missed)
            if to != board.size:
                row[cells.index(to)] -= chance
        rows.append(row)
    for i in range(len(rows)):
        if not rows[i][i]:
            return inf
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [
            [a - row[i] * b for a, b in zip(row, pivot, strict=True)] if row[i] else row
            for row in rows
        ]
        rows[i] = pivot
    return rows[0][-1]


def by_turn(board, rules, start, turns, watched=None):
    """For each turn from 1: the chance to finish on it, and to be stopped by the watched jump."""
    moves = {
        cell: [(float(p), *rest) for p, *rest in outcomes(board, rules, cell)]
        for cell in range(board.size)
    }
    waiting, finishes, takes = {(start, 0): 1.0}, [], []
    for _ in range(turns):
        after = defaultdict(float, {(c, w - 1): p for (c, w), p in waiting.items() if w})
        rolling, finished, took = {c: p for (c, w), p in waiting.items() if not w}, 0, 0
        while sum(rolling.values()) > 1e-18:
            rolling, rolled = defaultdict(float), rolling
            for cell, p in rolled.items():
                for chance, to, missed, again, taken in moves[cell]:
                    if watched in taken:
                        took += p * chance
                    elif to == board.size:
                        finished += p * chance
                    elif again:
                        rolling[to] += p * chance
                    else:
                        after[to, missed] += p * chance
        waiting = after
        finishes.append(finished)
        takes.append(took)
    return finishes, takes


def table(board, rules, rounds, watched=None):
    """Each seat's wins, the chance that the watched jump is seen, and the table's mean turns."""
    seats = [by_turn(board, rules, start, rounds, watched) for start in rules.starts]
    playing, wins, seen, turns = [1.0] * len(seats), [0.0] * len(seats), 0, 0
    for turn in range(rounds):
        for seat, (finishes, takes) in enumerate(seats):
            others = prod(playing[:seat] + playing[seat + 1 :])
            turns += others * playing[seat]
            wins[seat] += others * finishes[turn]
            seen += others * takes[turn]
            playing[seat] -= finishes[turn] + takes[turn]
    return wins, seen, turns
