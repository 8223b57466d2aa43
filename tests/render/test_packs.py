"""Levels, prompts, and one PDF for a whole class."""

from pathlib import Path

import pytest
from openpyxl import Workbook
from pypdf import PdfReader

from solver import Board, Design, Rules, analyze, load
from solver.render.rules_card import rules_card
from tests.support.pictures import photo

DECKS = {"Easy": [("1 + 1", "Two"), ("1 + 2", "Three")], "Hard": [("7 × 8", "Fifty-six")]}


def as_a_column():
    rows = [f"{level},{q},{a}" for level, cards in DECKS.items() for q, a in cards]
    Path("quiz.csv").write_text("\n".join(["Level,Question,Answer", *rows]), "utf-8")
    return "--cards quiz.csv"


def as_files():
    for level, cards in DECKS.items():
        Path(f"{level}.txt").write_text("\n".join(map("\t".join, cards)), "utf-8")
    return "--cards Easy.txt --cards Hard.txt"


def as_sheets():
    book = Workbook()  # Its first sheet stays empty.
    for level, cards in DECKS.items():
        sheet = book.create_sheet(level)
        for row in [("Question", "Answer"), *cards]:
            sheet.append(row)
    book.save("quiz.xlsx")
    return "--cards quiz.xlsx"


@pytest.mark.parametrize("write", [as_a_column, as_files, as_sheets])
def test_each_level_gets_a_board_with_its_name_and_its_cards(cli, write):
    made = cli(f"design --levels {write()} --size 36 --answer-chance 80% -o q.json --json").json
    designs = [load(board["file"]) for board in made]
    assert {d.name: [card[:2] for card in d.cards] for d in designs} == DECKS
    assert {float(design.rules.answer_chance) for design in designs} == {0.8}


@pytest.mark.slow
def test_a_pack_marks_every_page_and_card_and_ends_with_the_teachers_pages(cli):
    cli(f"design --levels {as_a_column()} --size 36 -o q.json")
    assert cli("render q-*.json --kit -o pack.pdf").status == 0
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("pack.pdf").pages]
    marks = [[level for level in DECKS if level in page] for page in pages]
    assert marks == [[level] for level in ["Easy"] * 3 + ["Hard"] * 3 + ["Easy", "Hard"]]
    assert pages[2].count("Easy") == 1 + 2 * 2  # The page, and both sides of each card.
    assert ("draw a card" in pages[0], "Nine games in ten" in pages[0]) == (True, False)
    assert all(words in pages[-1] for words in ("Fifty-six", "Nine games in ten", "75% right"))


def test_only_a_pdf_holds_several_boards(cli):
    assert "Only a PDF" in cli("render toddler water -o x.svg").err


def test_a_prompt_is_on_the_card_and_its_time_counts():
    # Each of the two pieces reaches cell 1 on its first turn, and the first wins on its second.
    rules = Rules(die=[1], answer_chance=1)
    design = Design(Board(2), rules, labels={1: "dog"}, prompt="Say a sentence with the word")
    assert analyze(design).game.minutes.mean * 60 == pytest.approx(3 * 10 + 2 * 20)
    assert any("Say a sentence with the word." in line for line in rules_card(design))


def test_a_tuned_classic_loses_its_name(cli):
    cli("design classic --target-turns 30 -o x.json")
    assert load("x.json").name == ""


def test_a_level_is_the_same_however_it_is_typed(cli):
    levels = "Fácil", "fácil.", "Fa\u0301cil", "\uff26ácil"
    rows = [f"{level},1 + {number},{1 + number}" for number, level in enumerate(levels)]
    Path("quiz.csv").write_text("\n".join(["Level,Question,Answer", *rows]), "utf-8")
    (made,) = cli("design --levels --cards quiz.csv --size 36 -o q.json --json").json
    assert (load(made["file"]).name, len(load(made["file"]).cards)) == ("Fácil", 4)


def test_folders_of_pictures_are_levels_too(cli):
    for folder, name in (("Pets", "cat"), ("Zoo", "lion")):
        Path(folder).mkdir()
        Path(folder, f"{name}.jpg").write_bytes(photo(1))
    made = cli("design --levels --pictures Pets --pictures Zoo/ --size 30 -o p.json --json").json
    designs = [load(board["file"]) for board in made]
    labels = {design.name: list(map(str, design.labels.values())) for design in designs}
    assert labels == {"Pets": ["cat"], "Zoo": ["lion"]}


def test_a_list_is_shared_unless_it_has_a_level_column(cli):
    Path("words.csv").write_text("Words,Level\nsum,easy\nproduct,hard\nfactor,hard")
    Path("good.txt").write_text("Helped a friend")
    flags = f"--levels {as_a_column()} --words words.csv --good good.txt --size 36"
    designs = [load(board["file"]) for board in cli(f"design {flags} -o q.json --json").json]
    assert [set(design.labels.values()) - {"Helped a friend"} for design in designs] == [
        {"sum"},
        {"product", "factor"},
    ]
    assert all("Helped a friend" in design.labels.values() for design in designs)
    Path("words.csv").write_text("Words,Level\nsum,Simple")
    assert "has the level 'Simple'" in cli(f"design {flags} -o q.json").err
