"""The chain for other tools: a transition matrix as CSV, and a PRISM model."""

import operator
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import count

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError
from solver.game.position import Position

MAX_MATRIX_CELLS = 5000
MAX_PRISM_CELLS = 100_000
_MAX_PRISM_INTEGER = 2**31 - 1

_Variables = dict[str, int]  # A state in PRISM: the value of each variable.


def matrix_csv(design: Design, at: Sequence[int] | None = None) -> bytes:
    """As CSV, the probability that one roll leads from each state (row) to each state (column).

    `at` is the cell of each piece in a game under way, in place of the rules' start.
    """
    game = _compiled(design, MAX_MATRIX_CELLS, "matrix", at)
    matrix = game.matrix
    names = [_name(game.steps.position(state)) for state in range(len(game.cells))]
    lines = [",".join(["cell", *names])]
    for state, name in enumerate(names):
        row = ["0"] * len(names)
        entries = slice(matrix.indptr[state], matrix.indptr[state + 1])
        for column, chance in zip(matrix.indices[entries], matrix.data[entries], strict=True):
            row[column] = repr(float(chance))
        lines.append(",".join([name, *row]))
    return "\n".join([*lines, ""]).encode()


def _name(state: Position) -> str:
    """A state in words, such as "17 before roll 2 from 11"."""
    roll = f" before roll {state.sixes + 1}" if state.sixes else ""
    began = f" from {state.found[0].cell}" if state.found else ""
    memory = "".join(f" with {name} {value}" for name, value in state.mover.memory.items() if value)
    return f"{state.mover.cell}{roll}{began}{memory}"


def prism_model(design: Design, at: Sequence[int] | None = None) -> bytes:
    """One piece's game as a discrete-time Markov chain in PRISM, with exact probabilities.

    `at` is the cell of each piece in a game under way, in place of the rules' start.
    """
    game = _compiled(design, MAX_PRISM_CELLS, "PRISM model", at)
    size = design.board.size
    states = _prism_states(game)
    declarations = [
        f"  {variable} : [0..{max(1, *(state[variable] for state in states))}] init {first};"
        for variable, first in states[game.start].items()
    ]
    commands, rewards = _commands_and_rewards(game, states)
    lines = [
        '// One piece alone, and one step a roll. The solo mean is R{"turns"}=? [F "finished"]',
        "dtmc\n\nmodule piece",
        *declarations,
        *commands,
        f"  [] cell={size} -> true;\nendmodule\n",
        f'label "finished" = cell={size};\n\nrewards "turns"',
        *rewards,
        f'endrewards\n\nrewards "rolls"\n  cell<{size} : 1;\nendrewards\n',
    ]
    return "\n".join(lines).encode()


def _commands_and_rewards(
    game: CompiledGame, states: list[_Variables]
) -> tuple[list[str], list[str]]:
    """Two lines for each state but the finish: where a roll leads, and its mean cost in turns."""
    chain = game.chain
    total = sum(chain.weights)
    commands = []
    rewards = []
    for index, state in enumerate(states[:-1]):
        weights: Counter[int] = Counter()
        for to, weight in zip(chain.successors[:, index].tolist(), chain.weights, strict=True):
            weights[to] += weight
        moves = " + ".join(
            f"{_fraction(weight, total)}:{_update(states[to])}"
            for to, weight in sorted(weights.items())
        )
        guard = " & ".join(f"{variable}={value}" for variable, value in state.items())
        commands.append(f"  [] {guard} -> {moves};")
        cost = sum(map(operator.mul, chain.weights, chain.costs[:, index].tolist()))
        rewards.append(f"  {guard} : {_fraction(cost, total)};")
    return commands, rewards


def _update(state: _Variables) -> str:
    """A move to the state, such as (cell'=17)&(memory'=1)."""
    return "&".join(f"({variable}'={value})" for variable, value in state.items())


def _prism_states(game: CompiledGame) -> list[_Variables]:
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


def _compiled(design: Design, most: int, what: str, at: Sequence[int] | None) -> CompiledGame:
    """The design's chain, if it has at `most` that many cells. `what` names the export."""
    if design.board.size > most:
        raise LimitError(f"The {what} is written for up to {most:,} cells. Use compile_chain.")
    return CompiledGame(design.board, design.rules, at)
