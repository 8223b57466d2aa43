"""What each jump is worth, and the advice that follows."""

from collections.abc import Iterator

from solver.analysis.advice import advice
from solver.analysis.notes import omissions, seen_note
from solver.dashboard.background import wait_for
from solver.dashboard.replies import sentences
from solver.dashboard.view import View
from solver.words.text import figure, printable


def sections(view: View) -> Iterator[str]:
    yield ""
    analysis = view.analysis
    wait_for(analysis.model, "race")
    rows = [
        [
            f"{view.design.jump_noun(jump.start).capitalize()} {jump.start} → {jump.end}",
            jump.seen_text,
            figure(jump.expected_uses),
            figure(jump.effect, 2, "+"),
        ]
        for jump in analysis.jumps
    ]
    labels = [printable(view.design.labels.get(jump.start, "")) for jump in analysis.jumps]
    findings = advice(analysis.model, analysis.jumps, view.design.sign_jumps)
    notes = sentences([*findings, *seen_note(analysis), *omissions(analysis)])
    yield view.html("jumps", rows=rows, labels=labels if any(labels) else None, notes=notes)
