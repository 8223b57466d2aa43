"""Play: the game file's own player, and each piece's chance beside it.

web/play.js keeps the player's record of its game in the option `play`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Any

from solver.analysis.model import Model
from solver.analysis.race.chances import Chances, win_chances
from solver.dashboard.background import wait_for
from solver.dashboard.version import Version
from solver.dashboard.view import View, analysis_of
from solver.design import Design
from solver.errors import LimitError
from solver.game.options import options_for
from solver.game.position import Position
from solver.game.step import may_roll, miss_turn, step
from solver.game.throws import roll_in
from solver.gamefile.page import game_page
from solver.gamefile.seatings import playing_time, seated_for
from solver.playing.loop import checked_roll
from solver.render.palette import COLOUR
from solver.render.rules_card import PlayingTime
from solver.words.text import printable

SECONDS_BEFORE_ESTIMATING = 0.2


def sections(view: View) -> Iterator[str]:
    """The chances; and then the exact ones, if those were slow to come."""
    yield view.html("play")
    record = _record(view)
    design = seated_for(view.design, record["players"])
    model = analysis_of(design).model
    if record["players"] == 1:
        return
    if not wait_for(model, "exact_chances", SECONDS_BEFORE_ESTIMATING):
        yield _chances(view, model, record, is_pending=True)
        wait_for(model, "exact_chances")
    yield _chances(view, model, record, is_pending=False)


def player(version: Version, shown: str | None) -> dict[str, str]:
    """The page to play on, unless the one that is `shown` is this version's."""
    if shown == version.id:
        return {}
    try:
        return {"page": _page(version.design)}
    except LimitError as error:
        return {"refusal": str(error)}


@lru_cache(maxsize=4)
def _page(design: Design) -> str:
    time = PlayingTime() if design.meeting else playing_time(analysis_of(design))  # It is slow.
    return game_page(design, time).decode()


def _record(view: View) -> Mapping[str, Any]:
    play = view.options.get("play") or {}
    new: dict[str, Any] = {"players": view.design.rules.players, "rolls": [], "names": []}
    return play.get("record", new) if play.get("game") == view.version.game else new


def _chances(view: View, model: Model, record: Mapping[str, Any], is_pending: bool) -> str:
    try:
        wins, is_estimate = chances_in(model, record["rolls"], may_solve=not is_pending)
    except LimitError as error:
        return view.html("chances", wins=[], notes=[f"The chances are left out: {error}."])
    names = dict(enumerate(map(printable, record["names"])))
    rows = [(names.get(seat) or f"Player {seat + 1}", chance) for seat, chance in enumerate(wins)]
    if sum(wins) < 1 - 1e-6:
        rows.append(("Draw" if model.allows_draws else "Nobody", 1 - sum(wins)))
    marks = {"is_estimate": is_estimate, "is_pending": is_pending}
    return view.html("chances", wins=rows, notes=[], colours=COLOUR.seats, **marks)


def chances_in(model: Model, rolls: list[dict[str, Any]], may_solve: bool = True) -> Chances:
    """Who will win after the player's `rolls`. The last may still wait for its option or answer."""
    positions = {Position.at(model.starts): 1.0}
    for roll in rolls:
        position = next(iter(positions))  # Only the last roll leaves several.
        while not may_roll(model.board, position):
            position = miss_turn(position).position
        positions = _after(model, position, roll)
    return win_chances(model, positions, may_solve)


def _after(model: Model, position: Position, made: Mapping[str, Any]) -> dict[Position, float]:
    """The chance of each position after a roll. What it leaves open goes by chance and strategy."""
    rules, die = model.rules, made.get("die", 0)
    roll = checked_roll(rules, roll_in(str(made["face"])), die)
    options = options_for(rules, die, roll)
    if "option" in made:
        options = [options[made["option"]]]
    elif model.strategies:
        options = model.strategies.options(rules.strategy, position, die, roll)
    right = float(made.get("answer", rules.answer_chance))
    after: dict[Position, float] = defaultdict(float)
    for option, (answer, chance) in product(options, {True: right, False: 1 - right}.items()):
        if chance:
            done = step(model.board, rules, position, roll, answer, option)
            after[done.position] += chance / len(options)
    return after
