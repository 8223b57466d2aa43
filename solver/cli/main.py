"""Runs a command, and turns every way it can end into an exit status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from solver.errors import SolverError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small or sparse: a thread pool only adds its start-up and hand-overs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        return BAD_INPUT
    return status


def _run(argv: list[str]) -> int:
    from solver.cli.arguments import parse
    from solver.cli.terminal import show_error

    try:
        args = parse(argv)
        # Each command has a module of its name, loaded only when it runs.
        command = import_module(f"solver.cli.commands.{args.command.replace('-', '_')}")
        return int(command.run(args) or 0)
    except SolverError as error:
        show_error(error)
        return BAD_INPUT
    except SystemExit as done:  # --help and --version
        return int(done.code or 0)
