"""Chooses how the race is worked out, and keeps what each method finds.

Pieces that never meet need only one piece's figures. Pieces that meet need the joint chain, and
past its limits, simulated games.
"""

from contextlib import suppress

from solver.analysis.budgets import Budgets
from solver.analysis.compiler import CompiledGame
from solver.analysis.piece.lengths import SoloLengths
from solver.analysis.piece.turn_by_turn import TurnByTurn
from solver.analysis.race.estimate import Sample
from solver.analysis.race.independent import IndependentRace
from solver.analysis.race.independent_drama import IndependentDrama
from solver.analysis.race.joint_chain import JointChain, is_within_limit
from solver.analysis.race.race import Race
from solver.errors import LimitError
from solver.support.arrays import Floats
from solver.support.caching import cached_property

ALL_BUT_OVER = 1e-13  # The chance that a game outlasts the rounds for which its drama is followed.


class RaceMethods:
    """The methods for one `game`. If `thorough`, the joint chain may take minutes.

    `why_left_out` is set if `race` is None.
    """

    def __init__(
        self, game: CompiledGame, budgets: Budgets, lengths: SoloLengths, thorough: bool
    ) -> None:
        self._game, self._budgets, self._lengths = game, budgets, lengths
        self._thorough = thorough
        self.why_left_out = ""

    @cached_property
    def race(self) -> Race | None:
        """The race between the seats: exact if it can be, else simulated. None past all limits."""
        try:
            return self.exact_race() or self.sample.race()
        except LimitError as error:
            self.why_left_out = str(error)
            return None

    def exact_race(self) -> Race | None:
        """The race, without simulation.

        Past a limit it is None if pieces meet, as a sample may serve. Else it raises LimitError.
        """
        if self._game.meeting:
            with suppress(LimitError):
                return self.joint_chain().race()
            return None
        if self._lengths.first_seat is None:
            raise LimitError(self._lengths.why_left_out)
        seats = self._game.seat_states
        return IndependentRace([self._lengths.from_state(s, self._budgets.lengths) for s in seats])

    def joint_chain(self) -> JointChain:
        """For pieces that meet. Raises LimitError past its limit."""
        return JointChain(self._game, self._thorough)

    @property
    def could_be_thorough(self) -> bool:
        """Whether asking for thorough figures would raise the limit far enough."""
        game = self._game
        if self._thorough or not game.meeting:
            return False
        return is_within_limit(game, thorough=True) and not is_within_limit(game, thorough=False)

    @property
    def is_slow(self) -> bool:
        """Whether asking for `race` may mean a wait."""
        return bool(self._game.meeting) and "race" not in vars(self)

    @property
    def is_sure_to_end(self) -> bool:
        """Whether somebody is sure to win."""
        if self._game.meeting:
            return self.race is not None and not self.race.never
        return not self._game.solved.at_risk[self._game.seat_states].all()

    @property
    def has_draws(self) -> bool:
        """Whether some games are drawn and some won. The figures are then for the won ones."""
        race = self.race if self._game.allows_draws else None
        return race is not None and race.never > 0 and any(race.wins())

    @property
    def has_usual_game(self) -> bool:
        """Whether there is a game to describe: all end, or all but the draws."""
        return self.is_sure_to_end or self.has_draws

    @cached_property
    def sample(self) -> Sample:
        """Simulated games of pieces that meet. Raises LimitError if they are too long."""
        watched = list(self._game.board.jumps) if self._budgets.prices_jumps else []
        return Sample(self._game, watched)

    @cached_property
    def independent_drama(self) -> IndependentDrama:
        """For pieces that never meet, in a game that must end. Raises LimitError past a limit."""
        if self.race is None:
            raise LimitError(self.why_left_out)
        game, rounds = self._game, self.race.rounds_to_settle(ALL_BUT_OVER)
        IndependentDrama.check_size(game.board.size, rounds)
        with self._budgets.new().in_force():
            piece = TurnByTurn(game)
        with self._budgets.drama.in_force():
            return IndependentDrama(piece, game.seat_states, game.board.size, rounds)

    @cached_property
    def exact_chances(self) -> tuple[JointChain, Floats] | None:
        """The joint chain and its `chances`. None if pieces never meet, or past the limits."""
        with suppress(LimitError):
            if self._game.meeting:
                joint_chain = JointChain(self._game, thorough=False)
                return joint_chain, joint_chain.chances()
        return None
