"""The command as a process: terminals, pipes, signals, memory and what it imports."""

import importlib.metadata
import os
import shlex
import signal
import subprocess
import sys

import ifaddr
import pytest

from tests.support import ROOT

COMMAND = [sys.executable, "-m", "solver"]


def start(*words, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell makes its background jobs ignore Ctrl-C, and they pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return subprocess.Popen([*COMMAND, *words], cwd=ROOT, env=os.environ | environment, **pipes)


def test_an_ascii_terminal_gets_plain_ascii():
    out, err = start("classic", LC_ALL="C", PYTHONIOENCODING="ascii", NO_COLOR="1").communicate()
    assert (out.isascii(), b"\x1b" in out, b"?" in out, err) == (True, False, False, b"")
    assert b"87 -> 24" in out


@pytest.mark.parametrize("words", [["classic"], ["what-if", "classic", "--json"]])
@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(words):
    with start(*words) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.slow
def test_long_work_shows_progress_and_ctrl_c_ends_it_quietly():
    with start("simulate", "classic", "--games", "1000000000") as process:
        assert process.stderr.readline().startswith(b"Playing")
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (b"", b"")
        assert process.returncode == 130


def test_the_report_loads_no_heavy_library_that_it_does_not_need():
    code = "import sys; from solver.cli.main import main; main(['classic']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).decode().split()
    assert not {"networkx", "streamlit", "pandas", "yaml", "typst", "gmpy2"} & set(loaded)


def test_running_out_of_memory_is_no_traceback(cli, monkeypatch):
    monkeypatch.setattr("solver.game.board.Board.resolve_all", lambda board: bytearray(2**60))
    ran = cli("classic")
    assert (ran.status, "not enough memory" in ran.err) == (2, True)


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_a_closed_or_full_standard_output_is_no_traceback(redirection):
    ran = subprocess.run(
        f"{shlex.join(COMMAND)} classic {redirection}", shell=True, cwd=ROOT, capture_output=True
    )
    assert (ran.returncode, ran.stderr[:6], ran.stderr.count(b"\n")) == (2, b"Error:", 1)


def test_the_installed_command_uses_its_own_name(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["/bin/snakes-ladders", "check", "--help"])
    (entry,) = importlib.metadata.entry_points(group="console_scripts", name="snakes-ladders")
    assert entry.load()() == 0
    out = capsys.readouterr().out
    assert ("  snakes-ladders check classic" in out, "python -m" in out) == (True, False)


def test_app_names_an_address_for_a_tablet(cli, monkeypatch):
    addresses = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "192.0.2.7", "169.254.0.9")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", addresses)])
    monkeypatch.setattr("solver.cli.commands.app._serve", lambda *_: 0)
    assert cli("app --host 0.0.0.0 --port 8600").out.endswith("open http://192.0.2.7:8600\n")
    assert cli("app --port 8600").out == ""
