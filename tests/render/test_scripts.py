"""Emoji, Chinese and Arabic in print."""

import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from solver import Board, Design, draw, load
from solver.render import fonts
from solver.render.board import Drawing
from solver.render.layout import Layout
from solver.render.overlays import Overlay
from solver.render.palette import COLOUR
from solver.render.textfit import wrap

PICTURES = Design(Board(30, {3: 17}), labels={3: "🍎", 8: "😀", 12: "👩‍🚒", 25: "dog 🐶"})


def pdf(design, **options):
    return PdfReader(io.BytesIO(draw(design, **options).render("pdf")[0]))


@pytest.mark.parametrize("most", [4, 5, 6, 7, 8, 9])
def test_chinese_breaks_outside_numbers_and_not_after_an_opening_bracket(most):
    text = "一共有「大约」125个苹果和《梨》。"
    lines = wrap(text, most, split_words=True)
    assert "".join(lines) == text
    assert any("125" in line for line in lines)
    assert not [line for line in lines if line[-1] in "「《" or line[0] in "」》。"]


def test_a_lone_emoji_fills_its_cell_with_no_box():
    drawing = Drawing(Layout(PICTURES), COLOUR, Overlay())
    sizes = {words.text: words.size for words in drawing.words if words.is_picture}
    assert sizes["😀"] == sizes["👩‍🚒"] > 55 > sizes["🍎"] > 25
    assert drawing.shapes().count("data-label") == 1


def test_emoji_with_no_colour_font_get_a_warning(monkeypatch):
    monkeypatch.setattr(fonts, "EMOJI_FONTS", ())
    _, warnings = draw(Design(Board(9), labels={2: "❤"})).render("pdf")
    assert "Noto Color Emoji" in " ".join(warnings)


def test_an_arabic_poster_has_its_rules_on_the_right():
    design = replace(load("water"), language="ar", text={"how_to_play": "Rules"})
    sheet = pdf(design, poster="2x2").pages[-1]
    starts = []

    def note_heading(text, matrix, text_matrix, *_):
        if "Rules" in text:
            starts.append(matrix[4] + text_matrix[4])

    sheet.extract_text(visitor_text=note_heading)
    assert starts
    assert min(starts) > sheet.mediabox.width / 2


@pytest.mark.parametrize(("locale", "code"), [("fil", "fil"), ("pt_PT", "pt")])
def test_the_language_code_is_whole(locale, code):
    assert pdf(Design(Board(9), text={"locale": locale})).root_object["/Lang"] == code
