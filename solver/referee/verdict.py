"""What a check finds: whether the data agree with the rules, and what would explain them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

_LOG_KEYS = ("moves", "line", "expected", "die_p_value")
_LENGTHS_KEYS = ("games", "p_value", "enough_games")


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It mirrors the JSON; the other kind of check's figures are None.

    - `agrees`: whether the data agree with the rules.
    - `notes`: sentences for people, the verdict first.
    - `moves`, `line`, `expected`: a log's moves, its first wrong line, and that move's right end.
    - `die_p_value`: how well a log's rolls fit the die, if that was tested.
    - `games`, `p_value`, `enough_games`: how many lengths, their fit, and whether they suffice.
    - `wrong_move`: the wrong move, as the log has it.
    - `wrong_moves`: each `(cell, roll, got, expected)` in which a move function is wrong.
    """

    agrees: bool
    notes: list[str]
    _changes: Sequence[dict[str, Any]]  # Those that the data agree with too, or instead.
    moves: int | None = None
    line: int | None = None
    expected: int | None = None
    die_p_value: float | None = None
    games: int | None = None
    p_value: float | None = None
    enough_games: bool | None = None
    wrong_move: str = ""
    wrong_moves: Sequence[tuple[int, int, Any, int]] = field(default_factory=list)

    @property
    def fits(self) -> list[dict[str, Any]]:
        """If the data disagree, the changes under which they would agree."""
        return [] if self.agrees else list(self._changes)

    @property
    def not_ruled_out(self) -> list[dict[str, Any]]:
        """If the data agree, the changes that they agree with too."""
        return list(self._changes) if self.agrees else []

    def to_dict(self) -> dict[str, Any]:
        """The verdict as `check --json` prints it."""
        figures = _LENGTHS_KEYS if self.moves is None else _LOG_KEYS
        keys = ("agrees", "fits", "not_ruled_out", *figures, "notes")
        return {
            key: getattr(self, key) for key in (*keys, *["wrong_moves"] * bool(self.wrong_moves))
        }

    def __bool__(self) -> bool:
        """Whether it agrees, so that `assert check(...)` cannot pass by mistake."""
        return self.agrees

    def __repr__(self) -> str:
        return f"<Verdict: {self.notes[0]}>"

    def __str__(self) -> str:
        return "\n".join(self.notes)
