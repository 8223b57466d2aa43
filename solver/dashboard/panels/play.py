"""A game to play on the board. It never changes the design."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solver.analysis.race.chances import win_chances
from solver.dashboard.background import wait_for
from solver.dashboard.game_so_far import GameSoFar, game_so_far
from solver.dashboard.view import View
from solver.design import Design
from solver.errors import LimitError
from solver.files.writing import to_bytes
from solver.game.cards import Card
from solver.game.position import Position
from solver.game.step import aim
from solver.game.story import stakes, way_of
from solver.render.layout import Layout
from solver.render.palette import COLOUR

MOVES_SHOWN = 8
SECONDS_BEFORE_ESTIMATING = 0.2


def sections(view: View) -> Iterator[str]:
    """The game, then the chances; and then the exact ones, if those were slow to come."""
    design, game = view.design, _so_far(view)
    first = Position.at(design.rules.starts)
    told = design.narrator.stories(first, game.moves)
    log = list(zip(game.moves, told, strict=True))
    yield view.html(
        "play",
        key=_key(view),
        game=game,
        question=_question(view, game),
        log=reversed(log[-MOVES_SHOWN:]),
        colours=COLOUR.seats,
    )
    model = view.analysis.model
    if not wait_for(model, "exact_chances", SECONDS_BEFORE_ESTIMATING):
        yield _chances(view, game.position, is_pending=True)
        wait_for(model, "exact_chances")
    yield _chances(view, game.position, is_pending=False)


def on_the_board(view: View, layout: Layout) -> dict[str, Any]:
    """For the script: each piece, with the points of its way there, and the cell that asks."""
    game, board = _so_far(view), view.design.board
    rolled = ((number, move) for number, move in enumerate(game.moves) if move.roll is not None)
    latest = {move.player: (number, move) for number, move in rolled}
    pieces = []
    for seat, piece in enumerate(game.position.pieces):
        number, move = latest.get(seat + 1, (0, None))
        way = way_of(board, move) if move and move.to == piece.cell else [piece.cell]
        points = [layout.seat_spot(stop, seat) for stop in way]
        pieces.append(
            {
                "colour": COLOUR.seats[seat],
                "move": f"{number} {piece.cell}",
                "cell": piece.cell,
                "way": [{"x": point.real, "y": point.imag} for point in points],
            }
        )
    return {"pieces": pieces, "asking": _asking_cell(view.design, game)}


def _chances(view: View, position: Position, is_pending: bool) -> str:
    try:
        wins, is_estimate = win_chances(view.analysis.model, position, may_solve=not is_pending)
    except LimitError as error:
        return view.html("chances", wins=[], notes=[f"The chances are left out: {error}."])
    rows = [(f"Player {seat}", chance) for seat, chance in enumerate(wins, 1)]
    if sum(wins) < 1 - 1e-6:
        rows.append(("Nobody", 1 - sum(wins)))
    marks = {"is_estimate": is_estimate, "is_pending": is_pending}
    return view.html("chances", wins=rows, notes=[], colours=COLOUR.seats, **marks)


def _key(view: View) -> str:
    """A game lasts while this does: until the board is opened again, or plays otherwise."""
    untimed = replace(view.design.rules, seconds_per_turn=1, seconds_per_question=0)
    return f"{view.version.opened_by}-{zlib.crc32(to_bytes(Design(view.design.board, untimed)))}"


def _seed_and_clicks(view: View) -> tuple[int, str]:
    """From the option `play`, which web/play.js writes."""
    play = view.options.get("play")
    if isinstance(play, dict) and play["game"] == _key(view):
        return play["seed"], play["clicks"]
    return 0, ""


def _so_far(view: View) -> GameSoFar:
    return game_so_far(view.design.board, view.design.rules, *_seed_and_clicks(view))


def _asking_cell(design: Design, game: GameSoFar) -> int | None:
    if game.unanswered_roll is None:
        return None
    return aim(design.board, design.rules, game.position.mover.cell, game.unanswered_roll)


def _question(view: View, game: GameSoFar) -> dict[str, Any] | None:
    """The question that waits: its cell, the next card of the shuffled deck, and its stakes."""
    design = view.design
    if (cell := _asking_cell(design, game)) is None:
        return None
    seed, _ = _seed_and_clicks(view)
    number = sum(move.answer is not None for move in game.moves)
    deck = random.Random(seed).sample(design.cards, len(design.cards))
    card = deck[number % len(deck)] if deck else Card(design.labels.get(cell, ""))
    if_right, if_wrong = stakes(design.board, game.position.mover.cell, cell)
    return {
        "cell": cell,
        "card": card,
        "number": number,
        "if_right": if_right,
        "if_wrong": if_wrong,
    }
