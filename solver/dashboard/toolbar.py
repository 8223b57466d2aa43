"""The toolbar's work: naming a board, printing it, and making its game file or its report."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace

from solver.dashboard.board import has_key
from solver.dashboard.opening import starting_points
from solver.dashboard.replies import Reply
from solver.dashboard.version import Version, design_in
from solver.dashboard.view import View, analysis_of
from solver.errors import SolverError
from solver.files.disk import file_stem
from solver.render.label_room import key_notes
from solver.render.sheets import PAPERS, PrintOptions
from solver.reports.page import report_page
from solver.reports.picture import Picture, pack
from solver.reports.report import analyze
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
    kind = form["kind"]
    others = [design_in(file) for name, file in form.items() if name.startswith("board ")]
    designs = [version.design, *others]
    unnamed = [f"Board {number}" for number in range(1, len(designs) + 1)]
    if kind == "report":
        named = zip(designs, unnamed, strict=True)
        page = report_page([(design.name or name, analyze(design)) for design, name in named])
        return _download(f"{version.design.name} report", "html", page, [])
    if others and kind != "pdf":
        raise SolverError("Only a PDF holds several boards. Choose PDF, or untick the others.")
    pictures = [Picture(design, analysis_of(design), None, options) for design in designs]
    made = pack(pictures, unnamed) if others else pictures[0].render(kind)
    return _download("pack" if others else version.design.name, kind, *made)


def _game_file(version: Version) -> Reply:
    picture = Picture(version.design, analysis_of(version.design), None, PrintOptions())
    return _download(version.design.name, "html", *picture.render("html"))


def _download(name: str, kind: str, data: bytes, warnings: list[str]) -> Reply:
    file = {"name": f"{file_stem(name)}.{kind}", "type": _MEDIA[kind]}
    return Reply(lines=warnings, download=file | {"data": base64.b64encode(data).decode()})


ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "name": _rename,
    "language": lambda version, code: version.with_design(replace(version.design, language=code)),
    "print": _print,
    "game-file": _game_file,
}
