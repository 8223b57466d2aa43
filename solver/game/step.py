"""What one roll does, under every house rule. The game loop samples this; the explorer walks it."""

from typing import NamedTuple, TypeVar

from solver.errors import SolverError
from solver.game.board import Board
from solver.game.cells import MOVE_AGAIN
from solver.game.events import (
    Asked,
    Bounced,
    Declined,
    Event,
    Forfeited,
    Held,
    Landed,
    Met,
    Missed,
    Picked,
    Restored,
    Rode,
    Stayed,
    Walked,
)
from solver.game.landing import landing_cost
from solver.game.meeting import meeting_of
from solver.game.options import NO_CHOICE, Option
from solver.game.position import Piece, Position
from solver.game.rules import Rules
from solver.game.throws import dice_shown
from solver.game.values import is_between
from solver.words.text import quoted

Kind = TypeVar("Kind")


class Step(NamedTuple):
    """The position after a roll, and what happened."""

    position: Position
    turns: int  # What it uses up: 0 if another roll follows, else 1 plus any turns to be missed.
    events: list[Event]

    @property
    def ends_turn(self) -> bool:
        return self.turns > 0

    def all(self, kind: type[Kind]) -> list[Kind]:
        """Its events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def target(self) -> int | None:
        """The cell that the roll aimed at, if any."""
        return next((walked.cell for walked in reversed(self.all(Walked))), None)

    @property
    def answer(self) -> bool | None:
        """Whether the answer was right. None if no question was asked."""
        return next((asked.is_right for asked in self.all(Asked)), None)


def may_roll(board: Board, position: Position) -> bool:
    """Whether the mover has a roll: it neither owes a turn, nor is held."""
    return not position.mover.owed and not _is_held(board, position, position.seat)


def is_drawn(board: Board, position: Position) -> bool:
    """Whether every piece is held, so that nobody can win."""
    return all(_is_held(board, position, seat) for seat in range(len(position.pieces)))


def _is_held(board: Board, position: Position, seat: int) -> bool:
    """A piece that plays alone is never held, as nobody could free it."""
    cell = position.pieces[seat].cell
    if cell not in board.hold_cells or len(position.pieces) == 1:
        return False
    return sum(piece.cell == cell for piece in position.pieces) == 1


def miss_turn(position: Position) -> Step:
    """The turn of a mover who may not roll."""
    mover = position.mover
    waited = mover._replace(owed=max(mover.owed - 1, 0))
    why = Missed() if mover.owed else Held()
    return Step(position.next_turn(position.with_mover(waited)), 1, [why])


def step(
    board: Board,
    rules: Rules,
    position: Position,
    roll: int,
    answer: bool,
    option: Option = NO_CHOICE,
) -> Step:
    """One roll: the piece walks to a target, follows any jumps there, lands, and meets others.

    `answer` says whether the player would answer rightly, and counts only if a question is asked.
    `option` is what the player chooses, where the rules leave a choice.
    """
    earns_roll = earns_another(rules, position.mover.cell, roll, option)
    if earns_roll and position.sixes == 2:
        return _third_six(rules, position)
    events = walk(board, rules, position.mover.cell, roll, option)
    if isinstance(events[-1], Walked):
        events += arrive(board, events[-1].cell, answer, option.climbs)
    if not isinstance(events[-1], Landed):
        return no_move(rules, position, earns_roll, events)

    cell = events[-1].cell
    meeting = meeting_of(board, rules) if len(position.pieces) > 1 else None
    met = position.others_on(cell) if meeting and meeting.acts_on(cell) else []
    if meeting and meeting.blocks and met:
        return no_move(rules, position, earns_roll, [*events[:-1], Stayed("blocked")])
    turns = 1 if meeting and cell in meeting.hold_cells else landing_cost(board, cell, earns_roll)
    mover = Piece(cell, owed=max(turns - 1, 0))
    pieces = list(position.with_mover(mover))
    if meeting and meeting.sends_to:
        for seat in met:
            pieces[seat] = Piece(meeting.sends_to(position.mover.cell))
            events.append(Met(seat, pieces[seat].cell))
    if turns:
        return Step(position.next_turn(tuple(pieces)), turns, events)
    return Step(_roll_again(rules, position, tuple(pieces), earns_roll), 0, events)


def no_move(rules: Rules, position: Position, earns_roll: bool, events: list[Event]) -> Step:
    """A roll that leaves every piece where it is. It may still earn another."""
    if earns_roll:
        return Step(_roll_again(rules, position, position.pieces, earns_roll), 0, events)
    return Step(position.next_turn(position.pieces), 1, events)


def _is_first_throw(rules: Rules, cell: int, roll: int) -> bool:
    return cell == 0 and dice_shown(roll) in rules.first_throws


def earns_another(rules: Rules, cell: int, roll: int, option: Option) -> bool:
    """Whether a roll from this cell earns another by itself. A first throw leaves no pick."""
    return rules.earns_roll(roll, None if _is_first_throw(rules, cell, roll) else option.picked)


def cells_to_move(roll: int, option: Option) -> int:
    number = roll if option.picked is None else option.picked
    return -number if option.is_back else int(number)


def walk(board: Board, rules: Rules, cell: int, roll: int, option: Option) -> list[Event]:
    """The way along the track to the roll's target, or why there is none."""
    if _is_first_throw(rules, cell, roll):
        return [Walked(rules.first_throws[dice_shown(roll)])]
    is_entering = cell == 0 and rules.enter_on
    cells = cells_to_move(roll, option._replace(is_back=False) if is_entering else option)
    picked: list[Event] = [] if cells == roll else [Picked(cells)]
    if is_entering:
        return [*picked, Walked(1) if cells in rules.enter_on else Stayed("not_entered")]
    leg = _stride(board, rules, cell, cells)
    return picked + (_over_geese(board, rules, leg, cells) if board.move_again_cells else [leg])


def _over_geese(board: Board, rules: Rules, leg: Walked | Stayed, cells: int) -> list[Event]:
    """The first `leg` of so many `cells`, and one more from each move-again cell on the way."""
    legs: list[Event] = [leg]
    while isinstance(leg, Walked) and board.action_cells.get(leg.cell) is MOVE_AGAIN:
        cells = -cells if isinstance(leg, Bounced) else cells
        leg = _stride(board, rules, leg.cell, cells)
        # A movement rule of the user's own may lead round in a circle.
        if isinstance(leg, Stayed) or (cells > 0 and leg in legs):
            break
        legs.append(leg)
    return legs


def _stride(board: Board, rules: Rules, cell: int, cells: int) -> Walked | Stayed:
    """A move of so many `cells`, which may be backward or past the end."""
    if cells <= 0:
        is_move = cells < 0 and cell > rules.floor
        return Walked(max(cell + cells, rules.floor)) if is_move else Stayed("no_way")
    target = rules.movement.target(cell, cells, board.size)
    if target is None:
        return Stayed("too_high" if cell + cells > board.size else "no_way")
    if not is_between(target, 0, board.size):
        raise SolverError(
            f"The movement rule aims a roll of {cells} from {cell} at {quoted(target)}. "
            f"It must give a whole number from 0 to {board.size}, or None."
        )
    has_bounced = rules.overshoot == "bounce" and cell + cells > board.size
    return Bounced(target) if has_bounced else Walked(int(target))


def aim(board: Board, rules: Rules, cell: int, roll: int, option: Option = NO_CHOICE) -> int | None:
    """The roll's target, or None for no move."""
    last = walk(board, rules, cell, roll, option)[-1]
    return last.cell if isinstance(last, Walked) else None


def arrive(board: Board, target: int, answer: bool, climbs: bool = True) -> list[Event]:
    """What happens on the target, up to the landing if there is one. A right answer is rewarded."""
    if not climbs and board.jumps.get(target, 0) > target:
        return [Declined(), Landed(target)]
    events: list[Event] = []
    if board.asks(target):
        events.append(Asked(answer))
        if target not in board.jumps:
            return [*events, Landed(target) if answer else Stayed("wrong_answer")]
        if answer != answer_that_jumps(target, board.jumps[target]):
            return [*events, Landed(target)]
    cell = target
    for start in board.jumps_taken(target):
        cell = board.jumps[start]
        events.append(Rode(start, cell))
    return [*events, Landed(cell)]


def answer_that_jumps(start: int, end: int) -> bool:
    """The answer on which a piece takes this jump: a right one climbs, and a wrong one slides."""
    return end > start


def sixes_after(rules: Rules, sixes: int, earns_roll: bool) -> int:
    """The count of sixes in a row after one more roll, if the rules need it. Else it stays 0."""
    return sixes + 1 if earns_roll and rules.three_sixes != "play" else 0


def _roll_again(
    rules: Rules, position: Position, pieces: tuple[Piece, ...], earns_roll: bool
) -> Position:
    """The position before the turn's next roll. It remembers only what the rules will need."""
    found = (position.found or position.pieces) if rules.three_sixes == "cancel" else ()
    return Position(pieces, position.seat, sixes_after(rules, position.sixes, earns_roll), found)


def _third_six(rules: Rules, position: Position) -> Step:
    events: list[Event] = [Forfeited(rules.three_sixes)]
    pieces = position.pieces
    if rules.three_sixes == "cancel":
        pieces = position.found
        events.append(Restored())
    elif rules.three_sixes == "restart":
        pieces = position.with_mover(Piece(rules.home))
    return Step(position.next_turn(pieces), 1, events)
