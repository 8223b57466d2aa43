"""The report as a JSON document."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.analysis.piece.solo import MAX_PMF_TURNS
from solver.analysis.race.drama import DRAMA_KEYS
from solver.design import Design
from solver.errors import SolverError
from solver.files.writing import to_document
from solver.game.throws import dice_shown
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
    *,
    exact: bool,
    full: bool,
    within: Iterable[int],
) -> dict[str, Any]:
    """The JSON report. `notes` follow the design's own; the rest are as for `Report.to_dict`."""
    within = checked_within(within)
    solo, choices = analysis.solo, analysis.choices
    turns = _solo_turns(design, analysis, exact, within)
    game = _game(analysis, within)
    document: dict[str, Any] = {
        "board": _board(design),
        "solo": _pick(solo, "finish_probability", "trap_cells")
        | {"turns": turns, "rolls": _pick(solo.rolls, "mean")},
        "game": game,
        "drama": _pick(analysis.drama, *DRAMA_KEYS, "standard_error"),
        "choices": choices and _pick(choices, "turns", "best_beats", "standard_error"),
        "jumps": _jumps(analysis),
    }
    notes = [*design.notes, *notes]
    if analysis.model.starts != analysis.model.rules.starts:
        document["at"] = list(analysis.model.starts)
    if full:
        turns["pmf"] = solo.turns.pmf
        fields = "cell", "turns_left", "expected_landings"
        document["cells"] = [_pick(cell, *fields) for cell in analysis.cells]
        notes += _notes_on_full(analysis)
    return document | {"notes": list(map(str, notes))}


def _solo_turns(
    design: Design, analysis: Analysis, exact: bool, within: list[int]
) -> dict[str, Any]:
    turns = analysis.solo.turns
    figures = _pick(turns, *_TURNS)
    if exact:
        figures["exact"] = fraction_text(turns.exact) if turns.exact else None
    if within:
        figures["within"] = {str(count): turns.cdf(count) for count in within}
    if design.rules.needs_dice and turns.min_rolls:
        figures["min_dice"] = [list(dice_shown(roll)) for roll in turns.min_rolls]
    if design.board.questions:
        figures["min_answers"] = turns.min_answers
    return figures


def _game(analysis: Analysis, within: list[int]) -> dict[str, Any]:
    game = analysis.game
    figures = _pick(game, "players", "finish_probability", "win_probability")
    for unit in ("rounds", "turns", "minutes"):
        figures[unit] = _pick(getattr(game, unit), "mean", "mean_if_finished", "percentiles")
    if within:
        figures["rounds"]["within"] = {str(count): game.rounds.cdf(count) for count in within}
    figures["questions"] = _pick(game.questions, "mean")
    figures["estimate"] = asdict(game.estimate) if game.estimate else None
    return figures


def _jumps(analysis: Analysis) -> list[dict[str, Any]]:
    keys = ["expected_uses", "seen", "effect"]
    if analysis.model.meeting:
        keys.append("seen_standard_error")
    return [{"from": jump.start, "to": jump.end} | _pick(jump, *keys) for jump in analysis.jumps]


def _notes_on_full(analysis: Analysis) -> Iterator[str]:
    """What the lists of a full report leave out."""
    turns = analysis.solo.turns
    if len(turns.pmf or []) > MAX_PMF_TURNS:
        yield f"The list of each turn's probability stops at its cap, turn {MAX_PMF_TURNS:,}."
    if turns.mean is not None and any(cell.turns_left is None for cell in analysis.cells):
        yield "Turns left are infinite, or too large, on cells that the first seat never reaches."


def checked_within(within: Any) -> list[int]:
    """The counts of turns to give a chance for, each once."""
    is_several = isinstance(within, Iterable) and not isinstance(within, str)
    counts = list(within) if is_several else [within]
    if not all(is_between(count, 0, MAX_WITHIN) for count in counts):
        wanted = f"whole numbers of turns up to {MAX_WITHIN:,}, such as 20,30"
        raise SolverError(f"within takes {wanted}, not {quoted(within)}.")
    return list(dict.fromkeys(map(int, counts)))


def _board(design: Design) -> dict[str, Any]:
    """The design as in a board file. A user's own movement rule goes by the name of its class."""
    movement = design.rules.overshoot
    if isinstance(movement, str):
        return to_document(design)
    document = to_document(replace(design, rules=replace(design.rules, overshoot="stay")))
    document["rules"]["overshoot"] = type(movement).__name__
    return document


def _pick(figures: object, *names: str) -> dict[str, Any]:
    """These attributes, as a dict. Lists and dicts are copied, so the report cannot be changed."""
    picked = {}
    for name in names:
        value = getattr(figures, name)
        picked[name] = value.copy() if isinstance(value, list | dict) else value
    return picked
