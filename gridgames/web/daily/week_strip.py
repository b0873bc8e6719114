"""A daily's week as the player has done it, and the wait for the next."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from gridgames.daily.calendar import Calendar
from gridgames.daily.week import week_of
from gridgames.players.player import Player
from gridgames.rules.mode import FIRST_DAILY
from gridgames.web.core import clock


class WeekStrip(NamedTuple):
    calendar: Calendar
    days: list[date]
    open_days: list[date]
    time_left: str

    @classmethod
    def of(cls, day: date, player: Player) -> WeekStrip:
        now, days = clock.local_now(player.zone), week_of(day)
        hours, minutes = divmod(24 * 60 - now.hour * 60 - now.minute, 60)
        return cls(
            calendar=player.record.calendar,
            days=days,
            open_days=[it for it in days if FIRST_DAILY <= it <= max(day, now.date())],
            time_left=f"{hours} h {minutes} min",
        )
