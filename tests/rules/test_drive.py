import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames.rules.drive import MOVE_LIMIT, Drive
from gridgames.rules.grid import Direction
from gridgames.rules.outcome import Outcome
from gridgames.rules.refusal import Refused
from tests.support import strategies
from tests.support.games import ESCORT, OPEN_ROAD, TRAP, board, cells, driven


@given(strategies.drives(), st.sampled_from(Direction))
def test_a_move_goes_one_cell_or_is_refused_for_a_true_reason(drive, direction):
    row = drive.car.row + ("S" in direction.name) - ("N" in direction.name)
    column = drive.car.column + ("E" in direction.name) - ("W" in direction.name)
    if drive.is_over or not (0 <= row <= 9 and 0 <= column <= 9):
        with pytest.raises(Refused, match="over" if drive.is_over else f"edge-{direction.name}"):
            drive.move(direction)
        return
    after = drive.move(direction)
    assert (after.car.row, after.car.column) == (row, column)
    assert (after.outcome is Outcome.LOST) == (after.car in drive.board.potholes)
    assert (after.outcome is Outcome.WON) == (after.car == drive.board.home)


@given(strategies.finished_drives)
def test_a_replay_arrives_at_the_same_drive(drive):
    steps = list(drive.replay())
    assert steps[-1] == drive
    assert [step.car for step in steps] == drive.view().route()


@given(strategies.drives())
def test_the_view_shows_potholes_only_at_the_end_or_after_a_meeting(drive):
    is_shown = drive.is_over or drive.met_on_move
    assert drive.view().shown_potholes == (drive.board.potholes if is_shown else set())


def test_a_move_leaves_the_old_drive_as_it_was():
    before = driven(TRAP, "SE SE")
    assert before.move(Direction.SE).outcome is Outcome.LOST
    assert before == driven(TRAP, "SE SE")


def test_the_move_limit_ends_a_game_as_quit():
    drive = driven(OPEN_ROAD, "E W " * (MOVE_LIMIT // 2 - 1) + "E")
    assert not drive.is_over
    assert drive.move(Direction.W).outcome is Outcome.QUIT


def test_reaching_home_on_the_last_allowed_move_wins():
    drive = driven(OPEN_ROAD, "E W " * 995 + "E S " + "SE " * 8)
    assert (len(drive.moves), drive.outcome) == (MOVE_LIMIT, Outcome.WON)


def test_the_wanderer_writes_one_letter_a_turn_then_leaves():
    drive = Drive.on(ESCORT)
    assert (drive.view().trail, drive.view().wanderer) == ((), None)
    for turn in range(1, 29):
        drive = drive.move(Direction.S if turn % 2 else Direction.N)
        assert drive.view().trail == ESCORT.walk[:turn]
        assert drive.view().wanderer == (ESCORT.walk[turn - 1] if turn <= 26 else None)


@pytest.mark.parametrize(
    ("directions", "met_on_move"),
    [
        ("E E E", 3),  # it steps onto the car
        ("S NE E E", 4),  # the car drives onto it, and they would otherwise pass each other
        ("S N S N E E E", None),  # the car is only on its letters
    ],
)
def test_they_meet_on_sharing_a_cell_after_either_move(directions, met_on_move):
    assert driven(ESCORT, directions).met_on_move == met_on_move


def test_the_wanderer_can_be_caught_at_its_last_letter_but_not_after():
    trapped = board(ESCORT.mode, *ESCORT.potholes, walk=(7, 6, 5, 4, 3, 13, 23, 22, 21, 11, 12, 2))
    assert driven(trapped, "E W " * 5 + "S NE E").met_on_move == 13
    assert driven(trapped, "E W " * 6 + "E E").met_on_move is None


def test_the_wanderer_takes_no_step_after_a_crash():
    crash = driven(ESCORT, "S S S S S S")
    assert (crash.outcome, crash.view().trail) == (Outcome.LOST, cells(5, 4, 3, 2, 12))


@pytest.mark.parametrize(("last", "route"), [(0, [12]), (1, [11, 12]), (9, [0, 11, 12])])
def test_a_route_has_as_many_moves_as_were_asked_for(last, route):
    assert driven(OPEN_ROAD, "SE E").view().route(last) == route
