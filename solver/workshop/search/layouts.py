"""A first layout of jumps, for looks alone; and what to say if they do not fit."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from statistics import median_low

import numpy as np

from solver.design import Design
from solver.words.messages import Message
from solver.workshop.search.brief import Jumps
from solver.workshop.search.looks import CLOSE, TOUCHING, Kinds, Places
from solver.workshop.search.spread import Spread
from solver.workshop.what_if.all_jumps import MAX_PRICED_CELLS

SAMPLED = 48  # The places whose looks are judged for each jump.
TRIES_FOR_ADVICE = 5  # A size is advised only if this many layouts in a row fit it.


def lay_out(
    places: Places,
    kinds: Kinds,
    random: np.random.Generator,
    spread: Spread | None,
    length_bias: float = 0,
) -> Jumps:
    """As many of the jumps as fit. They share no cell, so they make a valid board.

    A `length_bias` above 0 favours long snakes and short ladders, and one below 0 the reverse.
    """
    jumps: Jumps = {}
    allowed = roomy = np.ones(len(places.starts), bool)
    for kind in kinds[: places.most_jumps]:
        wanted = places.of_kind(kind) & places.short_enough(jumps)
        if spread:
            wanted = wanted & places.spread_among(spread, jumps, kind, kinds)
        choices = np.flatnonzero(roomy & wanted)
        if not len(choices):
            choices = np.flatnonzero(allowed & wanted)
        if not len(choices):
            break
        judged = choices[random.integers(len(choices), size=SAMPLED)]
        noise = random.random(SAMPLED) / 3
        setback = places.starts[judged] - places.ends[judged]
        best = judged[(places.ugliness(judged, jumps) + noise - length_bias * setback).argmin()]
        start, end = int(places.starts[best]), int(places.ends[best])
        jumps[start] = end
        nearness = places.nearness(start, end)
        allowed = allowed & (nearness < TOUCHING)
        roomy = roomy & (nearness < CLOSE)
    return jumps


def no_room(design: Design, kinds: Kinds, free: bool, failed_sizes: Sequence[int]) -> Message:
    """The refusal for jumps that do not fit, given how many each failed layout held."""
    return Message(
        "no-room" if free else "no-tidy-room",
        count=len(kinds),
        size=design.board.size,
        most=median_low(failed_sizes),
        larger=size_for(design, kinds, free),
    )


def size_for(design: Design, kinds: Kinds, free: bool, plain_cells: int = 0) -> str:
    """The least square board that holds the jumps and that many plain cells, in words."""
    random = np.random.default_rng(0)
    board = design.board
    for side in count(int(board.size**0.5) + 1):
        if side**2 > MAX_PRICED_CELLS:
            break
        if side**2 - 1 - len(kinds) - len(board.action_cells) < plain_cells:
            continue
        larger = replace(
            design, board=board.changed(size=side**2, jumps=design.sign_jumps), columns=0
        )
        places, spread = Places(larger, free), None if free else Spread(larger)
        tries = (lay_out(places, kinds, random, spread) for _ in range(TRIES_FOR_ADVICE))
        if all(len(jumps) == len(kinds) for jumps in tries):
            return f"A size of {side**2} would hold them all."
    return f"No size up to {MAX_PRICED_CELLS} would hold them all."
