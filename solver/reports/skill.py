"""How much skill matters, in plain words; and advice where a choice is hardly one."""

from solver.analysis.all_figures import Analysis
from solver.analysis.best_play import NOTICEABLE, BestPlay
from solver.words.text import figure, listed

ALL_BUT_CERTAIN = 0.995  # Fewer games with no winner would not show in a whole percentage.
_RIVALS = {
    "furthest": ("one who always goes furthest", "others who always go furthest"),
    "random": ("one who chooses at random", "others who choose at random"),
}
_PLAYS = {"best": "with the best play", "furthest": "going furthest", "random": "at random"}


def skill_lines(analysis: Analysis) -> list[str]:
    """The solo mean under each strategy, and who beats whom. Empty if there is no choice."""
    if not (choices := analysis.choices):
        return []
    means = [f"{figure(mean)} {_PLAYS[name]}" for name, mean in choices.turns.items() if mean]
    lines = [f"The mean turns of one piece are {listed(means)}."] if means else []
    if not (won := analysis.game.finish_probability):
        return lines
    players, about = analysis.game.players, "about " if choices.standard_error else ""
    for rival, chance in choices.best_beats.items():
        if chance is not None:
            one, several = _RIVALS[rival]
            whom = one if players == 2 else f"{players - 1} {several}"
            lines.append(f"A player who plans beats {whom} in {about}{chance:.0%} of games.")
    if won < ALL_BUT_CERTAIN:
        lines.append(f"As some games have no winner, a fair share is about {won / players:.0%}.")
    elif players > 2:
        lines.append(f"A fair share is {1 / players:.0%}.")
    return lines


def skill_advice(analysis: Analysis) -> list[str]:
    """A sentence if the choices make no difference, or if one option is always right."""
    model, choices = analysis.model, analysis.choices
    if not choices or not model.strategies or (best := choices.turns["best"]) is None:
        return []
    furthest, random = (choices.turns[name] or float("inf") for name in _RIVALS)
    if random - best < NOTICEABLE:
        return ["The choices make no difference: choosing at random is as quick as the best play."]
    if habits := BestPlay(model, model.strategies).always_right():
        verb = "is" if len(habits) == 1 else "are"
        return [
            f"For the fewest turns, {listed(habits)} {verb} always right, so that is no choice."
        ]
    if furthest - best < NOTICEABLE:
        return ["Planning saves no turns: going furthest is as quick as the best play."]
    return []
