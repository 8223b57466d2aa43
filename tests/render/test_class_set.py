"""Printed pages, read back: sizes of type, languages, posters and kits."""

import cmath
import io
import json
import math
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from solver import Board, Design, Rules, SolverError, load
from solver.render import fonts, kit
from solver.render.palette import COLOUR
from solver.render.rules_card import rules_card
from solver.words.language import Phrases, catalogue, languages
from tests.support.pictures import pdf_text, picture

EVERY_RULE = Design(
    Board(36, {3: 14, 14: 20, 30: 8}, {23: 2}, questions=[3, 9, 30]),
    Rules(
        start=[0, 2],
        enter_on=[1, 6],
        roll_again_on=[6],
        three_sixes="restart",
        capture=True,
        seconds_per_turn=7.5,
    ),
    cards=[("7 × 8", "56")],
)


def type_sizes(data):
    """The height in points of each piece of text, whatever has scaled it."""
    sizes = []

    def note(text, outer, inner, font, size):
        sizes.extend(
            [size * math.hypot(*outer[2:4]) * math.hypot(*inner[2:4])] * bool(text.strip())
        )

    for page in PdfReader(io.BytesIO(data)).pages:
        page.extract_text(visitor_text=note)
    return sizes


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    "design",
    [
        load("water"),
        load("animales"),
        EVERY_RULE,
        Design(
            Board(400, {5: 60}, {7: 12}, questions=[9]),
            Rules(die="d100", start=[0, 3]),
            labels={5: "Far too long for so small a cell"},
        ),
    ],
    ids=["messages", "words", "every rule", "400 cells"],
)
@pytest.mark.slow
def test_no_text_is_under_8_points(design, paper):
    sizes = type_sizes(picture(design, "pdf", paper=paper, kit=True, heat="landings")[0])
    assert len(sizes) > design.board.size / 20
    assert min(sizes) >= 8


@pytest.mark.parametrize("name", ["water", "animales", "times-tables"])
@pytest.mark.slow
def test_a_shipped_example_is_one_page_with_no_key(name):
    data, warnings = picture(design := load(name), "pdf")
    assert (len(PdfReader(io.BytesIO(data)).pages), warnings) == (1, [])
    assert design.phrases("key") not in pdf_text(data)
    assert all(
        label.replace(" ", "") in pdf_text(data).replace(" ", "")
        for label in design.labels.values()
    )


def test_the_card_states_every_rule_in_force_and_no_other():
    text = pdf_text(picture(EVERY_RULE, "pdf")[0])
    stated = [
        "Player 2 starts on cell 2",
        "roll 1 or 6 to enter",
        "Home is off the board",
        "After rolling 6",
    ]
    stated += [
        "third time in a row",
        "take that too",
        "pause sign",
        "climb only if",
        "slide only if",
        "On a plain cell",
    ]
    stated += ["send it home"]
    assert [words for words in stated if words not in text] == []
    teachers_page = PdfReader(io.BytesIO(picture(EVERY_RULE, "pdf", kit=True)[0])).pages[-1]
    for assumption in ("7.5 seconds a turn", "75% right answers"):
        assert assumption in " ".join(teachers_page.extract_text().split())
        assert assumption not in text
    assert len(rules_card(Design(Board()))) == 3


@pytest.mark.parametrize("language", languages())
def test_every_catalogue_is_complete(language):
    from babel import Locale

    english, own = catalogue("en"), catalogue(language)
    forms = Locale.parse(language).plural_form
    needed = {forms(n) for n in [*range(1, 200), 0.5, 1.5]}
    keys = {
        f"{key.split('.')[0]}.{form}" if "." in key else key for key in english for form in needed
    }
    assert own.keys() == keys
    for key, sentence in own.items():
        places = {*re.findall(r"{\w+}", english.get(re.sub(r"\.\w+", ".other", key)))}
        used = {*re.findall(r"{\w+}", sentence)}
        assert used == places or (key.endswith((".one", ".two")) and used == places - {"{n}"}), key


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
@pytest.mark.slow
def test_no_english_is_left_on_the_page(language):
    design = replace(EVERY_RULE, language=language, labels={3: "1234 " * 60})
    data, warnings = picture(design, "pdf", kit=True, heat="turns-left")
    own = {
        word.lower()
        for text in catalogue(language).values()
        for word in re.findall(r"[A-Za-z]+", text)
    }
    english = {
        word.lower()
        for text in catalogue("en").values()
        for word in re.findall(r"[A-Za-z]{4,}", text)
    }
    printed = set(re.findall(r"[a-z]+", pdf_text(data).lower()))
    assert (printed & english - own, warnings) == (set(), [])


@pytest.mark.parametrize(
    ("language", "count", "sentence"),
    [
        ("en", 1, "About 1 minute."),
        ("en", 1200, "About 1,200 minutes."),
        ("fr", 1.5, "Environ 1,5 minute."),
        ("de", 1.5, "Etwa 1,5 Minuten."),
        ("ar", 2, "نحو دقيقتين."),
        ("ar", 5, "نحو 5 دقائق."),
        ("ar", 12, "نحو 12 دقيقة."),
    ],
)
def test_plurals_and_numbers(language, count, sentence):
    assert Phrases(language, {})("time_mean", count) == sentence


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize(("language", "side"), [("en", "left"), ("ar", "right")])
def test_the_card_starts_on_the_side_that_the_language_does(language, side):
    data = picture(Design(Board(), language=language), "pdf")[0]
    boxes = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=data, capture_output=True
    ).stdout.decode()
    bullets = [float(x) for x in re.findall(r'xMin="([\d.]+)"[^>]*>•', boxes)]
    assert {"left" if x < 300 else "right" for x in bullets} == {side}


def test_a_users_own_catalogue_and_sentences(cli):
    Path("it.json").write_text(
        json.dumps(
            catalogue("en")
            | {"locale": "it", "start": "VIA", "time_mean.other": "Circa {n} minuti."}
        )
    )
    cli("render classic --language it.json --kit -o x.pdf")
    assert all(
        words in pdf_text(Path("x.pdf").read_bytes()) for words in ("VIA", "Circa 8,7 minuti.")
    )
    assert "ar, de, en, es, fr, hi, pt or zh" in cli("render classic --language it -o x.pdf").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"winning": "{size}"}, "cannot use {size}"),
        ({"locale": "?"}, "not a locale"),
    ],
)
def test_a_wrong_sentence_is_refused(text, words):
    with pytest.raises(SolverError, match=words):
        Design(Board(), text=text)


def test_hindi_without_its_font_names_what_to_install(monkeypatch):
    only_built_in = fonts.typst().Fonts(False, True, [])
    monkeypatch.setattr(fonts, "_book", lambda paths: only_built_in)
    (warning,) = picture(Design(Board(), name="साप"), "pdf")[1]
    assert "Install Noto Sans Devanagari (the package fonts-noto-core)" in warning


@pytest.mark.slow
def test_a_poster_has_its_sheets_and_larger_type():
    single, poster = (picture(load("water"), "pdf", poster=sheets)[0] for sheets in (None, "2x2"))
    pages = PdfReader(io.BytesIO(poster)).pages
    assert [re.search(r"Row \d, column \d", page.extract_text())[0][4::10] for page in pages] == [
        "11",
        "12",
        "21",
        "22",
    ]
    assert max(type_sizes(poster)) > 1.8 * max(type_sizes(single))


def test_without_rules_the_board_is_alone_and_turned_to_fit():
    data = picture(Design(Board(60), name="Wide", columns=12), "pdf", rules=False)[0]
    (page,) = PdfReader(io.BytesIO(data)).pages
    assert page.mediabox.width > page.mediabox.height
    assert re.findall("[A-Za-z]+", pdf_text(data)) == ["FINISH", "START"]


def test_the_kit_has_each_card_with_its_answer_upside_down():
    data = picture(replace(EVERY_RULE, cards=[("Why?", "Because"), "How?"]), "pdf", kit=True)[0]
    upright = {}
    PdfReader(io.BytesIO(data)).pages[-2].extract_text(
        visitor_text=lambda text, cm, tm, *_: upright.setdefault(text.strip(), cm[0] * tm[0] > 0)
    )
    assert [upright[text] for text in ("Why?", "How?", "Because")] == [True, True, False]
    assert ("Die" in pdf_text(data), "Spinner" in pdf_text(data)) == (True, False)


def test_the_spinner_has_the_dice_own_odds():
    assert kit.cube_faces("2d6") is None
    tree = ElementTree.fromstring(kit.spinner(Rules(die="2d6").odds, COLOUR)[0])
    for sector in tree.iterfind(".//*[@data-face]"):
        middle, *rim = (complex(*map(float, at.split(","))) for at in sector.get("d")[1:-1].split())
        angle = cmath.phase((rim[-1] - middle) / (rim[0] - middle))
        assert angle / math.tau == pytest.approx(
            (6 - abs(int(sector.get("data-face")) - 7)) / 36, abs=3e-4
        )
    assert len(tree.findall(".//*[@data-face]")) == 11


@pytest.mark.parametrize(
    "flags", ["--poster 7x1 -o x.pdf", "--poster big -o x.pdf", "--kit -o x.png"]
)
def test_what_cannot_be_printed_is_refused(cli, flags):
    ran = cli(f"render classic {flags}")
    assert (ran.status, "poster" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("language", "number"), [("en", "1,234.5"), ("de", "1.234,5"), ("fr", "1\u202f234,5")]
)
def test_a_large_number_has_the_languages_own_separators(language, number):
    assert number in Phrases(language, {})("time_mean", 1234.5)


def test_opposite_faces_of_the_folded_die_add_up_to_seven():
    net, pips = ElementTree.fromstring(kit.die_net([1, 2, 3, 4, 5, 6])), Counter()
    squares = [(float(r.get("x")), float(r.get("y"))) for r in net.iterfind(".//{*}rect")]
    left, top = (min(side) for side in zip(*squares, strict=True))
    for pip in net.iterfind(".//{*}circle"):
        pips[
            (float(pip.get("cx")) - left) // kit.FACE, (float(pip.get("cy")) - top) // kit.FACE
        ] += 1
    # On a cross, two faces in a line fold to opposite sides if one face lies between them.
    opposite = [
        (a, b) for a in pips for b in pips if (b[0] - a[0], b[1] - a[1]) in ((2, 0), (0, 2))
    ]
    assert sorted(pips.values()) == [1, 2, 3, 4, 5, 6]
    assert [pips[a] + pips[b] for a, b in opposite] == [7, 7, 7]
