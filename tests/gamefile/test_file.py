"""Writing a game file, and reading its design back."""

import subprocess
import sys
from dataclasses import replace

import pytest

from solver import Board, Design, Rules, SolverError, draw, load
from solver.errors import LimitError
from solver.gamefile import moves
from tests.support import ROOT

# What data/game-1.html holds. That file must never change.
FROZEN = ROOT / "tests" / "data" / "game-1.html"
SAVED = Design(
    Board(9, {2: 6, 8: 0}, questions=[2], roll_again_cells=[4]),
    Rules(die=[-1, 1, 2], capture=True),
    name="</script> ¡Olé! \\u003c",
    labels={2: "<!-- Up"},
    cards=[{"question": "1 < 2?\nSay.", "answer": "Sí", "choices": ["Sí", "No"]}],
    language="es",
)


def test_a_saved_game_file_opens_without_the_importers():
    assert load(FROZEN) == SAVED
    code = f"import sys, solver; solver.load({str(FROZEN)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT)
    assert "solver.loading" in loaded
    assert "solver.importers" not in loaded


def test_a_design_comes_back_whole(tmp_path):
    design = replace(SAVED, text={"game_roll": "\ud83d <go>"})
    draw(design).save(tmp_path / "game.html")
    assert load(tmp_path / "game.html") == design


def test_the_command_writes_the_same_small_file(cli, tmp_path):
    cli("render classic -o game.html")
    written = (tmp_path / "game.html").read_bytes()
    assert written == draw(load("classic")).render("html")[0]
    assert len(written) < 400_000


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    data = FROZEN.read_bytes()
    (tmp_path / "cut.html").write_bytes(data[: data.index(b'"jumps"')])
    with pytest.raises(SolverError, match="damaged"):
        load(tmp_path / "cut.html")


@pytest.mark.parametrize(
    "option", [{"heat": "landings"}, {"mono": True}, {"no_rules": True}, {"kit": True}]
)
def test_options_for_print_are_refused(option):
    with pytest.raises(SolverError, match="PDF"):
        draw(SAVED, **option).render("html")


def test_too_many_moves_are_refused(monkeypatch):
    monkeypatch.setattr(moves, "MAX_ENTRIES", 100)
    with pytest.raises(LimitError, match="fewer cells"):
        draw(Board(30)).render("html")


def test_a_bounce_walks_to_the_end_and_back():
    data = moves.MoveTable(Design(Board(10, {8: 3}), Rules(overshoot="bounce"))).data()
    (step,) = data["steps"][data["stateOf"][7]][0][4][0]["steps"]
    assert step["events"] == [["bounced", 8], ["rode", 8, 3], ["landed", 3]]
