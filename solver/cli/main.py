"""Runs a command, and turns every way it can end into an exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from solver.errors import SolverError

# Exit statuses. The last two are what a shell gives for SIGINT and SIGPIPE.
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def script() -> int:
    """The installed command, whose help uses its own name."""
    return main(program=Path(sys.argv[0]).stem)


def main(argv: Sequence[str] | None = None, program: str = "python -m solver") -> int:
    """Run a command line, and give its exit status. `program` is the name to use in help."""
    # The matrices are small or sparse: a thread pool only adds its start-up and hand-overs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and long logs make many objects and few cycles, so searching for those can wait.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # The search at exit would only free what the system takes back.
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        return _fail("Standard output is closed. Send it to a file, or to /dev/null.")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv), program)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _fail("There is not enough memory. Use a smaller board, or free some.")
    except OSError as error:
        # Python flushes standard output again as it exits, and would complain there.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED if isinstance(error, BrokenPipeError) else _fail(str(error))
    return status


def _fail(cause: str) -> int:
    print(f"Error: {cause}", file=sys.stderr)
    return BAD_INPUT


def _run(argv: list[str], program: str) -> int:
    from solver.cli.arguments import parse
    from solver.cli.terminal import show_error

    try:
        args = parse(argv, program)
        # Each command has a module of its name, loaded only when it runs.
        command = import_module(f"solver.cli.commands.{args.command.replace('-', '_')}")
        return int(command.run(args) or 0)
    except SolverError as error:
        show_error(error)
        return BAD_INPUT
    except SystemExit as done:  # --help and --version
        return int(done.code or 0)
