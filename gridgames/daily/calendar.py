"""The dates of the daily puzzle, and how a player's first attempt at each one stands."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from gridgames.rules.mode import FIRST_DAILY
from gridgames.solving.score import Medal

ONE_DAY = timedelta(days=1)
_BLANK = "."

# The last clocks on Earth and the first.
_BEHIND, _AHEAD = timedelta(hours=-12), timedelta(hours=14)


class Attempt(StrEnum):
    """Sessions store these letters."""

    UNTRIED = _BLANK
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
    medals: str = ""  # a medal's points, or a dot

    def on(self, day: date) -> Attempt:
        return Attempt(_letter_on(day, self.letters))

    def medal_on(self, day: date) -> Medal | None:
        points = _letter_on(day, self.medals)
        return None if points == _BLANK else Medal(int(points))

    def with_medal(self, day: date, medal: Medal) -> Calendar:
        return self._replace(medals=_written(self.medals, day, str(medal.value)))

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

    def streak(self, today: date) -> int:
        """The run of dates won on their day, up to today, or to yesterday while today's is open.

        A later date that was won early adds to it, or stands as a run of its own.
        """
        day = today if self.on(today).is_settled else today - ONE_DAY
        if self.on(day) is Attempt.BEGUN_ON_ITS_DAY:  # it ran past midnight, and can still be won
            day -= ONE_DAY
        return max(map(self._run_up_to, (day, today + ONE_DAY, today + 2 * ONE_DAY)))

    @property
    def longest_streak(self) -> int:
        return max(map(len, re.findall(f"{Attempt.WON_ON_ITS_DAY}+", self.letters)), default=0)

    def _run_up_to(self, day: date) -> int:
        so_far = self.letters[: max((day - FIRST_DAILY).days + 1, 0)]
        is_won = self.on(day) is Attempt.WON_ON_ITS_DAY
        return len(so_far) - len(so_far.rstrip(Attempt.WON_ON_ITS_DAY)) if is_won else 0

    def _with(self, day: date, attempt: Attempt) -> Calendar:
        return self._replace(letters=_written(self.letters, day, attempt))


def _letter_on(day: date, letters: str) -> str:
    index = (day - FIRST_DAILY).days
    return letters[index] if 0 <= index < len(letters) else _BLANK


def _written(letters: str, day: date, letter: str) -> str:
    index = (day - FIRST_DAILY).days
    return letters[:index].ljust(index, _BLANK) + letter + letters[index + 1 :]


def current_dates(now: datetime) -> list[date]:
    """The two or three dates that it is somewhere, in order."""
    now = now.astimezone(UTC)
    return days_between((now + _BEHIND).date(), (now + _AHEAD).date())


def days_between(first: date, last: date) -> list[date]:
    return [first + ONE_DAY * days for days in range((last - first).days + 1)]
