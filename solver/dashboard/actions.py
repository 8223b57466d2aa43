"""Works out the browser's actions. Each is a pure function of a version, so it can be repeated."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from solver.dashboard import opening, pictures, toolbar
from solver.dashboard.panels import assistant, deck, rules, sheet
from solver.dashboard.replies import Edit, Reply
from solver.dashboard.version import Version
from solver.errors import PlacementError, SolverError
from solver.words.messages import with_code
from solver.workshop.editing.edits import change_board

LIFT_PLACEMENT_RULE = "Allow jumps on the first and last cell"
MOST_SHEETS_OFFERED = 8


def perform_all(
    version: Version, actions: Iterable[Mapping[str, Any]]
) -> tuple[Version, list[dict[str, Any]]]:
    """The version after the actions, and their results. Each names the version it was made on."""
    results = []
    for action in actions:
        before = replace(version, id=action["id"])
        reply = _reply(before, action["edit"])
        changed = reply.version if reply.version != before else None
        results.append(
            {
                "action": action["id"],
                "on": version.id,
                "version": changed.to_wire() if changed else None,
                "notice": reply.notice,
                "download": reply.download,
                "picture": reply.picture,
            }
        )
        version = changed or version
    return version, results


def _reply(version: Version, edit: Edit) -> Reply:
    try:
        return _perform(version, edit)
    except SolverError as error:
        can_lift = isinstance(error, PlacementError) and edit[0] != "edge-jumps"
        offers: dict[str, Edit] = {LIFT_PLACEMENT_RULE: ["lifted", edit]} if can_lift else {}
        for fault in with_code(error.faults, "first-sheet"):
            others = fault.values["names"][:MOST_SHEETS_OFFERED]
            offers |= {f"Read “{name}”": ["amend", {"sheet": name}] for name in others}
        return Reply(lines=error.faults, offers=offers, refused=True)
    except Exception:  # Without a result, this action would block all later ones for ever.
        logging.getLogger(__name__).exception("The action %r failed.", edit[0])
        return Reply(lines=["The designer failed at that, and changed nothing."], refused=True)


def _perform(version: Version, edit: Edit) -> Reply:
    name, *arguments = edit
    done = _ACTIONS[name](version, *arguments)
    return done if isinstance(done, Reply) else Reply(done)


def _lifted(version: Version, edit: Edit) -> Reply:
    """A refused edit again, as one step with lifting the placement rule."""
    reply = _perform(version.with_design(change_board(version.design, edge_jumps=True)), edit)
    return reply._replace(offers={words: ["lifted", then] for words, then in reply.offers.items()})


_ACTIONS: dict[str, Callable[..., Version | Reply]] = {
    "lifted": _lifted,
    **toolbar.ACTIONS,
    **opening.ACTIONS,
    **pictures.ACTIONS,
    **sheet.ACTIONS,
    **rules.ACTIONS,
    **deck.ACTIONS,
    **assistant.ACTIONS,
}
