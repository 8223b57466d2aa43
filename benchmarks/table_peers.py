"""Whole games as PRISM models with a command for each seat and cell, built and checked by Storm."""

from collections import Counter
from itertools import product

import stormpy

from benchmarks.peers import prism_program
from tests.support.boards import Jumps

# The Dutch rules of the Goose.
FINISH, INN, HOLD = 63, 19, (31, 52)
GEESE = 5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59
GOOSE_JUMPS = {6: 12, 42: 30, 58: 0}
FIRST_THROWS = {(3, 6): 26, (4, 5): 53}


def capture(size: int, jumps: Jumps, players: int) -> list[float]:
    """The mean turns, and each seat's chance."""
    seats, commands = range(players), []
    playing = " & ".join(f"p{seat}<{size}" for seat in seats)
    for seat, cell in product(seats, (cell for cell in range(size) if cell not in jumps)):
        rolls = []
        for to in (jumps.get(c, c) if c <= size else cell for c in range(cell + 1, cell + 7)):
            hits = "".join(f"&(p{s}'=p{s}={to}?0:p{s})" for s in seats if s != seat)
            rolls.append(f"1/6:(p{seat}'={to})&(turn'={(seat + 1) % players}){hits}")
        commands.append(f"[] turn={seat} & p{seat}={cell} & {playing} -> {' + '.join(rolls)};")
    return _checked(size, players, commands, f"R=? [F !({playing})]")


def goose(players: int) -> list[float]:
    """The mean turns of the games that somebody wins, and each seat's chance.

    `inn` says that the piece on the inn has a turn to miss.
    """
    seats, commands = range(players), ["inn : bool;"]
    playing = " & ".join(f"p{seat}<{FINISH}" for seat in seats)
    cells = [cell for cell in range(FINISH) if cell not in (*GEESE, *GOOSE_JUMPS)]
    for seat, cell in product(seats, cells):
        here = f"[] turn={seat} & p{seat}={cell} & {playing}"
        passes, others = f"(turn'={(seat + 1) % players})", [s for s in seats if s != seat]
        waits = "inn" if cell == INN else f"!{_any_on(others, cell)}" if cell in HOLD else "false"
        ends = Counter(_goose_end(cell, dice) for dice in product(range(1, 7), repeat=2))
        rolls = []
        for to, ways in ends.items():
            blocked = "false" if to in HOLD else _any_on(others, to)
            inn = f"&(inn'=inn|!{blocked})" if to == INN else ""
            rolls.append(f"{ways}/36:(p{seat}'={blocked}?{cell}:{to})&{passes}{inn}")
        commands.append(f"{here} & !({waits}) -> {' + '.join(rolls)};")
        if waits != "false":
            commands.append(f"{here} & {waits} -> {passes}" + "&(inn'=false)" * (cell == INN) + ";")
    return _checked(FINISH, players, commands, f"R=? [F !({playing}) || F !({playing})]")


def _any_on(seats: list[int], cell: int) -> str:
    return "(" + "|".join(f"p{seat}={cell}" for seat in seats) + ")"


def _goose_end(cell: int, dice: tuple[int, ...]) -> int:
    if cell == 0 and (first := FIRST_THROWS.get((min(dice), max(dice)))):
        return first
    stride = sum(dice)
    while True:
        cell += stride
        if cell > FINISH:
            cell, stride = 2 * FINISH - cell, -stride
        if cell not in GEESE:
            return GOOSE_JUMPS.get(cell, cell)


def _checked(size: int, players: int, commands: list[str], mean: str) -> list[float]:
    """The answer to the query for the `mean`, and then each seat's chance."""
    seats = range(players)
    over = " | ".join(f"p{seat}={size}" for seat in seats)
    variables = [f"turn : [0..{players - 1}];", *(f"p{seat} : [0..{size}];" for seat in seats)]
    lines = ["dtmc module game", *variables, *commands, f"[] {over} -> true; endmodule"]
    program = prism_program("\n".join([*lines, "rewards true : 1; endrewards"]).encode())
    wins = (f"P=? [F p{seat}={size}]" for seat in seats)
    queries = stormpy.parse_properties(";".join([mean, *wins]), program)
    chain = stormpy.build_model[float](program, queries)
    results = (stormpy.model_checking(chain, query, only_initial_states=True) for query in queries)
    return [float(result.get_value(chain.initial_states[0])) for result in results]
