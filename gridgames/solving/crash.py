"""Why a drive ended in a pothole: what the counts showed just before."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell
from gridgames.rules.outcome import Outcome
from gridgames.solving.hint import Hint, hint_for
from gridgames.solving.proof import Step, shortest_proof
from gridgames.solving.review import review


class Crash(NamedTuple):
    cell: Cell
    risk: Fraction | None  # None if the drive was too hard to review
    shown_by: tuple[Step, ...] = ()  # the proof that it was a pothole
    instead: Hint | None = None  # where there is no such proof: what was safe


@lru_cache(maxsize=64)
def crash_of(drive: Drive) -> Crash | None:
    """None unless it crashed on a board with counts."""
    if drive.outcome is not Outcome.LOST or not drive.board.shows_counts:
        return None
    # A crash shows no new count, so the last view has all that the driver knew.
    view = drive.view()
    if steps := shortest_proof(view, drive.car):
        return Crash(drive.car, Fraction(1), shown_by=steps)
    judged = review(drive)
    risk = judged.judgements[len(drive.moves)].risk if judged else None
    return Crash(drive.car, risk, instead=hint_for(view))
