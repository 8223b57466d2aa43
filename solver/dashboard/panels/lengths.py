"""The distribution of game length, fairness by seat, and the two ways to check the mean."""

from collections.abc import Iterator
from functools import lru_cache

from solver.analysis.all_figures import Analysis
from solver.analysis.notes import both_ends, drama_notes, meeting_notes
from solver.analysis.piece.histogram import bars, histogram
from solver.analysis.simulation.check import Simulation, check_by_playing
from solver.dashboard.background import wait_for
from solver.dashboard.replies import sentences
from solver.dashboard.view import View
from solver.errors import SolverError
from solver.render.chart import Series, length_chart
from solver.reports.drama import drama_advice, drama_lines
from solver.reports.skill import skill_advice, skill_lines
from solver.words.text import figure, fraction_text, percent

MOST_BARS = 150
WIDEST_BASELINE = 6  # The chart grows to show a baseline, up to this many times its own width.


def sections(view: View) -> Iterator[str]:
    analysis, faults = view.analysis, list[str]()
    simulated_version, _, seed = view.options.get("simulation", " -1").partition(" ")
    simulation = fraction = None
    try:
        if simulated_version == view.version.id:
            simulation = _simulation(analysis, int(seed))
        if view.options.get("fraction"):
            exact = analysis.solo.turns.exact
            fraction = fraction_text(exact) if exact else "The mean is infinite."
    except SolverError as error:
        faults += error.faults
    yield _distribution(view, simulation)
    wait_for(analysis.model, "race")
    checks = [
        [c.name, figure(c.exact, 4), figure(c.simulated, 4), figure(c.z, 2, "+")]
        for c in (simulation.checks if simulation else ())
    ]
    yield view.html(
        "fairness",
        wins=analysis.game.outcomes(),
        is_estimate=bool(analysis.game.estimate),
        notes=sentences(meeting_notes(analysis)),
        why_no_wins=analysis.model.methods.why_left_out,
        drama=drama_lines(analysis),
        times=both_ends(analysis.game),
        skill=skill_lines(analysis),
        advice=[*drama_notes(analysis), *drama_advice(analysis), *skill_advice(analysis)],
        fair=1 / analysis.game.players,
        next_simulation=f"{view.version.id} {int(seed) + 1}",
        simulation=simulation,
        checks=checks,
        fraction=fraction,
        faults=sentences(faults),
    )


@lru_cache(maxsize=4)
def _simulation(analysis: Analysis, seed: int) -> Simulation:
    return check_by_playing(analysis, None, seed)


def _distribution(view: View, simulation: Simulation | None) -> str:
    lengths, before = view.analysis.model.solo_lengths, view.baseline.model.solo_lengths
    if not (lengths and (binned := histogram([lengths], MOST_BARS))):
        notes = (
            ["There is no length to show."]
            if lengths
            else [f"The distribution is left out: {view.analysis.model.lengths.why_left_out}."]
        )
        return view.html("lengths", chart="", notes=sentences(notes))
    (step, count), series, notes = binned, [], []
    if before and view.baseline is not view.analysis:
        widest = WIDEST_BASELINE * step * count
        step, count = histogram([lengths, before], MOST_BARS, widest) or binned
        series.append(Series("Baseline", "line", bars(before, step, count)))
        if (beyond := before.later(step * count)) > 0.011:
            notes = [f"{percent(beyond)} of the baseline’s games are longer than the chart."]
    if simulation:
        counts, whole_bars = simulation.solo_turns[1:-1], min(simulation.cap // step, count)
        games = (counts[i * step : (i + 1) * step].sum() for i in range(whole_bars))
        series.append(Series("Simulated", "dots", [n / simulation.games for n in games]))
    chart = length_chart([Series("This board", "area", bars(lengths, step, count)), *series], step)
    return view.html("lengths", chart=chart, notes=notes)
