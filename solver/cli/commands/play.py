"""One game, move by move."""

import secrets
from argparse import Namespace

from solver.cli.boards import open_design
from solver.cli.terminal import Screen, print_json, show_notes
from solver.design import Design
from solver.errors import SolverError, refuse
from solver.game.board import kind_of
from solver.game.dice import Die, ScriptedDie, SeededDie
from solver.game.loop import MAX_MOVES, Game, Move, roll_faults
from solver.text import counted


def run(args: Namespace) -> None:
    design = open_design(args.board, args)
    show_notes(design.notes)
    if args.rolls is not None and args.seed is not None:
        raise SolverError("Give --rolls or --seed, and not both.")
    refuse(roll_faults(design.rules, args.rolls or []))
    seed = secrets.randbelow(10**6) if args.seed is None and args.rolls is None else args.seed
    die: Die = ScriptedDie(args.rolls) if seed is None else SeededDie(design.rules.die, seed)
    game = Game(design.board, design.rules, die).play()
    if args.json:
        moves = [
            {"player": m.player, "roll": m.roll, "from": m.start, "target": m.target, "to": m.to}
            for m in game.moves
        ]
        print_json({"moves": moves, "winner": game.winner, "seed": seed})
        return
    screen = Screen()
    for move in game.moves:
        screen.line((f"Player {move.player} ", "bold"), _story(design, move), wrap=False)
    if game.winner:
        ending = f"Player {game.winner} wins."
    elif len(game.moves) == MAX_MOVES:
        ending = f"Nobody has won at the cap of {MAX_MOVES:,} moves."
    else:
        ending = "The rolls ran out before anyone won."
    screen.line(
        (ending, "bold green"), "" if seed is None else f" Play it again with --seed {seed}."
    )


def _story(design: Design, move: Move) -> str:
    def label(cell: int) -> str:
        return f" ({design.labels[cell]})" if cell in design.labels else ""

    board = design.board
    if move.roll is None:
        return f"misses a turn on {move.to}"
    if move.target is None:
        return f"rolls {move.roll}: stays on {move.to}"
    parts = [f"rolls {move.roll}: {move.start} → {move.target}"]
    for start in board.jumps_taken(move.target):
        parts.append(f"{kind_of(start, board.jumps[start])} to {board.jumps[start]}{label(start)}")
    if move.to in board.miss_turn:
        parts.append(f"must miss {counted(board.miss_turn[move.to], 'turn')}{label(move.to)}")
    return ", ".join(parts)
