"""How a finished drive did, and how drives rank."""

from __future__ import annotations

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome
from gridgames.solving.par import par_of
from gridgames.solving.review import review


class Measure(Enum):
    """What drives are ranked by, in order."""

    HOME = auto()
    GUESSES = auto()
    HINTS = auto()
    FOG_CELLS = auto()
    TIME = auto()


class Score(NamedTuple):
    outcome: Outcome
    moves: int
    guesses: int | None  # None with no counts, or if the drive was too hard to review
    hints: int
    fog_cells: int
    par: int | None
    seconds: int | None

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
        )

    @property
    def is_home(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def over_par(self) -> int | None:
        """Below zero is under par. Only a drive that got home has it."""
        return self.fog_cells - self.par if self.is_home and self.par is not None else None

    @property
    def rank(self) -> tuple[float, ...]:
        """A sort key, best first, with an entry for each Measure. What is unknown comes last."""
        measures = (not self.is_home, self.guesses, self.hints, self.fog_cells, self.seconds)
        return tuple(inf if value is None else value for value in measures)

    def parted_from(self, other: Score) -> Measure | None:
        """What decides between two drives of one board, or None for a tie."""
        pairs = zip(Measure, self.rank, other.rank, strict=True)
        return next((measure for measure, ours, theirs in pairs if ours != theirs), None)
