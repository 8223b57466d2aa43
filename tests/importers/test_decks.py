"""A deck's cells are taken as typed, and its heading chooses the columns."""

import pytest

from solver import Board, Design, SolverError, load, save
from solver.errors import LimitError
from solver.game.cards import Card
from solver.importers.lists.decks import read_deck
from solver.importers.lists.items import read_list
from solver.importers.lists.sheet import MAX_ROWS
from solver.importers.table import Row

CAPITALS = [Card("Capital of Chad?", "N’Djamena"), Card("Capital of Cuba?", "Havana")]
FRUIT = Card("Which is a fruit?", "Plum", ("Rice", "Plum", "Milk"))


@pytest.mark.parametrize(
    "cards",
    [
        [("20 - ___ = 17", "3"), ("20 - ___ = 14", "6")],
        [("1 - x = 0", "1"), ("2 - x = 1", "1"), ("3 - x = 1", "2")],
        [("Rd.", "Road"), ("&", "and"), ("o", "or"), ("🐱", "cat")],
        [("good", "gut"), ("question", "Frage"), ("word", "Wort")],
        [("1", "one"), ("2", "two"), ("3", "three")],
        [("- 5", "negative"), ("- 8", "negative")],
        [('"Tiny" means?', "Very  small"), ('"Hello"', "Hola")],
    ],
)
def test_pasted_cells_stay_as_they_were_typed(cards):
    assert read_deck("\n".join(map("\t".join, cards))).cards == [Card(*card) for card in cards]


def test_a_cell_keeps_its_line_breaks():
    assert read_deck('"Pick:\nA) x\nB) y"\tB').cards == [Card("Pick:\nA) x\nB) y", "B")]


@pytest.mark.parametrize(
    ("top", "row", "noted"),
    [
        ("Term 2 quiz,\nQuestion,Answer", "{0},{1}", "Term 2 quiz"),
        ("Term 2 quiz\n\nQuestion;Answer", "{0};{1}", "Term 2 quiz"),
        ("Answer,Question", "{1},{0}", "heading"),
        ("#,Topic,Question,Correct answer,Marks", "{2},Maps,{0},{1},2", "'Topic'"),
        ("Pregunta\tRespuesta", "{0}\t{1}", "heading"),
    ],
)
def test_titles_numbering_and_other_columns_are_passed_over_with_a_note(top, row, noted):
    rows = [row.format(*card[:2], number) for number, card in enumerate(CAPITALS, 1)]
    reading = read_deck("\n".join([top, *rows]), is_csv=True)
    assert (reading.cards, reading.doubt) == (CAPITALS, "")
    assert noted in " ".join(reading.sheet.notes)


@pytest.mark.parametrize("heading", ["A,B,C,Correct", "Option 1,Option 2,Option 3,Answer"])
@pytest.mark.parametrize("right", ["B", "b)", "Plum", "plum"])
def test_options_give_choices_and_the_answers_text(heading, right):
    text = f"Question,{heading}\nWhich is a fruit?,Rice,Plum,Milk,{right}"
    assert read_deck(text, is_csv=True).cards == [FRUIT]


@pytest.mark.parametrize(("right", "why"), [("D", "none of its"), ("A", "may be two")])
def test_an_unclear_right_option_is_refused(right, why):
    with pytest.raises(SolverError, match=f"line 2.*{why}"):
        read_deck(f"Question,A,B,Correct\nFirst letter?,B,A,{right}", is_csv=True)


def test_choices_are_saved_in_format_3(tmp_path):
    save(Design(Board(), cards=[FRUIT]), tmp_path / "x.json")
    (card,) = load(tmp_path / "x.json").cards
    assert '"format": 3' in (tmp_path / "x.json").read_text()
    assert card == FRUIT
    with pytest.raises(SolverError, match="none of its choices"):
        Design(Board(), cards=[{"question": "?", "answer": "B", "choices": ["x", "y"]}])


def test_one_sheet_can_hold_both_lists():
    text = "Good deeds\tBad deeds\nShared\tLied\nHelped\t"
    assert read_list(text, "good").items == ["Shared", "Helped"]
    assert read_list(text, "bad").items == ["Lied"]


def test_a_very_wide_row_is_not_copied_onto_the_others():
    reading = read_list("x\n" * 10_000 + "\t" * 10_000 + "y", "words")
    assert sum(len(row.cells) for row in reading.sheet.rows) == 20_001
    with pytest.raises(LimitError, match="20,000 lines"):
        read_deck("x\n" * (MAX_ROWS + 1))


def test_a_stray_tab_in_a_csv_file_is_text_and_a_heading_alone_is_no_card():
    assert read_deck("Question,Answer\na\tb,c\nd,e", is_csv=True).cards == [
        Card("a\tb", "c"),
        Card("d", "e"),
    ]
    with pytest.raises(SolverError, match="nothing under it"):
        read_deck("Question\tAnswer")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Q: Which is a fruit\nA) Rice\nB) Pear", "options on lines of their own"),
        ("Question\tAnswer\n\t4\n\t5", "no question"),
    ],
)
def test_a_deck_that_would_be_misread_is_refused(text, words):
    with pytest.raises(SolverError, match=words):
        read_deck(text)


def test_one_list_never_stands_in_for_another_and_bars_may_be_text():
    with pytest.raises(SolverError, match="nothing under"):
        read_list("Good\tBad\nShared\t\nHelped\t", "bad")
    assert read_list("|-3|\n|4|", "words").items == ["|-3|", "|4|"]
    assert read_deck("Q: 2+2?\nA: 4\nQ: Name a fruit").cards == [
        Card("2+2?", "4"),
        Card("Name a fruit", ""),
    ]


@pytest.mark.parametrize(
    ("heading", "last_row"),
    [
        ("Question\tAnswer" + "\t" * 300, "x\t" * 300),
        ("Question\tAnswer" + "\tA" * 300, "last?\tyes"),
    ],
    ids=["a wide row", "a wide heading"],
)
def test_one_wide_line_does_not_multiply_the_work(monkeypatch, heading, last_row):
    lookups, cell = [], Row.cell
    monkeypatch.setattr(Row, "cell", lambda row, column: lookups.append(1) or cell(row, column))
    text = "\n".join([heading, *(f"q{n}?\ta{n}" for n in range(300)), last_row])
    assert len(read_deck(text).cards) == 301
    assert len(lookups) < 20 * 300  # Each column in each row would be 300 × 300.


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer\n2 + 2?,4\nHow many?,1,000",
        "Question,Answer\n2 + 2?,4\nNext: 2, 4, 6?,8",
        "Question,Answer,Hint\n2 + 2?,4,\nHow many?,1,000,\n3 + 3?,6,",
    ],
)
def test_a_row_that_is_wider_than_its_heading_is_never_cut_short(text):
    with pytest.raises(SolverError, match="Line 3 has more cells than the heading"):
        read_deck(text, is_csv=True)


NINE_LESS_FIVE = Card("9 − 5?", "4", ("2", "4", "6"))


@pytest.mark.parametrize(
    "text",
    [
        ",Our quiz,,,,,\n,Question - max 120 characters,Answer 1 - max 75 characters,"
        'Answer 2 - max 75 characters,Answer 3 - max 75 characters,"Time limit (sec) – 5, 10",'
        "Correct answer(s) - choose at least one\n1,9 − 5?,2,4,6,20,2\n2,,,,,,",
        '"Import\ntemplate",,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,"Answer 3\n'
        '(Optional)","Time Limit (sec)\n(Max: 300)","Correct Answer(s)\n(Only include Answer #)"\n'
        "1,9 − 5?,2,4,6,20,2",
        "Question,A,B,C,Correct number\n9 − 5?,2,4,6,2",
        "Question,A,B,C,Correct text\n9 − 5?,2,4,6,4",
        "Question,A,B,C,Correct\n9 − 5?,2,4,6,B) 4",
        "Question,A,B,C,Correct\n9 − 5?,A) 2,B) 4,C) 6,B) 4",
        "9 − 5?\nA. 2\nB. 4\nC. 6\nANSWER: B\n",
        "Q1: 9 − 5?\na) 2\nb) 4\nc) 6\n\nAnswer: b) 4",
    ],
    ids=["Kahoot", "Blooket", "number", "text", "both", "lettered", "Aiken", "typed"],
)
def test_the_right_option_in_each_form(text):
    assert read_deck(text, is_csv="," in text).cards == [NINE_LESS_FIVE]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Question|A|B|C|Correct\n9 − 5?|2|4|6|2", "Correct number or Correct text"),
        ("Question|A|B|C|Correct\n9 − 5?|2|4|6|A) 4", "none of its options"),
        ("Question|A|B|C|Correct answer(s)\nEven?|2|4|5|1,2", "several options"),
        ("Up?\nA) x\nB) y\nANSWER: B\n\nDown?\nA) x\nB) y\n\nLeft?", "Line 10 should be"),
        ("Up? {=x ~y}", "GIFT"),
        ("::One:: The sun is hot. {T}", "GIFT"),
        ("#separator:tab\n#html:true\nUp?|<b>x</b>", "Anki export with HTML"),
        ("{{c1::Oslo}} is in Norway", "cloze"),
        ('<?xml version="1.0"?>\n<quiz></quiz>', "XML"),
    ],
)
def test_an_unclear_answer_or_markup_is_refused_by_name(text, words):
    with pytest.raises(SolverError, match=words):
        read_deck(text.replace("|", "\t"))


def test_ankis_plain_text_loses_its_header_and_tags():
    text = "#separator:tab\n#html:false\n#tags column:3\nIs 1 < 2?\tYes\tmaths"
    assert read_deck(text).cards == [Card("Is 1 < 2?", "Yes")]


def test_a_first_row_with_no_answer_is_a_card_unless_it_is_set_apart():
    rest = "Capital of Chad?\tN’Djamena\nCapital of Cuba?\tHavana"
    assert read_deck(f"Spell the word cat\n{rest}").cards == [
        Card("Spell the word cat", ""),
        *CAPITALS,
    ]
    assert read_deck(f"Our quiz\n\n{rest}").cards == CAPITALS


def test_repeated_flags_join_their_files(cli, tmp_path):
    flags = [(flag, f"{flag}{n}") for flag in ("good", "bad", "words", "cards") for n in (1, 2)]
    for _, name in flags:
        (tmp_path / name).write_text(name)
    cli(f"design {' '.join(f'--{flag} {name}' for flag, name in flags)} -o x.json")
    made = load("x.json")
    texts = [*made.labels.values(), *(card.question for card in made.cards)]
    assert sorted(texts) == sorted(name for _, name in flags)
