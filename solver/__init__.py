"""An exact solver and board designer for Snakes and Ladders. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"

if TYPE_CHECKING:
    from solver.analysis.compiler import compile_chain, expected_turns
    from solver.analysis.piece.canonical_form import canonical_form
    from solver.analysis.piece.turn_matrix import turn_matrix
    from solver.analysis.simulation.check import simulate
    from solver.design import Design
    from solver.errors import SolverError
    from solver.game.board import Board
    from solver.game.dice import Die, ScriptedDie, SeededDie
    from solver.game.movement import MovementRule
    from solver.game.rules import Rules
    from solver.importers.lists.pictures import load_picture
    from solver.loading import load, save
    from solver.playing.loop import Game
    from solver.referee.check import check
    from solver.reports.picture import draw
    from solver.reports.report import analyze
    from solver.workshop.search.fair import make_fair
    from solver.workshop.search.make import make_board
    from solver.workshop.search.target import Target
    from solver.workshop.search.tune import tune_board
    from solver.workshop.what_if.all_jumps import what_if

__all__ = [
    "Board",
    "Design",
    "Die",
    "Game",
    "MovementRule",
    "Rules",
    "ScriptedDie",
    "SeededDie",
    "SolverError",
    "Target",
    "analyze",
    "canonical_form",
    "check",
    "compile_chain",
    "draw",
    "expected_turns",
    "load",
    "load_picture",
    "make_board",
    "make_fair",
    "save",
    "simulate",
    "tune_board",
    "turn_matrix",
    "what_if",
]

# Names load on first use, so that --help and a refused file never wait for SciPy.
_HOMES = {
    "analysis.compiler": ["compile_chain", "expected_turns"],
    "analysis.piece.canonical_form": ["canonical_form"],
    "analysis.piece.turn_matrix": ["turn_matrix"],
    "referee.check": ["check"],
    "reports.report": ["analyze"],
    "reports.picture": ["draw"],
    "analysis.simulation.check": ["simulate"],
    "workshop.search.fair": ["make_fair"],
    "workshop.search.make": ["make_board"],
    "workshop.search.target": ["Target"],
    "workshop.search.tune": ["tune_board"],
    "workshop.what_if.all_jumps": ["what_if"],
    "errors": ["SolverError"],
    "importers.lists.pictures": ["load_picture"],
    "loading": ["load", "save"],
    "game.board": ["Board"],
    "design": ["Design"],
    "game.dice": ["Die", "ScriptedDie", "SeededDie"],
    "playing.loop": ["Game"],
    "game.movement": ["MovementRule"],
    "game.rules": ["Rules"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                from solver.notebook import attach_pictures

                attach_pictures()
                globals()[name] = getattr(import_module(f"solver.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'solver' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
