"""The examples in the README and docs/, run as written."""

import doctest
import re
from pathlib import Path

import pytest

import solver
from solver.files.store import read_draft

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pages_with("python")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), False, optionflags=LOOSELY, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pages_with("console")
def test_command_examples(page, cli):
    for example in "".join(blocks(page, "console")).split("$ python -m solver ")[1:]:
        command, _, shown = example.partition("\n")
        status, out, _ = cli(command)
        assert status == 0
        assert doctest.OutputChecker().check_output(shown, out, LOOSELY), out


@pytest.mark.parametrize("text", blocks(ROOT / "docs" / "other-files.md", "json|yaml|csv|text"))
def test_each_documented_shape_is_read(text):
    board = read_draft(text.encode()).build().board
    is_matrix = text.startswith("[[-1")
    assert (board.size, board.jumps) == (
        (9, {2: 6, 4: 7, 8: 3}) if is_matrix else (100, {4: 14, 62: 19})
    )


def test_the_format_1_example_is_read():
    (text,) = blocks(ROOT / "docs" / "rules.md", "json")
    assert read_draft(text.encode()).build().labels == {4: "Shared a toy", 23: "Stuck in the mud"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in solver.__all__ if name not in text] == []
