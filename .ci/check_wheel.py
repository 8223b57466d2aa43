"""Run outside the checkout, where the wheel is installed without its extras."""

import subprocess
import sys
from pathlib import Path

from streamlit.testing.v1 import AppTest

from solver.files.bundled import APP_SCRIPT


def solver(*words: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "solver", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


assert "site-packages" in APP_SCRIPT.parts
assert (APP_SCRIPT.parent / ".streamlit" / "config.toml").is_file()
assert "39.2251" in solver("classic").stdout
assert solver("render", "classroom", "-o", "board.svg").returncode == 0
assert "pip install" in solver("render", "classroom", "-o", "board.pdf").stderr
assert solver("render", "animales", "-o", "board.svg").returncode == 0  # It needs a catalogue.
assert solver("render", "classroom", "-o", "game.html").returncode == 0  # And this, its scripts.
assert solver("render", "goose", "-o", "board.svg").returncode == 0  # And this, its signs.
assert solver("goose", "-o", "report.html").returncode == 0
assert solver("export", "toddler", "--format", "latex", "-o", "toddler.tex").returncode == 0
script = Path(sys.executable).with_name("snakes-ladders")
assert b"snakes-ladders" in subprocess.check_output([script, "--help"])
page = AppTest.from_file(str(APP_SCRIPT), default_timeout=60).run()
assert not page.exception
assert page.metric[0].value == "39.23"
print("The wheel works.")
