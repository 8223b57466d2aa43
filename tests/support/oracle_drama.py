"""The drama and the questions, by the tests' own model of the rules."""

from collections import defaultdict
from math import prod

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from tests.support import oracle


def one_turn(board, rules, state):
    """The chance of each state at the turn's end, with the mover first; and the mean questions."""
    rolling, ends, questions = {state: 1.0}, defaultdict(float), 0
    while sum(rolling.values()) > 1e-16:
        rolling, before = defaultdict(float), rolling
        for now, p in before.items():
            for chance, _, _, rolled in oracle.rolls_from(board, rules, now):
                after = oracle.state_after(rules, now, rolled)
                (rolling if rolled.goes_on else ends)[after] += p * chance
                questions += p * chance * rolled.asked
    return ends, questions


def leader(pieces):
    cells = [piece.cell for piece in pieces]
    return cells.index(max(cells)) if cells.count(max(cells)) == 1 else None


def whole_table(board, rules):
    """From the mean visits to each position, with the seat to play and the halfway leader."""
    size, seats = board.size, rules.players
    positions = [(oracle.first_state(rules.starts), 0, None)]
    numbers, turns, links, gains = {positions[0]: 0}, {}, [], []
    for number, (state, seat, first) in enumerate(positions):
        ends, questions = turns[state] = turns.get(state) or one_turn(board, rules, state)
        gain = defaultdict(float, turns=1, questions=questions)
        for after, p in ends.items():
            mover, *others = after[0]
            old, new = leader(state[0]), leader(after[0])
            gain["lead_changes"] += p * (None not in (old, new) and old != new)
            gain["idle"] += p * (mover.cell == state[0][0].cell)
            first_past = seat if first is None and mover.cell > size / 2 else first
            if mover.cell == size:
                gain[seat] += p
                gain["comeback"] += p * (first_past != seat)
                gain["close_finish"] += p * any(other.cell > 0.9 * size for other in others)
                continue
            position = oracle.next_seat(after), (seat + 1) % seats, first_past
            if position not in numbers:
                numbers[position] = len(positions)
                positions.append(position)
            links.append((p, numbers[position], number))
        gains.append(gain)
    chances, *cells = zip(*links, strict=True)
    count = len(positions)
    system = sparse.eye_array(count) - sparse.csc_array((chances, cells), (count, count))
    visits = spsolve(system.tocsc(), np.arange(count) == 0)
    keys = "turns", "questions", "lead_changes", "idle", "comeback", "close_finish", *range(seats)
    totals = {key: visits @ [gain[key] for gain in gains] for key in keys}
    return totals | {"idle": totals["idle"] / totals["turns"]}


def apart(board, rules, rounds=400):
    """For pieces that start on 0 and never meet or wait, where whole positions are too many."""
    size, seats, cells = board.size, rules.players, np.arange(board.size + 1)
    turn = np.zeros((size + 1, size + 1))  # A piece that has won is lost from it.
    for cell in range(size):
        for after, p in one_turn(board, rules, oracle.first_state([cell]))[0].items():
            turn[cell, after[0][0].cell] += p

    def history(first, kept):
        rows = [first]
        for _ in range(rounds):
            rows.append(rows[-1] @ turn * kept)
        return np.array(rows)

    def others(seat, by_round):
        return [
            by_round[1:] if other < seat else by_round[:-1]
            for other in range(seats)
            if other != seat
        ]

    on = history(cells == 0, cells < size)
    low, high = np.minimum.outer(cells, cells), np.maximum.outer(cells, cells)
    passes = np.array([(turn * (low < cell) * (cell < high)).sum(axis=1) for cell in cells]).T
    totals = defaultdict(float)
    for seat in range(seats):
        playing = prod(others(seat, on.sum(axis=1)))
        far_back = prod(others(seat, on @ (cells <= 0.9 * size)))
        totals["turns"] += on[:-1].sum(axis=1) @ playing
        totals["idle"] += on[:-1] @ turn.diagonal() @ playing
        totals["close_finish"] += on[:-1] @ turn[:, size] @ (playing - far_back)
        behind = others(seat, on.cumsum(axis=1) - on)
        for index, in_front in enumerate(others(seat, on)):
            alone = in_front * prod(behind[:index] + behind[index + 1 :])
            totals["lead_changes"] += (on[:-1] @ passes * alone).sum()

    short = history(cells == 0, cells <= size / 2)
    # By round, and by the turns since: a piece that was short then is still playing, or wins.
    still_playing = [history(row, cells < size).sum(axis=1) for row in short[: rounds // 3]]
    for now, row in enumerate(short[: rounds // 3 - 1]):
        wins = history(row @ turn * (cells > size / 2), 1)[:, size]
        for seat in range(seats):
            rest = still_playing[now + 1] ** seat * still_playing[now] ** (seats - 1 - seat)
            totals["holds_on"] += wins @ rest
    return totals | {"idle": totals["idle"] / totals["turns"], "comeback": 1 - totals["holds_on"]}
