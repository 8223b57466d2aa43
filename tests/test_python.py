"""The library as a notebook and a script use it."""

import json
import re
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from hypothesis import given
from IPython.core.formatters import DisplayFormatter

import solver
from solver import Board, Design, Game, Rules, SeededDie, SolverError, Target, analyze, load
from tests.support import ROOT
from tests.support.strategies import games

NOTEBOOK = ROOT / "examples" / "markov-chain.ipynb"
SMALL = Design(Board(12, {3: 9, 10: 2}), Rules(die="d3", roll_again_on=[3], players=3))
TAKERS = {
    "analyze": lambda *given: analyze(*given).game.turns.mean,
    "expected_turns": solver.expected_turns,
    "compile_chain": lambda *given: solver.compile_chain(*given).turn_cost.tolist(),
    "turn_matrix": lambda *given: solver.turn_matrix(*given).tolist(),
    "what_if": lambda *given: solver.what_if(*given).candidates,
    "simulate": lambda *given: solver.simulate(*given, games=100),
    "draw": lambda *given: solver.draw(*given, heat="turns-left")._repr_svg_(),
    "Game": lambda *given: Game(*given, die=SeededDie("d3", 4)).play(),
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_a_design_brings_its_rules_and_a_wrong_type_is_named(take):
    other = Rules(die="d3")
    assert take(SMALL) == take(SMALL.board, SMALL.rules) != take(SMALL.board, other)
    assert take(SMALL, other) == take(SMALL.board, other)
    for given_, words in ((["classic"], "This is a str"), ([SMALL.board, {}], "This is a dict")):
        with pytest.raises(TypeError, match=words) as error:
            take(*given_)
        assert isinstance(error.value, SolverError)


def test_other_wrong_types():
    for wrong in (
        lambda: Design(SMALL),
        lambda: Design(SMALL.board, "d6"),
        lambda: solver.make_board(SMALL, 30),
        lambda: solver.tune_board("classic", Target(turns=30)),
        lambda: Game(SMALL, die=[1, 2]),
        lambda: analyze(SMALL).solo.turns.cdf("30"),
    ):
        with pytest.raises(TypeError, match=r"^Pass "):
            wrong()
    assert Game(SMALL, SeededDie("d3", 4)).play() == TAKERS["Game"](SMALL)


def test_the_matrix_on_paper():
    # From 3, which holds a snake: a 1 finishes, and a 2 stays there and rolls again.
    # From 0: a 1 ends the turn; a 2 goes on from 2, whose 1 meets the snake and whose 2 finishes.
    matrix = solver.turn_matrix(Board(4, {3: 2}), Rules(die="d2", roll_again_on=[2]))
    assert matrix.tolist() == [
        [0, 0.5, 0.25, 0, 0.25],
        [0, 0, 0.75, 0, 0.25],
        [0, 0, 0.5, 0, 0.5],
        [0, 0, 0, 0, 1],
        [0, 0, 0, 0, 1],
    ]
    assert solver.turn_matrix(Board(4, {3: 2}), Rules(die="d2"))[3].tolist() == [0, 0, 0, 0.5, 0.5]
    with pytest.raises(SolverError, match="compile_chain"):
        solver.turn_matrix(Board(9, miss_turn={4: 1}))


@given(games())
@pytest.mark.slow
def test_the_matrix_the_positions_and_the_cdf_tell_one_story(game):
    report = analyze(*game)
    positions = np.array([report.solo.position_after(n) for n in range(6)])
    assert positions.sum(axis=1) == pytest.approx(1)
    assert positions[:, -1] == pytest.approx(report.solo.turns.cdf(range(6)), abs=1e-13)
    if not game[0].miss_turn:
        matrix = solver.turn_matrix(*game)
        assert (matrix.min() >= 0, matrix.sum(axis=1)) == (True, pytest.approx(1))
        assert positions[:-1] @ matrix == pytest.approx(positions[1:], abs=1e-13)


def test_a_piece_that_misses_turns_stays_on_its_cell():
    solo = analyze(Board(3, miss_turn={1: 2}), Rules(die="d1")).solo
    assert [solo.position_after(n).argmax() for n in (*range(6), 10**12)] == [0, 1, 1, 1, 2, 3, 3]
    assert analyze(load("classic")).solo.position_after(10**9)[-1] == pytest.approx(1, abs=1e-13)


def test_the_cdf_of_each_length_on_paper():
    # A piece finishes in one turn with a 2, and else in two.
    report = analyze(Board(2), Rules(die="d2", overshoot="win", seconds_per_turn=6))
    assert report.solo.turns.cdf([-1, 0, 1, 1.9, 2, np.inf]).tolist() == [0, 0, 0.5, 0.5, 1, 1]
    assert report.game.turns.cdf([1, 2, 3]) == pytest.approx([0.5, 0.75, 1])
    assert report.game.rounds.cdf([1, 1.5, 2]) == pytest.approx([0.75, 0.75, 1])
    assert report.game.minutes.cdf([0.09, 0.1, 0.2, 0.3]) == pytest.approx([0, 0.5, 0.75, 1])
    assert report.game.minutes.cdf(np.inf) == 1


@pytest.mark.parametrize("capture", [False, True])
def test_a_tiny_chance_keeps_its_digits(capture):
    # Only fifteen sixes finish so soon. Under capture, the other piece must not follow with one.
    report = analyze(Board(90), Rules(capture=capture))
    assert report.solo.turns.cdf(15) == pytest.approx(6.0**-15, rel=1e-12, abs=0)
    expected = 6.0**-15 * (5 / 6 if capture else 1)
    assert report.game.turns.cdf(29) == pytest.approx(expected, rel=1e-9, abs=0)


def test_to_dict_is_the_json_report(cli):
    report = analyze(load("classroom"), at=[3, 0, 7])
    shown = cli("classroom --at 3,0,7 --json --exact --full --within 9,20").json
    assert report.to_dict(exact=True, full=True, within=[9, 20]) == shown
    report.to_dict()["game"]["win_probability"].clear()
    assert report.to_dict() == cli("classroom --at 3,0,7 --json").json


def test_to_dict_names_a_movement_rule_that_no_file_holds():
    class Wrap:
        def target(self, position, roll, size):
            return (position + roll - 1) % size + 1

    document = json.loads(json.dumps(analyze(Board(9), Rules(overshoot=Wrap())).to_dict()))
    assert document["board"]["rules"]["overshoot"] == "Wrap"


def test_a_notebook_shows_pictures_and_reports_with_text_as_text():
    trick = "<script>$1 & $2</script>"
    design = Design(Board(30, {3: 17}), name=trick, labels={3: trick})
    for thing, kind in (
        (design.board, "image/svg+xml"),
        (design, "image/svg+xml"),
        (solver.draw(design, heat="landings"), "image/svg+xml"),
        (analyze(design), "text/html"),
    ):
        shown = DisplayFormatter().format(thing)[0]
        root = ElementTree.fromstring(shown[kind])
        assert not [node for node in root.iter() if node.tag.endswith("script")]
        assert (trick in "".join(root.itertext())) == (thing is not design.board)
    assert list(DisplayFormatter().format(Board(10**6))[0]) == ["text/plain"]


def test_reprs_are_short_at_any_size():
    board = Board(900, {cell: cell + 3 for cell in range(2, 800, 2)})
    report = analyze(Design(board, name="x" * 500))
    things = [board, report, report.design, report.solo, report.solo.turns, report.game]
    things += [solver.compile_chain(board), solver.what_if(SMALL), Game(board).play()]
    assert [text for text in map(repr, things) if len(text) > 130 or " at 0x" in text] == []
    assert repr(load("classic").board) == "<Board: 100 cells, 9 ladders, 10 snakes>"


def test_draw_saves_each_kind(tmp_path):
    for name, opening in (("a.pdf", b"%PDF"), ("a.png", b"\x89PNG"), ("a.svg", b"<svg")):
        solver.draw(SMALL).save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(opening)
    with pytest.raises(SolverError, match="landings or turns-left"):
        solver.draw(SMALL, heat="hot")


def test_the_example_notebook_runs_and_is_stored_without_outputs(capsys):
    notebook, names = nbformat.read(NOTEBOOK, 4), {}
    nbformat.validate(notebook)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert (cell.outputs, cell.execution_count) == ([], None)
        exec(cell.source, names)
    out = capsys.readouterr().out
    assert re.findall(r"(?:By hand|Solver): +(\d+\.\d{4})", out) == ["39.2251", "39.2251"]
    rows = re.findall(r"^ +\d+  (0\.\d+)  (0\.\d+)$", out, re.M)
    assert (len(rows), [a == b for a, b in rows]) == (5, [True] * 5)
