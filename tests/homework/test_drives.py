import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames.rules.drive import Drive
from gridgames.rules.grid import Direction
from gridgames.rules.refusal import Refused
from gridgames.rules.transcripts import drive_transcript
from tests.homework.programs import AGAIN, DIAGONAL, checked, game, matrix, packed, road, rules
from tests.support.games import TRAP

POTHOLES = [5, 22, 48, 61, 97]


def printed(*grids):
    return "\n".join(map(packed, grids))


@given(st.lists(st.sampled_from([*Direction, Direction.SE, Direction.S]), max_size=30))
def test_our_own_transcripts_pass(moves):
    drive = Drive.on(TRAP)
    for move in moves:
        try:
            drive = drive.move(move)
        except Refused:
            continue
    report = checked(drive_transcript(drive if drive.is_over else drive.quit()))
    assert (report.exercise, report.faults) == ("drive", [])
    assert [list(run.path) for run in report.runs] == [drive.view().route()]


@pytest.mark.parametrize("again", [AGAIN, "\n"])
@pytest.mark.parametrize(
    "text",
    [
        game(DIAGONAL),
        game([0, 0, 11, 1, 0, 11, 22]),
        printed(road(0), road(11), road(22, O=POTHOLES)),
        printed(road(0), road(1, O=POTHOLES)),
        printed(road(0), road(11), road(None, O=POTHOLES)),
        printed(road(0), road(11), road(None, X=POTHOLES)),
        printed(road(0), road(11), road(22), road(22, O=POTHOLES), road(22, O=POTHOLES)),
        printed(road(0), road(11, o=[0]), road(22, o=[0, 11]), road(33, o=[0, 11, 22])),
        game([*DIAGONAL[:-1], None]),
        game(DIAGONAL) + "The potholes were:\n" + printed(road(None, O=POTHOLES)),
        printed(road(0), road(11), road(22, O=POTHOLES[:1]), road(22, O=POTHOLES)),
        printed(road(0), road(11), road(None, O=[22]), road(None, O=POTHOLES)),
        printed(road(0), road(11, x=[0]), road(22, x=[0, 11])),
    ],
    ids=[
        *("won", "back to the start", "potholes at the end", "crash next door", "car hidden"),
        *("potholes as X", "end shown twice", "a trail", "home hides the car"),
        *("a map after a win", "more at a second look", "a crash and a map", "a trail of x"),
    ],
)
def test_sound_games_with_or_without_words_between(text, again):
    report = checked(text + again + text)
    assert (report.exercise, len(report.runs), report.faults) == ("drive", 2, [])
    assert rules(report.notes) == ["cannot-show"]


@pytest.mark.parametrize(
    ("text", "rule", "run", "line"),
    [
        (game([11, 22]), "start", 1, 2),
        (game([0, 11, 14]), "long-move", 1, 26),
        (game([0, 9]), "long-move", 1, 13),
        (game([0, None, 11]), "one-car", 1, 13),
        (printed(road(0), road(11, X=[0]), road(22, X=[0, 11])), "one-car", 1, 13),
        (printed(matrix({0: "X"}, "_")), "home", 1, 10),
        (printed(matrix({0: "X", 90: "^"}, "_")), "home", 1, 10),
        (printed(matrix({0: "@", 99: "H"}, "_")), "one-car", 1, 1),
        (printed(road(0, O=POTHOLES)), "pothole-shown", 1, 1),
        (printed(road(0), road(11, O=[61]), road(22)), "pothole-shown", 1, 18),
        (game([0, 11, 22]) + AGAIN + game([22, 33]), "no-reset", 2, 39),
        (game(DIAGONAL) + game([88, 77]), "no-reset", 2, 127),
        (printed(matrix({0: "X", 63: "^"}, "_", 8, 8)), "size", 1, 1),
        (game([0, 11])[:-33], "cut-off", 1, 19),
    ],
    ids=range(14),
)
def test_each_fault(text, rule, run, line):
    report = checked(text)
    (fault,) = report.faults
    assert (report.exercise, fault.rule, fault.run, fault.line) == ("drive", rule, run, line)


def test_one_game_cannot_show_a_reset():
    assert rules(checked(game(DIAGONAL)).shortfalls) == ["one-game"]


def test_a_last_look_after_declining_to_play_again_is_no_new_game():
    report = checked(
        game([0, 11, 22]) + "Play again? (yes/no) no\n" + printed(road(22, O=POTHOLES))
    )
    assert (len(report.runs), report.faults) == (1, [])


def test_a_menu_that_always_offers_another_game_does_not_start_one():
    report = checked(game(DIAGONAL, prompt="Move, or R to play again:\n"))
    assert (len(report.runs), report.faults) == (1, [])
