"""All that the players need to know, in the page's language."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver.design import Design
from solver.game.board import Board
from solver.game.cells import QUESTIONS, CellKind
from solver.game.jumps import kind_of
from solver.game.rules import Rules
from solver.words.language import Phrases


class PlayingTime(NamedTuple):
    """The figures for the card. None is one that is unknown.

    - `finish_probability`: the chance that a game ends.
    - `mean`: its minutes on average.
    - `most`: the minutes within which nine games in ten end.
    - `solo_turns`: the mean turns of one piece, for when the minutes are unknown.
    - `is_estimate`: whether the minutes come from simulation.
    """

    finish_probability: float | None = None
    mean: float | None = None
    most: float | None = None
    solo_turns: float | None = None
    is_estimate: bool = False


def rules_card(design: Design) -> list[str]:
    """One item for each part of the game that this design has."""
    board, rules, say = design.board, design.rules, design.phrases
    ending = (
        say(f"overshoot_{rules.overshoot}")
        if isinstance(rules.overshoot, str)
        else say("overshoot_own", rule=type(rules.overshoot).__name__)
    )
    items = [
        _starting(rules, say),
        _rolling(rules, say),
        map(say, _jumping(board)),
        *(map(say, _special(kind, board, rules)) for kind in board.special_cells()),
        [say("capture")] if rules.capture else [],
        [say("winning", cell=board.size), ending],
    ]
    return list(filter(None, map(say.joined, items)))


def time_sentences(design: Design, time: PlayingTime) -> str:
    """What the card says of how long a game takes, or that it may not end."""
    say, rules = design.phrases, design.rules
    if time.finish_probability == 0:
        return say("never_ends")
    if time.finish_probability is not None and time.finish_probability < 1:
        return say("may_not_end", share=say.share(time.finish_probability))
    if time.mean is None or time.most is None:
        return say("time_solo", round(time.solo_turns)) if time.solo_turns else ""
    sentences = [say("time_mean", time.mean), say("time_most", time.most)]
    sentences.append(say("time_pace", rules.seconds_per_turn))
    if design.board.questions:
        sentences.append(say("time_answers", share=say.share(float(rules.answer_chance))))
    if time.is_estimate:
        sentences.append(say("time_estimate"))
    return say.joined(sentences)


def _starting(rules: Rules, say: Phrases) -> Iterator[str]:
    yield say("players", rules.players)
    if len(set(rules.starts)) == 1:
        yield say("start_on" if rules.home else "start_off", cell=rules.home)
    else:
        for player, cell in enumerate(rules.starts, 1):
            yield say("player_starts_on" if cell else "player_starts_off", player=player, cell=cell)
    if rules.enter_on and not rules.home:
        yield say("enter", rolls=say.either(rules.enter_on))
    if rules.capture or rules.three_sixes == "restart":
        yield say("home_on" if rules.home else "home_off", cell=rules.home)


def _rolling(rules: Rules, say: Phrases) -> Iterator[str]:
    if isinstance(rules.die, str):
        count, sides = (int(part or 1) for part in rules.die.split("d"))
        yield say("roll", count, sides=sides)
    elif isinstance(rules.die, Mapping):
        total = sum(rules.odds.weights)
        shares = (
            f"{face} ({say.share(ways / total)})" for face, ways in zip(*rules.odds, strict=True)
        )
        yield say("roll_weighted", faces=say.either(shares))
    else:
        yield say("roll_marked", faces=say.all_of(rules.die))
    if rules.roll_again_on:
        yield say("roll_again", rolls=say.either(rules.roll_again_on))
    if rules.three_sixes != "play":
        yield say(f"third_{rules.three_sixes}")


def _jumping(board: Board) -> list[str]:
    """The keys of the sentences on the board's jumps."""
    keys = sorted({f"{kind_of(start, end)}s" for start, end in board.jumps.items()})
    if not board.jumps.keys().isdisjoint(board.jumps.values()):
        keys.append("chains")
    return keys


def _special(kind: CellKind, board: Board, rules: Rules) -> Iterator[str]:
    """The keys of the sentences on a kind of cell. The first is the kind's own key."""
    yield kind.key
    if kind is not QUESTIONS:
        return
    places = {kind_of(c, board.jumps[c]) if c in board.jumps else "plain" for c in board.questions}
    yield from (f"question_{place}" for place in ("ladder", "snake", "plain") if place in places)
    if rules.roll_again_on:
        yield "question_again"
