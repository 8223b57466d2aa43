"""Design to a target. The result is one undoable edit."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver.dashboard.replies import Reply, sentences, typed_number, typed_whole
from solver.dashboard.version import Version
from solver.dashboard.view import View
from solver.design import Design
from solver.game.board import kind_of
from solver.progress import report
from solver.text import counted, listed, quoted
from solver.workshop.make import make_board, usual_count
from solver.workshop.outcome import Outcome
from solver.workshop.target import Target
from solver.workshop.tune import tune_board

TIME_LIMIT = 20


class Goal(NamedTuple):
    words: str
    unit: str
    percentile: int | None
    first_value: str


_GOALS = {
    "most": Goal("Nine games in ten end within", "minutes", 90, "20"),
    "mean": Goal("A game takes on average", "minutes", None, "10"),
    "solo": Goal("One piece alone needs on average", "turns", None, "30"),
}
_KINDS = ("snake", "ladder")


def sections(view: View) -> Iterator[str]:
    version, rules, name = view.version, view.design.rules, view.chosen("goal", _GOALS)
    goal = _GOALS[name]
    value = view.options.get(name, goal.first_value)
    about = "The game is made longer or shorter, to come close to this."
    if goal.unit == "minutes":
        about += f" It is for {rules.players} players at {rules.seconds_per_turn:g} seconds a turn."
    is_current = version.verdict and version.verdict["target"] == [name, value]
    yield view.html(
        "assistant",
        goals={name: goal.words for name, goal in _GOALS.items()},
        goal=name,
        unit=goal.unit,
        value=value,
        about=about,
        how=view.options.get("how", "tune"),
        jumps={name: spot for name, spot in version.spots.items() if spot.end},
        kept=version.kept,
        counts={f"{kind}s": _usual_count(view.design, kind) for kind in _KINDS},
        verdict=version.verdict if is_current else None,
    )


def _keep(version: Version, name: str, is_kept: bool) -> Version:
    version.spot(name)
    return replace(version, kept=version.kept | {name} if is_kept else version.kept - {name})


def _search(version: Version, form: Mapping[str, str], may_drop: bool = False) -> Version | Reply:
    goal, value = _GOALS[form["goal"]], form[form["goal"]]
    amount = typed_number(value, goal.unit.capitalize())
    wanted: dict[str, Any] = {goal.unit: amount, "percentile": goal.percentile}
    target = Target(**wanted)
    settings = {
        "free": "free" in form,
        "seed": zlib.crc32(version.id.encode()),  # Each click gives another board.
        "time_limit": TIME_LIMIT,
        "progress": partial(report, f"Searching for up to {TIME_LIMIT} seconds"),
    }
    if form["how"] == "tune":
        outcome, found = _tune(version, form, target, settings)
    else:
        counts = {kind: _count(version.design, form, kind) for kind in _KINDS}
        spare = [text for k, n in counts.items() for text in _labels(version.design, k)[n:]]
        if spare and not may_drop:
            labels = f"{counted(len(spare), 'label')}: {listed(map(quoted, spare), most=4)}"
            offers = {"Drop them and make the board": ["search", form, True]}
            return Reply(None, [f"So few jumps leave no place for {labels}."], offers, refused=True)
        outcome, found = _make(version, counts, target, settings)
    lines = sentences([str(outcome), *map(str, outcome.changes)])
    verdict = {"target": [form["goal"], value], "lines": lines, "met": outcome.met}
    return replace(found, verdict=verdict)


def _tune(
    version: Version, form: Mapping[str, str], target: Target, settings: Mapping[str, Any]
) -> tuple[Outcome, Version]:
    most = (
        typed_whole(form["most-changes"], "Most changes", 1) if form.get("most-changes") else None
    )
    keep = [version.rows[name] for name in version.kept]
    outcome = tune_board(version.design, target, keep=keep, max_changes=most, **settings)
    moved = {change.before[0]: change.after[0] for change in outcome.changes if change.before}
    return outcome, version.with_design(outcome.design, moved)


def _make(
    version: Version, counts: Mapping[str, int], target: Target, settings: Mapping[str, Any]
) -> tuple[Outcome, Version]:
    design = version.design
    bad, good = (_labels(design, kind)[: counts[kind]] for kind in _KINDS)
    outcome = make_board(
        design,
        target,
        snakes=counts["snake"],
        ladders=counts["ladder"],
        good=good,
        bad=bad,
        **settings,
    )
    return outcome, replace(version, rows={}).with_design(outcome.design)


def _labels(design: Design, kind: str) -> list[str]:
    jumps = design.board.jumps
    return [
        text for a, text in design.labels.items() if a in jumps and kind_of(a, jumps[a]) == kind
    ]


def _usual_count(design: Design, kind: str) -> int:
    return max(usual_count(design.board.size), len(_labels(design, kind)))


def _count(design: Design, form: Mapping[str, str], kind: str) -> int:
    text = form.get(f"{kind}s") or _usual_count(design, kind)
    return typed_whole(text, f"{kind.capitalize()}s", 0, design.board.size // 2)


ACTIONS: dict[str, Callable[..., Version | Reply]] = {"keep": _keep, "search": _search}
