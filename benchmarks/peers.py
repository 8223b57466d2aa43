"""What people use today, each from a jump list to the mean, with a vectorised matrix builder.

All of them play one six-sided die and stay put on overshoot. None checks the board or its answer.
"""

import tempfile
from fractions import Fraction
from pathlib import Path
from typing import Any

import flint
import numpy as np
import stormpy
from scipy import sparse
from scipy.sparse.linalg import spsolve as scipy_spsolve

from solver.support.arrays import Ints
from tests.support.boards import Jumps


def successors(size: int, jumps: Jumps, sides: int = 6) -> Ints:
    """The state after each roll (column) from each state (row). The finish is the last state."""
    rests = np.arange(size + 1)
    rests[list(jumps)] = list(jumps.values())
    while ((further := rests[rests]) != rests).any():
        rests = further
    is_state = rests == np.arange(size + 1)
    cells = np.flatnonzero(is_state)[:-1, None]
    targets = cells + np.arange(1, sides + 1)
    table: Ints = (np.cumsum(is_state) - 1)[rests[np.where(targets > size, cells, targets)]]
    return table


def _counts(size: int, jumps: Jumps) -> sparse.csr_array:
    """How many faces lead from each state to each state. The finish leads to itself."""
    table = successors(size, jumps)
    count = len(table) + 1
    columns = np.append(table, [count - 1] * 6)
    counts = sparse.csr_array((np.ones(6 * count), columns, np.arange(0, 6 * count + 1, 6)))
    counts.sum_duplicates()
    return counts


def _dense_system(size: int, jumps: Jumps) -> Ints:
    """6(I − Q), in whole numbers."""
    table = successors(size, jumps)
    count = len(table)
    places = table + np.arange(count)[:, None] * (count + 1)
    counts = np.bincount(places.ravel(), minlength=count * (count + 1)).reshape(count, -1)
    return 6 * np.eye(count, dtype=np.int64) - counts[:, :-1]


def numpy_solve(size: int, jumps: Jumps) -> float:
    system = _dense_system(size, jumps)
    return float(np.linalg.solve(system, np.full(len(system), 6.0))[0])


def spsolve(size: int, jumps: Jumps, order: str = "COLAMD") -> float:
    counts = _counts(size, jumps)[:-1, :-1]
    system = 6 * sparse.eye_array(counts.shape[0], format="csr") - counts
    return float(scipy_spsolve(system, np.full(counts.shape[0], 6.0), permc_spec=order)[0])


def spsolve_in_order(size: int, jumps: Jumps) -> float:
    """Short jumps leave the matrix nearly banded, so reordering it is wasted work."""
    return spsolve(size, jumps, "NATURAL")


def flint_solve(size: int, jumps: Jumps) -> Fraction:
    system = _dense_system(size, jumps)
    mean = flint.fmpz_mat(system.tolist()).solve(flint.fmpz_mat([[6]] * len(system)))[0, 0]
    return Fraction(int(mean.p), int(mean.q))


_TURNS_TO_WIN = stormpy.parse_properties('R=? [F "won"]')[0]


def components(matrix: Any, states: int, one: Any) -> Any:
    """A model's parts for Storm. It starts in the first state, and each step costs `one`."""
    number, models = type(one), stormpy.models
    labelling = models.StateLabeling(states)
    for label, state in (("init", 0), ("won", states - 1)):
        labelling.add_label(label)
        labelling.add_label_to_state(label, state)
    rewards = {"turns": models.SparseRewardModel[number]([one] * states)}
    return models.SparseModelComponents[number](matrix, labelling, rewards)


def _storm_mean(size: int, jumps: Jumps, sixths: list[Any], **options: Any) -> Any:
    number = type(sixths[0])
    counts = _counts(size, jumps).tocoo()
    count = counts.shape[0]
    builder = stormpy.datastructures.SparseMatrixBuilder[number](count, count, counts.nnz)
    chances = np.array(sixths)[counts.data.astype(int)]
    builder.add_next_values(counts.row.tolist(), counts.col.tolist(), chances.tolist())
    model = stormpy.models.SparseDtmc[number](components(builder.build(), count, sixths[6]))
    result = stormpy.model_checking(model, _TURNS_TO_WIN, only_initial_states=True, **options)
    return result.get_value(0)


def storm(size: int, jumps: Jumps) -> float:
    sixths = [faces / 6 for faces in range(7)]
    return float(_storm_mean(size, jumps, sixths, environment=stormpy.Environment()))


def storm_exact(size: int, jumps: Jumps) -> Fraction:
    sixths = [stormpy.Rational(f"{faces}/6") for faces in range(7)]
    return Fraction(str(_storm_mean(size, jumps, sixths)))


def prism_program(model: bytes) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "board.prism")).write_bytes(model)
        return stormpy.parse_prism_program(str(path))


def storm_on_prism(model: bytes) -> Fraction:
    """The exact solo mean that Storm finds for an exported model."""
    program = prism_program(model)
    queries = stormpy.parse_properties('R{"turns"}min=? [F "finished"]', program)
    chain = stormpy.build_model[stormpy.Rational](program, queries)
    return Fraction(
        str(stormpy.model_checking(chain, queries[0]).get_value(chain.initial_states[0]))
    )
