"""The report as a JSON document."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.analysis.piece.solo import MAX_PMF_TURNS
from solver.design import Design
from solver.errors import SolverError
from solver.files.writing import to_document
from solver.game.values import is_between
from solver.words.text import fraction_text, quoted

MAX_WITHIN = 10**9

_TURNS = (
    "mean",
    "mean_if_finished",
    "std",
    "min",
    "min_rolls",
    "mode",
    "percentiles",
    "error_bound",
)


def report_document(
    design: Design,
    analysis: Analysis,
    notes: list[str],
    exact: bool,
    full: bool,
    within: Iterable[int],
) -> dict[str, Any]:
    solo, game, within = analysis.solo, analysis.game, checked_within(within)
    notes = [*design.notes, *notes]
    turns = _pick(solo.turns, *_TURNS)
    if exact:
        turns["exact"] = solo.turns.exact and fraction_text(solo.turns.exact)
    lengths = {
        name: _pick(getattr(game, name), "mean", "percentiles")
        for name in ("rounds", "turns", "minutes")
    }
    for figures, length in (
        ((turns, solo.turns), (lengths["rounds"], game.rounds)) if within else ()
    ):
        figures["within"] = {str(count): length.cdf(count) for count in within}
    if design.board.questions:
        turns["min_answers"] = solo.turns.min_answers
    jump_keys = ["expected_uses", "seen", "effect", *["seen_standard_error"] * design.rules.capture]
    document: dict[str, Any] = {
        "board": _board(design),
        "solo": _pick(solo, "finish_probability", "trap_cells")
        | {"turns": turns, "rolls": _pick(solo.rolls, "mean")},
        "game": _pick(game, "players", "finish_probability", "win_probability")
        | lengths
        | {"estimate": game.estimate and asdict(game.estimate)},
        "jumps": [
            {"from": jump.start, "to": jump.end} | _pick(jump, *jump_keys)
            for jump in analysis.jumps
        ],
    }
    if analysis.model.starts != analysis.model.rules.starts:
        document["at"] = list(analysis.model.starts)
    if full:
        turns["pmf"] = solo.turns.pmf
        if len(solo.turns.pmf or []) > MAX_PMF_TURNS:
            notes.append(
                f"The list of each turn's probability stops at its cap, turn {MAX_PMF_TURNS:,}."
            )
        fields = "cell", "turns_left", "expected_landings"
        document["cells"] = [_pick(cell, *fields) for cell in analysis.cells]
        if solo.turns.mean is not None and any(cell.turns_left is None for cell in analysis.cells):
            notes.append(
                "Turns left are infinite, or too large, on cells that the first seat never reaches."
            )
    return document | {"notes": list(map(str, notes))}


def checked_within(within: Any) -> list[int]:
    """The counts of turns to give a chance for, each once."""
    counts = (
        list(within) if isinstance(within, Iterable) and not isinstance(within, str) else [within]
    )
    if not all(is_between(count, 0, MAX_WITHIN) for count in counts):
        wanted = f"whole numbers of turns up to {MAX_WITHIN:,}, such as 20,30"
        raise SolverError(f"within takes {wanted}, not {quoted(within)}.")
    return list(dict.fromkeys(map(int, counts)))


def _board(design: Design) -> dict[str, Any]:
    """A movement rule of the user's own, which no file holds, goes by the name of its class."""
    if isinstance(movement := design.rules.overshoot, str):
        return to_document(design)
    document = to_document(replace(design, rules=replace(design.rules, overshoot="stay")))
    document["rules"]["overshoot"] = type(movement).__name__
    return document


def _pick(figures: object, *names: str) -> dict[str, Any]:
    """Lists and dicts are copied, so that a change to the document leaves the report alone."""
    values = ((name, getattr(figures, name)) for name in names)
    return {name: v.copy() if isinstance(v, list | dict) else v for name, v in values}
