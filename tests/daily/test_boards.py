from datetime import date, timedelta
from hashlib import sha256

import pytest

from gridgames.daily.bank import daily_bank
from gridgames.daily.bank_search import find_daily
from gridgames.daily.boards import deal_daily
from gridgames.daily.calendar import days_between
from gridgames.daily.week import FIRST_WEEK, WEEK
from gridgames.links.codes import decode, encode
from gridgames.rules.masks import mask_of
from gridgames.rules.mode import FIRST_DAILY, Mode
from gridgames.solving.expert_bank import bank, mirrored
from gridgames.solving.par import gold_of, par_of

LAP = timedelta(len(daily_bank()))
BANKED = days_between(FIRST_WEEK, FIRST_WEEK + LAP - timedelta(1))


def digest(days):
    return sha256(" ".join(encode(deal_daily(day)) for day in days).encode()).hexdigest()[:16]


def test_the_dates_before_the_first_week_keep_their_boards():
    assert digest(days_between(FIRST_DAILY, date(2026, 12, 27))) == "23ebdc2b5c4de73f"


def test_the_banks_ten_years_of_boards_never_change():
    assert BANKED[-1] >= date(2036, 12, 27)
    assert digest(BANKED) == "de64128a5044e02e"


@pytest.mark.parametrize(
    ("weekday", "level", "least", "most"),
    [
        (0, Mode.MEDIUM, 7, 10),
        (1, Mode.MEDIUM, 10, 13),
        (2, Mode.HARD, 12, 15),
        (3, Mode.HARD, 15, 18),
        (4, Mode.HARD, 19, 22),
        (5, Mode.EXPERT, 16, 24),
        (6, Mode.EXPERT, 24, 32),
    ],
)
def test_each_day_of_the_week_has_its_level_and_its_gold(weekday, level, least, most):
    """Every thirteenth week, on both laps. The search has checked them all."""
    days = BANKED[weekday :: 7 * 13]
    for board in map(deal_daily, [*days, *(day + LAP for day in days)]):
        lead = par_of(board) - gold_of(board)
        assert (board.day.weekday(), board.level) == (weekday, level)
        assert least <= gold_of(board) <= most
        assert lead >= 2 if level is Mode.EXPERT else 3 <= lead <= 10
        assert WEEK[weekday].is_met_by(board)


def test_the_bank_comes_round_again_mirrored():
    first, second, third = (deal_daily(FIRST_WEEK + LAP * lap) for lap in range(3))
    assert first.potholes == mirrored(second).potholes == third.potholes != second.potholes


def test_no_board_comes_twice_or_is_an_expert_puzzle():
    boards = [deal_daily(day + LAP * lap) for lap in (0, 1) for day in BANKED]
    masks = {mask_of(board.potholes) for board in boards}
    assert len(masks) == len(boards)
    assert masks.isdisjoint(bank())


def test_every_board_opens_from_its_link():
    for day in days_between(FIRST_DAILY, FIRST_WEEK + 2 * LAP):
        assert decode(encode(deal_daily(day))) == deal_daily(day)


def test_the_search_finds_the_banks_boards_again():
    assert [mask_of(find_daily(day).potholes) for day in BANKED[:4]] == daily_bank()[:4]
