"""A deck's cells are taken as typed, and its heading chooses the columns."""

import pickle

import pytest

from solver import Board, Design, SolverError, load, save
from solver.errors import LimitError
from solver.game.cards import Card
from solver.importers.lists.decks import read_deck
from solver.importers.lists.items import read_list
from solver.importers.lists.sheet import MAX_ROWS
from solver.importers.table import Row

CAPITALS = [("Capital of Chad?", "N’Djamena"), ("Capital of Cuba?", "Havana")]
FRUIT = Card("Which is a fruit?", "Plum", ["Rice", "Plum", "Milk"])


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
    assert read_deck("\n".join(map("\t".join, cards))).cards == cards


def test_a_cell_keeps_its_line_breaks():
    assert read_deck('"Pick:\nA) x\nB) y"\tB').cards == [("Pick:\nA) x\nB) y", "B")]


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
    rows = [row.format(*card, number) for number, card in enumerate(CAPITALS, 1)]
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


def test_choices_are_saved_in_format_3_and_a_card_still_unpacks_as_two(tmp_path):
    save(Design(Board(), cards=[FRUIT]), tmp_path / "x.json")
    (card,) = load(tmp_path / "x.json").cards
    assert '"format": 3' in (tmp_path / "x.json").read_text()
    assert (tuple(card), card.choices) == (("Which is a fruit?", "Plum"), ("Rice", "Plum", "Milk"))
    assert pickle.loads(pickle.dumps(card)) == card != Card(*card)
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
        ("a\tb", "c"),
        ("d", "e"),
    ]
    with pytest.raises(SolverError, match="nothing under it"):
        read_deck("Question\tAnswer")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Q: Which is a fruit\nA) Rice\nB) Pear\nAnswer: B", "options on lines of their own"),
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
        ("2+2?", "4"),
        ("Name a fruit", ""),
    ]


@pytest.mark.parametrize(
    ("heading", "last_row"),
    [("Question\tAnswer", "x\t" * 300), ("Question\tAnswer" + "\tA" * 300, "last?\tyes")],
    ids=["a wide row", "a wide heading"],
)
def test_one_wide_line_does_not_multiply_the_work(monkeypatch, heading, last_row):
    lookups, cell = [], Row.cell
    monkeypatch.setattr(Row, "cell", lambda row, column: lookups.append(1) or cell(row, column))
    text = "\n".join([heading, *(f"q{n}?\ta{n}" for n in range(300)), last_row])
    assert len(read_deck(text).cards) == 301
    assert len(lookups) < 20 * 300  # Each column in each row would be 300 × 300.
