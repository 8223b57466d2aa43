"""A second, plain reading of the rules, which lists every state of the whole game.

It shares no step, chain or solve with the solver. A state is (pieces, rolls, found): the pieces,
with the mover's first; the sixes in a row, if they are counted; and the pieces as the turn found
them, if it can be cancelled.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import chain, product
from math import inf
from typing import NamedTuple

from solver.game.dice import read_die

MOST_SWEEPS = 3000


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
def throws(rules, die):
    """Each roll and its chance. A roll is its dice where a rule looks at them, else their sum."""
    count, _, sides = die.partition("d") if isinstance(die, str) else "1d0"
    looks = "doubles" in rules.roll_again_on or rules.first_throws or rules.pick != "sum"
    if int(count or 1) > 1 and looks:
        every = list(product(range(1, int(sides) + 1), repeat=int(count)))
        ways = Counter(tuple(sorted(dice)) for dice in every)
    else:
        ways = Counter(dict(zip(*read_die(die)[1], strict=True)))
    return {roll: Fraction(number, ways.total()) for roll, number in ways.items()}


def choices_after(rules, thrown):
    """Each number, direction and whether to climb, in the order in which ties go."""
    numbers = [sum(thrown)] if isinstance(thrown, tuple) else [thrown]
    if isinstance(thrown, tuple) and rules.pick != "sum":
        numbers = numbers * (rules.pick == "any") + sorted(set(thrown), reverse=True)
    ways, climbs = [1, -1][: 1 + rules.either_way], [True, False][: 1 + rules.optional_ladders]
    return list(product(numbers, ways, climbs))


def roll_once(board, rules, state, thrown, right, choice=(None, 1, True)):
    dice = thrown if isinstance(thrown, tuple) else getattr(thrown, "dice", (thrown,))
    is_double = len(dice) > 1 and len(set(dice)) == 1
    roll, way, climbs = choice
    if roll is None or (state[0][0].cell == 0 and dice in rules.first_throws):
        roll = sum(dice)
    if state[0][0].cell == 0 and rules.enter_on:
        way = 1
    (pieces, rolls, found), home = state, Piece(min(rules.starts))
    mover, *others = pieces
    earns = roll in rules.roll_again_on or (is_double and "doubles" in rules.roll_again_on)
    if earns and rolls == 2:
        back = {"skip": pieces, "cancel": found, "restart": (home, *others)}
        return Rolled(back[rules.three_sixes], False, [])
    cell, taken = target(board, rules, mover, way * roll, dice), []
    end = board.jumps.get(cell)
    declines = not climbs and end is not None and end > cell
    asked = cell in board.questions and not declines
    if cell is None or (asked and end is None and not right):
        return Rolled(pieces, earns, [], asked, earns)
    stops = declines or (asked and end is not None and (not right if end > cell else right))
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
    for p, roll, choice in plays(board, rules, state):
        for right, share in answers(board, rules):
            yield p * share, roll, right, roll_once(board, rules, state, roll, right, choice)


def answers(board, rules):
    chance = Fraction(str(rules.answer_chance)) if board.questions else Fraction(1)
    return [(right, share) for right, share in ((True, chance), (False, 1 - chance)) if share]


def plays(board, rules, state):
    """Each chance, roll and choice, as the rules' strategy plays."""
    dice = rules.choose_die or [rules.die]
    if rules.strategy == "random" or not rules.has_choices:
        return [
            (p / len(dice) / len(choices_after(rules, roll)), roll, choice)
            for die in dice
            for roll, p in throws(rules, die).items()
            for choice in choices_after(rules, roll)
        ]
    (mover, *_), rolls, found = state
    return planned(board, rules, ((mover,), rolls, found and found[:1]))


@cache
def prospects(board, rules, state):
    """For a piece alone. By die, roll and choice: each answer's chance, next state and turns."""

    def results(roll, choice):
        for right, share in answers(board, rules):
            rolled = roll_once(board, rules, state, roll, right, choice)
            (piece,), *rest = state_after(rules, state, rolled)
            yield (
                float(share),
                ((piece._replace(owed=0),), *rest),
                (not rolled.goes_on) + piece.owed,
            )

    return [
        [
            (
                p,
                roll,
                {choice: list(results(roll, choice)) for choice in choices_after(rules, roll)},
            )
            for roll, p in throws(rules, die).items()
        ]
        for die in rules.choose_die or [rules.die]
    ]


def first_best(keys, worth, otherwise=None):
    least = min(map(worth, keys))
    if least == inf:
        return otherwise
    return next(key for key in keys if worth(key) <= least + 1e-9)


@cache
def planned(board, rules, state):
    def by(value, otherwise=None):
        def mean(results):
            return sum(p * value(after, turns) for p, after, turns in results)

        dice = prospects(board, rules, state)
        die = first_best(
            range(len(dice)),
            lambda die: sum(p * min(map(mean, ways.values())) for p, _, ways in dice[die]),
            otherwise and otherwise[0],
        )
        choices = [
            [
                first_best(ways, lambda c, w=ways: mean(w[c]), otherwise and otherwise[1][d][r])
                for r, (_, _, ways) in enumerate(rolls)
            ]
            for d, rolls in enumerate(dice)
        ]
        return die, choices

    die, choices = furthest = by(lambda after, turns: -after[0][0].cell)
    if rules.strategy == "best":
        left = turns_left(board, rules)
        die, choices = by(lambda after, turns: turns + left[after], furthest)
    rolls = prospects(board, rules, state)[die]
    return [(p, roll, choice) for (p, roll, _), choice in zip(rolls, choices[die], strict=True)]


@cache
def turns_left(board, rules):
    """Under the best play, by value iteration over the states from which a finish is sure."""
    states = {first_state([cell]): None for cell in range(board.size)}
    waiting, finish = list(states), first_state([board.size])
    if rules.occupied == "block" and rules.three_sixes != "play":  # Blocked sixes lead to these.
        found = (
            [(Piece(c),) for c in range(board.size)] if rules.three_sixes == "cancel" else [None]
        )
        waiting += product([state[0] for state in states], range(3), found)
        waiting = [s for s in waiting if s[1] or s[2] or s in states]
    for state in waiting:
        states[state] = dice = prospects(board, rules, state)
        for _, _, ways in chain(*dice):
            for _, after, _ in chain(*ways.values()):
                if after != finish and after not in states:
                    states[after] = None
                    waiting.append(after)

    def can_get_on(state, safe, near):
        for rolls in states[state]:
            sound = [
                [way for way in ways.values() if all(after in safe for _, after, _ in way)]
                for _, _, ways in rolls
            ]
            if all(sound) and any(after in near for _, after, _ in chain(*chain(*sound))):
                return True
        return False

    safe, near = None, {*states, finish}
    while safe != near:
        safe, near = near, {finish}
        while more := {s for s in safe - near if can_get_on(s, safe, near)}:
            near |= more
    left = {state: 0.0 if state in safe else inf for state in [*states, finish]}
    for _ in range(MOST_SWEEPS):
        before = dict(left)
        for state in sorted(safe - {finish}, key=lambda state: -state[0][0].cell):
            left[state] = min(
                sum(
                    p.numerator
                    / p.denominator
                    * min(sum(q * (t + left[s]) for q, s, t in way) for way in ways.values())
                    for p, _, ways in rolls
                )
                for rolls in states[state]
            )
        if all(left[state] - before[state] < 1e-13 for state in safe):
            return left
    raise TimeoutError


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
