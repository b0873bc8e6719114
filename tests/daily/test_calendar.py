import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames.daily.calendar import ONE_DAY, Calendar
from gridgames.players.record import Record
from gridgames.rules.mode import FIRST_DAILY


def streak_on_its_last_day(letters):
    return Calendar(letters).streak(FIRST_DAILY + ONE_DAY * (len(letters) - 1))


@pytest.mark.parametrize(
    ("letters", "streak"),
    [
        ("www", 3),
        ("ww.", 2),
        ("wwb", 2),
        ("wwb.", 2),
        ("wwb..", 0),
        ("wwbw", 1),
        ("wwf", 0),
        ("wvw", 1),
    ],
)
def test_a_streak_stands_while_today_or_last_nights_drive_is_open(letters, streak):
    assert streak_on_its_last_day(letters) == streak


@pytest.mark.parametrize(
    ("letters", "streak"), [("...w", 1), ("ww.w", 2), ("wwww", 4), ("wwwf", 3)]
)
def test_tomorrows_early_attempt_can_only_add(letters, streak):
    assert Calendar(letters).streak(FIRST_DAILY + 2 * ONE_DAY) == streak


@given(st.text("wwwvbaf.", min_size=1))
def test_no_streak_is_longer_than_the_longest(letters):
    assert streak_on_its_last_day(letters) <= Calendar(letters).longest_streak


def test_erasing_a_record_keeps_lessons_and_dailies_in_play():
    record = Record(calendar=Calendar("wbfa"), lessons=frozenset({1}))
    assert record.erased() == record._replace(calendar=Calendar(".b.a"))
