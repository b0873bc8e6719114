from hypothesis import given

from gridgames.rules.drive import Drive
from gridgames.rules.grid import NEIGHBOURS, Direction
from gridgames.rules.mode import Mode
from gridgames.rules.view import Help
from tests.support import strategies
from tests.support.games import TRAP, board, driven

# The start lights a 3x3 corner, and these wall it in but for row 3, column 3.
YARD = board(Mode.EASY, 3, 13, 23, 30, 31, 32, *range(60, 66))


def test_the_lights_come_on_with_the_first_move():
    before = Drive.on(YARD).ask_hint().view()
    assert (before.counts, before.marked_clear) == ({0: 0}, {1, 10, 11})
    after = driven(YARD, "E").view()
    assert after.counts == {0: 0, 1: 0, 2: 2, 10: 0, 11: 0, 12: 3, 20: 2, 21: 3, 22: 4}
    assert after.marked_clear == after.counts.keys() - {0, 1}


def test_a_drive_from_before_headlights_shows_only_what_it_visits():
    view = driven(YARD, "E", has_headlights=False).view()
    assert (view.counts, view.marked_clear) == ({0: 0, 1: 0}, {2, 10, 11, 12})


@given(strategies.drives())
def test_just_the_neighbours_of_zeros_are_lit(drive):
    zeros = [cell for cell, count in drive.view().counts.items() if count == 0]
    lit = {near for zero in zeros for near in NEIGHBOURS[zero]}
    is_lighting = drive.has_headlights and drive.moves
    assert drive.seen == drive.visited | (lit if is_lighting else set())
    assert drive.seen.isdisjoint(drive.board.potholes)


def test_only_cells_that_were_neither_lit_nor_dotted_are_scored():
    for has_headlights in (True, False):
        steps = driven(YARD, "SE SE SE NW SE", has_headlights).replay()
        assert [step.fog_cells for step in steps] == [0, 0, 0, 1, 1, 1]


def test_home_is_not_scored_but_a_pothole_is():
    assert driven(TRAP, "SE SE SE").fog_cells == 3
    assert driven(TRAP, "E SE SE SE SE SE SE SE SE S").fog_cells == 9


def test_a_hint_stands_over_lit_ground_and_falls_at_a_new_count():
    hinted = driven(YARD, "SE").ask_hint().move(Direction.SE)
    assert (hinted.help, hinted.move(Direction.SE).help) == (Help.NUDGE, Help.NONE)


def test_a_pause_counts_as_two_minutes_at_most():
    drive = Drive.on(YARD).after_thinking(5).after_thinking(3600).after_thinking(-9)
    assert drive.seconds == 125


def test_a_drive_carries_on_from_any_step_before_its_end_with_headlights():
    crash = driven(YARD, "E E E", has_headlights=False)
    assert crash.resumed(1) == driven(YARD, "E")._replace(resumed_at=1)
    assert crash.resumed(99) == driven(YARD, "E E")._replace(resumed_at=2)
