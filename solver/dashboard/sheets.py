"""A teacher's sheet in the designer: its text, and the menus that correct how it was read."""

import base64
from collections.abc import Mapping
from typing import Any

from solver.dashboard.replies import Choice
from solver.importers.decode import Content, content_of
from solver.importers.lists.sheet import Corrections, Sheet
from solver.words.text import printable

MOST_COLUMNS_OFFERED = 30

Form = Mapping[str, Any]


def uploaded(form: Form) -> bytes | None:
    """The bytes of the form's file, which web/uploads.js has added, if one was chosen."""
    return base64.b64decode(form["data"]) if "data" in form else None


def content_in(form: Form, field: str, language: str, notes: list[str]) -> Content:
    """What the form's file holds, or else the text in its `field`."""
    data = uploaded(form)
    if data is None:
        return Content(form[field].replace("\r\n", "\n"))
    return content_of(data, notes, form.get("sheet"), language)


def sheet_menu(chosen: str | None, sheets: tuple[str, ...]) -> list[Choice]:
    """The menu of a workbook's sheets, if it has several."""
    names = {name: printable(name) for name in sheets}
    return [Choice("sheet", "Sheet", names, chosen or "")] if len(names) > 1 else []


class Menus:
    """The menus for one text. `key` tells their fields from those of other texts and sheets."""

    def __init__(self, form: Form, key: str) -> None:
        self._form, self._key = form, key

    def corrections(self, *roles: str) -> Corrections:
        """What the user has chosen so far, for the heading and for columns with these `roles`."""
        chosen = {role: self._chosen(role) for role in roles}
        columns = {
            role: int(column) if column else None
            for role, column in chosen.items()
            if column is not None
        }
        return Corrections(self._is_yes("heading"), columns, self._is_yes("options"))

    def heading(self, sheet: Sheet, label: str) -> Choice:
        return self.yes_or_no("heading", label, sheet.heading is not None)

    def yes_or_no(self, name: str, label: str, is_yes: bool) -> Choice:
        words = {"yes": "Yes", "no": "No"}
        return Choice(self._field(name), label, words, "yes" if is_yes else "no")

    def column(
        self, sheet: Sheet, role: str, label: str, chosen: int | None, may_be_none: bool = False
    ) -> Choice:
        offered = sheet.columns[:MOST_COLUMNS_OFFERED]
        names = {str(column): printable(sheet.name_of(column)) for column in offered}
        if may_be_none:
            names[""] = "None"
        return Choice(self._field(role), label, names, "" if chosen is None else str(chosen))

    def _field(self, name: str) -> str:
        return f"{name} of {self._key}"

    def _chosen(self, name: str) -> str | None:
        return self._form.get(self._field(name))

    def _is_yes(self, name: str) -> bool | None:
        return None if self._chosen(name) is None else self._chosen(name) == "yes"
