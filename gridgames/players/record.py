"""A player's results."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from gridgames.links.codes import encode
from gridgames.players.calendar import Calendar
from gridgames.rules.drive import Drive
from gridgames.solving.score import Score

LATEST = 10
KEPT_ATTEMPTS = 30


class Tally(NamedTuple):
    played: int = 0
    won: int = 0


class Result(NamedTuple):
    mode: str  # not a Mode, so that one which this version lacks spoils nothing else
    code: str
    day: date | None
    score: Score

    @classmethod
    def of(cls, drive: Drive) -> Result:
        return cls(drive.board.mode.value, encode(drive), drive.board.day, Score.of(drive))


class Record(NamedTuple):
    tallies: Mapping[str, Tally] = {}
    latest: tuple[Result, ...] = ()
    best: Mapping[str, Result] = {}  # against par, by mode
    calendar: Calendar = Calendar()
    first_attempts: Mapping[date, str] = {}  # the codes of dailies, in the order finished
    lessons: frozenset[int] = frozenset()  # those that were won

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies.values())

    def with_result(self, result: Result) -> Record:
        played, won = self.tallies.get(result.mode, Tally())
        record = self.remembering(result)._replace(
            tallies={**self.tallies, result.mode: Tally(played + 1, won + result.score.is_home)},
            latest=(result, *self.latest[: LATEST - 1]),
        )
        if result.day is None:
            return record
        return record._replace(calendar=self.calendar.settled(result.day, result.score.is_home))

    def remembering(self, result: Result) -> Record:
        """With the result kept as a mode's best and as a date's first attempt, if it is either."""
        record, held = self, self.best.get(result.mode)
        if result.score.over_par is not None and (not held or _merit(result) < _merit(held)):
            record = record._replace(best={**self.best, result.mode: result})
        if result.day is None:
            return record
        attempts = {**self.first_attempts, result.day: result.code}
        # By both orders, so that an evening in the archive does not push this week out.
        kept = {*list(attempts)[-KEPT_ATTEMPTS:], *sorted(attempts)[-KEPT_ATTEMPTS:]}
        return record._replace(first_attempts={d: c for d, c in attempts.items() if d in kept})

    def erased(self) -> Record:
        return Record(calendar=self.calendar.erased(), lessons=self.lessons)


def _merit(result: Result) -> tuple[float, ...]:
    """The usual ranking, but boards differ, so fog cells count against par."""
    return result.score._replace(fog_cells=result.score.over_par or 0).rank
