"""Plays a log's rolls through `step`, and stops at the first move that differs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.dice import die_text
from solver.game.position import Position
from solver.game.rulebook import MAX_PLAYERS
from solver.game.rules import Rules
from solver.game.step import Step, aim, miss_turn, outcomes, step
from solver.game.story import Narrator
from solver.referee.sentences import Entry
from solver.words.text import listed, quoted

MOST_NAMES = 12


class Mistake(NamedTuple):
    """A move that breaks the rules.

    - `entry`: the move, as the log has it.
    - `expected`: where it should end, or None if there should be no such move.
    - `why`: the explanation, for people.
    """

    entry: Entry
    expected: int | None
    why: str


def first_mistake(
    board: Board, rules: Rules, entries: Sequence[Entry], players: int | None = None
) -> Mistake | None:
    """The first move that breaks the rules, in a log of one game or several; or None.

    The players are those who move, in the order of their first moves. In a log with no names,
    their number is `players`, or the one that explains the most.
    """
    for game in _games(board.size, {0, 1, *rules.starts}, entries):
        is_count_unknown = not players and not any(entry.player for entry in game)
        counts = range(1, MAX_PLAYERS + 1) if is_count_unknown else [players]
        found = [_Replay(board, rules, game, count).first_mistake() for count in counts]
        if None not in found:
            return max(filter(None, found), key=lambda mistake: mistake.entry.line)
    return None


def _games(size: int, starts: set[int], entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """The log split into games. After a win, a move from one of the `starts` begins a new one.

    But among three or more players, a piece that was already there is playing on for its place.
    """
    game: list[Entry] = []
    cells: dict[str, int | None] = {}
    is_won = False
    for entry in entries:
        was_there = entry.start is not None and cells.get(entry.player) == entry.start
        plays_on = was_there and len(cells) > 2
        if is_won and not plays_on and (entry.start or 0) in starts:
            yield game
            game = []
            cells = {}
            is_won = False
        game.append(entry)
        cells[entry.player] = entry.end
        is_won = is_won or max(entry.end or 0, entry.jumps_to or 0) >= size
    yield game


class _Replay:
    """One logged game, played by the rules. After a win, the others may play on for places."""

    def __init__(self, board: Board, rules: Rules, game: list[Entry], players: int | None) -> None:
        self._board = board
        self._rules = rules
        self._entries = game
        self._answers = list(dict.fromkeys(o.answer for o in outcomes(rules, with_answers=True)))
        names = list(dict.fromkeys(entry.player for entry in game))
        if len(names) > MOST_NAMES:
            seen = f"{len(names):,} players: {listed(map(quoted, names), most=3)}"
            raise SolverError(f"It seems to have {seen}. Put only the name before the roll.")
        count = len(rules.start) if isinstance(rules.start, tuple) else players or len(names)
        if names == [""]:  # The log names nobody, so any seat may make any move.
            names *= count
        seats = range(count)
        self._names = [names[seat] if seat < len(names) else f"player {seat + 1}" for seat in seats]
        self._position = Position.at(rules.starts[seat % rules.players] for seat in seats)
        self._rolls_this_turn = 0

    def first_mistake(self) -> Mistake | None:
        return next(filter(None, map(self._mistake_in, self._entries)), None)

    def _mistake_in(self, entry: Entry) -> Mistake | None:
        """What is wrong with the next move. If nothing is, the move is made."""
        still_playing = sum(piece.cell != self._board.size for piece in self._position.pieces)
        if still_playing < min(2, len(self._names)):
            return Mistake(entry, None, "The game is over, so nobody should move.")
        self._pass_idle_seats(entry)
        position = self._position
        name = _called(self._names[position.seat])
        cell = position.mover.cell
        if entry.player != self._names[position.seat]:
            return self._wrong_player(entry)
        if entry.roll is None and not position.mover.owed:
            return Mistake(entry, None, f"{name} has no turn to miss, and should roll.")
        if entry.roll is not None and entry.roll not in self._rules.odds.faces:
            die = die_text(self._rules.die)
            return Mistake(entry, None, f"The die {die} never shows {entry.roll}.")
        steps = self._steps(entry)
        done = next((s for s in steps if self._ends_as_told(entry, s)), None)
        if done is None or entry.start not in (None, cell):
            return self._wrong_move(entry, done or steps[0])
        self._position = done.position
        self._rolls_this_turn = 0 if done.ends_turn else self._rolls_this_turn + 1
        return None

    def _pass_idle_seats(self, entry: Entry) -> None:
        """Skip the players who have finished, and the missed turns that the log leaves out."""
        while True:
            position = self._position
            is_told = entry.roll is None and entry.player == self._names[position.seat]
            if position.mover.cell == self._board.size:
                self._position = position.next_turn(position.pieces)
            elif position.mover.owed and not is_told:
                self._position = miss_turn(position).position
            else:
                return

    def _steps(self, entry: Entry) -> list[Step]:
        """What may come of the roll. Unless the log gives the answer, either will do."""
        if entry.roll is None:
            return [miss_turn(self._position)]
        answers = self._answers if entry.answer is None else [entry.answer]
        return [step(self._board, self._rules, self._position, entry.roll, a) for a in answers]

    def _ends_as_told(self, entry: Entry, done: Step) -> bool:
        """Whether the step ends where the log says. A winner may be logged past the last cell."""
        cell = self._position.mover.cell
        end = done.position.pieces[self._position.seat].cell
        told = cell if entry.stays else entry.end
        if entry.jumps_to is not None and told in self._board.jumps:
            told = entry.jumps_to
        is_past_the_end = end == self._board.size and told == cell + (entry.roll or 0) > end
        return told in (None, end) or is_past_the_end

    def _wrong_player(self, entry: Entry) -> Mistake:
        position = self._position
        turn = "roll again" if self._rolls_this_turn else "play"
        name = _called(self._names[position.seat])
        why = f"{name} should {turn} now, not {_called(entry.player)}."
        aims = (
            aim(self._board, self._rules, position.mover.cell, r) for r in self._rules.odds.faces
        )
        if None in aims:
            why += " If the game says nothing of a roll that makes no move, have it say so."
        return Mistake(entry, None, why)

    def _wrong_move(self, entry: Entry, done: Step) -> Mistake:
        seat, cell = self._position.seat, self._position.mover.cell
        end = done.position.pieces[seat].cell
        name = _called(entry.player)
        told = Narrator(self._board, self._rules).story(self._position, entry.roll, done)
        where = "" if entry.start in (None, cell) else f"{name} is on {cell}, not {entry.start}. "
        return Mistake(entry, end, f"{where}The move should end on {end}. {name} {told}.")


def _called(player: str) -> str:
    """A player's name for a sentence: "Ann", "Player 2" for "2", or "The player" for none."""
    name = f"player {player}" if player.isdigit() else player or "the player"
    return name.capitalize() if name.startswith(("player ", "the ")) else name
