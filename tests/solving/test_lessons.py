import pytest

from gridgames.rules.grid import CELLS
from gridgames.rules.outcome import Outcome
from gridgames.rules.steering import drive_to
from gridgames.solving.lessons import LESSONS, Goal
from gridgames.solving.review import review
from tests.support import bots, pupil
from tests.support.brute_force import around

# For each lesson: ideas that are not enough, and ideas that are once its own is among them.
IDEAS = {
    1: ([pupil.zeros], [pupil.ones]),
    2: ([pupil.zeros], [pupil.ones]),
    3: ([pupil.ones], [pupil.any_count]),
    4: ([pupil.any_count], [pupil.any_count, pupil.one_one]),
    5: ([pupil.any_count, pupil.one_one], [pupil.any_count, pupil.one_two]),
    6: ([pupil.any_count, pupil.one_one], [pupil.zeros, pupil.one_two_one]),
    7: ([pupil.any_count, pupil.pairs_as_shown], [pupil.any_count, pupil.any_pair]),
    8: ([pupil.any_count, pupil.any_pair], [pupil.any_count, pupil.what_if]),
    9: ([pupil.ones], [pupil.any_count]),
    10: ([pupil.zeros], [pupil.zeros, pupil.one_one]),
}


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_is_won_with_its_idea_and_not_without(number):
    too_few, enough = IDEAS[number]
    board = LESSONS[number].board
    assert not pupil.wins(board, too_few)
    assert pupil.wins(board, enough)
    drive = bots.by_hints(board)
    assert (drive.outcome, review(drive).guesses) == (Outcome.WON, 0)


def wins_with_no_guess(drive, most_fog_cells):
    """Every way home over proved cells, by the fog cells that it enters."""
    if drive.view().is_home_in_reach:
        return {(): drive_to(drive, drive.board.home)}
    wins = {}
    counts = drive.view().counts
    edge = {near for cell in counts for near in around(cell)} - counts.keys() - drive.board.potholes
    for cell in edge if drive.fog_cells < most_fog_cells else ():
        if not review(after := drive_to(drive, CELLS[cell])).guesses:
            onward = wins_with_no_guess(after, most_fog_cells)
            wins |= {(cell, *way): won for way, won in onward.items()}
    return wins


@pytest.mark.parametrize(("number", "first_cell"), [(9, 23), (10, 24)])
def test_only_the_cell_that_the_idea_names_makes_par_or_gold(number, first_cell):
    lesson = LESSONS[number]
    wins = wins_with_no_guess(lesson.opening, most_fog_cells=3)
    assert {way[0] for way, drive in wins.items() if not lesson.missed_by(drive)} == {first_cell}
    assert {lesson.missed_by(wins[way]) for way in wins if way[0] != first_cell} == {lesson.goal}


@pytest.mark.parametrize(
    ("flags", "missed"), [((), Goal.FLAG), ((22,), None), ((22, 77), Goal.FLAG)]
)
def test_the_lesson_on_flags_needs_a_right_flag_and_no_wrong_one(flags, missed):
    lesson = LESSONS[2]
    drive = next(iter(wins_with_no_guess(lesson.opening, most_fog_cells=2).values()))
    assert lesson.missed_by(drive._replace(flags=frozenset(CELLS[it] for it in flags))) is missed
