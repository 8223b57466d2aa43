"""Holds the lengths of many games against their exact distribution."""

from collections.abc import Iterator
from contextlib import suppress

from solver.analysis.model import Model
from solver.design import Design
from solver.errors import LimitError
from solver.referee.distributions import UNITS, distribution
from solver.referee.fit import Distribution, Fit, LengthCounts
from solver.referee.significance import FALSE_ALARMS, p_words
from solver.referee.variants import (
    MEETING_RULES,
    MOST_JUMPS_TRIED,
    MOVE_RULES,
    Variant,
    either,
    explanation,
    missing_jumps,
    variants,
)
from solver.referee.verdict import Verdict
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.words.text import counted, figure, percent

ENOUGH_TO_NOTICE = 0.2  # Games that would miss a mean that is off by this share are too few.

_OTHER_DICE = ["d4", "d5", "d6", "d7", "d8", "2d6"]  # d5 and d7 are a random range off by one.


def check_lengths(design: Design, lengths: Ints, of: str, thorough: bool = False) -> Verdict:
    """The verdict on games' lengths.

    - `design`: the board and its rules.
    - `lengths`: one for each game.
    - `of`: their unit, a key of UNITS.
    - `thorough`: works longer for the exact distribution under capture.
    """
    sample = LengthCounts.of(lengths)
    model = Model(design.board, design.rules, thorough=thorough)
    exact = distribution(model, of)
    fit = Fit(exact)
    p_value = fit.p_value(sample)
    agrees = p_value >= FALSE_ALARMS
    has_few_jumps = len(design.board.jumps) <= MOST_JUMPS_TRIED
    matching = _fitting_variants(design, sample, of, with_jumps=has_few_jumps and not agrees)
    needed = fit.games_to_notice(ENOUGH_TO_NOTICE * fit.mean)
    is_enough = not agrees or not fit.deviation or len(lengths) >= needed
    verdict = "agree with the rules" if agrees else "do not agree with the rules"
    lines = [f"The lengths of {counted(len(lengths), 'game')} {verdict} ({p_words(p_value)})."]
    lines += _facts(exact, fit, sample, of)
    if not agrees:
        miscounts = _miscounts(model, fit, sample, of)
        if matching or not miscounts:
            lines.append(explanation("They would agree", matching))
        lines += miscounts
        if not has_few_jumps:
            lines.append(f"A missing jump is looked for only among up to {MOST_JUMPS_TRIED} jumps.")
    elif not is_enough:
        lines.append(
            f"There are too few games to tell: it takes about {figure(needed, 0)} to notice a mean "
            f"that is off by {ENOUGH_TO_NOTICE:.0%}."
        )
    elif matching:
        lines.append(f"It would take more games to rule out {either(matching)}.")
    changes = [variant.change for variant in matching]
    return Verdict(
        agrees, lines, changes, games=len(lengths), p_value=p_value, enough_games=bool(is_enough)
    )


def _facts(exact: Distribution, fit: Fit, sample: LengthCounts, of: str) -> Iterator[str]:
    """Sentences on the two means, on a length that cannot happen, and on games that never end."""
    if not exact.never:
        seen, expected = figure(sample.mean), figure(exact.mean)
        yield f"They take {seen} {UNITS[of]} on average. The rules give {expected}."
    impossible = fit.impossible(sample)
    if impossible is not None:
        yield f"One has a length of {impossible:,}, which the rules do not allow."
    if exact.never:
        yield f"{percent(exact.never)} of games never end, and are taken as left out."


def _fitting_variants(
    design: Design, sample: LengthCounts, of: str, with_jumps: bool
) -> list[Variant]:
    """The variants that the lengths fit, the best first. Only exact distributions are tried."""
    keys = [*MOVE_RULES, "answer_chance"]
    if of in ("rounds", "turns"):
        keys += [*MEETING_RULES, "players"]
    tried = list(variants(design.board, design.rules, keys, _OTHER_DICE))
    if with_jumps:
        tried += missing_jumps(design.board, design.rules, design.board.jumps)
    scored = []
    for done, variant in enumerate(tried):
        report("Trying other rules", done / len(tried))
        with suppress(LimitError):
            fit = Fit(distribution(Model(variant.board, variant.rules), of))
            p_value = fit.p_value(sample)
            if p_value >= FALSE_ALARMS:
                scored.append((-p_value, abs(fit.mean - sample.mean), done))
    return [tried[place] for *_, place in sorted(scored)]


def _miscounts(model: Model, fit: Fit, sample: LengthCounts, of: str) -> list[str]:
    """Slips in the counting, and not in the game, that would explain the lengths."""
    lines = [
        f"They would agree if each were 1 {words}: is the counting off by one?"
        for shift, words in ((1, "longer"), (-1, "shorter"))
        if fit.p_value(sample._replace(lengths=sample.lengths + shift)) >= FALSE_ALARMS
    ]
    for other in (unit for unit in UNITS if unit != of):
        with suppress(LimitError):
            if Fit(distribution(model, other)).p_value(sample) >= FALSE_ALARMS:
                lines.append(f"They would agree as {UNITS[other]}, with --of {other}.")
    return lines
