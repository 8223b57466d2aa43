"""The examples in the README and docs/, run as written."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import solver
from solver.cli.arguments import COMMANDS
from solver.game.rulebook import RULEBOOK
from solver.loading import read_draft
from tests.support import ROOT
from tests.support.pictures import photo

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
    Path("apple.jpg").write_bytes(photo(1))
    result = doctest.testfile(str(page), False, optionflags=LOOSELY, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pages_with("console")
@pytest.mark.slow
def test_command_examples(page, cli):
    Path("examples").symlink_to(ROOT / "examples")
    for example in "".join(blocks(page, "console")).split("$ python -m solver ")[1:]:
        command, _, shown = example.partition("\n")
        status, out, _ = cli(shlex.split(command))
        assert status == ("is wrong" in shown)
        assert doctest.OutputChecker().check_output(shown, out, LOOSELY), out


@pytest.mark.parametrize(
    "text", blocks(ROOT / "docs" / "other-files.md", "json|yaml|csv|text|markdown|java|xml")
)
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


def test_every_public_name_is_used_in_an_example_that_runs():
    code = "".join(blocks(ROOT / "docs" / "python.md", "python"))
    used = {
        name
        for example in doctest.DocTestParser().get_examples(code)
        for name in re.findall(r"\w+", example.source)
    }
    assert set(solver.__all__) - used == set()


def test_every_flag_is_documented_and_every_documented_flag_exists(cli):
    flags = {
        flag
        for command in COMMANDS
        for flag in re.findall(r"--[a-z-]+", cli(f"{command} --help").out)
    }
    text = "".join(page.read_text("utf-8") for page in PAGES)
    documented = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text))
    assert documented - flags == set()
    assert (
        flags - documented - {rule.flag for key, rule in RULEBOOK.items() if f"| `{key}` |" in text}
        == set()
    )


# For the start of each row of docs/limits.md: the constants whose values it must give, in order.
LIMITS = {
    "Cells": "game.board_checks.MAX_BOARD_CELLS game.seating.MAX_CELLS_TIMES_FACES",
    "Dice": "game.dice.MAX_DICE game.dice.MAX_FACE game.dice.MAX_WEIGHT_DIGITS",
    "Throws": "game.rule_values.MAX_DICE_TO_CHOOSE game.throws.MAX_THROWS",
    "Pictures": "pictures.illustration.MAX_PICTURES pictures.photos.MAX_PIXELS",
    "Boards together": "render.paper.MAX_PACK reports.page.MAX_BOARDS",
    "`canonical_form`": "analysis.piece.canonical_form.MAX_EXACT_CELLS "
    "analysis.piece.canonical_form.MOST_TURNS_IN_FLOATS",
    "A move function": "referee.move_check.MAX_MOVES",
    "A PRISM model": "exports.prism.MAX_PRISM_MOVES",
    "A worked solution": "exports.latex.MAX_CELLS exports.latex.MAX_DIGITS",
    "Missed turns": "game.cells.MAX_MISSED_TURNS",
    "`three_sixes`": "game.explorer.MAX_EXPLORED_STEPS",
    "A name": "game.cards.MAX_TEXT_LENGTH",
    "A card's choices": "game.cards.MAX_CHOICES",
    "A list or a deck": "importers.lists.sheet.MAX_ROWS importers.lists.sheet.MAX_CHARACTERS",
    "A workbook": "importers.workbooks.reader.MAX_UNPACKED_BYTES "
    "importers.workbooks.reader.MAX_SHEET_CELLS files.disk.MAX_FILE_BYTES",
    "`--kit`": "render.paper.MAX_KIT_CARDS render.paper.MAX_KIT_LINES",
    "A file": "files.disk.MAX_FILE_BYTES importers.decode.MAX_LINES files.json_text.MAX_NESTING",
    "YAML": "importers.syntax.MAX_YAML_CHARACTERS importers.syntax.MAX_YAML_VALUES",
    "JSON with": "importers.syntax.MAX_LENIENT_JSON_CHARACTERS",
    "A text file": "importers.boards.parse.text.classify.MAX_OTHER_LINES "
    "importers.boards.parse.formats.MAX_FENCES "
    "importers.boards.parse.text.rows.MOST_LINES_IN_A_CELL",
    "Source code": "importers.boards.parse.code.parser.MAX_SOURCE_CHARACTERS "
    "importers.boards.parse.code.tokens.MAX_BRACKET_DEPTH",
    "A share link": "files.links.MAX_LINK_LENGTH",
    "The designer": "workshop.editing.edits.MIN_EDITED_CELLS "
    "workshop.editing.edits.MAX_EDITED_CELLS",
    "`what-if`": "workshop.what_if.all_jumps.MAX_PRICED_CELLS markov.first_visits.MAX_TIME "
    "workshop.what_if.jump_formula.LEAST_CHANCE",
    "`render`": "render.board.MAX_DRAWN_CELLS render.paper.MAX_PRINTED_CELLS ",
    "`--poster`": "render.sheets.MOST_SHEETS_ACROSS",
    "`design --count`": "cli.commands.design.MAX_COUNT",
    "`turn_matrix`": "analysis.piece.turn_matrix.MAX_MATRIX_CELLS",
    "A log": "referee.reading.logs.MOST_NAMES referee.reading.lines.MAX_SENTENCE_LENGTH",
    "`export`": "exports.matrix.MAX_MATRIX_CELLS exports.prism.MAX_PRISM_CELLS "
    "exports.moves.MAX_MOVES",
    "`check`": "referee.variants.MOST_JUMPS_TRIED",
    "`--exact`": "markov.chain.SMALL_STATES",
    "`simulate`": "analysis.simulation.check.MAX_GAMES markov.time.distribution.MAX_STEPS_PER_UNIT",
    "The distribution": "markov.time.distribution.MAX_STATES "
    "markov.time.distribution.MAX_STATES_WITH_FREE_STEPS "
    "markov.time.distribution.MAX_STEPS_PER_UNIT markov.time.distribution.MAX_MEAN",
    "Each jump's": "analysis.budgets.MAX_PRICED_JUMPS analysis.budgets.MAX_JUMPS_TIMES_CELLS",
    "Exact figures": "analysis.race.joint_chain.MAX_POSITIONS "
    "analysis.race.joint_chain.MAX_THOROUGH_POSITIONS "
    "analysis.race.joint_chain.MAX_SOLO_TURNS",
    "The drama": "analysis.race.independent_drama.MAX_STATES_TIMES_ROUNDS",
    "`pmf`": "analysis.piece.solo.MAX_PMF_TURNS",
}


def test_the_stated_limits_are_those_of_the_code():
    rows = re.findall(
        r"^\| (?!What|Figure|---)(.*?) \| (.*) \|$",
        (ROOT / "docs" / "limits.md").read_text("utf-8"),
        re.M,
    )
    assert len(rows) == len(LIMITS)
    for name, words in rows:
        (constants,) = (names for start, names in LIMITS.items() if name.startswith(start))
        paths = (path.rpartition(".") for path in constants.split())
        values = [getattr(import_module(f"solver.{module}"), name) for module, _, name in paths]
        assert [
            float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:e-?\d+)?", words)
        ] == values, name
