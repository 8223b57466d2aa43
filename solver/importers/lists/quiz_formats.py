"""What quiz programs write. Aiken and Anki's plain text are read, and markup is refused."""

import re

from solver.errors import SolverError
from solver.importers.table import Row, rows_in

_INSTEAD = "Export the questions in Aiken format, or put them in a table under Question, Answer."
_ANKI_FIX = "Export the notes again, with “Include HTML and media references” off."
# How each kind of markup is known, and its refusal.
_MARKUP = {
    r"(?m)^::.{0,200}?::|^\$CATEGORY:|(?<!\S)\{\s*+(?:[=~#][^{}]++|T|F|TRUE|FALSE)\}": (
        f"This is Moodle’s GIFT format, which is not read. {_INSTEAD}"
    ),
    r"(?i)\A\s*+<(?:\?xml|!doctype|html|quiz)\b": f"This is XML or HTML. {_INSTEAD}",
    r'\A\s*+\[?\s*+\{\s*+"': f"This is JSON. {_INSTEAD}",
    r"\{\{c\d+::": "This has Anki’s cloze deletions, which are not read. Write each gap as ___.",
    r"(?s)\A(?:#[^\n]*+\n)*#html:true\n.*(?:<[a-z/][^<>]*+>|&#?\w+;)|\[sound:|<hr id=\W*answer": (
        f"This is an Anki export with HTML, which is not read. {_ANKI_FIX}"
    ),
}
_ANKI_HEADER = re.compile(r"\A(?:#(?:separator|html|tags|columns|deck|notetype|guid)\b.*\n)+")
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}

_AIKEN_OPTION = re.compile(r"\(?([A-Ha-h])[.)]\s*+(.+)")
_AIKEN_ANSWER = re.compile(r"(?i)(?:correct )?answer\s*+:\s*+(.+)")
_AIKEN = re.compile(r"(?im)^ *+\(?[B-H][.)].*+\n\s*+(?:correct )?answer\s*+:")
_QUESTION_NUMBER = re.compile(r"(?i)^(?:Q(?:uestion)? ?\d{0,3}[:.)]\s*|\d{1,3}[.)]\s+)")


def refuse_markup(text: str) -> None:
    """Refuse a deck whose markup would be printed on the cards."""
    for pattern, refusal in _MARKUP.items():
        if re.search(pattern, text):
            raise SolverError(refusal)


def anki_rows(text: str) -> list[Row]:
    """The fields of each note, without its tags and the like, if the text has Anki's header."""
    header = _ANKI_HEADER.match(text)
    if not header:
        return []
    settings = dict(re.findall(r"#([\w ]+):(.*)", header[0].lower()))
    unused = {number for key, number in settings.items() if key.endswith(" column")}
    notes = "\n" * header[0].count("\n") + text[header.end() :]
    rows = rows_in(notes, _ANKI_SEPARATORS.get(settings.get("separator", ""), "\t"), is_typed=False)
    return [
        Row(row.line, [cell for n, cell in enumerate(row.cells, 1) if str(n) not in unused])
        for row in rows
    ]


def aiken_rows(text: str) -> list[Row]:
    """A heading and a row for each question, if the text is in Moodle's Aiken format.

    That has a question, a line for each option from "A)" on, and a line such as "ANSWER: B".
    """
    if not _AIKEN.search(text) or '"\t' in text:  # A sheet's quoted cell may hold such lines.
        return []
    rows = [Row(0, ["Question", "Correct", *"ABCDEFGH"], width=10)]
    question: list[str] = []
    options: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        option, answer = _AIKEN_OPTION.fullmatch(line), _AIKEN_ANSWER.fullmatch(line)
        if question and option and ord(option[1].upper()) - ord("A") == len(options):
            options.append(option[2])
        elif question and answer:
            asked = _QUESTION_NUMBER.sub("", "\n".join(question))
            letter = answer[1] + ")" if options and len(answer[1]) == 1 else answer[1]
            rows.append(Row(number, [asked, letter, *options]))
            question, options = [], []
        elif line and options:
            raise _not_aiken(number)
        elif line:
            question.append(line)
    if question:
        raise _not_aiken(text.strip().count("\n") + 2)
    return rows


def _not_aiken(line: int) -> SolverError:
    return SolverError(
        f"Line {line} should be the next option, or the answer as in ANSWER: B. In Aiken format, "
        "each question has its options from A) on, and then its answer."
    )
