"""What the page is asked to show, and the templates that turn it into HTML."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from solver.analysis.all_figures import Analysis
from solver.dashboard.version import Version
from solver.design import Design
from solver.files.disk import MAX_FILE_BYTES
from solver.game.cards import MAX_TEXT_LENGTH
from solver.words.text import percent, printable

_analyze = lru_cache(maxsize=32)(Analysis)

_templates = Environment(
    loader=PackageLoader("solver.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"percent": percent, "printable": printable}
_templates.globals |= {"max_text": MAX_TEXT_LENGTH, "max_file_bytes": MAX_FILE_BYTES}


def filled(template: str, **values: Any) -> str:
    """A template's HTML. All values are escaped, unless the template marks one as safe."""
    return _templates.get_template(f"{template}.html").render(**values)


def analysis_of(design: Design) -> Analysis:
    """Shared between tabs, which is safe because it depends only on immutable values."""
    return _analyze(design.board, design.rules)


@dataclass(frozen=True)
class View:
    """`options` are the choices that are no part of the design, such as the open tab."""

    version: Version
    pinned: Design | None
    options: Mapping[str, Any]

    @property
    def design(self) -> Design:
        return self.version.design

    @property
    def analysis(self) -> Analysis:
        return analysis_of(self.design)

    @property
    def baseline(self) -> Analysis:
        return analysis_of(self.pinned or self.version.opened)

    def chosen(self, option: str, choices: Mapping[str, Any]) -> str:
        """One of the choices: the first, until the user picks another."""
        choice = self.options.get(option)
        return str(choice) if choice in choices else next(iter(choices))

    def html(self, template: str, **values: Any) -> str:
        """A template's HTML, which may use the `design` and the `options` too."""
        return filled(template, design=self.design, options=self.options, **values)
