"""One piece's game as a PRISM model, with exact probabilities."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError
from solver.markov.decisions import Decisions

MAX_PRISM_CELLS = 100_000
MAX_PRISM_MOVES = 2_000_000  # Of a game with choices: a file of about 150 MB.
_MAX_PRISM_INTEGER = 2**31 - 1

_Variables = dict[str, int]  # A state in PRISM: the value of each variable.
_Branch = tuple[int, _Variables, int]  # Its odds, where it leads, and its cost in turns.


class _Command(NamedTuple):
    action: str
    guard: _Variables
    branches: list[_Branch]


def prism_model(design: Design, at: Sequence[int] | None = None) -> bytes:
    """A Markov chain; or, if players choose, a Markov decision process with every option.

    `at` is the cell of each piece in a game under way, in place of the rules' start.
    """
    size = design.board.size
    if size > MAX_PRISM_CELLS:
        raise LimitError(
            f"The PRISM model is written for up to {MAX_PRISM_CELLS:,} cells. Use compile_chain."
        )
    game = CompiledGame(design.board, design.rules, at)
    states = _states(game)
    if game.strategies:
        if game.strategies.decisions.costs.size > MAX_PRISM_MOVES:
            raise LimitError(f"The PRISM model is written for up to {MAX_PRISM_MOVES:,} moves.")
        states = [state | {"throw": 0} for state in states]
        commands = list(_choices(game.strategies.decisions, states))
        kind, mean, rolling = "mdp", 'best solo mean is R{"turns"}min', " & throw=0"
    else:
        commands = list(_rolls(game, states))
        kind, mean, rolling = "dtmc", 'solo mean is R{"turns"}', ""
    guards = [*(command.guard for command in commands), states[-1]]
    lines = [
        f'// One piece alone. The {mean}=? [F "finished"]',
        f"{kind}\n\nmodule piece",
        *(
            f"  {name} : [0..{max(1, *(guard[name] for guard in guards))}] init {first};"
            for name, first in states[game.start].items()
        ),
        *map(_command_line, commands),
        f"  [] cell={size} -> true;\nendmodule\n",
        f'label "finished" = cell={size};\n\nrewards "turns"',
        *map(_reward_line, commands),
        f'endrewards\n\nrewards "rolls"\n  cell<{size}{rolling} : 1;\nendrewards\n',
    ]
    return "\n".join(lines).encode()


def _rolls(game: CompiledGame, states: list[_Variables]) -> Iterator[_Command]:
    chain = game.chain
    by_state = zip(states, chain.successors.T.tolist(), chain.costs.T.tolist(), strict=False)
    for state, successors, costs in by_state:
        ends = map(states.__getitem__, successors)
        yield _Command("", state, list(zip(chain.weights, ends, costs, strict=True)))


def _choices(decisions: Decisions, states: list[_Variables]) -> Iterator[_Command]:
    """A die leads to a `throw`, counted from 1, where the options are. A lone option needs none."""
    for number, state in enumerate(states[:-1]):
        successors, costs = (
            t[:, :, number].T.tolist() for t in (decisions.successors, decisions.costs)
        )
        moves = [
            list(zip(decisions.results, map(states.__getitem__, ends), turns, strict=True))
            for ends, turns in zip(successors, costs, strict=True)
        ]
        throws = count(1)
        for die, draws in enumerate(decisions.actions, 1):
            branches: list[_Branch] = []
            for weight, options in draws:
                thrown = state | {"throw": next(throws)}
                if len(options) == 1:
                    branches += [(weight * ways, *rest) for ways, *rest in moves[options[0]]]  # type: ignore[misc]
                    continue
                branches.append((weight * sum(decisions.results), thrown, 0))
                for option, move in enumerate(options, 1):
                    yield _Command(f"option{option}", thrown, moves[move])
            yield _Command(f"die{die}", state, branches)


def _command_line(command: _Command) -> str:
    weights: Counter[str] = Counter()
    for weight, end, _ in sorted(command.branches, key=lambda branch: list(branch[1].values())):
        weights["&".join(f"({name}'={value})" for name, value in end.items())] += weight
    moves = " + ".join(f"{_fraction(ways, weights.total())}:{end}" for end, ways in weights.items())
    return f"  [{command.action}] {_guard(command)} -> {moves};"


def _reward_line(command: _Command) -> str:
    """The command's mean cost in turns."""
    cost = sum(weight * turns for weight, _, turns in command.branches)
    total = sum(weight for weight, _, _ in command.branches)
    action = f"[{command.action}] " if command.action else ""
    return f"  {action}{_guard(command)} : {_fraction(cost, total)};"


def _guard(command: _Command) -> str:
    return " & ".join(f"{name}={value}" for name, value in command.guard.items())


def _states(game: CompiledGame) -> list[_Variables]:
    """Each state's variables. `memory` numbers the states of one cell, if any cell has several."""
    cells = game.cells.tolist()
    if len(set(cells)) == len(cells):
        return [{"cell": cell} for cell in cells]
    counters = {cell: count(1) for cell in cells}
    return [
        {"cell": cell, "memory": 0 if game.steps.state_of[cell] == state else next(counters[cell])}
        for state, cell in enumerate(cells)
    ]


def _fraction(numerator: int, denominator: int) -> str:
    """A fraction in lowest terms. Numbers too large for PRISM's integers are written as doubles."""
    top, bottom = Fraction(numerator, denominator).as_integer_ratio()
    point = ".0" if max(top, bottom) > _MAX_PRISM_INTEGER else ""
    return f"{top}{point}" if bottom == 1 else f"{top}{point}/{bottom}{point}"
