import pytest
from hypothesis import given

from gridgames.rules.map_text import BadMap, board_from, map_of
from tests.support import strategies
from tests.support.games import TRAP

LINES = map_of(TRAP).splitlines()


@given(strategies.boards())
def test_a_map_gives_back_its_board(board):
    read = board_from(map_of(board), board.shows_counts)
    assert read[:4] == board[:4]


def test_spaces_case_underscores_and_line_ends_make_no_difference():
    text = "\r\n".join(["", *LINES, ""]).lower().replace(" ", "").replace(".", "_")
    assert board_from(text, shows_counts=False).potholes == TRAP.potholes


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([*LINES[:3], "....?.....", *LINES[4:]], "Line 4 has “?”"),
        (["", *LINES[:3], ".........", *LINES[4:]], "Line 5 has 9 cells"),
        ([*LINES[:3], "X.........", *LINES[4:]], "Line 4 has a second start"),
        ([*LINES, ".........."], "Line 11 is one too many"),
        (LINES[1:], "The map has 9 lines"),
        ([*LINES[:9], ".........."], "The map has no home"),
        ([LINES[0], *["OOOOOOOOOO"] * 8, LINES[9]], "82 potholes, and 40 is the most"),
    ],
)
def test_a_wrong_map_names_its_line(lines, reason):
    with pytest.raises(BadMap) as error:
        board_from("\n".join(lines), shows_counts=True)
    assert reason in str(error.value)
