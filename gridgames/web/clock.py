"""What day it is for the player. Script sends the local date as `today`."""

from datetime import UTC, date, datetime

from flask import request

from gridgames.players.calendar import current_dates


def now() -> datetime:
    return datetime.now(UTC)


def claimed_today() -> date | None:
    """The date that the browser sent, if it is that date anywhere."""
    claim = request.values.get("today")
    return next((day for day in current_dates(now()) if day.isoformat() == claim), None)


def today() -> date:
    return claimed_today() or now().date()


def possible_todays() -> list[date]:
    """A browser that has not said where it is gets the benefit of the doubt."""
    claimed = claimed_today()
    return [claimed] if claimed else current_dates(now())


def has_begun(day: date) -> bool:
    return day <= current_dates(now())[-1]
