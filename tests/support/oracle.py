"""A second, plain reading of the rules, which lists every state of the whole game.

It shares no step, chain or solve with the solver. A state is (pieces, rolls, found): the pieces,
with the mover's first; the sixes in a row, if they are counted; and the pieces as the turn found
them, if it can be cancelled.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple


class Piece(NamedTuple):
    cell: int
    owed: int = 0


class Rolled(NamedTuple):
    pieces: tuple
    goes_on: bool
    taken: list  # The starts of the jumps.
    asked: bool = False
    earns: bool = False


def first_state(cells):
    return tuple(map(Piece, cells)), 0, None


def one_leg(board, rules, here, cells):
    size, floor = board.size, 1 if min(rules.starts) else 0
    if cells <= 0:
        return max(here + cells, floor) if cells and here > floor else None
    if here + cells <= size:
        return here + cells
    bounced = 2 * size - here - cells
    return {"stay": None, "win": size, "bounce": bounced if bounced > 0 else None}[rules.overshoot]


def target(board, rules, piece, roll, dice):
    """The cell that a roll aims at, or None."""
    here = piece.cell
    if here == 0 and dice in rules.first_throws:
        return rules.first_throws[dice]
    if here == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    cell = one_leg(board, rules, here, roll)
    while cell in board.move_again_cells:
        roll = -roll if here + roll > board.size else roll
        here, cell = cell, one_leg(board, rules, cell, roll)
        if cell is None:
            return here
    return cell


@cache
def throws(rules):
    """Each roll and its chance. A roll is its dice where a rule looks at them, else their sum."""
    count, _, sides = rules.die.partition("d") if isinstance(rules.die, str) else "1d0"
    if int(count or 1) > 1 and ("doubles" in rules.roll_again_on or rules.first_throws):
        every = list(product(range(1, int(sides) + 1), repeat=int(count)))
        ways = Counter(tuple(sorted(dice)) for dice in every)
    else:
        ways = Counter(dict(zip(*rules.odds, strict=True)))
    return {roll: Fraction(number, ways.total()) for roll, number in ways.items()}


def roll_once(board, rules, state, thrown, right):
    dice = thrown if isinstance(thrown, tuple) else getattr(thrown, "dice", (thrown,))
    roll, is_double = sum(dice), len(dice) > 1 and len(set(dice)) == 1
    (pieces, rolls, found), home = state, Piece(min(rules.starts))
    mover, *others = pieces
    earns = roll in rules.roll_again_on or (is_double and "doubles" in rules.roll_again_on)
    if earns and rolls == 2:
        back = {"skip": pieces, "cancel": found, "restart": (home, *others)}
        return Rolled(back[rules.three_sixes], False, [])
    cell, taken = target(board, rules, mover, roll, dice), []
    asked, end = cell in board.questions, board.jumps.get(cell)
    if cell is None or (asked and end is None and not right):
        return Rolled(pieces, earns, [], asked, earns)
    stops = asked and end is not None and (not right if end > cell else right)
    while cell in board.jumps and not stops:
        taken.append(cell)
        cell, stops = board.jumps[cell], board.chains == "one"
    is_hold = bool(others) and cell in board.hold_cells
    if rules.occupied == "block" and not is_hold and any(other.cell == cell for other in others):
        return Rolled(pieces, earns, [], asked, earns)
    if (rules.capture or rules.occupied == "swap") and cell not in (0, home.cell):
        sent = home if rules.capture else Piece(mover.cell)
        others = [sent if other.cell == cell else other for other in others]
    mover = Piece(cell, board.miss_turn.get(cell, 0))
    goes_on = (earns or cell in board.roll_again_cells) and not mover.owed and cell != board.size
    return Rolled((mover, *others), goes_on and not is_hold, taken, asked, earns)


def state_after(rules, state, rolled):
    """The mover is still first in it, even if the turn is over."""
    pieces, rolls, found = state
    if not rolled.goes_on:
        return rolled.pieces, 0, None
    return (
        rolled.pieces,
        rolls + 1 if rules.three_sixes != "play" and rolled.earns else 0,
        (found or pieces) if rules.three_sixes == "cancel" else None,
    )


def next_seat(state):
    mover, *others = state[0]
    return (*others, mover), 0, None


def is_held(board, piece, others):
    return (
        bool(others)
        and piece.cell in board.hold_cells
        and all(o.cell != piece.cell for o in others)
    )


def is_drawn(board, pieces):
    return all(
        is_held(board, piece, pieces[:at] + pieces[at + 1 :]) for at, piece in enumerate(pieces)
    )


def rolls_from(board, rules, state):
    """Each chance, roll, answer and result. The roll is None for a turn that is missed."""
    mover, *others = state[0]
    if mover.owed or is_held(board, mover, others):
        waited = mover._replace(owed=max(mover.owed - 1, 0))
        yield Fraction(1), None, True, Rolled((waited, *others), False, [])
        return
    chance = Fraction(str(rules.answer_chance)) if board.questions else Fraction(1)
    for roll, p in throws(rules).items():
        for right, share in ((True, chance), (False, 1 - chance)):
            if share:
                yield p * share, roll, right, roll_once(board, rules, state, roll, right)


def branches(board, rules, state):
    """Each chance, next state, whether the turn goes on, and the jumps taken."""
    for chance, _, _, rolled in rolls_from(board, rules, state):
        yield chance, state_after(rules, state, rolled), rolled.goes_on, rolled.taken


class Played(NamedTuple):
    """A roll of a game. Seats count from 0, and `cells` are by seat, after the roll."""

    seat: int
    roll: object
    right: bool
    start: int
    rolled: Rolled
    cells: list


def play(board, rules, random, most=200):
    """The rolls and missed turns of one game."""
    state, seat, seats = first_state(rules.starts), 0, rules.players
    for _ in range(most):
        ways = list(rolls_from(board, rules, state))
        ((_, roll, right, rolled),) = random.choices(ways, [way[0] for way in ways])
        cells = [rolled.pieces[(other - seat) % seats].cell for other in range(seats)]
        yield Played(seat, roll, right, state[0][0].cell, rolled, cells)
        if board.size in cells or is_drawn(board, rolled.pieces):
            return
        state = state_after(rules, state, rolled)
        if not rolled.goes_on:
            state, seat = next_seat(state), (seat + 1) % seats


def mean_turns(board, rules, start=None, counts_rolls=False):
    """Solo, by elimination in fractions over the states that can be reached."""
    states, rows = [first_state([rules.starts[0] if start is None else start])], {}
    for state in states:
        row = rows[state] = defaultdict(Fraction)
        for chance, after, goes_on, _ in branches(board, rules, state):
            row["turns"] += chance * (not state[0][0].owed if counts_rolls else not goes_on)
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
                    mover = after[0][0]
                    ending = (
                        "took" if watched in taken else "won" if mover[0] == board.size else None
                    )
                    key = ending or (after if goes_on else next_seat(after))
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
