"""What users see, held to the files in tests/snapshots/, so that a move which changes it fails.

These show only that nothing changed: the other tests show that it is right. After a change that is
meant, run `make snapshots`, and read the diff.
"""

import hashlib
import json
import os
from pathlib import Path

import pytest

from solver.files.bundled import shipped_boards
from tests.support.pictures import pdf_text

FOLDER = Path(__file__).with_name("snapshots")
GAMES = {name: name for name in shipped_boards()} | {
    "extra-rolls": "classroom --roll-again-on 6 --enter-on 1,6 --overshoot bounce",
    "three-sixes": "toddler --roll-again-on 6 --three-sixes cancel --questions jumps",
    "capture": "toddler --capture --roll-again-on 6 --three-sixes restart --start 0,1",
    "two-dice": "garden --die 2d6 --players 3",
    "weights": "chains --die 1:0.32,2:0.68 --overshoot win --questions 7,20 --answer-chance 0.6",
}


def snapshot(name, text):
    """The text as it was last saved."""
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (FOLDER / name).write_text(text, "utf-8")
    return (FOLDER / name).read_text("utf-8")


def about(digits):
    """A float to eight digits, since processors differ in the last ones."""
    return pytest.approx(float(digits), rel=1e-8)


@pytest.mark.parametrize("name", GAMES)
def test_the_json_report(cli, name):
    report = cli(f"{GAMES[name]} --json --exact --within 20").json
    report["solo"]["turns"].pop("error_bound")  # It is made of the processor's own rounding.
    lines = (f'"{key}": {json.dumps(part, ensure_ascii=False)}' for key, part in report.items())
    saved = snapshot(f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n")
    assert report == json.loads(saved, parse_float=about)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_the_text_report(cli, name):
    text = cli(GAMES[name]).out
    assert text == snapshot(f"{name}.txt", text)


@pytest.mark.parametrize("name", GAMES)
def test_the_svg(cli, name):
    assert cli(f"render {GAMES[name]} -o board.svg").status == 0
    digest = hashlib.sha256(Path("board.svg").read_bytes()).hexdigest() + "\n"
    assert digest == snapshot(f"{name}.svg.sha256", digest)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_the_text_of_the_pdf(cli, name):
    assert cli(f"render {GAMES[name]} --kit -o board.pdf").status == 0
    text = pdf_text(Path("board.pdf").read_bytes()).replace(". ", ".\n") + "\n"
    assert text == snapshot(f"{name}.pdf.txt", text)
