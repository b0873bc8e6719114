"""Someone else's replay, the drive that answers it, and the link that shows both."""

from datetime import date

import pytest

from gridgames.links.codes import encode
from gridgames.solving.dealer import deal_daily
from tests.support import bots
from tests.support.games import ALLEY, OPEN_ROAD, TRAP, driven, replay_address

pytestmark = pytest.mark.one_store

SLOW_WIN = driven(OPEN_ROAD, "E S " + "SE " * 8)


def test_a_replay_opens_as_an_invitation_with_driving_first(watcher):
    watcher.open(replay_address(bots.by_hints(ALLEY)))
    assert "To beat: home" in watcher.text("#intro")
    assert "0 guesses" in watcher.text("#intro")
    assert watcher.page.select("#game .button")[0].text == "Drive this board yourself"
    assert watcher.page.select_one(".main").text == "Drive this board yourself"
    assert (watcher.car, watcher.potholes) == (0, set())


@pytest.mark.parametrize(
    ("directions", "verdict"),
    [
        ("SE " * 9, "You did better, with 8 fog cells to 9."),
        ("S S S S S", "They did better, by getting home."),
    ],
)
def test_the_ending_says_who_did_better_and_why(player, directions, verdict):
    player.open(replay_address(SLOW_WIN)).follow("Drive this board yourself").drive(directions)
    assert player.text("#rival h2") == player.text(".news .verdict") == verdict
    link = player.page.select_one("#rival a")["href"]
    assert link == f"{player.replay_link}?vs={encode(SLOW_WIN)}"
    assert player.open(replay_address(OPEN_ROAD)).text("#rival h2") == verdict


def test_the_link_sent_back_shows_both_cars_step_by_step_on_any_server(watcher):
    crash = driven(OPEN_ROAD, "S S S S S")
    watcher.open(f"{replay_address(crash)}?vs={encode(SLOW_WIN).upper()}.")
    assert "Blue did better" in watcher.text("#rival")
    places = [(watcher.follow("Next").car, *watcher.cells("[data-rival]")) for _ in range(9)]
    assert places[:2] == [(10, 1), (20, 11)]
    assert (places[-1], watcher.potholes) == ((50, 88), set())
    assert watcher.follow("Last").potholes == OPEN_ROAD.potholes - {50}
    assert len(watcher.page.select_one("#rival-tracks")["points"].split()) == 11
    assert "vs=" in watcher.page.select_one("a#step-link")["href"]


@pytest.mark.parametrize("other", [driven(TRAP, "SE SE SE"), OPEN_ROAD], ids=["board", "unplayed"])
def test_codes_of_different_boards_are_explained(watcher, other):
    watcher.open(f"{replay_address(SLOW_WIN)}?vs={encode(other)}")
    assert watcher.response.status_code == 400
    assert "not drives of the same board" in watcher.text("#problem")


def test_a_dailys_replay_leads_to_the_daily_itself_which_counts(player, set_clock):
    set_clock("2027-01-05T12:00Z")
    theirs = bots.by_hints(deal_daily(date(2027, 1, 5)))
    player.open(replay_address(theirs)).follow("Drive this board yourself").drive("SE")
    assert "They did better" in player.open("/daily").press("quit").text("#rival")
    assert "Daily puzzle 1 0" in player.open("/record").text("#tallies")


def test_nobody_is_their_own_rival(player):
    player.open(replay_address(TRAP)).drive("SE SE SE")
    assert not player.open(f"{player.replay_link}/drive").page.select("#rival")


def test_a_second_go_at_a_seen_board_is_practice_and_beats_nobody(player):
    player.open(f"{replay_address(SLOW_WIN)}/drive").press("quit").press("restart").drive("SE " * 9)
    assert player.text("#rival h2").startswith("No contest")
    assert "on a board already seen" in player.open(player.replay_link).text("#intro")


def test_finishing_someones_drive_for_them_beats_nobody(player):
    timed = SLOW_WIN._replace(seconds=300)
    player.open(f"{replay_address(timed)}/drive?from=9").drive("SE")
    assert (
        player.open(f"{player.replay_link}?vs={encode(timed)}").text("#rival h2").startswith("No")
    )


def test_on_a_daily_the_first_attempt_is_the_one_that_is_compared(player):
    theirs = bots.by_hints(deal_daily(date(2026, 12, 1)))
    first = player.open(f"/daily/2026-12-01?vs={encode(theirs)}").press("quit").text("#rival")
    assert player.press("again", again="yes").drive("SE").press("quit").text("#rival") == first
    assert "Practice" in player.open(player.replay_link).text("h1")
