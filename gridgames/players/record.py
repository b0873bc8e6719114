"""A player's results and daily streak."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from gridgames.links.codes import encode
from gridgames.players.calendar import ONE_DAY
from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome

LATEST = 10


class Attempt(StrEnum):
    """How the first attempt at a daily stands. Sessions store these letters."""

    BEGUN_ON_ITS_DAY = "b"
    BEGUN_LATE = "a"
    WON_ON_ITS_DAY = "w"
    WON_LATE = "v"
    FAILED = "f"

    @property
    def is_won(self) -> bool:
        return self in (Attempt.WON_ON_ITS_DAY, Attempt.WON_LATE)

    @property
    def is_settled(self) -> bool:
        return self.is_won or self is Attempt.FAILED


_WON = {Attempt.BEGUN_ON_ITS_DAY: Attempt.WON_ON_ITS_DAY, Attempt.BEGUN_LATE: Attempt.WON_LATE}


class Tally(NamedTuple):
    played: int = 0
    won: int = 0


class Result(NamedTuple):
    mode: str
    outcome: Outcome
    moves: int
    code: str
    day: date | None


class Record(NamedTuple):
    tallies: Mapping[str, Tally] = {}
    latest: tuple[Result, ...] = ()
    dailies: Mapping[date, Attempt] = {}

    @property
    def played(self) -> int:
        return sum(tally.played for tally in self.tallies.values())

    def with_daily_begun(self, day: date, on_its_day: bool) -> Record:
        attempt = Attempt.BEGUN_ON_ITS_DAY if on_its_day else Attempt.BEGUN_LATE
        return self._replace(dailies={**self.dailies, day: attempt})

    def with_result(self, drive: Drive) -> Record:
        mode, day = drive.board.mode.value, drive.board.day
        is_won = drive.outcome is Outcome.WON
        played, won = self.tallies.get(mode, Tally())
        result = Result(mode, drive.outcome, len(drive.moves), encode(drive), day)
        dailies = dict(self.dailies)
        if day:
            begun = dailies.get(day, Attempt.BEGUN_LATE)
            dailies[day] = _WON.get(begun, begun) if is_won else Attempt.FAILED
        return Record(
            tallies={**self.tallies, mode: Tally(played + 1, won + is_won)},
            latest=(result, *self.latest[: LATEST - 1]),
            dailies=dailies,
        )

    def erased(self) -> Record:
        """A daily in play is not a result yet, and must still know whether it began on its day."""
        return Record(dailies={day: it for day, it in self.dailies.items() if not it.is_settled})

    def streak(self, todays: Sequence[date]) -> int:
        """The run of dates won on their day, up to today, or to yesterday while today's is open.

        `todays` has each date that it may be for the player, in order.
        """
        settled = [day for day in todays if day in self.dailies and self.dailies[day].is_settled]
        last = settled[-1] if settled else todays[0] - ONE_DAY
        length = 0
        while self.dailies.get(last - ONE_DAY * length) is Attempt.WON_ON_ITS_DAY:
            length += 1
        return length
