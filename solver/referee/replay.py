"""Plays a log's rolls through `step`, and stops at the first move that differs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.game.board import Board
from solver.game.conflicts import can_show
from solver.game.dice import die_text
from solver.game.meeting import meeting_of
from solver.game.options import Option, outcomes
from solver.game.position import Piece, Position
from solver.game.rulebook import MAX_PLAYERS
from solver.game.rules import Rules
from solver.game.step import Step, aim, cells_to_move, is_drawn, may_roll, miss_turn, step
from solver.game.story import Narrator
from solver.game.throws import Throw, dice_shown, roll_text
from solver.referee.reading.entry import Entry
from solver.referee.reading.names import YOU
from solver.words.text import listed

LONGEST_ROUND = 1000  # The moves that are searched for a game's players.


class Mistake(NamedTuple):
    """A move that breaks the rules.

    - `entry_index`: the move's index in the log.
    - `expected`: where it should end, or None if there should be no such move.
    - `why`: the explanation, for people.
    - `doubt`: why the move may be right after all, if it may.
    - `skipped`: the player who should have moved instead, if any.
    """

    entry_index: int
    expected: int | None
    why: str
    doubt: str = ""
    skipped: str = ""


class _Way(NamedTuple):
    """One way that a logged move may have gone: its roll, the mover's `end`, and the step."""

    roll: int | None
    end: int
    done: Step


def first_mistake(
    board: Board, rules: Rules, entries: Sequence[Entry], players: int | None = None
) -> Mistake | None:
    """The first of the `entries` that breaks the `rules` on this `board`, or None.

    The players are those who move, in the order of their first moves. In a log with no names,
    their number is `players`, or the one that explains the most.

    After a win, a move may play on for second place or begin another game. Both are tried, and the
    mistake is that of the reading that gets furthest. No beginning is tried twice.
    """
    replay = _Replay(board, rules, entries)
    counts = [players] if players or entries[0].player else range(1, MAX_PLAYERS + 1)
    beginnings, tried = [0], {0}
    furthest = None
    while beginnings:
        first = beginnings.pop()
        for count in counts:
            mistake = replay.game(first, count)
            if mistake is None:
                return None
            # On a tie, a move from the start is best explained as the first of its game.
            is_opening = mistake.entry_index == first and entries[first].start in rules.starts
            if furthest is None or mistake.entry_index + is_opening > furthest.entry_index:
                furthest = mistake
            if replay.won_at is not None:
                later = [
                    p for p in range(replay.won_at + 1, mistake.entry_index + 1) if p not in tried
                ]
                beginnings += later
                tried.update(later)
    return furthest


def may_stay(board: Board, rules: Rules, cell: int) -> bool:
    """Whether some roll makes no move from the `cell`."""
    moves = outcomes(rules, with_answers=False)
    return any(aim(board, rules, cell, move.roll, move.option) is None for move in moves)


class _Replay:
    """Plays a log's games one by one. `won_at` is the index of the move that ends one."""

    def __init__(self, board: Board, rules: Rules, entries: Sequence[Entry]) -> None:
        self._board = board
        self._rules = rules
        self._do_meet = meeting_of(board, rules) is not None
        self._entries = entries
        # A log may give a roll's total, or the number that the player chose to move by.
        self._moves_by_number: dict[int, list[tuple[int, Option]]] = {}
        for roll, _, _, option in outcomes(rules, with_answers=False):
            for number in {int(roll), cells_to_move(roll, option), option.picked or int(roll)}:
                self._moves_by_number.setdefault(number, []).append((roll, option))
        self._has_one_name = all(entry.player == entries[0].player for entry in entries)
        self._answers = list(dict.fromkeys(o.answer for o in outcomes(rules, with_answers=True)))
        self._steps = lru_cache(maxsize=50_000)(self._steps_from)

    def game(self, first: int, players: int | None) -> Mistake | None:
        """The first mistake, if a game of so many `players` begins with the move `first`."""
        self._seat_players(first, players)
        for at in range(first, len(self._entries)):
            if mistake := self._play(at):
                return mistake
        return None

    def _seat_players(self, first: int, players: int | None) -> None:
        rules = self._rules
        names = self._first_round(first)
        count = len(rules.start) if isinstance(rules.start, tuple) else players or len(names)
        if names == [""]:  # The log names nobody, so any seat may make any move.
            names *= count
        seats = range(count)
        self._names = [names[seat] if seat < len(names) else f"player {seat + 1}" for seat in seats]
        self._pieces = [Piece(rules.starts[seat % rules.players]) for seat in seats]
        self._seat = 0
        self._sixes = 0
        self._at_turn_start: tuple[Piece, ...] = ()
        self._is_mid_turn = self._is_drawn = False
        self._finishes_left = max(count - 1, 1)
        self._doubt = ""  # Set once the log leaves open how an earlier move went.
        self.won_at: int | None = None

    def _first_round(self, first: int) -> list[str]:
        """The names in order of first move, until one moves again or a lone player wins."""
        names: list[str] = []
        for at in range(first, min(first + LONGEST_ROUND, len(self._entries))):
            entry = self._entries[at]
            if entry.player not in names:
                names.append(entry.player)
            elif entry.player != names[-1]:
                break
            wins_alone = len(names) == 1 and at > first and (entry.end or 0) >= self._board.size
            if wins_alone or self._has_one_name:
                break
        return names

    def _play(self, at: int) -> Mistake | None:
        """What is wrong with a move. If nothing is, the move is made."""
        entry = self._entries[at]
        if not self._finishes_left or self._is_drawn:
            return Mistake(at, None, "The game is over, so nobody should move.")
        mover = self._next_mover(entry)
        if entry.player != self._names[self._seat]:
            mistake = self._mistake_or_doubt(at, None, self._wrong_player(entry))
            return mistake._replace(skipped=self._names[self._seat])
        if entry.roll is None and self._may_roll():
            why = f"{_called(entry.player)} has no turn to miss, and should roll."
            return self._mistake_or_doubt(at, None, why)
        dice = entry.roll.dice if isinstance(entry.roll, Throw) and self._rules.needs_dice else ()
        if entry.roll is not None and not self._is_possible(entry.roll, dice):
            die = listed(map(die_text, self._rules.dice), "or")
            return Mistake(at, None, f"The die {die} never shows {roll_text(entry.roll)}.")
        # If pieces never meet, the others do not matter, so few positions need working out.
        if self._do_meet:
            position = (tuple(self._pieces), self._seat, self._sixes, self._at_turn_start)
        else:
            position = ((mover,), 0, self._sixes, self._at_turn_start)
        steps = self._steps(position, entry.roll, dice, entry.answer)
        if entry.start == mover.cell or self._may_start_from(entry, mover.cell):
            fitting = [
                way
                for way in steps
                if way.end == entry.end or self._ends_as_told(entry, mover.cell, way.end)
            ]
            if fitting:
                self._make(at, fitting[0] if len(fitting) == 1 else self._likeliest(at, fitting))
                return None
        return self._wrong_move(at, Position(*position), steps)

    def _likeliest(self, at: int, fitting: list[_Way]) -> _Way:
        """Of several ways that fit an entry, one that the next entry fits too."""
        entry, *following = self._entries[at : at + 2]
        if entry.player and following and len(self._pieces) > 1:
            goes_on = following[0].player == entry.player and following[0].roll is not None
            if not goes_on:  # If the same player follows, the others may just have had to wait.
                fitting = [way for way in fitting if way.done.ends_turn] or fitting
            else:
                fitting = sorted(fitting, key=lambda way: way.done.ends_turn)
        if len({way.done.position for way in fitting}) > 1:
            what = "outcome of the question" if fitting[0].done.answer is not None else "whole roll"
            self._doubt = f"the {what} on line {entry.line:,} was not found"
        return fitting[0]

    def _may_roll(self) -> bool:
        if not self._board.hold_cells:  # The usual case, in which the other pieces do not matter.
            return not self._pieces[self._seat].owed
        return may_roll(self._board, Position(tuple(self._pieces), self._seat))

    def _is_possible(self, roll: int, dice: tuple[int, ...]) -> bool:
        """Whether the roll can be thrown, with any dice that the log shows."""
        if isinstance(roll, Throw) and len(roll.dice) > 1:
            return any(can_show(die, roll.dice) for die in self._rules.dice)
        return bool(self._rolls_like(roll, dice))

    def _rolls_like(self, roll: int, dice: tuple[int, ...]) -> list[tuple[int, Option]]:
        """The rolls that a logged one may be, with each option. With no `dice`, any will do."""
        like = self._moves_by_number.get(roll, [])
        return [move for move in like if dice_shown(move[0]) == dice] if dice else like

    def _next_mover(self, entry: Entry) -> Piece:
        """Skip the players who have finished, and any missed turns that the log leaves out."""
        while True:
            piece = self._pieces[self._seat]
            if piece.cell != self._board.size:
                is_told = entry.roll is None and entry.player == self._names[self._seat]
                if is_told or self._may_roll():
                    return piece
                self._pieces[self._seat] = miss_turn(Position((piece,))).position.mover
            self._seat = (self._seat + 1) % len(self._pieces)
            self._sixes, self._at_turn_start = 0, ()

    def _steps_from(
        self,
        fields: tuple[tuple[Piece, ...], int, int, tuple[Piece, ...]],
        roll: int | None,
        dice: tuple[int, ...],
        answer: bool | None,
    ) -> list[_Way]:
        """Each different way that a roll may go. With no answer, either will do."""
        position = Position(*fields)
        steps: list[tuple[int | None, Step]] = [(None, miss_turn(position))]
        if roll is not None:
            steps = [
                (each, step(self._board, self._rules, position, each, is_right, option))
                for each, option in self._rolls_like(roll, dice)
                for is_right in (self._answers if answer is None else [answer])
            ]
        ways: dict[tuple[Position, int], _Way] = {}
        for each, done in steps:
            end = done.position.pieces[position.seat].cell
            ways.setdefault((done.position, done.turns), _Way(each, end, done))
        return list(ways.values())

    def _make(self, at: int, way: _Way) -> None:
        _, end, done = way
        pieces, _, self._sixes, self._at_turn_start = done.position
        if self._do_meet:
            self._pieces = list(pieces)
        else:
            self._pieces[self._seat] = pieces[0]
        self._is_mid_turn = not done.turns
        if done.turns:
            self._seat = (self._seat + 1) % len(self._pieces)
        if end == self._board.size:
            self._finishes_left -= 1
        if self._board.hold_cells:
            playing = tuple(piece for piece in self._pieces if piece.cell != self._board.size)
            self._is_drawn = is_drawn(self._board, Position(playing))
        if self.won_at is None and (end == self._board.size or self._is_drawn):
            self.won_at = at

    def _may_start_from(self, entry: Entry, cell: int) -> bool:
        """Whether the logged start fits a piece on `cell`. After the roll, it may be a jump's."""
        if entry.start in (None, cell):
            return True
        if not entry.start_is_late or entry.roll is None or entry.start not in self._board.jumps:
            return False
        moves = self._rolls_like(entry.roll, ()) or [(entry.roll, Option())]
        return any(entry.start == aim(self._board, self._rules, cell, *move) for move in moves)

    def _ends_as_told(self, entry: Entry, cell: int, end: int) -> bool:
        """Whether the log has the move end there. A winner may be logged past the last cell."""
        told = entry.end
        if (entry.wins or entry.stays) and (told is None or told > self._board.size):
            told = self._board.size if entry.wins else cell
        if told is None or told == end:
            return True
        if entry.jumps_to == end and told == cell + (entry.roll or 0):
            return True
        return end == self._board.size and told == cell + (entry.roll or 0) > end

    def _mistake_or_doubt(self, at: int, expected: int | None, why: str) -> Mistake:
        return Mistake(at, expected, why, self._doubt)

    def _wrong_player(self, entry: Entry) -> str:
        turn = "roll again" if self._is_mid_turn else "play"
        why = f"{_called(self._names[self._seat])} should {turn} now, not {_called(entry.player)}."
        cell = self._pieces[self._seat].cell
        if may_stay(self._board, self._rules, cell):
            why += " If the game says nothing of a roll that makes no move, have it say so."
        return why

    def _wrong_move(self, at: int, position: Position, steps: list[_Way]) -> Mistake:
        entry, cell = self._entries[at], position.mover.cell
        roll, end, done = next(
            (s for s in steps if self._ends_as_told(entry, cell, s.end)), steps[0]
        )
        name = _called(entry.player)
        story = Narrator(self._board, self._rules).story(position, roll, done)
        starts_rightly = self._may_start_from(entry, cell)
        where = "" if starts_rightly else f"{name} is on {cell}, not {entry.start}. "
        ends = sorted({way.end for way in steps}) if self._rules.has_choices else [end]
        why = f"{where}The move should end on {listed(ends, 'or')}. {name} {story}."
        last = self._last_move_of(entry.player, at) if entry.start != cell else None
        if last and not last.has_end:
            why += f" The fault may lie in the move on line {last.line:,}, whose end was not found."
        if where and entry.doubt:
            return Mistake(at, end, why, entry.doubt)
        return self._mistake_or_doubt(at, end, why)

    def _last_move_of(self, player: str, at: int) -> Entry | None:
        """A named player's last move before the entry with this index."""
        if not player:
            return None
        # No slice: this runs after every game of a log, and a copy would take quadratic time.
        earlier = (self._entries[index] for index in reversed(range(at)))
        return next((entry for entry in earlier if entry.player == player), None)


def _called(player: str) -> str:
    """A player's name for a sentence: "Ann", "Player 2" for "2", or "The player" for none."""
    name = f"player {player}" if player.isdigit() or player == YOU else player or "the player"
    return name[0].upper() + name[1:] if name.startswith(("player ", "the ")) else name
