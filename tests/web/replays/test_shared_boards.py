from random import Random

import pytest

from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from tests.support.games import OPEN_ROAD, PUZZLE, TRAP, driven, replay_address
from tests.support.player import Player

pytestmark = pytest.mark.one_store


def test_a_replays_board_can_be_driven_without_losing_your_own_game(player, rig):
    rig(OPEN_ROAD)
    player.open("/").drive("E E")
    player.open(replay_address(driven(TRAP, "SE SE SE"))).follow("Drive this board yourself")
    assert (player.car, player.potholes) == (0, set())
    assert player.drive("SE SE SE").state == "lost"
    player.press("again", again="yes")
    assert (player.url, player.car) == ("/?note=own&turn=2", 2)
    assert "This is your own game" in player.status
    assert not player.open("/record").page.select("#latest")


@pytest.mark.parametrize("address", ["/", "/puzzle/hard", "/guided"])
def test_a_new_shared_board_is_the_same_for_everyone(app, player, watcher, address):
    link = player.open(address).follow("Share a new board").text("#board-link")
    assert player.session_id is None
    friends = [friend.open(link).press("quit") for friend in (Player(app), watcher)]
    assert friends[0].potholes == friends[1].potholes != set()
    assert friends[0].press("again", again="yes").form("quit")[0] == address


def test_a_finished_boards_link_shows_the_result_and_offers_the_board_again(player):
    link = replay_address(TRAP)
    assert player.open(f"{link}?step=5").drive("SE").open(link).car == 11
    result = player.drive("SE SE").replay_link
    assert (player.open(link).state, player.replay_link) == ("lost", result)
    player.press("restart")
    assert (player.state, player.car, player.potholes) == ("playing", 0, set())


def test_the_form_that_restarted_a_board_does_not_do_so_twice(player):
    restart = player.open(replay_address(TRAP)).press("quit").form("restart")
    assert player.submit(restart).drive("SE SE SE").submit(restart).state == "lost"


def test_a_yes_for_some_other_game_does_nothing(player):
    player.open("/").press("quit").open(replay_address(TRAP)).press("quit")
    assert player.press("again", again="yes", game="other").open("/").state == "quit"


def test_yes_on_a_shared_board_does_not_land_on_a_finished_game(player):
    player.open("/puzzle/easy").press("quit")
    yes = player.open(replay_address(PUZZLE)).press("quit").form("again", again="yes")
    assert (player.submit(yes).form("quit")[0], player.state) == ("/puzzle/easy", "playing")
    assert player.drive("E").submit(yes).car == 1


def test_finished_shared_boards_are_dropped_before_one_in_play(player):
    links = [replay_address(deal(Mode.EASY, Random(seed))) for seed in range(14)]
    player.open(links[0]).drive("E")
    for link in links[1:]:
        player.open(link).press("quit")
    assert player.open(links[0]).car == 1
    assert [player.open(link).state for link in links[1:]] == ["playing"] * 2 + ["quit"] * 11


def test_one_board_is_one_game_by_whatever_link(player):
    player.open(replay_address(TRAP)).drive("E")
    player.open(replay_address(driven(TRAP, "SE SE SE"))).follow("Drive this board yourself")
    assert player.drive("E").open(replay_address(TRAP)).car == 2


@pytest.mark.parametrize(
    ("settings", "host", "base", "is_warned"),
    [
        ({}, "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ({}, "[::1]:8000", "http://[::1]:8000", True),
        ({}, "games.example", "http://games.example", False),
        ({"GRIDGAMES_PUBLIC_URL": "https://a.example/"}, "localhost", "https://a.example", False),
    ],
)
def test_a_link_has_the_right_host_and_warns_if_it_is_local(
    make_app, settings, host, base, is_warned
):
    address = replay_address(driven(TRAP, "SE SE SE"))
    watcher = Player(make_app(**settings)).open(address, base_url=f"http://{host}")
    assert watcher.replay_link == watcher.text("#replay-link") == base + address
    assert ("only on this computer" in watcher.text(".share")) == is_warned


@pytest.mark.parametrize(
    ("host", "codes"),
    [("games.example", 1), ("localhost", 0), ("a." * 2000 + "b", 0)],
    ids=["public", "local", "overlong"],
)
def test_a_board_that_others_can_reach_comes_with_a_qr_code(watcher, host, codes):
    watcher.open(replay_address(TRAP) + "/share", headers={"Host": host})
    assert (watcher.response.status_code, len(watcher.page.select(".qr svg"))) == (200, codes)
