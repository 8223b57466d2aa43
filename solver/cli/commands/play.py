"""One game, move by move."""

import secrets
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import Screen, print_json, show_notes
from solver.errors import SolverError, refuse
from solver.game.dice import Die, ScriptedDie, SeededDie, die_text
from solver.game.events import Picked
from solver.game.rules import Rules
from solver.game.throws import Throw
from solver.playing.loop import MAX_MOVES, Game, PlayedMove, checked_roll
from solver.words.text import listed, quoted

_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    show_notes(design.notes)
    if args.rolls is not None and args.seed is not None:
        raise SolverError("Give --rolls or --seed, and not both.")
    _check_rolls(design.rules, args.rolls or [])
    seed = secrets.randbelow(10**6) if args.seed is None and args.rolls is None else args.seed
    die: Die = ScriptedDie(args.rolls) if seed is None else SeededDie(design.rules.dice[0], seed)
    game = Game(design, die=die, answers=_answers(args.answers), at=args.at).play()
    if args.json:
        moves = [_document(made, design.rules) for made in game.made]
        print_json({"moves": moves, "winner": game.winner, "seed": seed})
        return
    screen = Screen()
    for before, roll, done, option in game.made:
        story = design.narrator.story(before, roll, done, option.die)
        screen.line((f"Player {before.seat + 1} ", "bold"), story, wrap=False)
    if game.winner:
        ending = f"Player {game.winner} wins."
    elif game.is_drawn:
        ending = "Every piece is held, so the game is a draw."
    elif len(game.moves) == MAX_MOVES:
        ending = f"Nobody has won at the cap of {MAX_MOVES:,} moves."
    else:
        scripted = "rolls" if args.answers is None else "rolls or answers"
        ending = f"The {scripted} ran out before anyone won."
    replay = "" if seed is None else f" Play it again with --seed {seed}."
    screen.line((ending, "bold green"), replay)


def _check_rolls(rules: Rules, rolls: list[object]) -> None:
    """Name every roll that the die never shows. Of several, only play tells which is thrown."""
    faults: list[str] = []
    for roll in rolls if len(rules.dice) == 1 else ():
        try:
            checked_roll(rules, roll)
        except SolverError as error:
            faults += error.faults
    refuse(list(dict.fromkeys(faults)))


def _answers(text: str | None) -> list[bool] | None:
    if text is None:
        return None
    words = [word.strip().lower() for word in text.split(",") if word.strip()]
    wrong = [quoted(word) for word in words if word not in _ANSWERS]
    if wrong:
        raise SolverError(f"--answers takes y or n for each question, not {listed(wrong)}.")
    return [_ANSWERS[word] for word in words]


def _document(made: PlayedMove, rules: Rules) -> dict[str, object]:
    keys = "player", "roll", "from", "target", "to", "answer", "captured"
    document: dict[str, object] = dict(zip(keys, made.move, strict=True))
    if isinstance(made.roll, Throw):
        document["dice"] = made.roll.dice
    if rules.has_choices and made.roll is not None:
        document["die"] = die_text(rules.dice[made.option.die])
        document["moved_by"] = next((picked.cells for picked in made.done.all(Picked)), made.roll)
    return document
