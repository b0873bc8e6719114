import pytest

from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, Direction
from gridgames.rules.outcome import Outcome
from tests.support.games import ESCORT, cells


def test_a_board_has_its_own_start_home_and_number_of_potholes():
    board = Board(frozenset(CELLS[30:43]), CELLS[25], CELLS[14], shows_counts=True)
    drive = Drive.on(board)
    assert (board.flaw, drive.view().pothole_count, drive.view().counts) == (None, 13, {25: 3})
    assert drive.move(Direction.NW).outcome is Outcome.WON


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (Board(frozenset(), CELLS[5], CELLS[5]), "the start and home are the same cell"),
        (Board(frozenset(cells(99))), "there is a pothole on home, at row 9, column 9"),
        (Board(frozenset(cells(0))), "there is a pothole on the start, at row 0, column 0"),
        (Board(frozenset(CELLS[20:61])), "it has 41 potholes, and 40 is the most"),
        (ESCORT._replace(walk=cells(1, 11, 10, 0)), "the wanderer writes fewer than 12 letters"),
        (
            ESCORT._replace(potholes=frozenset(cells(13))),
            "the wanderer crosses the start, home or a pothole at row 1, column 3",
        ),
    ],
)
def test_an_illegal_board_says_why(board, reason):
    assert board.flaw == reason
