"""Reads a file within the limit, and writes one whole or not at all."""

import os
import re
import shutil
import sys
import unicodedata
import uuid
from pathlib import Path

from solver.errors import LimitError, SolverError

MAX_FILE_BYTES = 16_000_000
MAX_STEM_BYTES = 120  # Well within the 255 that file systems allow a name.

Source = str | os.PathLike[str]


def file_and_sheet(source: Source) -> tuple[Source, str | None]:
    """The path, and the sheet if one is named after it.

    >>> file_and_sheet("quiz.xlsx#Week 2"), file_and_sheet("#1.csv")
    (('quiz.xlsx', 'Week 2'), ('#1.csv', None))
    """
    named = re.fullmatch(r"(?i)(.+\.(?:xlsx|xlsm|xls|ods))#([^/\\]+)", str(source))
    return (named[1], named[2]) if named and not os.path.isfile(source) else (source, None)  # noqa: PTH113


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
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(data)
            return
        target = Path(os.path.realpath(path))
        # A rename asks only the folder, so the file's own protection is checked here.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise PermissionError(0, "it is write-protected. Allow writing, or use another name")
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


def _is_stream(path: Path) -> bool:
    """True for a device, a pipe, or a name such as /dev/stdout for a file that is open already."""
    is_descriptor = re.fullmatch(r"/dev/std(?:out|err)|/(?:dev|proc/\w+)/fd/\d+", str(path))
    return bool(is_descriptor) or (path.exists() and not path.is_file())


def file_stem(name: str) -> str:
    """A file's name from a design's, in any script.

    >>> file_stem("साँप और सीढ़ी: Class 4/B")
    'साँप-और-सीढ़ी-class-4-b'
    """
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name.lower())
    stem = "-".join("".join(kept).split()).encode()[:MAX_STEM_BYTES]
    return stem.decode(errors="ignore").strip("-") or "board"
