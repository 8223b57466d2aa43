"""A teacher's deck: a question a line, or a table of questions, answers and perhaps options."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from solver.errors import SolverError, refuse
from solver.game.cards import Card
from solver.importers.lists.choices import Options
from solver.importers.lists.headings import is_capitalised, role_of
from solver.importers.lists.marks import unmarked
from solver.importers.lists.pictures import Finder, attach_pictures, no_pictures
from solver.importers.lists.quiz_formats import aiken_rows, anki_rows, refuse_markup
from solver.importers.lists.sheet import (
    MOST_TITLES,
    NO_CORRECTIONS,
    Corrections,
    Sheet,
    has_tabs_between_cells,
    heading_place,
    sheet_of,
    table_in,
    title_note,
    within_limits,
)
from solver.importers.table import Row, rows_in
from solver.words.text import counted, quoted

# A line "Q: …", and the start of the next, "A: …".
_QUESTION_AND_ANSWER = re.compile(
    r"^ {0,9}Q(?:uestion)? ?\d{0,3}[:.)] *+(.*+)\n\s{0,9}A(?:nswer)? ?\d{0,3}[:.)] *+", re.I | re.M
)
_QUESTION_MARK = re.compile(r"^ {0,9}Q(?:uestion)? ?\d{0,3}[:.)] *+", re.I | re.M)
# A question, and under it "A) …" and "B) …".
_TYPED_OPTIONS = re.compile(
    r"^(?: {0,9}Q\w{0,9} ?\d{0,3}[:.)].*+|.*+(?<=\?))\n\s{0,9}\(?A[.):].*+\n\s{0,9}\(?B[.):]",
    re.I | re.M,
)
_QUESTION_ENDS = ("?", "=", "؟", "\uff1f")


class DeckReading(NamedTuple):
    cards: list[Card]
    sheet: Sheet
    question: int  # The columns.
    answer: int | None
    options: list[int]
    doubt: str = ""  # Why those are only a guess, which the user must see or correct.
    levels: Sequence[str] = ()  # Each card's, if they were read.


def read_deck(
    text: str,
    is_csv: bool = False,
    corrections: Corrections = NO_CORRECTIONS,
    is_shown: bool = False,
    find: Finder = no_pictures,
    by_level: bool = False,
) -> DeckReading:
    """The cards in a text, and how they were found.

    If the reading `is_shown` to the user, a row that gives no card is a note, and not a fault.
    With `by_level`, any Level column is read too.
    """
    text = within_limits(text)
    refuse_markup(text)
    sheet = _sheet(text, is_csv, corrections.has_heading)
    reading = _by_heading(sheet) or _by_place(sheet)
    if "question" in corrections.columns or "answer" in corrections.columns:
        question = corrections.columns.get("question", reading.question) or 0
        answer = corrections.columns.get("answer", reading.answer)
        options = [column for column in reading.options if column not in (question, answer)]
        reading = DeckReading([], sheet, question, answer, options)
    if corrections.has_options is not None:
        sides = reading.question, reading.answer
        others = [c for c in sheet.columns if c not in sides and not sheet.is_numbering(c)]
        reading = reading._replace(
            options=(reading.options or others) if corrections.has_options else []
        )
    attach_pictures(sheet, reading.question, find)
    used = {reading.question, reading.answer, *reading.options, sheet.column_for("picture")}
    if by_level:
        used.add(sheet.column_for("level"))
        reading = reading._replace(levels=sheet.levels(reading.question))
    sheet.pass_over([column for column in sheet.columns if column not in used])
    return reading._replace(cards=_cards(reading, is_shown or bool(reading.doubt)))


def _sheet(text: str, is_csv: bool, has_heading: bool | None) -> Sheet:
    if rows := aiken_rows(text):
        return Sheet(rows[1:], rows[0], ["It was read in Aiken format."])
    rows = anki_rows(text) or table_in(
        text if is_csv else _with_tabs(text), partial(_delimiter, is_csv=is_csv)
    )
    sheet = sheet_of(rows, _heading_place(rows), has_heading)
    if has_heading is None and sheet.heading is None:
        _drop_titles(sheet)
    return sheet


def _with_tabs(text: str) -> str:
    """A tab before each answer, where a typed deck marks it with a bar, or with "Q:" and "A:"."""
    if "\t" not in text and (found := _TYPED_OPTIONS.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise SolverError(
            f"Line {line} has options on lines of their own. End each question with a line such as "
            "ANSWER: B, or use a table with a heading such as Question | A | B | C | Correct."
        )
    text, answered = _QUESTION_AND_ANSWER.subn(r"\1\t", text)
    if answered:
        text = _QUESTION_MARK.sub("", text)
    lines = text.split("\n")
    untabbed = [line for line in lines if line.strip() and "\t" not in line]
    if (
        '"' in text
        and "\t" in text
        and any("\n" in "".join(row.cells) for row in rows_in(text, "\t"))
    ):
        return text  # It is from a spreadsheet.
    if _is_markdown(text):
        return text
    # With no spaces, a bar may be part of a question, as in |-3|. Most lines must have just one.
    has_one_bar = sum(line.count("|") == 1 for line in untabbed) >= len(untabbed) / 2

    def tabbed(line: str) -> str:
        if "\t" in line:
            return line
        if " | " in line:
            return line.replace(" | ", "\t")
        return line.replace("|", "\t") if has_one_bar and line.count("|") == 1 else line

    return "\n".join(map(tabbed, lines))


def _is_markdown(text: str) -> bool:
    return bool(re.search(r"^ *+(?:\| ?:?-{3}|:?-{3,}+:? ?\|)", text, re.MULTILINE)) or all(
        line.startswith("| ") and line.rstrip().endswith("|") for line in text.strip().split("\n")
    )


def _delimiter(text: str, is_csv: bool) -> str:
    """A comma or a semicolon may be part of a sentence: it needs a heading, a CSV or a question."""
    if has_tabs_between_cells(text, is_csv):
        return "\t"
    if _is_markdown(text):
        return "|"
    tables = {mark: rows_in(text, mark) for mark in ";," if mark in text}
    for mark, rows in tables.items():
        if (place := _heading_place(rows)) is not None and len(rows[place].filled) > 1:
            return mark
    lines = [line.strip(' "') for line in text.split("\n") if line.strip()]
    are_whole_questions = all(line.endswith(_QUESTION_ENDS) for line in lines)
    for mark, rows in tables.items():
        split = [row for row in rows if len(row.cells) > 1]
        if is_csv and not are_whole_questions and (len(split) > len(rows) / 2 or not split):
            return mark
        have_answers = (any(c.endswith(_QUESTION_ENDS) for c in row.cells[:-1]) for row in split)
        if len(split) >= len(rows) / 2 and all(have_answers):
            return mark
    return "\0" if is_csv else "\t"  # One column. Only a CSV file puts any cell in quotation marks.


def _heading_place(rows: list[Row]) -> int | None:
    """A word such as "question" may be on a card too, so a heading must be plainly one."""
    is_one_column = all(len(row.filled) == 1 for row in rows)

    def is_heading(row: Row) -> bool:
        cells, roles = row.filled, _roles(row)
        is_first = all(len(above.filled) == 1 for above in rows[: rows.index(row)])
        is_written_so = all(map(is_capitalised, cells))
        if is_one_column:
            is_name = re.fullmatch(r"(?i)(?:question|pregunta|frage|pergunta)[^-–]*", cells[0])
            return roles == ["question"] and bool(is_name) and is_written_so
        if roles.count("question") == roles.count("answer") == 1:
            return is_first or is_written_so
        names_a_side = roles.count("question") + roles.count("answer") == 1
        is_certain = any(re.match(r"(?i)questions?$|answers?$", cell) for cell in cells)
        is_wording = not any(re.search(r"[\d?]", cell) for cell in cells if not role_of(cell))
        return len(cells) > 1 and names_a_side and is_certain and is_wording and is_written_so

    return heading_place(rows, is_heading)


def _roles(heading: Row) -> list[str | None]:
    """Of its filled cells. A lone "A" is the answer if it stands beside "Q"."""
    roles = [role_of(cell) for cell in heading.filled]
    names = [cell.rstrip(".:").upper() for cell in heading.filled]
    if "A" in names and "Q" in names and roles.count("option") == 1 and "answer" not in roles:
        roles[names.index("A")] = "answer"
    return roles


def _drop_titles(sheet: Sheet) -> None:
    """With no heading, a lone cell at the top is a title only if a gap or a colon sets it apart."""
    count = next((place for place, row in enumerate(sheet.rows) if len(row.filled) > 1), 0)
    titles, others = sheet.rows[:count], sheet.rows[count:]
    if not 0 < count <= MOST_TITLES or any(
        row.filled[0].endswith(_QUESTION_ENDS) for row in titles
    ):
        return
    usual_gap = others[1].line - others[0].line if others[1:] else 1
    if others[0].line - titles[-1].line > usual_gap or titles[-1].filled[0].endswith(":"):
        sheet.notes += map(title_note, titles)
        sheet.rows = others
    else:
        sheet.notes.append(
            f"Line {titles[0].line} is a card with no answer: {quoted(titles[0].filled[0])}. "
            "If it is a title, leave an empty line under it."
        )


def _by_heading(sheet: Sheet) -> DeckReading | None:
    """The columns, if the heading says which they are."""
    if sheet.heading is None:
        return None
    named = [column for column, name in enumerate(sheet.heading.cells) if name]
    roles = dict(zip(named, _roles(sheet.heading), strict=True))
    found = {role: [c for c in roles if roles[c] == role] for role in ("question", "answer")}
    options = [column for column in roles if roles[column] in ("option", "wrong")]
    unknown = [c for c in sheet.columns if roles.get(c) is None and not sheet.is_numbering(c)]
    if not found["question"] and not found["answer"]:
        return None
    # Beside one side that is named, a single other column is the other side.
    questions, answers = (found[side] or unknown for side in ("question", "answer"))
    if not questions and (pictures := sheet.column_for("picture")) is not None:
        questions = [pictures]
    if len(questions) != 1:
        return None
    doubt = ""
    if len(answers) > 1 or (options and not answers):
        doubt = "Its heading does not say which column has the right answers."
    return DeckReading([], sheet, questions[0], answers[0] if answers else None, options, doubt)


def _by_place(sheet: Sheet) -> DeckReading:
    """The first column has the questions, and the second their answers."""
    columns = sheet.columns
    if len(columns) > 1 and sheet.is_numbering(columns[0]):
        # In a deck of two columns, 1, 2, 3 may be the questions: of "one", "two" and "three".
        is_bare_number = sheet.rows[0].cell(columns[0]).isdigit()
        asks = any(row.cell(columns[1]).endswith(_QUESTION_ENDS) for row in sheet.rows)
        if len(columns) > 2 or asks or not is_bare_number:
            columns = columns[1:]
    if len(columns) <= 2:
        return DeckReading([], sheet, columns[0], columns[1] if columns[1:] else None, [])
    widest = max(sheet.rows, key=lambda row: len(row.filled))
    doubt = f"The row {quoted(' | '.join(widest.cells[:20]))} has {len(columns):,} columns, "
    doubt += "and no heading says which hold the question and the answer."
    between = columns[1:-1]
    if Options(sheet, between).could_be_answered_by(columns[-1]):
        return DeckReading([], sheet, columns[0], columns[-1], between, doubt)
    return DeckReading([], sheet, columns[0], columns[1], [], doubt)


def _cards(reading: DeckReading, is_shown: bool) -> list[Card]:
    sheet = reading.sheet
    used = [reading.question, reading.answer, *reading.options]
    faults: list[str] = []
    rows = sheet.sound_rows(used, faults)
    faults += [
        f"Line {row.line} has an answer but no question. Add one, or remove the row."
        for row in rows
        if not row.cell(reading.question)
    ]
    rows = [row for row in rows if row.cell(reading.question)]
    if len(sheet.columns) == 1 and sheet.column_for("picture") is None and not faults:
        return list(map(Card, unmarked([row.cell(reading.question) for row in rows], sheet.notes)))
    options = Options(sheet, reading.options)
    cards = options.cards(rows, reading.question, reading.answer, faults)
    if not is_shown:
        refuse(faults)
    elif faults:
        sheet.notes[:0] = [f"{counted(len(faults), 'row')} gave no card.", *faults[:3]]
    return cards
