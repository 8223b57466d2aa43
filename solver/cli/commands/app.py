"""Starts the dashboard."""

import os
import signal
import subprocess
import sys
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import show_notes
from solver.design import Design
from solver.errors import SolverError
from solver.files.bundled import APP_SCRIPT
from solver.files.links import START_VARIABLE, to_link
from solver.workshop.edits import check_editable


def run(args: Namespace) -> int:
    design = open_design(args.board or "classic", args)
    check_editable(design.board.size)
    if args.port is not None and not 0 < args.port < 65536:
        raise SolverError("--port must be from 1 to 65535.")
    show_notes(design.notes)
    command, environment = _launch_plan(design, args)
    server = subprocess.Popen(command, env=environment)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    try:
        return server.wait()
    finally:
        server.terminate()
        server.wait()


def _launch_plan(design: Design, args: Namespace) -> tuple[list[str], dict[str, str]]:
    """The other private defaults are in the config.toml that Streamlit finds beside the script."""
    command = [sys.executable, "-m", "streamlit", "run", str(APP_SCRIPT)]
    command += [f"--server.address={args.host}", "--browser.gatherUsageStats=false"]
    if args.port is not None:
        command.append(f"--server.port={args.port}")
    if args.no_browser:
        command.append("--server.headless=true")
    return command, {**os.environ, START_VARIABLE: to_link(design)}
