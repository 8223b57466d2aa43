"""Workbooks, other documents, and the encodings of text."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from solver import Board, SolverError, load
from solver.game.cards import Card
from solver.importers.lists.files import load_deck, load_list
from solver.loading import read_draft

SHEETS = {
    "Blank": [],
    "Quiz": [["Question", "Answer"], ["7 × 8", 56], ["Half of 5\nis?", 2.5]],
    "Board": [["From", "To", "Label"], [4, 14, "Sí, señor"], [62, 19]],
}


def write_xlsx(path, sheets=SHEETS):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path):
    book = xlwt.Workbook()
    for name, rows in SHEETS.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
    book.save(path)


def write_ods(path):
    def cell(value):
        if not isinstance(value, str):
            return table.TableCell(valuetype="float", value=value)
        made = table.TableCell(valuetype="string")
        for line in value.split("\n"):
            made.addElement(text.P(text=line))
        return made

    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in SHEETS.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(cell(value))
    book.save(path)


@pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])
def test_the_first_sheet_with_content_is_read_and_another_can_be_chosen(tmp_path, write):
    write(path := str(tmp_path / f"class.{write.__name__.removeprefix('write_')}"))
    notes = []
    assert load_deck(path, "en", notes).cards == [
        Card("7 × 8", "56"),
        Card("Half of 5\nis?", "2.5"),
    ]
    assert "The sheet 'Quiz' was read" in notes[0]
    design = load(f"{path}#board")
    assert (design.board, design.labels) == (Board(100, {4: 14, 62: 19}), {4: "Sí, señor"})
    with pytest.raises(SolverError, match="'Board'"):
        load(path)


@pytest.mark.parametrize(
    ("part", "size", "words"),
    [("word/document.xml", 9, "a Word document"), ("xl/big.xml", 50_000_001, "limit of 50 MB")],
)
def test_an_archive_that_is_no_small_workbook_is_refused(tmp_path, part, size, words):
    with zipfile.ZipFile(tmp_path / "x", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, bytes(size))
    with pytest.raises(SolverError, match=words):
        load(tmp_path / "x")


@pytest.mark.parametrize(("data", "kind"), [(b"{\\rtf1 Shared\\par}", "RTF"), (b"%PDF-1.4", "PDF")])
def test_a_document_is_refused_by_its_kind(tmp_path, data, kind):
    (tmp_path / "x.txt").write_bytes(data)
    with pytest.raises(SolverError, match=kind):
        load_list(str(tmp_path / "x.txt"), "good", "en", [])


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8"])
def test_xml_is_read_in_the_encoding_that_it_declares_unless_it_is_unicode(encoding):
    xml = '<?xml version="1.0" encoding="ISO-8859-2"?><b><snake from="9" to="3" label="Łódź"/></b>'
    assert read_draft(xml.encode(encoding)).labels == {9: "Łódź"}


def test_an_escaped_emoji_survives_a_trailing_comma():
    draft = read_draft(rb'{"name": "\ud83d\udc0d \\ud83d", "jumps": [[4, 14],]}')
    assert draft.name == "🐍 \\ud83d"


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "Class 4\nfrom,to\n4,14\n"), ("a.yaml", "# Mine\nformat: 1\njumps: [[4, 14]]\n")],
)
def test_a_file_with_a_title_or_a_comment_is_never_written_over(cli, name, content):
    Path(name).write_text(content)
    assert "would be lost" in cli(f"export {name} -o {name}").err
    assert Path(name).read_text() == content
