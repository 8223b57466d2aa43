"""A teacher's lists and decks, as people save or paste them: an item a line."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar

from solver.design import Card
from solver.errors import SolverError, blaming, refuse
from solver.files.disk import read_bytes
from solver.importers.decode import decode
from solver.importers.delimited import split_rows, without_declaration
from solver.importers.syntax import parse_json
from solver.words.text import quoted

Items = TypeVar("Items")

# What Windows saves in, for the languages whose own encoding is not Windows-1252.
_OLD_ENCODINGS = {"ar": "cp1256", "zh": "gb18030"}
_BULLET = re.compile(
    r"[•◦▪▫■□●○‣\u2043·✓✔☐➢➤►\uf0b7\uf0a7]\s*|[-*+–—o]\t|[-*+–—]\s+(?:\[[ xX]?\]\s*)?"
)
_NUMBER = re.compile(
    r"\(?(\d{1,4})(?:[.):](?:\s+|(?=[^\W\d]))|[、\uff0e\uff09]\s*|\s+[-–]\s+(?=[^\W\d]))"
)
_LETTER = re.compile(r"\(?([a-zA-Z])[.)]\s+")
_QUESTION_AND_ANSWER = re.compile(
    r"^ {0,9}Q(?:uestion)? ?\d{0,3}[:.)] *+(.*+)\n\s{0,9}A(?:nswer)? ?\d{0,3}[:.)] *+", re.I | re.M
)
_HEADING = re.compile(
    r"(messages?|words?|labels?|texts?|items?|good|bad|ladders?|snakes?|questions?):?", re.I
)
_ANSWERS = re.compile(
    r"(answers?|solutions?|a|respuestas?|réponses?|antwort(en)?|respostas?|जवाब|उत्तर|الإجابة|答案):?",
    re.I,
)


def load_list(
    path: str, read: Callable[[str, str, list[str]], Items], language: str, notes: list[str]
) -> Items:
    """Read a file with `read_lines` or `read_cards`."""
    with blaming(path):
        text = decode(read_bytes(path), notes, _OLD_ENCODINGS.get(language, "cp1252"))
        return read(text, path, notes)


def read_catalogue(path: str) -> dict[str, Any]:
    """A user's own copy of a language's file, to be a design's `text`."""
    faults: list[str] = []
    sentences = load_list(path, lambda text, _, found: parse_json(text, found), "", faults)
    refuse([f"{path}: {fault}" for fault in faults])
    if not isinstance(sentences, dict):
        raise SolverError(
            f"{path} must be a copy of a language's file, with a sentence for each key."
        )
    return sentences


def read_lines(text: str, name: str, notes: list[str]) -> list[str]:
    """Without blank lines, bullets, numbering or a spreadsheet's quotes. # is just text."""
    rows = _rows(text, name, "\t;," if _is_sheet(name) else "\t")
    _refuse_wide_rows(rows, 1, "Keep only the column with the list.")
    first, *others = (row[0] for row in rows)
    announces = first.endswith(":") and not any(line.endswith(":") for line in others)
    if others and (announces or (_is_sheet(name) and _HEADING.fullmatch(first))):
        notes.append(
            f"The first row of {name or 'a list'} was taken as a heading: {rows.pop(0)[0]}"
        )
    return _unmarked([row[0] for row in rows])


def read_cards(text: str, name: str, notes: list[str]) -> list[Card]:
    """A question a line, or a table of questions and answers."""
    rows = _rows(text if _is_sheet(name) else _with_tabs(text), name, "\t|;,", is_deck=True)
    _refuse_wide_rows(rows, 2, "Keep a question and its answer, with one | or tab between them.")
    if len(rows) > 1 and (
        (_ANSWERS.fullmatch(rows[0][-1]) and _is_word(rows[0][0])) or _HEADING.fullmatch(rows[0][0])
    ):
        notes.append(f"The first row was taken as a heading: {', '.join(rows.pop(0))}")
    if not all(row[0] for row in rows):
        raise SolverError("A row has an answer but no question. Add one, or remove the row.")
    questions = _unmarked([row[0] for row in rows])
    return [Card(question, *row[1:]) for question, row in zip(questions, rows, strict=True)]


def _with_tabs(text: str) -> str:
    """A tab before each answer, where a deck marks it with " | " or with "Q:" and "A:"."""
    text = _QUESTION_AND_ANSWER.sub(r"\1\t", text)
    is_table = text.lstrip().startswith("|") and text.rstrip().endswith("|")
    bar = "|" if "\t" in text and " | " not in text else " | "
    lines = text.split("\n")
    is_spaced = all(" | " in line or "\t" in line for line in lines if "|" in line)
    if is_table or not (is_spaced or bar == "|"):
        return text
    return "\n".join(line if "\t" in line else line.replace(bar, "\t") for line in lines)


def _refuse_wide_rows(rows: list[list[str]], most: int, fix: str) -> None:
    if len(rows[0]) > most:
        widest = max(rows, key=lambda row: sum(map(bool, row)))
        raise SolverError(f"The row {quoted(' | '.join(widest))} has {len(widest)} columns. {fix}")


def _is_sheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def _is_word(text: str) -> bool:
    return not re.search(r"[\s\d?]", text)


def _rows(text: str, name: str, delimiters: str, is_deck: bool = False) -> list[list[str]]:
    """The rows that hold something, without empty columns or one of row numbers."""
    text = re.sub(r"^[ |:-]*\|[ |:-]*$", "", without_declaration(text), flags=re.MULTILINE)
    text = re.sub(r"^([ \t]*(?:[^\w\s]|o|\(?\w{1,4}[.)]))\t(?=.)", r"\1 ", text, flags=re.MULTILINE)
    tables = ((mark, _split(text, mark)) for mark in delimiters if mark in text)
    fitting = (rows for mark, rows in tables if _is_table(rows, mark, _is_sheet(name), is_deck))
    rows = next(fitting, None) or _split(text, "\0")
    rows = [[" ".join(value.split()) for value in row] for row in rows]
    if not (rows := [row for row in rows if any(row)]):
        raise SolverError("It is empty. Write one item a line.")
    wide = max(map(len, rows))
    columns = [
        c for c in zip(*(row + [""] * (wide - len(row)) for row in rows), strict=True) if any(c)
    ]
    counts = [str(number) for number in range(1, len(rows) + 1)]
    is_numbered = list(columns[0]) == counts or list(columns[0][1:]) == counts[:-1] != []
    if len(columns) > 1 + is_deck and is_numbered:
        columns.pop(0)
    return [list(row) for row in zip(*columns, strict=True) if any(row)]


def _split(text: str, delimiter: str) -> list[list[str]]:
    """Quotation marks that do not fit the delimiter are part of the text."""
    rows = split_rows(text, delimiter, strict=True)
    return rows or [line.split(delimiter) for line in text.split("\n")]


def _is_table(rows: list[list[str]], delimiter: str, is_sheet: bool, is_deck: bool) -> bool:
    """A comma or semicolon may be part of a sentence: it needs a heading, a sheet or a question."""
    rows = [row for row in rows if "".join(row).strip()]
    if delimiter == "\t" or (
        delimiter == "|" and sum(len(row) > 1 for row in rows) >= len(rows) / 2
    ):
        return True
    if len({len(row) for row in rows}) != 1:
        return is_deck and bool(_ANSWERS.fullmatch(rows[0][-1].strip()) if rows else False)
    if is_sheet or (is_deck and _ANSWERS.fullmatch(rows[0][-1].strip())):
        return True
    return len(rows[0]) == 2 and all(row[0].rstrip().endswith(("?", "=", "؟")) for row in rows)


def _unmarked(lines: list[str]) -> list[str]:
    """Numbers go only if they count the lines, and dashes only if most lines have one."""
    for pattern, value in ((_NUMBER, int), (_LETTER, ord)):
        marks = [pattern.match(line) for line in lines]
        counts = [value(mark[1]) for mark in marks if mark]
        is_counting = all(b - a in (0, 1, 2) or b == counts[0] for a, b in pairwise(counts))
        if (
            len(counts) > len(lines) / 2
            and is_counting
            and (pattern is _NUMBER or len(set(counts)) > 1)
        ):
            return [
                line[mark.end() :] or line if mark else line
                for line, mark in zip(lines, marks, strict=True)
            ]
    marks = [_BULLET.match(line) for line in lines]
    is_bulleted = sum(map(bool, marks)) > len(lines) / 2
    return [
        line[mark.end() :] or line if mark and (is_bulleted or line[0] not in "-*+–—") else line
        for line, mark in zip(lines, marks, strict=True)
    ]
