"""All that the players need to know, in the page's language."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver.design import Design
from solver.game.cells import HOLD, QUESTIONS, CellKind
from solver.game.dice import DieSpec, count_and_sides, face_text, read_die
from solver.game.jumps import kind_of
from solver.game.rule_values import DOUBLES
from solver.game.rules import Rules
from solver.words.language import Phrases
from solver.words.text import figure


class PlayingTime(NamedTuple):
    """The figures for the card. None is one that is unknown.

    - `finish_probability`: the chance that a game ends.
    - `mean`: its minutes on average.
    - `least`: the minutes within which one game in twenty ends.
    - `questions`: how many each player gets.
    - `most`: the minutes within which nine games in ten end.
    - `solo_turns`: the mean turns of one piece, for when the minutes are unknown.
    - `is_estimate`: whether the minutes come from simulation.
    - `has_draws`: whether the games that nobody wins are drawn. The minutes are for the others.
    """

    finish_probability: float | None = None
    mean: float | None = None
    most: float | None = None
    solo_turns: float | None = None
    is_estimate: bool = False
    has_draws: bool = False
    least: float | None = None
    questions: float | None = None


def rules_card(design: Design, is_alone: bool = False) -> list[str]:
    """One item for each part of the game in this design. A piece that `is_alone` meets no other."""
    board, rules, say = design.board, design.rules, design.phrases
    ending = (
        say(f"overshoot_{rules.overshoot}")
        if isinstance(rules.overshoot, str)
        else say("overshoot_own", rule=type(rules.overshoot).__name__)
    )
    items = [
        [say("game_alone") if is_alone else say("players", rules.players), *_starting(design)],
        _rolling(rules, say),
        map(say, _jumping(design)),
        *(_special(kind, design, is_alone) for kind in board.special_cells()),
        [] if is_alone else map(say, _meeting(design)),
        [say("game_finish_on" if is_alone else "winning", cell=board.size), ending],
    ]
    return list(filter(None, map(say.joined, items)))


def time_sentences(design: Design, time: PlayingTime) -> str:
    """What the card says of how long a game takes, or that it may not end."""
    say = design.phrases
    if time.finish_probability == 0:
        return say("never_ends")
    if time.finish_probability is not None and time.finish_probability < 1 and not time.has_draws:
        return say("may_not_end", share=say.share(time.finish_probability))
    if time.mean is None:
        return say("time_solo", round(time.solo_turns)) if time.solo_turns else ""
    return say.joined([*_draws(say, time), say("time_mean", max(round(time.mean), 1))])


def teacher_times(design: Design, time: PlayingTime) -> list[str]:
    """The times for a teacher, and then what they assume."""
    say, rules, asks = design.phrases, design.rules, bool(design.board.questions)
    if time.mean is None or time.most is None or time.least is None:
        return list(filter(None, [time_sentences(design, time)]))
    least = say.number(figure(time.least, 1))
    times = (
        say("time_mean", time.mean),
        say("time_least", minutes=least),
        say("time_most", time.most),
    )
    items = [say.joined([*_draws(say, time), *times])]
    if time.questions:
        items.append(say("time_questions", questions=say.number(figure(time.questions, 1))))
    assumed = [
        say("players", rules.players),
        say("time_pace", rules.seconds_per_turn),
        say("time_question", rules.seconds_per_question) * asks,
        say("time_answers", share=say.share(float(rules.answer_chance))) * asks,
        say("time_furthest") * rules.has_choices,
        say("time_estimate") * time.is_estimate,
    ]
    return [*items, say.joined(assumed)]


def _draws(say: Phrases, time: PlayingTime) -> list[str]:
    drawn = 1 - (time.finish_probability or 0)
    return [say("time_draws", share=say.share(drawn))] if time.has_draws else []


def _starting(design: Design) -> Iterator[str]:
    rules, say = design.rules, design.phrases
    if len(set(rules.starts)) == 1:
        yield say("start_on" if rules.home else "start_off", cell=rules.home)
    else:
        for player, cell in enumerate(rules.starts, 1):
            yield say("player_starts_on" if cell else "player_starts_off", player=player, cell=cell)
    if rules.enter_on and _leaves_the_board(design):
        yield say("enter", rolls=say.either(map(face_text, rules.enter_on)))
    for dice, cell in rules.first_throws.items() if _leaves_the_board(design) else ():
        yield say("first_throw", dice=say.all_of(map(face_text, dice)), cell=cell)
    if (design.meeting and design.meeting.sends_to) or rules.three_sixes == "restart":
        yield say("home_on" if rules.home else "home_off", cell=rules.home)


def _leaves_the_board(design: Design) -> bool:
    return design.rules.home == 0 or 0 in design.board.jumps.values()


def _meeting(design: Design) -> Iterator[str]:
    """The keys of the sentences on landing on another piece."""
    if (meeting := design.meeting) and meeting.way != "share":
        yield meeting.way
        if meeting.blocks and meeting.hold_cells:
            yield "block_but_hold"


def _faces(die: DieSpec, say: Phrases) -> str:
    """Those of a die that is listed, or weighted."""
    if not isinstance(die, Mapping):
        return say.all_of(face_text(int(face)) for face in die)
    faces, weights = read_die(die)[1]
    shares = (say.share(ways / sum(weights)) for ways in weights)
    return say.either(f"{face_text(f)} ({share})" for f, share in zip(faces, shares, strict=True))


def _die_words(die: DieSpec, say: Phrases) -> str:
    if not isinstance(die, str):
        return say(
            "die_weighted" if isinstance(die, Mapping) else "die_marked", faces=_faces(die, say)
        )
    count, sides = count_and_sides(die)
    return say("dice_sided" if count > 1 else "die_sided", dice=count, sides=sides)


def _throwing(rules: Rules, say: Phrases) -> Iterator[str]:
    die = rules.dice[0]
    if len(rules.dice) > 1 or rules.pick != "sum":
        dice = say.either(_die_words(each, say) for each in rules.dice)
        yield say("choose_die" if len(rules.dice) > 1 else "roll_these", dice=dice)
        yield say(f"pick_{rules.pick}")
    elif isinstance(die, str):
        count, sides = count_and_sides(die)
        yield say("roll", count, sides=sides)
    else:
        key = "roll_weighted" if isinstance(die, Mapping) else "roll_marked"
        yield say(key, faces=_faces(die, say))


def _rolling(rules: Rules, say: Phrases) -> Iterator[str]:
    yield from _throwing(rules, say)
    if rules.pick != "sum" and (rules.enter_on or set(rules.roll_again_on) - {DOUBLES}):
        yield say("pick_counts")
    if rules.either_way:
        yield say("either_way_on" if rules.floor else "either_way_off")
    if 0 in rules.odds.faces:
        yield say("roll_blank")
    if rules.odds.faces[0] < 0:
        yield say("roll_back_on" if rules.floor else "roll_back_off")
    if faces := [face for face in rules.roll_again_on if isinstance(face, int)]:
        yield say("roll_again", rolls=say.either(map(face_text, faces)))
    if DOUBLES in rules.roll_again_on:
        yield say("roll_doubles")
    if rules.three_sixes != "play":
        yield say(f"third_{rules.three_sixes}")


def _jumping(design: Design) -> list[str]:
    """The keys of the sentences on the board's jumps."""
    board = design.board
    keys = sorted({f"{kind_of(start, end)}s" for start, end in design.drawn_jumps.items()})
    ways = {_way(start, end) if end else "start" for start, end in design.sign_jumps.items()}
    keys += [f"sign_{way}" for way in ("forward", "back", "start") if way in ways]
    if design.rules.optional_ladders and (feet := [a for a, b in board.jumps.items() if b > a]):
        keys += ["optional_ladders", *["optional_no_question"] * any(map(board.asks, feet))]
    if board.has_chain:
        keys.append("chains" if board.chains == "full" else "chains_one")
    return keys


def _way(start: int, end: int) -> str:
    return "forward" if end > start else "back"


def _special(kind: CellKind, design: Design, is_alone: bool) -> Iterator[str]:
    """The sentences on a kind of cell, whose own is under its key."""
    if kind is QUESTIONS:
        yield from _questions(design)
    else:
        yield design.phrases("hold_alone" if kind is HOLD and is_alone else kind.key)


def _questions(design: Design) -> Iterator[str]:
    say = design.phrases
    if design.quiz_cells:
        has_own_words = "questions" in design.text and "questions_deck" not in design.text
        yield say("questions_deck" if design.cards and not has_own_words else "questions")
    if design.prompt_cells:
        is_ended = unicodedata.category(design.prompt[-1]).startswith("P")
        yield say("prompt", prompt=design.prompt + ("" if is_ended else say("ladders")[-1]))
    if design.has_only_prompts:
        return
    on_jumps = {start: kind_of(start, end) for start, end in design.drawn_jumps.items()}
    on_jumps |= {start: _way(start, end) for start, end in design.sign_jumps.items()}
    places = {on_jumps.get(cell, "plain") for cell in design.board.questions}
    order = "ladder", "snake", "forward", "back", "plain"
    yield from (say(f"question_{place}") for place in order if place in places)
    if design.rules.roll_again_on:
        yield say("question_again")
