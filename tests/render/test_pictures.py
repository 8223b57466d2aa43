"""Pictures, read back."""

import io
import re
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from solver import Board, Design, Rules, SolverError, load, save
from solver.render.board import Drawing, svg_document
from solver.render.captions import Captions
from solver.render.fonts import typst
from solver.render.layout import Layout
from solver.render.overlays import Overlay
from solver.render.palette import MONO
from tests.support.pictures import pdf_text, picture

MARKUP = '<i>x</i> & #panic("x") *b* $y$ @z'
LONG = "A label that is far too long to fit into any one cell of this board, and so goes to the key"


def labelled(*labels, size=100, name="Test"):
    jumps = {4 + 2 * i: 40 + i for i in range(len(labels))}
    return Design(Board(size, jumps), name=name, labels=dict(zip(jumps, labels, strict=True)))


def svg_tree(design, **options):
    return ElementTree.fromstring(picture(design, "svg", **options)[0])


@pytest.mark.parametrize(
    "design", [load("classic"), load("chains"), Design(Board(47, {5: 46})), Design(Board(2))]
)
def test_the_svg_has_every_cell_and_jump(design):
    tree, board = svg_tree(design), design.board
    cells = [int(cell.get("data-cell")) for cell in tree.iterfind(".//*[@data-cell]")]
    assert cells == list(range(1, board.size + 1))
    jumps = {
        (int(j.get("data-from")), int(j.get("data-to")), j.get("class"))
        for j in tree.iterfind(".//*[@data-from]")
    }
    assert jumps == {(a, b, "ladder" if b > a else "snake") for a, b in board.jumps.items()}


def test_cells_run_back_and_forth_from_the_bottom_left():
    cells = svg_tree(Design(Board(10), columns=4)).iterfind(".//*[@data-cell]")
    places = [(float(cell.get("x")) // 100, float(cell.get("y")) // 100) for cell in cells]
    assert (places[0], places[3], places[4], places[7], places[9]) == (
        (0, 2),
        (3, 2),
        (3, 1),
        (0, 1),
        (1, 0),
    )


def test_markup_is_printed_as_typed_and_control_characters_are_dropped():
    design = labelled(MARKUP, "a\x00b\x1b\ud800c", name="<b>N</b>")
    svg = " ".join(" ".join(svg_tree(design).itertext()).split())
    for text in (svg, pdf_text(picture(design, "pdf")[0])):
        assert all(typed in text for typed in (MARKUP, "abc", "<b>N</b>"))


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("a3", (842, 1191)), ("letter", (612, 792))]
)
def test_the_pdf_is_one_vector_page_with_labels_and_rules(cli, paper, size):
    assert cli(f"render classroom --paper {paper} --die d8 -o x.pdf").status == 0
    (page,) = PdfReader("x.pdf").pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert not page.images
    text, design = pdf_text(Path("x.pdf").read_bytes()), load("classroom")
    minutes = cli("classroom --die d8 --json").json["game"]["minutes"]["mean"]
    expected = [
        design.name,
        *design.labels.values(),
        "8-sided",
        "After rolling 6",
        "START",
        "FINISH",
    ]
    assert [words for words in expected if words not in text] == []
    assert float(re.search(r"About ([\d.]+) minutes", text)[1]) == round(minutes)


@pytest.mark.parametrize("size", [64, 400])
@pytest.mark.slow
def test_labels_that_do_not_fit_go_whole_to_the_key(size):
    design = labelled(*[f"{LONG} {n}." for n in range(17)], size=size)
    text = pdf_text(picture(design, "pdf")[0])
    assert all(label in text for label in design.labels.values())


@pytest.mark.parametrize("name", ["water", "classroom", "animales"])
def test_labels_are_clear_of_the_jumps_and_the_numbers_as_drawn(name):
    # Checked on pixels: under each label's box, the board with no labels has only bare cells.
    drawing = Drawing(Layout(load(name)), MONO, Overlay())
    layers = [layer for layer in drawing._layers[3:] if "data-label" not in layer]
    svg = svg_document(drawing.extent, *layers)
    source = (
        b"#set page(width: auto, height: auto, margin: 0pt)\n"
        b"#image(bytes(sys.inputs.svg), width: %dpt)" % drawing.extent.real
    )
    ink = Image.open(
        io.BytesIO(typst().compile(source, format="png", ppi=72, sys_inputs={"svg": svg}))
    ).convert("L")
    assert drawing.captions.placed.keys() == load(name).labels.keys()
    for cell, (box, *_) in drawing.captions.placed.items():
        far = box.corner + box.extent
        assert (
            ink.crop(
                (box.corner.real + 1, box.corner.imag + 1, far.real - 1, far.imag - 1)
            ).getextrema()[0]
            > 250
        ), cell


def test_a_label_spills_only_into_cells_with_no_meaning():
    text = "Internationalisierung hilft"
    free = Captions(Layout(Design(Board(100, {15: 35}), labels={15: text})))
    assert free.placed[15].box.extent.real > 100
    hemmed_in = Design(
        Board(100, {15: 35}, dict.fromkeys([5, 6, 7, 14, 16, 25, 26, 27], 1)), labels={15: text}
    )
    assert Captions(Layout(hemmed_in)).marks == {15: 1}


def test_right_to_left_text_is_set_so_in_the_svg():
    tree = svg_tree(labelled("أحسنت!", "שלום לכם " * 9, "Well done!", name="لعبة 1"))
    ways = {line.text[:3]: line.get("direction") for line in tree.iterfind(".//{*}text")}
    assert [ways[start] for start in ("لعب", "أحس", "שלו", "Wel")] == ["rtl"] * 3 + [None]


def test_a_labelled_cell_keeps_its_heat_value(cli):
    save(Design(Board(9, {}, {4: 70}), Rules(die=[1]), labels={4: "Rest"}), "x.json")
    cli("render x.json --heat turns-left -o x.svg")
    texts = [
        line.text for line in ElementTree.parse("x.svg").iterfind(".//{*}text[@font-weight='400']")
    ]
    assert texts == ["78", "77", "76", "5", "4", "3", "2", "1"]


def test_mono_is_all_grey(cli):
    cli("render classroom --mono --heat landings -o x.png")
    bands = Image.open("x.png").convert("RGB").split()
    assert all(a.tobytes() == b.tobytes() for a, b in combinations(bands, 2))


def heat_values(path):
    return [
        line.text for line in ElementTree.parse(path).iterfind(".//{*}text[@font-weight='400']")
    ]


@pytest.mark.parametrize(
    ("heat", "title", "values"),
    [
        ("turns-left", "Expected turns left", ["4.00", "3.00", "2.00", "3.00", "2.00", "1.00"]),
        ("landings", "Landings in", ["1.00", "1.00", "0.00", "0.00", "1.00", "1.00"]),
    ],
)
def test_each_heat_map_has_its_own_title_and_values(cli, heat, title, values):
    save(Design(Board(7, {3: 5}), Rules(die=[1])), "x.json")
    cli(f"render x.json --heat {heat} -o x.svg")
    assert (title in Path("x.svg").read_text("utf-8"), heat_values("x.svg")) == (True, values)


def test_trap_cells_are_hatched_and_named(cli):
    # Nothing gets past the wall of snakes on 5 and 6.
    save(Design(Board(9, {5: 2, 6: 2}), Rules(die="d2")), "x.json")
    ran = cli("render x.json --heat turns-left -o x.svg")
    hatched = [
        sign.get("data-trap") for sign in ElementTree.parse("x.svg").iterfind(".//*[@data-trap]")
    ]
    assert (hatched, "finish: 1 to 4." in ran.err) == (["1", "2", "3", "4"], True)
    assert heat_values("x.svg") == ["∞"] * 6 + ["2.00"] * 2


@pytest.mark.parametrize(
    ("overshoot", "words"),
    [
        ("stay", "stay where you are"),
        ("bounce", "count the rest backwards"),
        ("win", "passing the end wins"),
    ],
)
def test_the_card_has_the_finishing_rule_and_the_playing_time(cli, overshoot, words):
    save(
        Design(Board(6), Rules(die=[6, *[30] * 5], overshoot=overshoot, seconds_per_turn=60)),
        "x.json",
    )
    cli("render x.json -o x.pdf")
    text = pdf_text(Path("x.pdf").read_bytes())
    assert words in text
    assert overshoot == "win" or text.endswith("About 6 minutes.")


def test_the_rules_card_has_head_starts_and_the_entry_roll():
    design = Design(Board(30), Rules(start=[0, 5], enter_on=[1, 6], overshoot="bounce"))
    text = pdf_text(picture(design, "pdf")[0])
    assert all(
        words in text
        for words in ("Player 2 starts on cell 5", "roll 1 or 6 to enter", "backwards")
    )


def test_a_character_that_no_font_has_is_named(cli):
    save(labelled("é \U0010fffd"), "x.json")
    ran = cli("render x.json -o x.pdf")
    assert (ran.status, "U+10FFFD" in ran.err, "U+00E9" in ran.err) == (0, True, False)


def test_a_failed_render_leaves_the_old_file(cli):
    Path("x.pdf").write_text("old")
    Path("font.ttf").write_text("not a font")
    ran = cli("render classic --font font.ttf -o x.pdf")
    assert (ran.status, Path("x.pdf").read_text()) == (2, "old")
    assert "no font in font.ttf" in ran.err


def test_without_typst_the_message_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert svg_tree(load("toddler")).tag.endswith("svg")
    with pytest.raises(SolverError, match=r'pip install "\.\[print\]"'):
        picture(load("toddler"), "pdf")


@pytest.mark.parametrize("kind", ["svg", "html"])
def test_a_paper_that_the_format_cannot_use_gets_a_warning(cli, kind):
    assert "has no paper size" in cli(f"render classic --paper a3 -o a.{kind}").err
    assert cli(f"render classic -o b.{kind}").err == ""


@pytest.mark.parametrize("flag", ["--mono", "--no-rules", "--heat landings"])
def test_a_game_file_refuses_the_options_of_print(cli, flag):
    assert "A game file is in colour" in cli(f"render classic {flag} -o a.html").err
    assert not Path("a.html").exists()
