"""Design to a target. The result is one undoable edit."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver.dashboard.pictures import as_line, finder, from_lines
from solver.dashboard.replies import Reply, sentences, typed_number, typed_whole
from solver.dashboard.sheets import Menus
from solver.dashboard.version import Version
from solver.dashboard.view import View, filled
from solver.design import Design
from solver.game.jumps import kind_of
from solver.importers.lists.items import ListReading, read_list
from solver.importers.lists.sheet import NO_CORRECTIONS
from solver.support.progress import report
from solver.words.text import counted, listed, quoted
from solver.workshop.editing.edits import with_starts
from solver.workshop.search.fair import head_starts
from solver.workshop.search.make import make_board, usual_count
from solver.workshop.search.outcome import SearchResult
from solver.workshop.search.target import Target
from solver.workshop.search.tune import tune_board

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
    "chance": Goal("One piece’s chance to finish in time is", "chance", None, "60"),
    "any": Goal("Any usual length", "", None, ""),
}
_UNITS = {"minutes": "Minutes", "turns": "Turns", "chance": "Percent"}
_LISTS = {"ladder": "good", "snake": "bad"}
_BOXES = {"good": "Ladders", "bad": "Snakes", "words": "Words"}
FIRST_WITHIN = "25"


def sections(view: View) -> Iterator[str]:
    version, rules, name = view.version, view.design.rules, view.chosen("goal", _GOALS)
    goal, within = _GOALS[name], view.options.get("within", FIRST_WITHIN)
    value = view.options.get(name, goal.first_value)
    about = "The game is made longer or shorter, to come close to this."
    if not goal.unit:
        about = "A board keeps about its length. A new one is a little longer than its bare track."
    if goal.unit == "minutes":
        about += f" It is for {rules.players} players at {rules.seconds_per_turn:g} seconds a turn"
        has_time = rules.seconds_per_question
        about += f", and {rules.seconds_per_question:g} a question." if has_time else "."
    asked = _asked({**view.options, "goal": name, name: value, "within": within})
    yield view.html(
        "assistant",
        goals={name: goal.words for name, goal in _GOALS.items()},
        goal=name,
        unit=_UNITS.get(goal.unit),
        value=value,
        within=within,
        about=about,
        how=view.options.get("how", "tune"),
        jumps={name: spot for name, spot in version.spots.items() if spot.end},
        kept=version.kept,
        lists={
            name: _as_typed(view.design, lines)
            for name, lines in _present_lists(view.design).items()
        },
        made_by=version.made_by or version.opened_by,
        verdict=version.verdict if version.verdict and version.verdict["target"] == asked else None,
    )


def _asked(form: Mapping[str, str]) -> list[str]:
    """The target as it was typed, to tell if a verdict is still about it."""
    goal = form["goal"]
    within = form["within"] if goal == "chance" else ""
    tolerance = form.get("tolerance", "") if _GOALS[goal].unit == "minutes" else ""
    return [goal, form.get(goal, ""), within, tolerance, form.get("comeback", "")]


def _target(form: Mapping[str, str]) -> Target | None:
    name, value, within, tolerance, comeback = _asked(form)
    goal, wanted = _GOALS[name], dict[str, Any]()
    if goal.unit:
        wanted[goal.unit] = typed_number(value, _UNITS[goal.unit])
    if name == "chance":
        wanted["within"] = typed_whole(within, "Within turns", 1)
    if tolerance:
        wanted["tolerance"] = typed_number(tolerance, "Give or take")
    if comeback:
        wanted["comeback"] = typed_number(comeback, "Comebacks")
    return Target(**wanted, percentile=goal.percentile) if wanted else None


def _fair(version: Version) -> Reply:
    fair = head_starts(version.design)
    return Reply(version.with_design(fair.design), [str(fair)])


def _keep(version: Version, name: str, is_kept: bool) -> Version:
    version.spot(name)
    return replace(version, kept=version.kept | {name} if is_kept else version.kept - {name})


def _search(version: Version, form: Mapping[str, str]) -> Version | Reply:
    target, notes = _target(form), list[str]()
    settings: dict[str, Any] = {
        "free": "free" in form,
        "seed": zlib.crc32(version.id.encode()),  # Each click gives another board.
        "time_limit": TIME_LIMIT,
        "progress": partial(report, f"Searching for up to {TIME_LIMIT} seconds"),
    }
    if form["how"] == "tune":
        outcome, found = _tune(version, form, target, settings)
    else:
        readings = _readings(version.design, form)
        is_corrected = any(
            Menus(form, name).corrections("item") != NO_CORRECTIONS for name in readings
        )
        if not form.get("agreed") and (is_corrected or any(map(_is_table, readings.values()))):
            return _preview(form, readings)
        lists = _present_lists(version.design)
        lists |= {name: [] for name in _emptied(form)}
        lists |= {name: from_lines(version.design, form, r.items) for name, r in readings.items()}
        notes += [note for reading in readings.values() for note in reading.sheet.notes]
        counts = {
            kind: _count(version.design, form, kind, lists[name]) for kind, name in _LISTS.items()
        }
        spare = [text for kind, name in _LISTS.items() for text in lists[name][counts[kind] :]]
        if spare and not form.get("may_drop"):
            labels = f"{counted(len(spare), 'label')}: {listed(map(quoted, spare), most=4)}"
            offers = {"Drop them and make the board": ["amend", {"may_drop": True}]}
            return Reply(None, [f"So few jumps leave no place for {labels}."], offers, refused=True)
        lists |= {name: lists[name][: counts[kind]] for kind, name in _LISTS.items()}
        wanted: dict[str, Any] = {"snakes": counts["snake"], "ladders": counts["ladder"], **lists}
        for kind, name in _LISTS.items():
            if not (form.get(f"{kind}s") or lists[name]):
                wanted[f"{kind}s"] = None  # The search chooses.
        if version.design.cards and not version.design.board.questions:
            wanted["questions"] = "jumps"
            notes.append("The snakes and ladders ask the cards’ questions.")
        size = form.get("size", "")
        if size == "auto" or (not size and readings):
            wanted["auto_size"] = True
        design = version.design
        if len(set(design.rules.starts)) > 1:
            design = with_starts(design, [design.rules.home])
            notes.append("The head starts were for the old board, so they are gone.")
        outcome = make_board(design, target, **wanted | settings)
        found = replace(version, rows={}, made_by=version.id, grown_from=None).with_design(
            outcome.design
        )
    lines = [
        str(outcome),
        *outcome.notes,
        *outcome.playing_time(),
        *notes,
        *map(str, outcome.changes),
    ]
    verdict = {
        "target": _asked(form),
        "lines": sentences(lines),
        "met": outcome.met and not outcome.notes,
        "id": version.id,
    }
    return replace(found, verdict=verdict)


def _tune(
    version: Version, form: Mapping[str, str], target: Target | None, settings: Mapping[str, Any]
) -> tuple[SearchResult, Version]:
    most = (
        typed_whole(form["most-changes"], "Most changes", 1) if form.get("most-changes") else None
    )
    keep = [version.rows[name] for name in version.kept]
    outcome = tune_board(version.design, target, keep=keep, max_changes=most, **settings)
    moved = {change.before[0]: change.after[0] for change in outcome.changes if change.before}
    return outcome, version.with_design(outcome.design, moved)


def _present_lists(design: Design) -> dict[str, list[str]]:
    """The board's own labels. The boxes start from these, so a correction is never undone."""
    board = design.board
    lists: dict[str, list[str]] = {"good": [], "bad": [], "words": []}
    for cell, text in design.labels.items():
        if cell in design.drawn_jumps:
            lists[_LISTS[kind_of(cell, board.jumps[cell])]].append(text)
        elif board.is_plain(cell):
            lists["words"].append(text)
    return lists


def _as_typed(design: Design, labels: list[str]) -> str:
    return "\n".join(as_line(design, label) for label in labels)


def _readings(design: Design, form: Mapping[str, str]) -> dict[str, ListReading]:
    """Of the boxes that were typed in. One that was left alone keeps its labels exactly."""
    return {
        name: read_list(
            text, name, corrections=Menus(form, name).corrections("item"), find=finder(design, form)
        )
        for name, present in _present_lists(design).items()
        if (text := form.get(name, "")).strip() and text != _as_typed(design, present)
    }


def _emptied(form: Mapping[str, str]) -> list[str]:
    return [name for name in _BOXES if name in form and not form[name].strip()]


def _is_table(reading: ListReading) -> bool:
    return len(reading.sheet.columns) > 1 or reading.sheet.heading is not None


def _preview(form: Mapping[str, str], readings: Mapping[str, ListReading]) -> Reply:
    """Shows what was taken from the boxes, since a row or a column was passed over."""
    lines, fields, labels = [], [], []
    for name, reading in readings.items():
        menus, sheet, title = Menus(form, name), reading.sheet, _BOXES[name]
        lines += [f"{title}: {counted(len(reading.items), 'line')}.", *sheet.notes]
        labels += [(title, item) for item in reading.items]
        fields.append(menus.heading(sheet, f"{title}: it has a heading"))
        if len(sheet.columns) > 1:
            fields.append(menus.column(sheet, "item", f"{title}: the column", reading.column))
    offers = {"Make the board": ["amend", {"agreed": True}]}
    html = filled("preview", fields=fields, labels=labels)
    return Reply(lines=lines, offers=offers, asks=True, html=html)


def _count(design: Design, form: Mapping[str, str], kind: str, labels: list[str]) -> int:
    if not (text := form.get(f"{kind}s")):
        if labels and labels == _present_lists(design)[_LISTS[kind]]:  # Some jumps may have none.
            return sum(kind_of(*jump) == kind for jump in design.drawn_jumps.items())
        return len(labels) or usual_count(design.board.size)
    return typed_whole(text, f"{kind.capitalize()}s", 0, design.board.size // 2)


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "keep": _keep,
    "fair": _fair,
    "search": _search,
}
