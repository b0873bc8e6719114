"""How a finished drive did, and the one rule that says which of two did better."""

from __future__ import annotations

from enum import Enum, IntEnum
from math import inf
from typing import NamedTuple

from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome
from gridgames.solving.par import gold_of, par_of
from gridgames.solving.review import review


class Measure(Enum):
    """A value is the name of a field of Score."""

    HOME = "outcome"
    GUESSES = "guesses"
    HINTS = "hints"
    FOG_CELLS = "fog_cells"
    MOVES = "moves"
    TIME = "seconds"


_WITH_COUNTS = (Measure.GUESSES, Measure.HINTS, Measure.FOG_CELLS, Measure.TIME)
_WITHOUT_COUNTS = (Measure.MOVES, Measure.TIME)


class Medal(IntEnum):
    """A value is the medal's points in a league."""

    BRONZE = 1
    SILVER = 2
    GOLD = 3


class Score(NamedTuple):
    """Sessions and rooms store it as an array, so a new field goes last."""

    outcome: Outcome
    moves: int
    guesses: int | None  # None with no counts, or if the drive was too hard to review
    hints: int
    fog_cells: int
    par: int | None
    seconds: int | None
    gold: int | None = None
    has_counts: bool = True
    is_practice: bool = False

    @classmethod
    def of(cls, drive: Drive) -> Score:
        judged = review(drive)
        return cls(
            outcome=drive.outcome,
            moves=len(drive.moves),
            guesses=judged.guesses if judged else None,
            hints=len(drive.hints),
            fog_cells=drive.fog_cells,
            par=par_of(drive.board),
            seconds=drive.seconds,
            gold=gold_of(drive.board),
            has_counts=drive.board.shows_counts,
            is_practice=drive.resumed_at is not None,
        )

    @property
    def is_home(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def is_clean(self) -> bool:
        return self.is_home and self.guesses == self.hints == 0

    @property
    def medal(self) -> Medal | None:
        """Only a puzzle with a par has medals, and practice earns none."""
        return None if self.is_practice else self.pace

    @property
    def pace(self) -> Medal | None:
        """The medal that these figures are worth."""
        if self.par is None or not self.is_home:
            return None
        if not self.is_clean or self.fog_cells > self.par:
            return Medal.BRONZE
        is_gold = self.gold is not None and self.fog_cells <= self.gold
        return Medal.GOLD if is_gold else Medal.SILVER

    @property
    def measures(self) -> tuple[Measure, ...]:
        """The tie-breakers between two drives that got home, in order."""
        return _WITH_COUNTS if self.has_counts else _WITHOUT_COUNTS

    @property
    def rank(self) -> tuple[float, ...]:
        """A sort key, best first. All that did not get home are equal, and unknown comes last."""
        if not self.is_home:
            return (1,)
        values = (getattr(self, measure.value) for measure in self.measures)
        return (0, *(inf if value is None else value for value in values))

    def beats(self, other: Score) -> bool:
        """Nobody wins if either drive was practice, since its driver had seen the board."""
        return not (self.is_practice or other.is_practice) and self.rank < other.rank

    def deciding_measure(self, other: Score) -> Measure | None:
        """What decides between two drives of one board, or None for a draw."""
        pairs = zip((Measure.HOME, *self.measures), self.rank, other.rank, strict=False)
        return next((measure for measure, ours, theirs in pairs if ours != theirs), None)
