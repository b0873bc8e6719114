"""The calendar of the daily puzzle."""

from datetime import UTC, date, datetime, timedelta

ONE_DAY = timedelta(days=1)

# The last clocks on Earth and the first.
_BEHIND, _AHEAD = timedelta(hours=-12), timedelta(hours=14)


def current_dates(now: datetime) -> list[date]:
    """The two or three dates that it is somewhere, in order."""
    now = now.astimezone(UTC)
    return days_between((now + _BEHIND).date(), (now + _AHEAD).date())


def days_between(first: date, last: date) -> list[date]:
    return [first + ONE_DAY * days for days in range((last - first).days + 1)]
