"""Each kind of special cell, described once. Boards, files, flags, edits and pictures read this.

What a question does to a roll is in `step`, and what a landing costs is in `landing`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_MISSED_TURNS = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class CellKind:
    """A kind of cell on which more happens than a plain move.

    An *action* cell acts when a piece comes to it. So it cannot be a jump's start, where no piece
    stays, nor the final cell, where the game is over, nor an action cell of another kind.
    """

    key: str  # The argument and attribute of Board, and the key in a board file.
    noun: str  # As in "2 question cells".
    holds: str  # What is on it, which a sheet may give as its Type.
    about: str  # What it does, for the schema and the flag's help.
    heading: str  # Of its column in the designer's table.
    offer: str  # The words of its control in a cell's menu.
    sign: str  # Its sign on the board, which render/signs.py draws.
    is_action: bool
    acts_at_rest: bool = False  # If so, it may start a jump where a roll takes only one.
    never_with: tuple["CellKind", ...] = ()  # Other kinds that it may not share a cell with.
    most_turns: int = 0  # If each cell has a count of turns: the highest. Else it is just marked.
    # Words that stand for a set of cells, each with the kinds of cell that it takes in.
    shorthands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    format: int = 1  # The first file format that has it.

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    @property
    def type_name(self) -> str:
        """Its name in the Type column of a sheet, such as "miss a turn"."""
        return self.noun.removesuffix(" cell").replace("-", " ")

    def can_start_jump(self, chains: object) -> bool:
        """Whether such a cell may be a jump's start, under this value of a board's `chains`."""
        return not self.is_action or (self.acts_at_rest and chains == "one")

    def clashes_with(self, other: "CellKind") -> bool:
        """Whether one cell cannot be of both kinds."""
        are_actions = self.is_action and other.is_action and self is not other
        return are_actions or other in self.never_with or self in other.never_with


MISS_TURN = CellKind(
    key="miss_turn",
    noun="miss-a-turn cell",
    holds="a missed turn",
    about="Landing here ends the turn, and costs more.",
    heading="Turns missed",
    offer="Miss a turn",
    sign="pause",
    is_action=True,
    acts_at_rest=True,
    most_turns=MAX_MISSED_TURNS,
)
QUESTIONS = CellKind(
    key="questions",
    noun="question cell",
    holds="a question",
    about="Cells that ask a question when a roll aims at them.",
    heading="Question",
    offer="Ask a question here",
    sign="question",
    is_action=False,
    never_with=(MISS_TURN,),
    shorthands={
        "ladders": ("ladder",),
        "snakes": ("snake",),
        "jumps": ("ladder", "snake"),
        "all": ("ladder", "snake", "plain"),
        "none": (),
    },
    format=2,
)
ROLL_AGAIN = CellKind(
    key="roll_again_cells",
    noun="roll-again cell",
    holds="an extra roll",
    about="Landing here earns another roll in the same turn.",
    heading="Roll again",
    offer="Roll again here",
    sign="again",
    is_action=True,
    acts_at_rest=True,
    format=3,
)
MOVE_AGAIN = CellKind(
    key="move_again_cells",
    noun="move-again cell",
    holds="a goose",
    about="A roll that reaches one moves on by the same number, in the same direction.",
    heading="Move again",
    offer="Move again by the same roll",
    sign="goose",
    is_action=True,
    never_with=(QUESTIONS,),
    format=4,
)
HOLD = CellKind(
    key="hold_cells",
    noun="hold cell",
    holds="a lock",
    about="A piece here may roll only while another is on the same cell.",
    heading="Hold",
    offer="Hold a piece until another comes",
    sign="lock",
    is_action=True,
    format=4,
)

_KINDS = [
    MISS_TURN,
    QUESTIONS,
    ROLL_AGAIN,
    MOVE_AGAIN,
    HOLD,
]
CELL_KINDS = {kind.key: kind for kind in _KINDS}
