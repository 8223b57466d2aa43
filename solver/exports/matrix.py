"""The chain as a transition matrix in CSV."""

from collections import Counter
from fractions import Fraction

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError
from solver.game.position import Position

MAX_MATRIX_CELLS = 5000


def matrix_csv(design: Design, exact: bool = False) -> bytes:
    """The probability that one roll leads from each state (row) to each state (column).

    If `exact`, those are fractions.
    """
    if design.board.size > MAX_MATRIX_CELLS:
        raise LimitError(
            f"The matrix is written for up to {MAX_MATRIX_CELLS:,} cells. Use compile_chain."
        )
    game = CompiledGame(design.board, design.rules)
    chain, total = game.chain, sum(game.chain.weights)
    names = [_name(game.steps.position(state)) for state in range(len(game.cells))]
    staying = [chain.end] * len(chain.weights)
    lines = [",".join(["cell", *names])]
    for name, successors in zip(names, [*chain.successors.T.tolist(), staying], strict=True):
        weights: Counter[int] = Counter()
        for successor, weight in zip(successors, chain.weights, strict=True):
            weights[successor] += weight
        row = ["0"] * len(names)
        for column, weight in weights.items():
            row[column] = str(Fraction(weight, total) if exact else weight / total)
        lines.append(",".join([name, *row]))
    return "\n".join([*lines, ""]).encode()


def _name(state: Position) -> str:
    """A state in words, such as "17 before roll 2 from 11"."""
    roll = f" before roll {state.sixes + 1}" if state.sixes else ""
    began = f" from {state.found[0].cell}" if state.found else ""
    memory = "".join(f" with {name} {value}" for name, value in state.mover.memory.items() if value)
    return f"{state.mover.cell}{roll}{began}{memory}"
