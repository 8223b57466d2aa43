"""A workbook's cell is read as its sheet shows it.

tests/data/maths.* are `write_maths`'s workbook after LibreOffice 7.4 has opened and saved it:
soffice --headless --convert-to xls maths.xlsx, and the same for ods and xlsx.
"""

import datetime
import io
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from PIL.Image import new as new_image
from pypdf import PdfReader

from solver import SolverError, check, load
from solver.game.cards import Card
from solver.importers.lists.files import load_deck, load_list
from tests.support import DATA

DAY = datetime.date(2026, 3, 9)
# Each value, its format, and what Excel shows.
ANSWERS = [
    (0.25, "0%", "25%"),
    (0.125, "0.0%", "12.5%"),
    (1 / 3, "# ?/?", "1/3"),
    (1.75, "# ??/??", "1 3/4"),
    (2.5, '"£"#,##0.00', "£2.50"),
    (2.5, "#,##0.00\\ [$€-1]", "2.50 €"),
    (3.1, "0.00", "3.10"),
    (0.00001, "General", "0.00001"),
    (1000, "#,##0", "1,000"),
    (7, "000", "007"),
    (-5, "0;(0)", "(5)"),
    (12345, "0.00E+00", "1.23E+04"),
    (12, '0" cm"', "12 cm"),
    (datetime.time(14, 30), "h:mm AM/PM", "2:30 PM"),
    (datetime.timedelta(hours=36), "[h]:mm", "36:00"),
    (DAY, "dd.mm.yyyy", "09.03.2026"),
    (DAY, "mmmm d, yyyy", "March 9, 2026"),
    (True, "General", "TRUE"),
    (CellRichText("5", TextBlock(InlineFont(vertAlign="superscript"), "2")), "General", "5²"),
]
CARDS = [Card(f"Sum {number}?", shown) for number, (_, _, shown) in enumerate(ANSWERS, 1)]
SAVED = [str(DATA / f"maths.{suffix}") for suffix in ("xlsx", "xls", "ods")]


def write_maths(path):
    book = openpyxl.Workbook()
    secret, quiz = book.active, book.create_sheet("Quiz")
    secret.append(["A hidden sheet?", "Yes"])
    secret.sheet_state, book.active = "hidden", quiz
    quiz.append(["Question", "Answer"])
    for (question, *_), (value, code, _) in zip(CARDS, ANSWERS, strict=True):
        quiz.append([question, value])
        quiz.cell(quiz.max_row, 2).number_format = code
    quiz.row_dimensions[3].hidden = True
    new_image("RGB", (8, 8)).save(picture := io.BytesIO(), "png")
    quiz.add_image(Image(picture), "D2")
    for row in [["Question", "Answer", "Notes"], ["2 + 2?", "=2+2", "=1/0"], ["1 ÷ 0?", "=1/0"]]:
        (book["Spoilt"] if "Spoilt" in book else book.create_sheet("Spoilt")).append(row)
    book.save(path)
    return str(path)


def sheet_with(path, rows, code="General"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active.cell(len(rows), len(rows[-1])).number_format = code
    book.save(path)
    return str(path)


@pytest.mark.parametrize("saved", [None, *SAVED])
def test_each_answer_is_as_shown_and_what_is_hidden_gets_a_note(tmp_path, saved):
    notes = []
    assert load_deck(saved or write_maths(tmp_path / "x.xlsx"), "en", notes).cards == CARDS
    assert "Hidden rows were read too: 3." in notes[0]
    assert "pictures in the workbook were left out" in " ".join(notes)


@pytest.mark.parametrize("saved", SAVED)
def test_only_an_error_in_a_used_column_is_refused(saved):
    with pytest.raises(SolverError) as refusal:
        load_deck(f"{saved}#Spoilt", "en", [])
    assert refusal.value.faults[1:] == (
        "Cell B3 holds the error #DIV/0!. Correct it, or remove the row.",
    )


def test_a_formula_with_no_saved_value_is_refused(tmp_path):
    with pytest.raises(SolverError, match="Cell B2 has a formula with no saved value"):
        load_deck(write_maths(tmp_path / "x.xlsx") + "#Spoilt", "en", [])


@pytest.mark.parametrize(
    ("read", "rows"),
    [
        (load, [["From", "To", "Label"], [4, 14, "Two\nlines"], ["#REF!", "#REF!"], [62, 19]]),
        (load, [[4, 14], [28, 84], ["#N/A"], [62, 19]]),
        (lambda path: load_list(path, "good", "en", []), [["Shared"], ["Helped"], ["#N/A"]]),
        (lambda path: check(load("classic"), lengths=path), [[20], [31], ["#NUM!"], [12]]),
        (
            lambda path: check(load("classic"), log=path),
            [["player", "roll", "to"], [1, 2, 2], ["#REF!"] * 3, [1, 1, 3]],
        ),
    ],
)
def test_an_error_is_refused_by_its_address_in_a_workbook_or_a_csv_file(tmp_path, read, rows):
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    (tmp_path / "x.csv").write_text(text)
    for path in (sheet_with(tmp_path / "x.xlsx", rows), str(tmp_path / "x.csv")):
        with pytest.raises(SolverError, match="Cell A3 holds the error"):
            read(path)


@pytest.mark.parametrize(
    ("value", "code", "language", "shown"),
    [
        (DAY, "mm-dd-yy", "en", "9 March 2026"),  # openpyxl's name for the built-in format 14.
        (DAY, "mm-dd-yy", "es", "9 de marzo de 2026"),
        (DAY, "d mmmm", "de", "9 März"),
        (DAY, "[$-40C]d mmmm", "en", "9 mars"),
        (1234.5, "#,##0.00", "de", "1.234,50"),
        (123456789012, "General", "en", "123456789012"),
    ],
)
def test_the_language_stands_in_for_the_computer(tmp_path, value, code, language, shown):
    path = sheet_with(tmp_path / "x.xlsx", [["When?", value]], code)
    assert load_deck(path, language, []).cards == [Card("When?", shown)]


def test_a_date_in_an_old_workbook_gets_its_month(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("A")
    sheet.write(0, 0, "When?")
    sheet.write(0, 1, DAY, xlwt.easyxf(num_format_str="M/D/YY"))
    book.save(tmp_path / "x.xls")
    assert load_deck(str(tmp_path / "x.xls"), "fr", []).cards == [Card("When?", "9 mars 2026")]


@pytest.mark.parametrize("code", ["d-mmm", "mmm-yy", "mm-dd-yy", "yyyy-mm-dd"])
def test_a_jump_that_became_a_date_is_named(tmp_path, code):
    rows = [["62-19"], ["98-78"], [datetime.date(2026, 4, 14)]]
    with pytest.raises(SolverError, match=r"Cell A3 holds the date .* such as 4-14"):
        load(sheet_with(tmp_path / "x.xlsx", rows, code))


def test_a_huge_duration_is_refused(tmp_path):
    with pytest.raises(SolverError, match="Cell B1 shows #####"):
        load_deck(sheet_with(tmp_path / "x.xlsx", [["How long?", 1e12]], "[h]:mm"), "en", [])


def test_a_password_is_named(tmp_path):
    (tmp_path / "x.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    with zipfile.ZipFile(tmp_path / "x.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:encryption-data/>")
    for name in ("x.xlsx", "x.ods"):
        with pytest.raises(SolverError, match="has a password"):
            load(tmp_path / name)


def test_a_stray_cell_is_refused_in_little_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CV900000"] = "x"
    book.save(tmp_path / "x.xlsx")
    tracemalloc.start()
    with pytest.raises(SolverError, match="At CV900000"):
        load(tmp_path / "x.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.slow
def test_the_kit_shows_every_answer_as_the_sheet_did(cli):
    Path("quiz.xlsx").write_bytes(Path(SAVED[0]).read_bytes())
    assert cli("design --size 36 --cards quiz.xlsx -o quiz.json").status == 0
    assert cli("render quiz.json --kit -o quiz.pdf").status == 0
    printed = "".join("".join(p.extract_text().split()) for p in PdfReader("quiz.pdf").pages)
    assert [answer for _, answer, _ in CARDS if answer.replace(" ", "") not in printed] == []
