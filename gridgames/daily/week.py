"""What each day of the week asks of its board."""

from datetime import date
from typing import NamedTuple

from gridgames.daily.calendar import ONE_DAY, days_between
from gridgames.rules.board import Board
from gridgames.rules.mode import RECIPES, Mode
from gridgames.solving.par import gold_stops, par_of
from gridgames.solving.promise import meets

FIRST_WEEK = date(2026, 12, 28)  # a Monday


class Weekday(NamedTuple):
    level: Mode
    golds: range
    leads: range = range(3, 11)  # how far par is above gold

    def is_met_by(self, board: Board) -> bool:
        par = par_of(board)
        if par is None or par < self.golds.start + self.leads.start:
            return False
        stops = gold_stops(board)
        if len(stops) not in self.golds or par - len(stops) not in self.leads:
            return False
        compared = [number for number, stop in enumerate(stops) if not stop.is_plain]
        is_varied = len(compared) >= 2 and 2 * compared[-1] >= len(stops)
        return (is_varied or self.level is Mode.EXPERT) and meets(board, RECIPES[self.level])


WEEK = (
    Weekday(Mode.MEDIUM, range(7, 11)),
    Weekday(Mode.MEDIUM, range(10, 14)),
    Weekday(Mode.HARD, range(12, 16)),
    Weekday(Mode.HARD, range(15, 19)),
    Weekday(Mode.HARD, range(19, 23)),
    Weekday(Mode.EXPERT, range(16, 25), leads=range(2, 100)),
    Weekday(Mode.EXPERT, range(24, 33), leads=range(2, 100)),
)


def week_of(day: date) -> list[date]:
    """Monday to Sunday."""
    monday = day - ONE_DAY * day.weekday()
    return days_between(monday, monday + 6 * ONE_DAY)
