"""The chain for other tools: a transition matrix as CSV, and a PRISM model."""

from collections import Counter
from fractions import Fraction

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError

MAX_MATRIX_CELLS = 5000
MAX_PRISM_CELLS = 100_000


def matrix_csv(design: Design) -> bytes:
    """The probability that one roll leads from each cell (row) to each cell (column)."""
    game = _compiled(design, MAX_MATRIX_CELLS, "matrix")
    cells, matrix = game.cells.tolist(), game.matrix
    lines = [",".join(map(str, ["cell", *cells]))]
    for state, cell in enumerate(cells):
        row, entries = ["0"] * len(cells), slice(*matrix.indptr[state : state + 2])
        for column, chance in zip(matrix.indices[entries], matrix.data[entries], strict=True):
            row[column] = repr(float(chance))
        lines.append(",".join([str(cell), *row]))
    return "\n".join([*lines, ""]).encode()


def prism_model(design: Design) -> bytes:
    """One piece's game as a DTMC, with exact probabilities."""
    game = _compiled(design, MAX_PRISM_CELLS, "PRISM model")
    chain, size, total = game.chain, design.board.size, sum(game.chain.weights)
    commands, rewards = [], []
    for state, cell in enumerate(game.cells[:-1].tolist()):
        weights: Counter[int] = Counter()
        for to, weight in zip(game.cells[chain.successors[:, state]], chain.weights, strict=True):
            weights[int(to)] += weight
        moves = " + ".join(f"{_number(w, total)}:(cell'={to})" for to, w in sorted(weights.items()))
        commands.append(f"  [] cell={cell} -> {moves};")
        cost = sum(map(int.__mul__, chain.weights, chain.costs[:, state].tolist()))
        rewards.append(f"  cell={cell} : {_number(cost, total)};")
    lines = [
        '// One step is one roll. The solo mean is R{"turns"}=? [F "finished"]',
        "dtmc\n\nmodule piece",
        f"  cell : [0..{size}] init {design.rules.starts[0]};",
        *commands,
        f"  [] cell={size} -> true;\nendmodule\n",
        f'label "finished" = cell={size};\n\nrewards "turns"',
        *rewards,
        f'endrewards\n\nrewards "rolls"\n  cell<{size} : 1;\nendrewards\n',
    ]
    return "\n".join(lines).encode()


def _number(numerator: int, denominator: int) -> str:
    top, bottom = Fraction(numerator, denominator).as_integer_ratio()
    point = ".0" if max(top, bottom) >= 2**31 else ""  # PRISM's integers have 32 bits.
    return f"{top}{point}" if bottom == 1 else f"{top}{point}/{bottom}{point}"


def _compiled(design: Design, most: int, what: str) -> CompiledGame:
    if design.board.size > most:
        raise LimitError(f"The {what} is written for up to {most:,} cells. Use compile_chain.")
    return CompiledGame(design.board, design.rules)
