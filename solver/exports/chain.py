"""The chain for other tools: a transition matrix as CSV, and a PRISM model."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from solver.analysis.compiler import CompiledGame
from solver.design import Design
from solver.errors import LimitError
from solver.game.position import Position

MAX_MATRIX_CELLS = 5000
MAX_PRISM_CELLS = 100_000


def matrix_csv(design: Design, at: Sequence[int] | None = None) -> bytes:
    """The probability that one roll leads from each state (row) to each state (column)."""
    game = _compiled(design, MAX_MATRIX_CELLS, "matrix", at)
    cells, matrix = (
        [_name(state) for state in game.steps.states] or game.cells.tolist(),
        game.matrix,
    )
    lines = [",".join(map(str, ["cell", *cells]))]
    for state, cell in enumerate(cells):
        row, entries = ["0"] * len(cells), slice(*matrix.indptr[state : state + 2])
        for column, chance in zip(matrix.indices[entries], matrix.data[entries], strict=True):
            row[column] = repr(float(chance))
        lines.append(",".join([str(cell), *row]))
    return "\n".join([*lines, ""]).encode()


def _name(state: Position) -> str:
    roll = f" before roll {state.sixes + 1}" if state.sixes else ""
    began = f" from {state.found[0].cell}" if state.found else ""
    memory = "".join(f" with {name} {value}" for name, value in _memory(state).items() if value)
    return f"{state.mover.cell}{roll}{began}{memory}"


def _memory(state: Position) -> dict[str, int]:
    """Whatever else a rule has the piece remember."""
    fields = state.mover._asdict().items()
    return {name: int(value) for name, value in fields if name not in ("cell", "owed")}


def prism_model(design: Design, at: Sequence[int] | None = None) -> bytes:
    """One piece's game as a DTMC, with exact probabilities."""
    game = _compiled(design, MAX_PRISM_CELLS, "PRISM model", at)
    chain, size, total = game.chain, design.board.size, sum(game.chain.weights)
    names, commands, rewards = _prism_states(game), [], []
    for state, name in enumerate(names[:-1]):
        weights: Counter[int] = Counter()
        for to, weight in zip(chain.successors[:, state].tolist(), chain.weights, strict=True):
            weights[to] += weight
        moves = " + ".join(
            f"{_number(weight, total)}:" + "&".join(f"({k}'={v})" for k, v in names[to].items())
            for to, weight in sorted(weights.items())
        )
        guard = " & ".join(f"{variable}={value}" for variable, value in name.items())
        commands.append(f"  [] {guard} -> {moves};")
        cost = sum(map(int.__mul__, chain.weights, chain.costs[:, state].tolist()))
        rewards.append(f"  {guard} : {_number(cost, total)};")
    lines = [
        '// One piece alone, and one step a roll. The solo mean is R{"turns"}=? [F "finished"]',
        "dtmc\n\nmodule piece",
        *(
            f"  {variable} : [0..{max(1, *(name[variable] for name in names))}] init {first};"
            for variable, first in names[game.start].items()
        ),
        *commands,
        f"  [] cell={size} -> true;\nendmodule\n",
        f'label "finished" = cell={size};\n\nrewards "turns"',
        *rewards,
        f'endrewards\n\nrewards "rolls"\n  cell<{size} : 1;\nendrewards\n',
    ]
    return "\n".join(lines).encode()


def _prism_states(game: CompiledGame) -> list[dict[str, int]]:
    """Each state's value of each variable. `began` is the cell on which the turn began."""
    return [
        {"cell": s.mover.cell, "sixes": s.sixes, "began": s.found[0].cell if s.found else 0}
        | _memory(s)
        for s in game.steps.states
    ] or [{"cell": cell} for cell in game.cells.tolist()]


def _number(numerator: int, denominator: int) -> str:
    top, bottom = Fraction(numerator, denominator).as_integer_ratio()
    point = ".0" if max(top, bottom) >= 2**31 else ""  # PRISM's integers have 32 bits.
    return f"{top}{point}" if bottom == 1 else f"{top}{point}/{bottom}{point}"


def _compiled(design: Design, most: int, what: str, at: Sequence[int] | None) -> CompiledGame:
    if design.board.size > most:
        raise LimitError(f"The {what} is written for up to {most:,} cells. Use compile_chain.")
    return CompiledGame(design.board, design.rules, at)
