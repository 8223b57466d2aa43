"""What a check finds: whether the data agree with the rules, and what would explain them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from solver.analysis.model import Model
from solver.design import Design
from solver.errors import LimitError
from solver.game.rules import Rules
from solver.referee.fit import FALSE_ALARMS, Distribution, Fit
from solver.referee.lengths import UNITS, distribution
from solver.referee.replay import first_mistake
from solver.referee.sentences import Entry
from solver.referee.variants import Variant, variants
from solver.support.arrays import Ints
from solver.support.progress import report
from solver.words.text import counted, figure, listed, percent

ENOUGH_TO_NOTICE = 0.2  # Games that would miss a mean that is off by this share are too few.

_MOVE_RULES = ["overshoot", "start", "enter_on", "roll_again_on", "three_sixes", "die"]
_OTHER_DICE = ["d4", "d5", "d6", "d7", "d8", "2d6"]  # d5 and d7 are a random range off by one.


@dataclass(frozen=True)
class Findings:
    """The result of a check.

    - `agrees`: whether the data agree with the rules.
    - `lines`: sentences for people, the verdict first.
    - `matching`: the variants that the data agree with too, or instead.
    - `figures`: the JSON's own keys for this kind of check.
    - `wrong_move`: the text of a wrong move, if it shares its line with others.
    """

    agrees: bool
    lines: list[str]
    matching: list[Variant]
    figures: dict[str, Any]
    wrong_move: str = ""

    def document(self) -> dict[str, Any]:
        """The findings as JSON."""
        changes = [variant.change for variant in self.matching]
        return {
            "agrees": self.agrees,
            "fits": [] if self.agrees else changes,
            "not_ruled_out": changes if self.agrees else [],
            "stops_mid_chain": not self.agrees and {"chains": "one"} in changes,
            **self.figures,
            "notes": self.lines,
        }


def check_log(design: Design, entries: Sequence[Entry], players: int | None) -> Findings:
    """Hold a log's moves against the rules. With None for `players`, the log says how many."""
    board, rules = design.board, design.rules
    mistake = first_mistake(board, rules, entries, players)
    dice = _dice_for(entries) if mistake else []
    matching = [
        variant
        for variant in variants(board, rules, [*_MOVE_RULES, "capture"], dice)
        if not first_mistake(variant.board, variant.rules, entries, players)
    ]
    figures: dict[str, Any] = {"moves": len(entries), "line": None, "expected": None}
    if mistake is None:
        lines = [f"The log agrees with the rules: {counted(len(entries), 'move')}."]
        if matching:
            lines.append(f"Nothing in it rules out {_either(matching)}.")
        lines += _unseen_faces(rules, entries)
    else:
        line = mistake.entry.line
        number = entries.index(mistake.entry) + 1
        figures |= {"line": line, "expected": mistake.expected}
        lines = [f"Line {line:,} is wrong: move {number:,} of {len(entries):,}.", mistake.why]
        lines.append(_explanation("The whole log agrees", matching))
    unsaid = [entry.line for entry in entries if entry.end is None and not entry.stays]
    if unsaid:
        lines.append(
            f"No cell was found for {counted(len(unsaid), 'roll')}, so only later moves check "
            f"where the piece went: line {listed(unsaid, most=3)}."
        )
    return Findings(
        agrees=mistake is None,
        lines=lines,
        matching=matching,
        figures=figures,
        wrong_move=mistake.entry.text if mistake else "",
    )


def _unseen_faces(rules: Rules, entries: Sequence[Entry]) -> list[str]:
    """A sentence on faces that the rolls should have shown, as when randrange(1, 6) is the die."""
    rolls = [entry.roll for entry in entries if entry.roll is not None]
    total = sum(rules.odds.weights)
    unseen = [
        face
        for face, weight in zip(rules.odds.faces, rules.odds.weights, strict=True)
        if face not in rolls and (1 - weight / total) ** len(rolls) < FALSE_ALARMS
    ]
    if not unseen:
        return []
    return [f"But {len(rolls):,} rolls never show {listed(unseen, 'or')}. Check the die."]


def check_lengths(design: Design, lengths: Ints, of: str, thorough: bool = False) -> Findings:
    """Hold games' lengths against the exact distribution. `of` is their unit, a key of UNITS."""
    model = Model(design.board, design.rules, thorough=thorough)
    exact = distribution(model, of)
    fit = Fit(exact)
    p_value = fit.p_value(lengths)
    matching = _fitting_variants(design, lengths, of)
    agrees = p_value >= FALSE_ALARMS
    needed = fit.games_to_notice(ENOUGH_TO_NOTICE * fit.mean)
    is_enough = not agrees or not fit.deviation or len(lengths) >= needed
    p_words = f"p = {p_value:.2g}" if p_value > 1e-12 else "p < 1e-12"
    verdict = "agree with the rules" if agrees else "do not agree with the rules"
    lines = [f"The lengths of {counted(len(lengths), 'game')} {verdict} ({p_words})."]
    lines += _facts(exact, fit, lengths, of)
    if not agrees:
        miscounts = _miscounts(model, fit, lengths, of)
        if matching or not miscounts:
            lines.append(_explanation("They would agree", matching))
        lines += miscounts
    elif not is_enough:
        lines.append(
            f"There are too few games to tell: it takes about {figure(needed, 0)} to notice a mean "
            f"that is off by {ENOUGH_TO_NOTICE:.0%}."
        )
    elif matching:
        lines.append(f"It would take more games to rule out {_either(matching)}.")
    figures = {"games": len(lengths), "p_value": p_value, "enough_games": is_enough}
    return Findings(agrees, lines, matching, figures)


def _facts(exact: Distribution, fit: Fit, lengths: Ints, of: str) -> Iterator[str]:
    """Sentences on the two means, on a length that cannot happen, and on games that never end."""
    if not exact.never:
        seen, expected = figure(float(lengths.mean())), figure(exact.mean)
        yield f"They take {seen} {UNITS[of]} on average. The rules give {expected}."
    impossible = fit.impossible(lengths)
    if impossible is not None:
        yield f"One has a length of {impossible:,}, which the rules do not allow."
    if exact.never:
        yield f"{percent(exact.never)} of games never end, and are taken as left out."


def _fitting_variants(design: Design, lengths: Ints, of: str) -> list[Variant]:
    """The variants that the lengths fit, the best first. Only exact distributions are tried."""
    keys = [*_MOVE_RULES, "answer_chance"]
    if of in ("rounds", "turns"):
        keys += ["capture", "players"]
    tried = list(variants(design.board, design.rules, keys, _OTHER_DICE))
    scored = []
    for done, variant in enumerate(tried):
        report("Trying other rules", done / len(tried))
        with suppress(LimitError):
            fit = Fit(distribution(Model(variant.board, variant.rules), of))
            p_value = fit.p_value(lengths)
            if p_value >= FALSE_ALARMS:
                scored.append((-p_value, abs(fit.mean - lengths.mean()), done))
    return [tried[place] for *_, place in sorted(scored)]


def _miscounts(model: Model, fit: Fit, lengths: Ints, of: str) -> list[str]:
    """Slips in the counting, and not in the game, that would explain the lengths."""
    lines = [
        f"They would agree if each were 1 {words}: is the counting off by one?"
        for shift, words in ((1, "longer"), (-1, "shorter"))
        if fit.p_value(lengths + shift) >= FALSE_ALARMS
    ]
    for other in (unit for unit in UNITS if unit != of):
        with suppress(LimitError):
            if Fit(distribution(model, other)).p_value(lengths) >= FALSE_ALARMS:
                lines.append(f"They would agree as {UNITS[other]}, with --of {other}.")
    return lines


def _dice_for(entries: Sequence[Entry]) -> list[str]:
    """The smallest usual die that shows all the log's rolls."""
    rolls = [entry.roll for entry in entries if entry.roll is not None] or [1]
    if min(rolls) < 1:
        return []
    is_two_dice = min(rolls) >= 2 and 6 < max(rolls) <= 12
    sides = next((n for n in (4, 6, 8, 10, 12, 20) if n >= max(rolls)), max(rolls))
    return ["2d6" if is_two_dice else f"d{sides}"]


def _either(matching: list[Variant]) -> str:
    return listed((variant.words for variant in matching), "or", most=6)


def _explanation(opening: str, matching: list[Variant]) -> str:
    if not matching:
        return "No single change of rule explains it."
    return f"{opening} with {_either(matching)}."
