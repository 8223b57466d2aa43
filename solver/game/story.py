"""A move in words."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from solver.game.board import Board
from solver.game.dice import die_text
from solver.game.events import (
    Asked,
    Bounced,
    Declined,
    Event,
    Forfeited,
    Held,
    Landed,
    Met,
    Picked,
    Rode,
    Stayed,
    Walked,
)
from solver.game.jumps import kind_of
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.step import Step
from solver.game.throws import roll_text
from solver.game.values import FrozenDict
from solver.words.text import counted

_THIRD_SIX = {
    "skip": "third in a row, so the turn ends: stays on {}",
    "cancel": "third in a row, so the whole turn is cancelled: back to {}",
    "restart": "third in a row, so the piece goes home: back to {}",
}
_STAYS = {"wrong_answer": "back to {}", "blocked": "which is occupied, so back to {}"}


class Narrator(NamedTuple):
    """Tells the moves of one game. `labels` and `signs` are as in a design."""

    board: Board
    rules: Rules
    labels: Mapping[int, str] = FrozenDict()
    signs: Collection[int] = ()

    def story(self, before: Position, roll: int | None, done: Step, die: int | None = None) -> str:
        """One step from the position `before`, such as "rolls 4: 0 → 4, ladder to 14".

        `die` is the place of the die that was chosen, if that is known.
        """
        start, end = before.mover.cell, done.position.pieces[before.seat].cell
        if roll is None:
            return f"is held on {end}" if done.all(Held) else f"misses a turn on {end}"
        phrases = [phrase for event in done.events for phrase in self._phrases(event, start, end)]
        if done.all(Walked):
            phrases[0] = f"{start} → {phrases[0].removeprefix('on to ')}"
        if not done.ends_turn:
            phrases.append("and goes again")
        how = "".join(
            f" and moves {'back ' * (picked.cells < 0)}by {abs(picked.cells)}"
            for picked in done.all(Picked)
        )
        if die is not None and len(self.rules.dice) > 1:
            how = f" with {die_text(self.rules.dice[die])}{how}"
        return f"rolls {roll_text(roll)}{how}: {', '.join(phrases)}"

    def _phrases(self, event: Event, start: int, end: int) -> Iterator[str]:
        """The words for one event of a move from `start` to `end`."""
        match event:
            case Bounced(cell):
                yield f"on to {cell} (bounced off the end)"
            case Walked(cell):
                yield f"on to {cell}"
            case Asked(is_right):
                yield "right answer" if is_right else "wrong answer"
            case Declined():
                yield "does not climb"
            case Rode():
                yield self._jump(event.start, event.end) + self._label(event.start)
            case Landed(cell) if cell in self.board.miss_turn:
                yield f"must miss {counted(self.board.miss_turn[cell], 'turn')}{self._label(cell)}"
            case Landed(cell) if str(self.labels.get(cell, "")) and cell not in self.board.jumps:
                yield f"“{self.labels[cell]}”"
            case Stayed(why):
                yield _STAYS.get(why, "stays on {}").format(start)
            case Met(seat, to):
                yield f"sends player {seat + 1} {'home' if to == self.rules.home else f'to {to}'}"
            case Forfeited(way):
                yield _THIRD_SIX[way].format(end)

    def _jump(self, start: int, end: int) -> str:
        if end == 0:
            return "back to the start"
        if start in self.signs:
            return f"forward to {end}" if end > start else f"back to {end}"
        return f"{kind_of(start, end)} to {end}"

    def _label(self, cell: int) -> str:
        return f" ({self.labels[cell]})" if str(self.labels.get(cell, "")) else ""
