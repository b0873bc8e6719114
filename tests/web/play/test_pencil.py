import pytest

from tests.support.games import ALLEY, OPEN_ROAD, driven, replay_address

pytestmark = pytest.mark.one_store


def marks(player):
    return {cell: player.board[cell]["data-mark"] for cell in player.cells("[data-mark]")}


@pytest.fixture
def driver(player):
    return player.open(replay_address(ALLEY)).drive("SE")


def test_a_cell_goes_round_both_marks_and_none_and_says_so(driver):
    assert marks(driver.tap(23, do="mark")) == {23: "pothole"}
    assert "maybe a pothole" in driver.board[23]["aria-label"]
    assert "maybe clear" in driver.tap(23, do="mark").status
    assert marks(driver.reload()) == {23: "clear"}
    assert marks(driver.tap(23, do="mark")) == {}


def test_a_mark_never_stops_the_car_and_goes_once_its_cell_is_seen(driver):
    driver.tap(23, do="mark").tap(55, do="mark").tap(23)
    assert (driver.car, marks(driver)) == (23, {55: "pothole"})


def test_one_press_wipes_the_marks_and_leaves_the_flags(driver):
    assert driver.page.select("#wipe[hidden]")
    driver.tap(23, do="mark").tap(55, do="mark").tap(22, do="flag")
    assert not driver.page.select("#wipe[hidden]")
    assert (marks(driver.press("wipe")), driver.cells("[data-flag]")) == ({}, [22])


@pytest.mark.parametrize("cell", [0, 2, 11, 99], ids=["visited", "lit", "car", "home"])
def test_only_fog_takes_a_mark(driver, cell):
    assert "Only a fog cell" in driver.tap(cell, do="mark").status


def test_a_board_with_no_counts_takes_none(player):
    action, fields = player.open(replay_address(OPEN_ROAD)).form("compass")
    player.submit((action, fields | {"do": "mark", "row": 5, "column": 5}))
    assert "for the puzzles" in player.status


def test_marks_are_not_in_the_link(driver):
    link = driver.tap(23, do="mark").press("quit").replay_link
    assert link.endswith(replay_address(driven(ALLEY, "SE").quit()))
