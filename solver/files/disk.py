"""Reads a file within the limit, and writes one whole or not at all."""

import os
import shutil
import sys
import uuid
from pathlib import Path

from solver.errors import LimitError, SolverError

MAX_FILE_BYTES = 16_000_000

Source = str | os.PathLike[str]


def read_bytes(source: Source, if_missing: str = "There is no such file.") -> bytes:
    """The bytes of a file, or of standard input for "-". `if_missing` is the fault for no file."""
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                return within_limit(file.read(MAX_FILE_BYTES + 1))
        if sys.stdin is None:
            raise SolverError("Standard input is closed. Give a file.")
        return within_limit(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    except FileNotFoundError:
        raise SolverError(if_missing) from None
    except OSError as error:
        raise SolverError(f"The file cannot be read: {error.strerror}.") from None


def within_limit(data: bytes) -> bytes:
    """The bytes as they are. Raises LimitError if there are more than a file may have."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return data


def write_whole(path: Source, data: bytes) -> None:
    """Write a file whole or not at all: the data goes beside it first, and is then renamed."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or a pipe cannot be replaced.
            return
        target = Path(os.path.realpath(path))
        partial = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            partial.write_bytes(data)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SolverError(f"{path} cannot be written: {error.strerror}.") from None
