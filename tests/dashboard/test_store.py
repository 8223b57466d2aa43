"""web/store.js under a network that delays, repeats, reorders and loses messages."""

import random
from pathlib import Path

import pytest

from solver import Board, Design, dashboard
from solver.dashboard.actions import perform_all
from solver.dashboard.version import Version, design_in

SOURCE = (Path(dashboard.__file__).parent / "web" / "store.js").read_text("utf-8")
FIRST = Version.of(Design(Board(30)), "first").to_wire()


def random_edit(rng):
    add = ["add", {"cell": rng.randint(2, 6), "end": rng.randint(20, 29)}]
    return rng.choice([add, add, ["name", rng.choice("ab")], ["undo"], ["redo"], ["download"]])


def one_at_a_time(edits):
    """Each download's name and jumps, had every edit been finished before the next."""
    history, place, downloads = [("", {})], 0, []
    for kind, *arguments in edits:
        name, jumps = history[place]
        if kind == "download":
            downloads.append((name, jumps))
        elif kind in ("undo", "redo"):
            place = min(max(place + (1 if kind == "redo" else -1), 0), len(history) - 1)
        else:
            (value,) = arguments
            # A second jump from one cell is refused, so the first stays.
            new = (
                (value, jumps) if kind == "name" else (name, {value["cell"]: value["end"]} | jumps)
            )
            if new != (name, jumps):
                history, place = [*history[: place + 1], new], place + 1
    return downloads


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(content=SOURCE.replace("export class Store", "window.Store = class"))
    yield page
    page.close()


@pytest.mark.parametrize("seed", range(12))
def test_every_action_is_applied_once_and_in_order(page, seed):
    rng = random.Random(seed)
    edits = [*(random_edit(rng) for _ in range(30)), ["download"]]
    page.evaluate(
        "now => { window.got = []; window.store = new Store({now}, v => got.push(v.file)) }", FIRST
    )
    waiting, requests, answers = list(edits), [], []
    while waiting or page.evaluate("store.queue.length"):
        event = rng.choice(["edit", "ask", "answer", "take"])
        if event == "edit" and waiting:
            page.evaluate("edit => store.add(edit)", waiting.pop(0))
        elif event == "ask":
            requests.append(page.evaluate("[store.now, store.forServer]"))
        elif event == "answer" and requests:
            # Messages are never used up, so any of the latest may come late, twice or not at all.
            version, actions = rng.choice(requests[-4:])
            answers.append(perform_all(Version.from_wire(version), actions)[1])
        elif event == "take" and answers:
            results = rng.choice(answers[-4:])
            shuffled = rng.sample(results, len(results)) if rng.random() < 0.3 else results
            page.evaluate("results => results.forEach(r => store.take(r))", shuffled)
    saved = map(design_in, page.evaluate("got"))
    assert [(design.name, design.board.jumps) for design in saved] == one_at_a_time(edits)
