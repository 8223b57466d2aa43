"""The Streamlit script: it answers the browser's latest request, and keeps nothing.

A request with actions gets their results and the headline figures, and no more, so that those
come at once. The browser then asks for the rest of the page. A request made while a drag rests on
a cell gets only the figures that a drop there would give.
"""

import os
from collections.abc import Callable, Iterator
from typing import Any

import streamlit as st

from solver.analysis.notes import finish_warnings
from solver.dashboard import album, board, bridge, headline, toolbar
from solver.dashboard.actions import perform_all
from solver.dashboard.panels import assistant, deck, jumps, lengths, play, rules, sheet
from solver.dashboard.replies import Edit, Reply, sentences
from solver.dashboard.version import Version, design_in, link_of
from solver.dashboard.view import View, analysis_of
from solver.design import Design
from solver.errors import SolverError
from solver.files.bundled import START_VARIABLE
from solver.files.links import TOO_BIG_TO_SHARE, from_link
from solver.loading import load
from solver.support.progress import reporting_to
from solver.words.text import printable

TITLE = "Snakes and Ladders designer"
LINK_PARAMETER = "board"

# A panel gives its HTML in sections: what is quick, then perhaps what may be slow, and then perhaps
# a final one to take the slow one's place.
PANELS: dict[str, tuple[str, Callable[[View], Iterator[str]]]] = {
    "length": ("Length", lengths.sections),
    "jumps": ("Jumps", jumps.sections),
    "table": ("Edit as table", sheet.sections),
    "rules": ("Rules", rules.sections),
    "target": ("Design to a target", assistant.sections),
    "deck": ("Cards", deck.sections),
    "play": ("Play", play.sections),
}
# Each part of the page, and the area of the grid that it is in.
_PARTS = {"toolbar": "toolbar", "board": "board", "status": "side", "quick": "side", "slow": "side"}


def show_page() -> None:
    wiring = st.container(key="wiring")
    with wiring:
        request = bridge.latest_request() or _first_request()
        serial = request["serial"]
        known = request.pop("known", [])
        album.remember(request.pop("album", []))
        missing = album.missing(known, request)

        def send(name: str, data: dict[str, Any] | None) -> None:
            bridge.send(name, data and album.without_pictures(data, known))

        receipt = {"receipt": True, "serial": serial, "missing": missing}
        send("receipt", receipt | {"first": request.get("first")})
        if missing:
            bridge.wait_for_next_request()
    request = album.with_pictures(request) if known else request
    with st.container(key="page"):
        areas = {name: st.container(key=name) for name in ("toolbar", "headline", "board", "side")}
    progress = st.container(key="progress").empty()

    with reporting_to(bridge.progress_bar(progress)):
        version, results = perform_all(Version.from_wire(request["version"]), request["actions"])
        pinned = design_in(request["pinned"]) if request["pinned"] else None
        view = View(version, pinned, request["options"])
        aim = view.options.get("aim")
        is_drawn = not results and not aim
        with areas["headline"]:
            figures = headline.Headline(view)
        with wiring:
            send("results", {"results": results, "aimed": aim and _aimed(version, aim)})
        st.set_page_config(page_title=_title(version.design), layout="wide")
        drawn = parts(view) if is_drawn else iter(())
        for name, area in _PARTS.items():
            part = next(drawn, None)
            with areas[area]:
                send(name, (part | {"name": name, "serial": serial}) if part else None)
        for part in drawn:
            with wiring:
                send("final", part | {"replaces": "slow", "serial": serial})
        if is_drawn:
            figures.finish()
    progress.empty()


def _aimed(version: Version, edit: Edit) -> dict[str, Any] | None:
    """The headline after an edit that has not been made yet. None if it would not go through."""
    after, _ = perform_all(version, [{"id": "aim", "edit": edit}])
    if after is version:
        return None
    return {"on": version.id, "edit": edit, "figures": headline.words(analysis_of(after.design))}


def _title(design: Design) -> str:
    name = printable(design.name).strip()
    return f"{name} · {TITLE}" if name else TITLE


def _first_request() -> dict[str, Any]:
    """What a page that has just loaded would ask for: the design in its address."""
    version = Version.of(load(os.environ.get(START_VARIABLE, "classic")), "first")
    notice = None
    try:
        if LINK_PARAMETER in st.query_params:
            version = Version.of(from_link(st.query_params[LINK_PARAMETER]), "first")
    except SolverError as error:
        notice = Reply(lines=error.faults, refused=True).notice
    first = {"version": version.to_wire(), "notice": notice}
    return {"serial": 0, "first": first, "actions": [], "pinned": None, "options": {}} | first


def parts(view: View) -> Iterator[dict[str, Any]]:
    """The data of each of _PARTS, in order. Each is sent before the next is worked out."""
    panel = view.chosen("panel", PANELS)
    yield {"html": toolbar.html(view)}
    yield board.editor(view, is_playing=panel == "play")
    yield {"html": _status(view, panel)}
    sections = PANELS[panel][1](view)
    yield {"html": next(sections), "panel": panel}
    yield {"html": next(sections, ""), "panel": panel}
    yield from ({"html": html, "panel": panel} for html in sections)


def _status(view: View, panel: str) -> str:
    version, warnings = view.version, finish_warnings(view.analysis)
    if link_of(view.design) is None:
        warnings.append(TOO_BIG_TO_SHARE)
    are_notes_read = view.options.get("notes-read") == version.opened_by
    return view.html(
        "status",
        pinned=view.pinned,
        warnings=sentences(warnings),
        notes=[] if are_notes_read else sentences(version.notes),
        opened_by=version.opened_by,
        panels={name: title for name, (title, _) in PANELS.items()},
        panel=panel,
    )
