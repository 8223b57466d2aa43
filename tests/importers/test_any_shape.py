"""Random boards, written in each shape amid noise, come back whole or are refused."""

import json
import random
import re

import pytest

from solver import Board, SolverError
from solver.loading import read_draft

SIZE_NAMES = ["BOARD_SIZE", "TOTAL_CELLS", "WINNING_SQUARE", "numSquares"]
PYTHON_NOISE = [
    "import random",
    "WIDTH, HEIGHT = 800, 600",
    "COLOURS = {'snake': (0, 128, 0), 'ladder': (139, 69, 19)}",
    "PIPS = {1: 1, 2: 2, 3: 3, 4: 4}",
    "STEPS = [(0, 1), (1, 0), (0, -1)]",
    "SNAKE_WIDTH = 12",
    "# snakes = {99: 2, 97: 3}",
    "def roll():\n    return random.randint(1, 6)",
    "def place(n):\n    return divmod((n - 1) // 10, 2)",
    "def draw_snake(a, b):\n    pen.goto(30, 45)",
    'print("You can\'t go from 97 to 103 (too far")',
    "players = [{'name': 'Ada', 'position': 12}, {'name': 'Bo', 'position': 31}]",
]
BRACE_NOISE = [
    "int roll() { return random.nextInt(1, 7); }",
    "frame.setSize(640, 480);",
    "// snakes.put(99, 2);",
    "/* ladders.put(2, 99);\n   ladders.put(3, 98); */",
    'String hint = "snake(45, 12) bites";',
    "Color snakeColor = new Color(20, 140, 60);",
    "for (int i = 0; i < 10; i++) { grid[i] = i * 10; }",
    "void addSnake(int head, int tail) { snakes.put(head, tail); }",
    "Dice dice = new Dice(1, 6);",
]
TITLES = ["Snakes of India", "Year 4 board", "Class 3B, spring 2026", "# from the library", ""]
SETTINGS = ["RUNS=2500", "players=4", "EXACT=true", "seed: 7", "# trial 12", ""]
PROSE = [
    "Pick from 2 to 4 players.",
    "It needs Python 3.11 or later.",
    "## How to play",
    "Roll a 6 to take another turn.",
    "```sh\npython play.py --games 500\n```",
    "| Players | Turns |\n|---|---|\n| 2 | 26 |\n| 3 | 22 |",
]


def each(pattern, jumps, between="\n"):
    return between.join(pattern.format(a=a, b=b) for a, b in jumps)


def python_dicts(size, kinds, pick):
    lists = [f"{kind}s = {{{each('{a}: {b}', jumps, ', ')}}}" for kind, jumps in kinds]
    return [f"{pick(SIZE_NAMES)} = {size}", *lists], PYTHON_NOISE


def python_tuples(size, kinds, pick):
    item = pick(["({a}, {b})", "[{a}, {b}]", "Link({a}, {b})", "{{'start': {a}, 'end': {b}}}"])
    items = {kind: each(item, jumps, pick([", ", ",\n    "])) for kind, jumps in kinds}
    lists = [f"{kind.upper()}S = [{text}]" for kind, text in items.items()]
    return [f"{pick(SIZE_NAMES)} = {size}", *lists], PYTHON_NOISE


def parallel_lists(size, kinds, pick):
    lists = [
        f"{kind}_{role}s = {[jump[side] for jump in jumps]}"
        for kind, jumps in kinds
        for side, role in enumerate(["start", "end"])
    ]
    return [f"{pick(SIZE_NAMES)} = {size}", *lists], PYTHON_NOISE


def java_calls(size, kinds, pick):
    call = pick(["KINDs.put({a}, {b});", "b.addKIND(new KIND({a},{b}));", "KIND[{a}] = {b};"])
    calls = [each(call.replace("KIND", kind.title()), jumps) for kind, jumps in kinds]
    return [f"static final int {pick(SIZE_NAMES)} = {size};", *calls], BRACE_NOISE


def js_object(size, kinds, pick):
    item = "{{ from: {a}, to: {b}, type: 'KIND' }},"
    items = "\n".join(each(item.replace("KIND", kind), jumps) for kind, jumps in kinds)
    return [f"export const layout = {{ size: {size}, links: [\n{items}\n] }};"], BRACE_NOISE


def properties(size, kinds, pick):
    pair = pick(["{a}:{b}", "{a}-{b}", "{a}->{b}"])
    return [f"size={size}", *(f"{k}s={each(pair, jumps, ',')}" for k, jumps in kinds)], SETTINGS


def counted_blocks(size, kinds, pick):
    pair = pick(["{a} {b}", "{a}:{b}", "{a}, {b}"])
    blocks = "\n".join(f"{k.upper()}S={len(jumps)}\n{each(pair, jumps)}" for k, jumps in kinds)
    return [f"CELLS={size}", blocks], SETTINGS


def bare_pairs(size, kinds, pick):
    pair, between = pick([("{a} {b}", "\n"), ("{a},{b}", " "), ("from {a} to {b}", "\n")])
    return [f"{size}\n" + "\n".join(each(pair, jumps, between) for _, jumps in kinds)], TITLES


def sheet(size, kinds, pick):
    header, row = pick(
        [("from,to", "{a},{b}"), ("Label;To;From", "# {a} up;{b};{a}"), ("start\tend", "{a}\t{b}")]
    )
    rows = "\n".join(each(row, jumps) for _, jumps in kinds)
    return [f"Board size: {size}\n{header}\n{rows}"], TITLES


def readme(size, kinds, pick):
    def table(kind, jumps):
        return f"### {kind.title()}s\n\n| From | To |\n|---|---|\n{each('| {a} | {b} |', jumps)}"

    def bullets(kind, jumps):
        return f"**{kind.title()}s**\n{each('- {a} → {b}', jumps)}"

    return [f"Size: {size}", *(pick([table, bullets])(*kind) for kind in kinds)], PROSE


def xml(size, kinds, pick):
    item = pick(['<KIND from="{a}" to="{b}"/>', "<KIND><start>{a}</start><end>{b}</end></KIND>"])
    items = "".join(each(item.replace("KIND", kind), jumps) for kind, jumps in kinds)
    return [f'<board size="{size}"><player at="12" to="4"/>{items}</board>'], ["<!-- 4, 9 -->"]


def tiles(size, kinds, pick):
    ends, key = dict(kinds[0][1] + kinds[1][1]), pick(["goesTo", "destination", "jumpTo"])
    cells = [{"id": cell, key: ends.get(cell)} for cell in range(1, size + 1)]
    return [json.dumps({"cells": cells})], [""]


SHAPES = [python_dicts, python_tuples, parallel_lists, java_calls, js_object, properties]
SHAPES += [counted_blocks, bare_pairs, sheet, readme, xml, tiles]


def written(shape, seed):
    rng = random.Random(seed)
    size = rng.choice([36, 54, 64, 100, 120])
    cells = rng.sample(range(2, size), 2 * rng.randint(4, 12))
    pairs = [sorted(cells[at : at + 2]) for at in range(0, len(cells), 2)]
    ladders, snakes = [tuple(p) for p in pairs[::2]], [tuple(p[::-1]) for p in pairs[1::2]]
    kinds = rng.sample([("snake", snakes), ("ladder", ladders)], 2)
    pieces, noise = shape(size, kinds, rng.choice)
    for extra in rng.sample(noise, min(len(noise), rng.randint(0, 4))):
        pieces.insert(rng.randint(0, len(pieces)), extra)
    return Board(size, ladders + snakes), "\n\n".join(pieces)


def board_in(text):
    try:
        return read_draft(text.encode()).build().board
    except SolverError:
        return None


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_a_board_comes_back_whole_or_is_refused(shape):
    refused = 0
    for seed in range(60):
        board, text = written(shape, seed)
        found = board_in(text)
        assert found in (board, None), text
        refused += found is None
    assert refused <= 6


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("slip", ["{}.5", "{}x", "+{}"])
@pytest.mark.slow
def test_a_spoilt_number_never_drops_its_jump_in_silence(shape, slip):
    for seed in range(20):
        board, text = written(shape, seed)
        # A list of tiles has each cell's number as an id too.
        places = [
            list(re.finditer(rf'(?<!"id": )(?<!\d){end}(?!\d)', text))
            for end in board.jumps.values()
        ]
        ends = [found[0] for found in places if len(found) == 1]
        assert ends
        for end in ends[:2]:
            spoilt = text[: end.start()] + slip.format(end[0]) + text[end.end() :]
            assert board_in(spoilt) in (board, None), spoilt
