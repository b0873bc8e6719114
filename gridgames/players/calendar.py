"""The dates of the daily puzzle, and how a player's first attempt at each one stands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from gridgames.rules.mode import FIRST_DAILY

ONE_DAY = timedelta(days=1)

# The last clocks on Earth and the first.
_BEHIND, _AHEAD = timedelta(hours=-12), timedelta(hours=14)


class Attempt(StrEnum):
    """Sessions store these letters."""

    UNTRIED = "."
    BEGUN_ON_ITS_DAY = "b"
    BEGUN_LATE = "a"
    WON_ON_ITS_DAY = "w"
    WON_LATE = "v"
    FAILED = "f"

    @property
    def is_begun(self) -> bool:
        return self in (Attempt.BEGUN_ON_ITS_DAY, Attempt.BEGUN_LATE)

    @property
    def is_won(self) -> bool:
        return self in (Attempt.WON_ON_ITS_DAY, Attempt.WON_LATE)

    @property
    def is_settled(self) -> bool:
        return self.is_won or self is Attempt.FAILED


class Calendar(NamedTuple):
    """A letter for each day from the first daily on, so that years of them cost next to nothing."""

    letters: str = ""

    def on(self, day: date) -> Attempt:
        index = (day - FIRST_DAILY).days
        return Attempt(self.letters[index]) if 0 <= index < len(self.letters) else Attempt.UNTRIED

    def begun(self, day: date, on_its_day: bool) -> Calendar:
        if self.on(day) is not Attempt.UNTRIED:
            return self
        return self._with(day, Attempt.BEGUN_ON_ITS_DAY if on_its_day else Attempt.BEGUN_LATE)

    def settled(self, day: date, is_won: bool) -> Calendar:
        was_on_time = self.on(day) is Attempt.BEGUN_ON_ITS_DAY
        won = Attempt.WON_ON_ITS_DAY if was_on_time else Attempt.WON_LATE
        return self._with(day, won if is_won else Attempt.FAILED)

    def erased(self) -> Calendar:
        """A daily in play is not a result yet, and must still know whether it began on its day."""
        kept = (it if Attempt(it).is_begun else Attempt.UNTRIED for it in self.letters)
        return Calendar("".join(kept).rstrip(Attempt.UNTRIED))

    def streak(self, todays: Sequence[date]) -> int:
        """The run of dates won on their day, up to today, or to yesterday while today's is open.

        `todays` has each date that it may be for the player, in order.
        """
        yesterday = todays[0] - ONE_DAY
        day = max((it for it in todays if self.on(it).is_settled), default=yesterday)
        if self.on(day) is Attempt.BEGUN_ON_ITS_DAY:  # it ran past midnight, and can still be won
            day -= ONE_DAY
        length = 0
        while self.on(day - ONE_DAY * length) is Attempt.WON_ON_ITS_DAY:
            length += 1
        return length

    @property
    def longest_streak(self) -> int:
        return max(map(len, re.findall(f"{Attempt.WON_ON_ITS_DAY}+", self.letters)), default=0)

    def _with(self, day: date, attempt: Attempt) -> Calendar:
        index = (day - FIRST_DAILY).days
        before = self.letters[:index].ljust(index, Attempt.UNTRIED)
        return Calendar(before + attempt + self.letters[index + 1 :])


def current_dates(now: datetime) -> list[date]:
    """The two or three dates that it is somewhere, in order."""
    now = now.astimezone(UTC)
    return days_between((now + _BEHIND).date(), (now + _AHEAD).date())


def days_between(first: date, last: date) -> list[date]:
    return [first + ONE_DAY * days for days in range((last - first).days + 1)]
