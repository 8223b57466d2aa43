"""Random valid boards with every house rule, traps and chains included."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from solver import Board, Design, Rules, SolverError

DICE = ["d6", "d2", "d3", "2d2", "2d3", [1, 1, 2, 5], [2], [2, 4], {"1": 0.32, "3": 0.68}]
DICE += [[-2, 0, 1, 3], [-9, 1, 2], {"-1": 0.2, "0": 0.1, "4": 0.7}]


@st.composite
def games(draw, max_size=24, max_players=4, capture=None):
    size, edges = draw(st.integers(4, max_size)), draw(st.booleans())
    low, high = (1, size) if edges else (2, size - 1)
    jumps = {}
    for start, end in draw(
        st.lists(
            st.tuples(st.integers(low, size - 1), st.sampled_from([*range(low, high + 1), 0])),
            max_size=size,
        )
    ):
        rest = end
        while rest in jumps:
            rest = jumps[rest]
        if start not in jumps and rest != start:
            jumps[start] = end
    plain = [cell for cell in range(size) if cell not in jumps]
    misses = draw(st.dictionaries(st.sampled_from(plain), st.integers(1, 3), max_size=3))
    misses.pop(0, None)
    die = draw(st.sampled_from(DICE))
    faces = Rules(die=die).odds.faces
    again = draw(st.sets(st.sampled_from(faces), max_size=min(2, len(faces) - 1)))
    rules = Rules(
        die=die,
        overshoot=draw(st.sampled_from(["stay", "bounce", "win"])),
        start=draw(st.just(0) | st.lists(st.sampled_from(plain), min_size=2, max_size=max_players)),
        enter_on=draw(st.sets(st.sampled_from(faces), max_size=2)),
        roll_again_on=again,
        three_sixes=draw(st.sampled_from(["play", "skip", "cancel", "restart"]))
        if again
        else "play",
        answer_chance=draw(st.sampled_from([0.75, 0.5, 0.1, 0, 1])),
        capture=draw(st.booleans()) if capture is None else capture,
    )
    askable = st.sampled_from([cell for cell in range(1, size + 1) if cell not in misses])
    questions = draw(st.just(()) | st.sets(askable) | st.sampled_from(["ladders", "jumps", "all"]))
    chains = draw(st.sampled_from(["full", "full", "one"]))
    board = Board(size, jumps, misses, edges, questions, chains=chains)
    lucky = draw(st.sets(st.sampled_from(plain), max_size=3)) - {0, *misses}
    with suppress(SolverError):  # A turn may have no end.
        board = Design(board.changed(roll_again_cells=lucky), rules).board
    return draw(with_goose_rules(board, rules, may_meet=capture is not False))


@st.composite
def with_goose_rules(draw, board, rules, may_meet):
    """The game with some of these changes, where it allows them."""
    cells = st.sets(st.integers(1, board.size - 1), max_size=3)
    to_board = {"move_again_cells": draw(cells), "hold_cells": draw(cells) if may_meet else ()}
    to_rules = [
        {"roll_again_on": ["doubles", *rules.roll_again_on]},
        {"first_throws": {(1, 2): draw(st.integers(1, board.size))}},
    ]
    if may_meet:
        to_rules.append({"capture": False, "occupied": draw(st.sampled_from(["swap", "block"]))})
    design = Design(board, rules)
    for key, chosen in to_board.items():
        for cell in chosen:
            with suppress(SolverError):
                more = design.board.changed(**{key: (*getattr(design.board, key), cell)})
                design = Design(more, design.rules)
    for change in to_rules:
        with suppress(SolverError):
            if draw(st.booleans()):
                design = Design(design.board, replace(design.rules, **change))
    return design.board, design.rules


@st.composite
def games_with_choices(draw):
    board, rules = draw(games(max_size=9, max_players=2))
    dice = st.lists(st.sampled_from(DICE), min_size=1, max_size=2)
    changes = [
        {"choose_die": [rules.die, *draw(dice)]},
        {"pick": draw(st.sampled_from(["one", "any"]))},
        {"either_way": True},
        {"optional_ladders": True},
    ]
    for change in changes:
        with suppress(SolverError):
            if draw(st.booleans()):
                rules = Design(board, replace(rules, **change)).rules
    assume(rules.has_choices)
    return board, replace(rules, strategy=draw(st.sampled_from(["best", "furthest", "random"])))
