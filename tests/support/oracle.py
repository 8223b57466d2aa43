"""A second, plain reading of the rules, which lists every state of the whole game.

It shares no step, chain or solve with the solver. A state is (pieces, rolls, found): each piece's
cell and turns to miss, with the mover's first; the sixes in a row, if they are counted;
and the pieces as the turn found them, if it can be cancelled.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import inf


def first_state(cells):
    return tuple((cell, 0) for cell in cells), 0, None


def roll_once(board, rules, state, roll, right):
    """The pieces afterwards, whether the turn goes on, and the jumps taken."""
    (pieces, rolls, found), size, home = state, board.size, min(rules.starts)
    (here, _), *others = pieces
    if roll in rules.roll_again_on and rolls == 2:
        back = {"skip": pieces, "cancel": found, "restart": ((home, 0), *others)}
        return back[rules.three_sixes], False, []
    cell, taken, floor = here + roll, [], 1 if home else 0
    if here == 0 and rules.enter_on:
        cell = 1 if roll in rules.enter_on else None
    elif roll <= 0:
        cell = max(cell, floor) if roll and here > floor else None
    elif cell > size:
        bounced = 2 * size - cell if 2 * size > cell else None
        cell = {"stay": None, "win": size, "bounce": bounced}[rules.overshoot]
    asked, end = cell in board.questions, board.jumps.get(cell)
    if cell is None or (asked and end is None and not right):
        return pieces, roll in rules.roll_again_on, []
    stops = asked and end is not None and (not right if end > cell else right)
    while cell in board.jumps and not stops:
        taken.append(cell)
        cell, stops = board.jumps[cell], board.chains == "one"
    if rules.capture and cell not in (0, home):
        others = [(home, 0) if other[0] == cell else other for other in others]
    missed = board.miss_turn.get(cell, 0)
    return (
        ((cell, missed), *others),
        (roll in rules.roll_again_on or cell in board.roll_again_cells)
        and not missed
        and cell != size,
        taken,
    )


def branches(board, rules, state):
    """Each chance, next state, whether the turn goes on, and the jumps taken."""
    pieces, rolls, found = state
    (here, owed), *others = pieces
    if owed:
        yield Fraction(1), (((here, owed - 1), *others), 0, None), False, []
        return
    chance = Fraction(str(rules.answer_chance)) if board.questions else Fraction(1)
    for roll, weight in zip(*rules.odds, strict=True):
        memory = (
            rolls + 1 if rules.three_sixes != "play" and roll in rules.roll_again_on else 0,
            (found or pieces) if rules.three_sixes == "cancel" else None,
        )
        for right, share in ((True, chance), (False, 1 - chance)):
            after, goes_on, taken = roll_once(board, rules, state, roll, right)
            if share:
                p = share * Fraction(weight, sum(rules.odds.weights))
                yield p, (after, *(memory if goes_on else (0, None))), goes_on, taken


def mean_turns(board, rules, start=None):
    """Solo, by elimination in fractions over the states that can be reached."""
    states, rows = [first_state([rules.starts[0] if start is None else start])], {}
    for state in states:
        row = rows[state] = defaultdict(Fraction)
        for chance, after, goes_on, _ in branches(board, rules, state):
            row["turns"] += chance * (not goes_on)
            if after[0][0][0] != board.size:
                row[after] += chance
                states += [after] * (after not in states)
    for state in reversed(states):
        row = rows.pop(state)
        if not (leaving := 1 - row.pop(state, 0)):
            return inf
        for other in rows.values():
            if share := other.pop(state, 0):
                for key, value in row.items():
                    other[key] += share * value / leaving
    return row["turns"] / leaving


def by_turn(board, rules, state, turns, watched=None):
    """For each turn from 1: the chance that it is won, and that the watched jump is first taken."""

    @cache
    def one_turn(state):
        rolling, ends = {state: 1.0}, defaultdict(float)
        while sum(rolling.values()) > 1e-17:
            rolling, rolled = defaultdict(float), rolling
            for before, p in rolled.items():
                for chance, after, goes_on, taken in one_roll(before):
                    mover, *others = after[0]
                    ending = (
                        "took" if watched in taken else "won" if mover[0] == board.size else None
                    )
                    key = ending or (after if goes_on else ((*others, mover), 0, None))
                    (rolling if goes_on and not ending else ends)[key] += p * chance
        return ends

    @cache
    def one_roll(state):
        return [(float(chance), *rest) for chance, *rest in branches(board, rules, state)]

    playing, wins, takes = {state: 1.0}, [], []
    for _ in range(turns):
        playing, before = defaultdict(float), playing
        for position, p in before.items():
            for after, chance in one_turn(position).items():
                playing[after] += p * chance
        wins.append(playing.pop("won", 0))
        takes.append(playing.pop("took", 0))
    return wins, takes


def solo_by_turn(board, rules, turns):
    return by_turn(board, rules, first_state(rules.starts[:1]), turns)[0]


def whole_game(board, rules, rounds, watched=None, state=None):
    """Each seat's wins, the chance that the watched jump is seen, and the mean turns."""
    state = state or first_state(rules.starts)
    seats = len(state[0])
    wins, takes = by_turn(board, rules, state, rounds * seats, watched)
    turns = sum(turn * p for turn, p in enumerate(wins, 1))
    return [sum(wins[seat::seats]) for seat in range(seats)], sum(takes), turns
