"""`check`: takes a log or lengths in any of their forms, and gives the verdict."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solver.design import Design, as_design
from solver.errors import SolverError, WrongTypeError, blaming
from solver.files.disk import Source, file_and_sheet, read_bytes
from solver.game.board import Board
from solver.game.rulebook import MAX_PLAYERS
from solver.game.rules import Rules
from solver.game.values import is_between
from solver.importers.decode import content_of
from solver.importers.workbooks.reader import is_container
from solver.referee.log_check import check_log
from solver.referee.move_check import MoveFunction, check_moves
from solver.referee.reading.entry import COLOURS
from solver.referee.reading.lengths import read_lengths
from solver.referee.reading.patterns import Patterns
from solver.referee.verdict import Verdict
from solver.support.arrays import Ints
from solver.words.messages import with_code
from solver.words.text import listed, quoted


def check(
    board: Board | Design,
    rules: Rules | None = None,
    *,
    move: MoveFunction | None = None,
    log: Source | Iterable[str | dict[str, Any]] | None = None,
    lengths: Source | Iterable[int] | None = None,
    of: str | None = None,
    pattern: str | Sequence[str] | None = None,
    test_die: bool = False,
    players: int | None = None,
    thorough: bool = False,
) -> Verdict:
    """Whether another program agrees with the rules. Give `move`, `log` or `lengths`.

    - `board`: a board, or a design with its own rules.
    - `rules`: replace the design's rules, or the default ones.
    - `move`: a function of a cell and a roll, which gives the cell where the piece ends.
    - `log`: the lines of a log, a dict for each move, its text if that has a line break, or its
      path.
    - `lengths`: the lengths of many games, or the path of a file of them.
    - `of`: what a length counts: "solo" (the default), "rolls", "rounds" or "turns".
    - `pattern`: the log's wording, such as "{player}: die={roll}, square {to}", or several.
    - `test_die`: the log's rolls must fit the die's odds too.
    - `players`: the number of players in the log. Without it, they are those who move.
    - `thorough`: works longer for the exact distribution of lengths where pieces meet.

    Raises `SolverError` for data that cannot be read beyond doubt.
    """
    design = as_design(board, rules)
    notes: list[str] = []
    if move is not None:
        if test_die or any(other is not None for other in (log, lengths, of, pattern, players)):
            raise SolverError("Give move by itself, as in check(design, move=my_move).")
        return check_moves(design, move)
    if log is not None and lengths is None:
        if of is not None:
            raise SolverError("--of says what --lengths counts. A log does not need it.")
        if players is not None and not is_between(players, 1, MAX_PLAYERS):
            raise SolverError(f"players must be from 1 to {MAX_PLAYERS}, not {quoted(players)}.")
        patterns = None if pattern is None else Patterns(_texts(pattern, "the pattern"))
        path = _path(log)
        with blaming(path):
            text = _text_of(path, notes) if path is not None else _joined(log)
            verdict = check_log(design, text, players, patterns, test_die)
    elif lengths is not None and log is None:
        if pattern is not None or test_die:
            raise SolverError("--pattern and --test-die are for a log. Lengths do not need them.")
        if players is not None:
            raise SolverError("For lengths, give the number of players in the rules.")
        verdict = _lengths_verdict(design, lengths, "solo" if of is None else of, thorough, notes)
    else:
        raise SolverError("Give one of move, log and lengths, as in check(design, log=lines).")
    return replace(verdict, notes=verdict.notes + notes)


def _lengths_verdict(
    design: Design, lengths: object, of: str, thorough: bool, notes: list[str]
) -> Verdict:
    # These load SciPy, which a log does not need.
    from solver.referee.distributions import UNITS
    from solver.referee.lengths_check import check_lengths

    if not isinstance(of, str) or of not in UNITS:
        raise SolverError(f"of must be {listed(UNITS, 'or')}, not {quoted(of)}.")
    return check_lengths(design, _lengths(lengths, of, notes), of, thorough)


def _path(given: object) -> str | None:
    if isinstance(given, os.PathLike) or (isinstance(given, str) and "\n" not in given):
        return str(os.fspath(given))
    return None


def _texts(given: object, what: str) -> list[str]:
    """One string or several, as a list."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for item in items:
        if not isinstance(item, str):
            raise WrongTypeError.of(item, f"{what} as a string, or a list of strings")
    return list(map(str, items))


def _joined(log: object) -> str:
    """A move that is a dict becomes a line of JSON."""
    if isinstance(log, Iterable) and not isinstance(log, str | Mapping):
        log = [json.dumps(line, default=str) if isinstance(line, dict) else line for line in log]
    return "\n".join(line.rstrip("\r\n") for line in _texts(log, "the log")).replace("\r\n", "\n")


def _text_of(source: str, notes: list[str]) -> str:
    """A log may be in a terminal's colours, whose codes would make it look like a binary file."""
    path, sheet = file_and_sheet(source)
    data = read_bytes(path)
    if (b"\x1b" in data or b"\x07" in data) and not is_container(data):
        data = re.sub(COLOURS.encode(), b"", data)
    assumed: list[str] = []
    text = content_of(data, assumed, sheet).text
    notes += [note for note in assumed if note not in with_code(assumed, "not-unicode")]
    return text


def _lengths(given: object, of: str, notes: list[str]) -> Ints:
    if (path := _path(given)) is not None:
        with blaming(path):
            return read_lengths(_text_of(path, notes), of, notes)
    if isinstance(given, str):
        return read_lengths(given, of, notes)
    if not isinstance(given, Iterable):
        raise WrongTypeError.of(given, "the lengths as a list of whole numbers, or a path")
    advice = "Give one whole number for each game."
    try:
        values = np.asarray(given if isinstance(given, np.ndarray) else list(given))
    except ValueError:
        raise SolverError(f"The lengths are not a flat list of numbers. {advice}") from None
    if values.ndim != 1 or values.dtype.kind not in "iuf":
        raise SolverError(f"The lengths are not a flat list of numbers. {advice}")
    if not len(values):
        raise SolverError(f"There are no lengths. {advice}")
    is_length = (values >= 0) & (values < 1e15) & (values == np.floor(values))
    if not is_length.all():
        place = int(is_length.argmin())
        raise SolverError(f"lengths[{place}] is {values[place]}. {advice}")
    return values.astype(np.int64)
