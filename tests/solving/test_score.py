from datetime import date
from random import Random
from statistics import median

import pytest

from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.solving.dealer import deal, deal_daily
from gridgames.solving.lessons import LESSONS
from gridgames.solving.par import par_of
from gridgames.solving.recipe import LEVELS
from gridgames.solving.score import Measure, Score
from tests.support import bots
from tests.support.games import OPEN_ROAD, PUZZLE, board


@pytest.mark.parametrize(
    ("day", "par"), [(date(2026, 12, 1), 9), (date(2026, 12, 25), 33), (date(2028, 2, 29), 10)]
)
def test_a_dates_par_never_changes(day, par):
    assert par_of(deal_daily(day)) == par


def test_par_is_pinned_on_every_method():
    assert [par_of(lesson.board) for lesson in LESSONS.values()] == [0, 2, 2, 2, 2, 1, 2, 1]
    assert [par_of(deal(Mode.HARD, Random(seed))) for seed in range(8)] == [
        32,
        37,
        31,
        12,
        28,
        20,
        11,
        17,
    ]


def test_a_board_that_lights_its_own_way_home_has_a_par_of_0():
    assert par_of(PUZZLE) == 0


def test_there_is_no_par_without_counts_or_with_a_guess():
    assert par_of(OPEN_ROAD) is None
    assert par_of(board(Mode.EASY, 2, 20, 22, 60, 61, 62, 70, 71, 72, 80, 81, 82)) is None


def test_drives_rank_by_home_then_guesses_hints_fog_cells_and_time():
    best = Score(Outcome.WON, moves=99, guesses=0, hints=0, fog_cells=9, par=9, seconds=60)
    ranked = [
        best,
        best._replace(seconds=61, moves=1),
        best._replace(fog_cells=10, seconds=1),
        best._replace(hints=1, fog_cells=1),
        best._replace(guesses=1, fog_cells=1),
        best._replace(outcome=Outcome.LOST, fog_cells=1),
    ]
    assert sorted(Random(1).sample(ranked, len(ranked)), key=lambda score: score.rank) == ranked
    assert [best.parted_from(other) for other in ranked] == [None, *reversed(Measure)]


@pytest.mark.parametrize("mode", LEVELS)
def test_a_driver_who_sees_only_the_page_can_make_par_with_no_guess(mode):
    rng = Random(1)
    scores = [Score.of(bots.by_par(deal(mode, rng))) for _ in range(25)]
    assert {score.guesses for score in scores} == {0}
    assert median(score.over_par for score in scores) == 0
