"""The report as a JSON document."""

from dataclasses import asdict
from typing import Any

from solver.analysis.report import Analysis
from solver.analysis.solo import MAX_PMF_TURNS
from solver.design import Design
from solver.files.board_file import to_document
from solver.text import fraction_text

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


def report_document(design: Design, analysis: Analysis, exact: bool, full: bool) -> dict[str, Any]:
    solo, game = analysis.solo, analysis.game
    notes = [*design.notes, *analysis.notes]
    turns = _pick(solo.turns, *_TURNS)
    if exact:
        turns["exact"] = solo.turns.exact and fraction_text(solo.turns.exact)
    lengths = {name: vars(getattr(game, name)) for name in ("rounds", "turns", "minutes")}
    if design.board.questions:
        turns["min_answers"] = solo.turns.min_answers
    jump_keys = ["expected_uses", "seen", "effect", *["seen_standard_error"] * design.rules.capture]
    document: dict[str, Any] = {
        "board": to_document(design),
        "solo": _pick(solo, "finish_probability", "trap_cells")
        | {"turns": turns, "rolls": vars(solo.rolls)},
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
    return document | {"notes": notes}


def _pick(figures: object, *names: str) -> dict[str, Any]:
    return {name: getattr(figures, name) for name in names}
