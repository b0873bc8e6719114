import pytest

from gridgames.rules.outcome import Outcome
from gridgames.solving.lessons import LESSONS
from gridgames.solving.review import review
from tests.support import bots, pupil

# For each lesson: ideas that are not enough, and ideas that are once its own is among them.
IDEAS = {
    1: ([], [pupil.zeros]),
    2: ([pupil.zeros], [pupil.ones]),
    3: ([pupil.ones], [pupil.any_count]),
    4: ([pupil.any_count], [pupil.any_count, pupil.one_one]),
    5: ([pupil.any_count, pupil.one_one], [pupil.any_count, pupil.one_two]),
    6: ([pupil.any_count, pupil.one_one], [pupil.zeros, pupil.one_two_one]),
    7: ([pupil.any_count, pupil.pairs_as_shown], [pupil.any_count, pupil.any_pair]),
    8: ([pupil.any_count, pupil.any_pair], [pupil.any_count, pupil.what_if]),
}


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_is_won_with_its_idea_and_not_without(number):
    too_few, enough = IDEAS[number]
    board = LESSONS[number].board
    assert not pupil.wins(board, too_few)
    assert pupil.wins(board, enough)
    drive = bots.by_hints(board)
    assert (drive.outcome, review(drive).guesses) == (Outcome.WON, 0)
