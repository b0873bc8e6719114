"""Each date's board, the same on every server."""

from datetime import date
from functools import lru_cache
from random import Random

from gridgames.daily.bank import daily_bank
from gridgames.daily.week import FIRST_WEEK
from gridgames.rules.board import Board
from gridgames.rules.masks import cells_in
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from gridgames.solving.expert_bank import mirrored


@lru_cache(maxsize=64)
def deal_daily(day: date) -> Board:
    if day < FIRST_WEEK:
        return deal(Mode.DAILY, Random(day.toordinal()))._replace(day=day)
    laps, line = divmod((day - FIRST_WEEK).days, len(daily_bank()))
    board = Board(
        frozenset(cells_in(daily_bank()[line])), shows_counts=True, mode=Mode.DAILY, day=day
    )
    return mirrored(board) if laps % 2 else board
