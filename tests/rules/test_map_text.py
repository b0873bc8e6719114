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
    ("typed", "pasted"),
    [
        ("X", "\ufeffX"),
        ("...", "\N{HORIZONTAL ELLIPSIS}"),
        ("O", "\N{NO-BREAK SPACE}O\t\N{ZERO WIDTH SPACE}"),
        ("O", "\N{FULLWIDTH LATIN SMALL LETTER O}"),
        ("X", "\N{CYRILLIC CAPITAL LETTER HA}"),
        ("^", "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}"),
        ("\n", "\r"),
    ],
)
def test_what_phones_and_word_processors_do_to_a_map_makes_no_difference(typed, pasted):
    text = map_of(TRAP).replace(" ", "").replace(typed, pasted)
    assert board_from(text, shows_counts=False)[:3] == TRAP[:3]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([*LINES[:3], "....?.....", *LINES[4:]], "Line 4 has “?”"),
        (["", *LINES[:3], ".........", *LINES[4:]], "Line 5 has 9 cells"),
        ([*LINES[:3], "X.........", *LINES[4:]], "Line 4 has a second start"),
        ([*LINES, ".........."], "Line 11 is one too many"),
        (LINES[1:], "Line 10 is missing"),
        ([" ", ""], "The map is empty"),
        ([*LINES[:3], "....\0.....", *LINES[4:]], "Line 4 has a hidden character, U+0000"),
        ([*LINES[:9], ".........."], "The map has no home"),
        ([LINES[0], *["OOOOOOOOOO"] * 8, LINES[9]], "82 potholes, and 40 is the most. Line 5"),
    ],
)
def test_a_wrong_map_names_its_line(lines, reason):
    with pytest.raises(BadMap) as error:
        board_from("\n".join(lines), shows_counts=True)
    assert reason in str(error.value)
