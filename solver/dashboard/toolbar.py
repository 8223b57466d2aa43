"""The toolbar's work: naming a board, printing it, and making its game file."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace

from solver.dashboard.board import has_key
from solver.dashboard.opening import starting_points
from solver.dashboard.replies import Reply
from solver.dashboard.version import Version, file_stem
from solver.dashboard.view import View, analysis_of
from solver.design import Design
from solver.render.label_room import key_notes
from solver.render.sheets import PAPERS, PrintOptions
from solver.reports.picture import Picture
from solver.words.language import language_names

_MEDIA = {"pdf": "application/pdf", "png": "image/png", "svg": "image/svg+xml", "html": "text/html"}


def html(view: View) -> str:
    titles = {name: design.name or "Blank board" for name, design in starting_points().items()}
    papers = {paper: paper.capitalize() for paper in PAPERS}
    notes = key_notes(view.design) if has_key(view.design) else []
    menus = {"starting_points": titles, "papers": papers, "languages": language_names()}
    return view.html("toolbar", key_notes=notes, **menus)


def _rename(version: Version, name: str) -> Version:
    return version.with_design(replace(version.design, name=name))


def _print(version: Version, form: Mapping[str, str]) -> Reply:
    options = PrintOptions(
        paper=form["paper"],
        poster=form["poster"] or None,
        mono="mono" in form,
        kit="kit" in form and form["kind"] == "pdf",
        rules="no-rules" not in form,
    )
    return _download(version.design, form["kind"], options)


def _download(design: Design, kind: str, options: PrintOptions) -> Reply:
    data, warnings = Picture(design, analysis_of(design), None, options).render(kind)
    file = {"name": f"{file_stem(design)}.{kind}", "type": _MEDIA[kind]}
    return Reply(lines=warnings, download=file | {"data": base64.b64encode(data).decode()})


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "name": _rename,
    "language": lambda version, code: version.with_design(replace(version.design, language=code)),
    "print": _print,
    "game-file": lambda version: _download(version.design, "html", PrintOptions()),
}
