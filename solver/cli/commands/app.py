"""Starts the dashboard."""

import ipaddress
import os
import signal
import socket
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from solver.cli.boards import open_design
from solver.cli.terminal import show_notes
from solver.errors import SolverError
from solver.files.bundled import APP_SCRIPT, START_VARIABLE
from solver.loading import save
from solver.workshop.editing.edits import check_editable

USUAL_PORTS = range(8501, 8601)
EVERY_ADDRESS = ("0.0.0.0", "::")


def run(args: Namespace) -> int:
    design = open_design(args.board or "classic", args)
    check_editable(design.board.size)
    if args.port is not None and not 0 < args.port < 65536:
        raise SolverError("--port must be from 1 to 65535.")
    show_notes(design.notes)
    port = args.port or _free_port()
    if args.host in EVERY_ADDRESS:
        addresses = [f"http://{address}:{port}" for address in _own_addresses()]
        where = " or ".join(addresses) or "nothing yet: this computer is on no network"
        print(f"On a tablet on the same network, open {where}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        save(design, first_board := Path(folder, "first.json"))
        return _serve(_command(args, port), {**os.environ, START_VARIABLE: str(first_board)})


def _command(args: Namespace, port: int) -> list[str]:
    """The other private defaults are in the config.toml that Streamlit finds beside the script."""
    # Without -P, a user's own solver.py in this folder would be imported in place of this package.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP_SCRIPT)]
    command += [f"--server.address={args.host}", f"--server.port={port}"]
    command.append("--browser.gatherUsageStats=false")
    if args.no_browser:
        command.append("--server.headless=true")
    return command


def _serve(command: list[str], environment: dict[str, str]) -> int:
    server = subprocess.Popen(command, env=environment)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    try:
        return server.wait()
    finally:
        server.terminate()
        server.wait()


def _free_port() -> int:
    """The first usual one. The browser keeps My boards by port, so it should seldom change."""
    for port in USUAL_PORTS:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise SolverError("No usual port is free. Give one with --port.")


def _own_addresses() -> list[str]:
    """Those that other devices can reach, as the system lists them. Nothing is sent anywhere."""
    import ifaddr

    listed = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    addresses = map(ipaddress.ip_address, map(str, listed))
    return [str(own) for own in addresses if not own.is_loopback and not own.is_link_local]
