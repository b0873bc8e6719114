"""What day it is for the player.

Script sends the local date as `today`, and with a turn the minutes ahead of UTC as `zone`. The
session keeps the zone, so that a page opened with neither shows the same day.
"""

from datetime import UTC, date, datetime, time, timedelta

from flask import request

from gridgames.daily.calendar import current_dates

_MINUTE = timedelta(minutes=1)
_A_DAY = 24 * 60  # minutes


def now() -> datetime:
    return datetime.now(UTC)


def claimed_today() -> date | None:
    """The date that the browser sent, if it is that date anywhere."""
    claim = request.values.get("today")
    return next((day for day in current_dates(now()) if day.isoformat() == claim), None)


def claimed_zone(known: int | None) -> int | None:
    """The zone that the browser sent, or else the known one, clamped to agree with `today`."""
    if "today" not in request.values or not (day := claimed_today()):
        return known
    zone = request.form.get("zone", known or 0, type=int)
    at_midnight = -((now() - datetime.combine(day, time(), UTC)) // _MINUTE)
    return min(max(zone, at_midnight), at_midnight + _A_DAY - 1)


def local_now(zone: int | None = None) -> datetime:
    """The player's own clock. UTC's, if nothing is known of it."""
    return now() + (claimed_zone(zone) or 0) * _MINUTE


def today(zone: int | None = None) -> date:
    return local_now(zone).date()


def is_over(day: date, zone: int | None = None) -> bool:
    """If the zone is unknown, a day is over only once it has ended everywhere."""
    return day < (current_dates(now())[0] if claimed_zone(zone) is None else today(zone))


def has_begun(day: date) -> bool:
    return day <= current_dates(now())[-1]
