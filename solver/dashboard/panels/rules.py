"""Controls for every rule, and for the board's size."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from solver.dashboard.replies import Reply, typed_whole
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.design import Design
from solver.errors import SolverError
from solver.game.board_checks import CHAINS
from solver.game.conflicts import rolls_to_move_by
from solver.game.dice import count_and_sides
from solver.game.grid import SHAPES
from solver.game.rule_values import DOUBLES
from solver.game.rulebook import RULEBOOK
from solver.words.text import counted, listed
from solver.workshop.editing import resize
from solver.workshop.editing.edits import (
    MAX_EDITED_CELLS,
    MIN_EDITED_CELLS,
    change_board,
    change_rules,
)


def sections(view: View) -> Iterator[str]:
    rules = view.design.rules
    values = {key: getattr(rules, key) for key in RULEBOOK}
    numbers = rolls_to_move_by(rules.dice, rules.pick)
    has_several = any(count_and_sides(die)[0] > 1 for die in rules.dice)
    faces = {"enter_on": numbers, "roll_again_on": [*numbers, *[DOUBLES] * has_several]}
    can_stretch = resize.grid_in_use(view.design, view.version.grown_from) is not None
    yield view.html(
        "rules",
        rulebook=RULEBOOK,
        values=values,
        faces=faces,
        chains=CHAINS,
        shapes=SHAPES,
        can_stretch=can_stretch,
    )


def _set_rule(version: Version, key: str, value: Any) -> Version:
    value = RULEBOOK[key].parse(value) if isinstance(value, str) else value
    return version.with_design(change_rules(version.design, **{key: value}))


def _tick_face(version: Version, name: str, face: int | str, is_ticked: bool) -> Version:
    faces = set(getattr(version.design.rules, name))
    return _set_rule(version, name, faces | {face} if is_ticked else faces - {face})


def _set_start(version: Version, seat: int, text: str) -> Version:
    starts = list(version.design.rules.starts)
    if seat >= len(starts):
        raise SolverError(f"There is no longer a seat {seat + 1}, so its start was not changed.")
    starts[seat] = typed_whole(text, f"Seat {seat + 1} starts on", 0, version.design.board.size - 1)
    return _set_rule(version, "start", starts if len(set(starts)) > 1 else starts[0])


def _resize(version: Version, text: str, may_cut: bool = False) -> Reply:
    design = version.design
    old = design.grid
    size = typed_whole(text, "Cells", MIN_EDITED_CELLS, MAX_EDITED_CELLS)
    if (losses := _losses(design, size)) and not may_cut:
        lines = [f"Shrinking the board to {size} cells deletes {listed(losses)}."]
        offers = {"Delete them and shrink the board": ["resize", size, True]}
        return Reply(lines=lines, offers=offers, refused=True, asks=True)
    resized = version.with_design(resize.resize(design, size))
    if size <= old.size:
        return Reply(resized)
    still_on_the_first_grid = version.grown_from == resize.grid_in_use(design, version.grown_from)
    if not (version.grown_from and still_on_the_first_grid):
        resized = replace(resized, grown_from=old)
    if resize.is_small_change(old.size, size) or not resize.grid_in_use(resized.design, old):
        return Reply(resized)
    lines = [f"The board now has {size} cells, with everything still on the first {old.size}."]
    return Reply(resized, lines, {"Stretch the layout": ["stretch"]})


def _losses(design: Design, size: int) -> list[str]:
    """How much of each thing would go, such as "3 ladders"."""
    nouns: Counter[str] = Counter()
    for spot in resize.cut_off(design, size):
        if spot.end is not None:
            nouns[design.jump_noun(spot.cell)] += 1
        nouns.update(kind.noun for kind in spot.kinds)
        if spot.label:
            nouns["label"] += 1
    nouns.update("head start" for cell in design.rules.starts if cell >= size)
    nouns.update("first throw" for cell in design.rules.first_throws.values() if cell > size)
    return [counted(count, noun) for noun, count in nouns.items()]


def _stretch(version: Version) -> Version:
    if (old := resize.grid_in_use(version.design, version.grown_from)) is None:
        raise SolverError("The layout fills the board already.")
    return replace(version.with_design(*resize.stretch(version.design, old)), grown_from=None)


def _set_columns(version: Version, text: str) -> Version:
    columns = typed_whole(text, "Columns", 1, version.design.board.size)
    return version.with_design(replace(version.design, columns=columns))


def _set_shape(version: Version, shape: str) -> Version:
    return version.with_design(replace(version.design, shape=shape, columns=0))


def _allow_edge_jumps(version: Version, allowed: bool) -> Version:
    return version.with_design(change_board(version.design, edge_jumps=allowed))


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "rule": _set_rule,
    "face": _tick_face,
    "start": _set_start,
    "resize": _resize,
    "stretch": _stretch,
    "columns": _set_columns,
    "shape": _set_shape,
    "questions": lambda version, word: version.with_design(
        change_board(version.design, questions=word)
    ),
    "chains": lambda version, way: version.with_design(change_board(version.design, chains=way)),
    "edge-jumps": _allow_edge_jumps,
}
