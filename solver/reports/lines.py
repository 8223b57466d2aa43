"""The parts of the report that read the same in a terminal, a notebook and a page."""

from collections.abc import Iterator, Sequence
from typing import Any

from solver.analysis.all_figures import Analysis
from solver.analysis.notes import finish_warnings, meeting_notes
from solver.analysis.piece.jumps import JumpFigures
from solver.design import Design
from solver.game.describe import short_rules
from solver.game.throws import roll_text
from solver.reports.drama import drama_lines
from solver.reports.skill import skill_lines
from solver.words.text import counted, figure, listed, percent

LENGTH_HEADINGS = ["Length", "Mean", "5%", "Median", "90% within"]
JUMP_HEADINGS = ["Jump", "Uses", "Seen", "Effect", "Label"]
JUMP_LEGEND = "Uses: per solo game. Seen: by any player in a game. Effect: on solo turns."
MOST_ROLLS_SHOWN = 12


def setting(design: Design, analysis: Analysis) -> Iterator[tuple[str, str]]:
    """What the figures are for, as lines of a heading and its words."""
    yield "Rules", short_rules(design.board, design.rules)
    if analysis.model.starts != design.rules.starts:
        yield "From here", f"pieces on {listed(analysis.model.starts)}"


def length_rows(analysis: Analysis) -> list[list[str]]:
    """The rows under LENGTH_HEADINGS. Each row's name has the unit of its figures."""

    def row(name: str, mean: float | None, length: Any, places: int, about: str) -> list[str]:
        ranked = (figure(length.percentiles[rank], places) for rank in ("5", "50", "90"))
        return [name, *(about + words for words in (figure(mean), *ranked))]

    solo, game = analysis.solo.turns, analysis.game
    who = f"{game.players} players" + (", if won" if game.has_draws else "")
    return [
        row("Turns, one piece", solo.mean, solo, 0, ""),
        row(f"Rounds, {who}", game.rounds.usual, game.rounds, 0, game.about),
        row(f"Minutes, {who}", game.minutes.usual, game.minutes, 1, game.about),
    ]


def facts(analysis: Analysis, within: Sequence[int] = ()) -> Iterator[tuple[str, str]]:
    """The figures under the table of lengths, as lines of a heading and its words."""
    solo, game = analysis.solo, analysis.game
    yield "Turns", ", ".join(_solo_facts(analysis))
    if game.win_probability:
        seats = [f"{name.lower()} {percent(p, bool(game.estimate))}" for name, p in game.outcomes()]
        yield "Wins", ", ".join(seats)
    if game.questions.mean:
        each = f"about {figure(game.questions.mean / game.players, 1)} for each player"
        yield "Questions", f"{game.about}{figure(game.questions.mean, 1)} a game, {each}"
    if lines := drama_lines(analysis):
        scale = ", ".join(line.classic for line in lines)
        yield "Drama", f"{'. '.join(line.sentence for line in lines)}. (Classic: {scale}.)"
    if skill := skill_lines(analysis):
        yield "Skill", " ".join(skill)
    for length in within:
        alone = percent(solo.turns.cdf(length))
        together = percent(game.rounds.cdf(length), bool(game.estimate))
        words = f"{alone} of solo games end, and {together} with {game.players} players"
        yield f"Within {counted(length, 'turn')} each", words


def _solo_facts(analysis: Analysis) -> Iterator[str]:
    turns = analysis.solo.turns
    if turns.std is not None:
        yield f"standard deviation {figure(turns.std, 1)}"
    if turns.mode is not None:
        yield f"likeliest {figure(turns.mode, 0)}"
    yield f"fewest {figure(turns.min, 0)}{_shortest_game(analysis)}"
    if analysis.solo.rolls.mean != turns.mean:
        yield f"{figure(analysis.solo.rolls.mean, 1)} rolls on average"


def _shortest_game(analysis: Analysis) -> str:
    """Its rolls and answers in brackets, if they are few enough."""
    turns = analysis.solo.turns
    if not turns.min_rolls or len(turns.min_rolls) > MOST_ROLLS_SHOWN:
        return ""
    how = f"roll {' '.join(map(roll_text, turns.min_rolls))}"
    if answers := ["right" if is_right else "wrong" for is_right in turns.min_answers]:
        how += f"; answer {' '.join(answers)}"
    return f" ({how})"


def cautions(design: Design, analysis: Analysis) -> list[str]:
    """The notes that even the shortest report must carry."""
    return [*design.notes, *finish_warnings(analysis), *meeting_notes(analysis)]


def jump_cells(design: Design, jump: JumpFigures) -> list[str]:
    """The row under JUMP_HEADINGS."""
    figures = figure(jump.expected_uses), jump.seen_text, figure(jump.effect, 2, "+")
    return [f"{jump.start} → {jump.end}", *figures, str(design.labels.get(jump.start, ""))]
