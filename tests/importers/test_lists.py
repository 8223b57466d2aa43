"""A teacher's lists, as people save them, and the boards that are made from them."""

from itertools import pairwise
from pathlib import Path

import pytest

from solver import Board, Design, SolverError, Target, analyze, load, make_board
from solver.game.cards import Card
from solver.importers.lists.decks import read_deck
from solver.importers.lists.files import load_deck, load_list
from solver.importers.lists.items import read_list
from solver.render.captions import Captions
from solver.render.layout import Layout
from tests.support import ROOT

LINES = ["Said “sorry”, twice", "#1 helper", "3 bins emptied"]
EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("x.txt", "{}\n\n{}\r\n  {}  \n"),
        ("x.txt", "- {}\n- {}\n- {}"),
        ("x.txt", "•\t{}\n•\t{}\n•\t{}"),
        ("x.txt", "1. {}\n2. {}\n3. {}"),
        ("x.txt", "1)\t{}\n2)\t{}\n3)\t{}"),
        ("x.txt", "a) {}\nb) {}\nc) {}"),
        ("x.txt", '"{}"\n{}\n{}'),
        ("x.txt", "1\t{}\n2\t{}\n3\t{}"),
        ("x.csv", 'Messages\n"{}"\n{}\n{}'),
        ("x.csv", "{}\n{}\n{}"),
        ("x.csv", ',"{}",\n,,\n,{},\n,{},'),
        ("x.csv", "sep=;\nNo.;Text\n1;{}\n2;{}\n3;{}"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_in_any_usual_form(tmp_path, name, form, encoding):
    (path := tmp_path / name).write_bytes(form.format(*LINES).encode(encoding))
    assert load_list(str(path), "good", "en", []).items == LINES


@pytest.mark.parametrize(
    "lines",
    [
        ["-5", "- 3 below zero", "7", "12"],
        ["1.5 + 2", "2.5 + 3"],
        ["8 - 3", "9 - 2"],
        ['"Hi," I said', "good"],
        ["3:15", "4:45"],
    ],
)
def test_what_only_looks_like_a_mark_stays(lines):
    assert read_list("\n".join(lines), "words").items == lines


def test_the_language_names_the_old_encoding(tmp_path):
    (path := tmp_path / "x.csv").write_bytes("节约用水\n随手关灯".encode("gbk"))
    assert load_list(str(path), "good", "zh", []).items == ["节约用水", "随手关灯"]


@pytest.mark.parametrize(
    ("name", "text", "cards"),
    [
        (
            "x.csv",
            'Question,Answer\n"1,000 + 5",1005\nWhy?,',
            [("1,000 + 5", "1005"), ("Why?", "")],
        ),
        ("x.csv", "Frage;Antwort\n1,5 + 1;2,5", [("1,5 + 1", "2,5")]),
        ("", "1. e4\tOpen\n2. Nf3\tAttack", [("1. e4", "Open"), ("2. Nf3", "Attack")]),
        ("", "1.\t7 × 8\t56\n2.\t6 × 6\t36", [("7 × 8", "56"), ("6 × 6", "36")]),
        ("", "| Q | A |\n|---|---|\n| 7 × 8 | 56 |", [("7 × 8", "56")]),
        ("", "7 × 8 | 56", [("7 × 8", "56")]),
        (
            "x.txt",
            "In French, what is dog?\nIn Spanish, cat?",
            [("In French, what is dog?", ""), ("In Spanish, cat?", "")],
        ),
        (
            "x.txt",
            "First, spell cat\nNow, spell dog",
            [("First, spell cat", ""), ("Now, spell dog", "")],
        ),
        (
            "x.txt",
            "Capital of Peru?, Lima\n7 × 8?,56",
            [("Capital of Peru?", "Lima"), ("7 × 8?", "56")],
        ),
    ],
)
def test_a_deck(name, text, cards):
    assert read_deck(text, is_csv=name == "x.csv").cards == [Card(*card) for card in cards]


@pytest.mark.parametrize(
    ("flag", "text", "words"),
    [
        ("good", "\n \n", "empty"),
        ("good", "a\tb\nc\td", "2 columns"),
        ("cards", "a\tb\n\tc", "no question"),
    ],
)
def test_a_list_that_is_unclear_is_refused(cli, flag, text, words):
    Path("x.txt").write_text(text)
    ran = cli(f"design --{flag} x.txt -o x.json")
    assert (ran.status, words in ran.err) == (2, True)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_a_dozen_messages_stand_clear_and_the_report_has_no_complaint(seed):
    good, bad = (
        (EXAMPLES / f"water-{kind}.txt").read_text().splitlines() for kind in ("good", "bad")
    )
    made = make_board(Design(Board(64)), Target(minutes=5 + seed), good=good, bad=bad, seed=seed)
    design, jumps = made.design, made.design.board.jumps
    assert made.met
    assert [design.labels[a] for a in jumps if jumps[a] > a] == good
    assert [design.labels[a] for a in jumps if jumps[a] < a] == bad
    assert [caption.covers for caption in Captions(Layout(design)).placed.values()] == [False] * 12
    assert [note for note in analyze(design.board).notes if "→" in note] == []  # None names a jump.


def test_words_are_spread_evenly_and_in_order(cli):
    Path("w.txt").write_text("\n".join(words := [f"word {n}" for n in range(10)]))
    cli("design --words w.txt --name Words --columns 5 --language de --target-turns 30 -o x.json")
    made = load("x.json")
    assert (list(made.labels.values()), made.name, made.columns, made.language) == (
        words,
        "Words",
        5,
        "de",
    )
    assert made.labels.keys().isdisjoint(made.board.jumps)
    assert all(6 <= b - a <= 15 for a, b in pairwise(made.labels))
    cli("design x.json --target-turns 33 -o y.json")
    assert load("y.json").labels == made.labels


def test_cards_come_with_question_cells_and_both_times_are_shown(cli):
    deck = EXAMPLES / "times-tables.csv"
    out = cli(f"design --cards {deck} --questions ladders --target-minutes 9 -o x.json").out
    made, minutes = load("x.json"), cli("x.json --json").json["game"]["minutes"]
    assert (len(made.cards), made.cards[1]) == (16, Card("7 × 8", "56"))
    assert made.board.questions == tuple(a for a, b in made.board.jumps.items() if b > a)
    least, most = minutes["percentiles"]["5"], minutes["percentiles"]["90"]
    ends = f"1 game in 20 ends within {least:.1f}, and 9 games in 10 end within {most:.1f}"
    assert f"{minutes['mean']:.1f} minutes on average. Only {ends}" in " ".join(out.split())
    assert "--percentile 90" in out


@pytest.mark.parametrize(("flag", "count"), [("good", 20), ("words", 40)])
def test_lists_that_do_not_fit_get_a_size_that_would(cli, flag, count):
    Path("x.txt").write_text("\n".join(f"Line {n}" for n in range(count)))
    ran = cli(f"design --size 36 --{flag} x.txt -o x.json")
    assert ran.status == 2
    size = ran.err.split("A size of ")[1].split()[0]
    cli(f"design --size {size} --{flag} x.txt --time-limit 2 -o x.json")
    assert len(load("x.json").labels) == count


@pytest.mark.parametrize(
    "text",
    [
        "What is |-3|? | 3\nGreen?\tGo",
        "What is |-3|? | 3\nGreen? | Go",
        "Q: What is |-3|?\nA: 3\n\nQ2. Green?\nAnswer: Go",
    ],
)
def test_an_answer_never_lands_on_the_front_of_its_card(text):
    assert read_deck(text).cards == [Card("What is |-3|?", "3"), Card("Green?", "Go")]


def test_a_row_with_too_many_columns_is_named(tmp_path):
    (path := tmp_path / "x.txt").write_text("Red? | Stop | Halt")
    with pytest.raises(SolverError, match=r"'Red\? \| Stop \| Halt' has 3 columns"):
        load_deck(str(path), "en", [])


def test_a_line_that_announces_the_list_is_no_message():
    reading = read_list("Good habits:\n1. Walk\n2. Share", "good")
    assert reading.items == ["Walk", "Share"]
    assert "Good habits:" in reading.sheet.notes[0]
