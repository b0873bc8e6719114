from random import Random

import pytest

from gridgames.rules.grid import NEIGHBOURS
from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.solving.dealer import deal
from gridgames.solving.hint import Reason, hint_for
from gridgames.solving.review import review
from tests.support import bots
from tests.support.games import board, driven

FAR_AWAY = (60, 61, 62, 70, 71, 72, 80, 81, 82, 90, 91)


@pytest.mark.parametrize("mode", [Mode.EASY, Mode.MEDIUM, Mode.HARD], ids=lambda mode: mode.name)
def test_hints_alone_win_1000_boards_with_no_guess(mode):
    rng = Random(mode.value)
    for _ in range(1000):
        drive = bots.by_hints(deal(mode, rng))
        assert drive.outcome is Outcome.WON
        assert review(drive).guesses == 0


def test_after_lucky_guesses_a_hint_is_still_true_and_needs_only_the_two_rules():
    rng = Random(1)
    for _ in range(60):
        drive = bots.reckless(deal(Mode.HARD, rng), rng, moves=40, is_lucky=True)
        for view in (then.view() for then in drive.replay() if not then.is_over):
            hint = hint_for(view)
            assert hint.reason in (Reason.HOME, Reason.ONE_COUNT, Reason.TWO_COUNTS)
            assert hint.cell not in drive.board.potholes | view.visited
            assert NEIGHBOURS[hint.cell] & view.visited
            assert drive.board.potholes >= set(hint.potholes)
            assert view.visited >= {*hint.counts, *hint.witnesses}
            if hint.reason is Reason.ONE_COUNT:
                assert len(hint.potholes) == view.counts[hint.counts[0]]


def test_flags_change_no_hint():
    drive = driven(board(Mode.EASY, 22, *FAR_AWAY), "E S W")
    hint = hint_for(drive.view())
    assert hint_for(drive.toggle_flag(hint.cell).view()) == hint


def test_a_handmade_board_that_needs_a_guess_gets_an_honest_hint():
    hint = hint_for(driven(board(Mode.EASY, 2, 20, *FAR_AWAY[:9], 22), "E S W").view())
    assert (hint.reason, hint.safe_cell) == (Reason.BEST_GUESS, None)


def test_a_handmade_board_with_no_road_says_so():
    walled_in = board(Mode.EASY, 2, 12, 22, 21, 20, *FAR_AWAY[:7])
    assert hint_for(driven(walled_in, "E S W").view()).reason is Reason.NO_ROAD
