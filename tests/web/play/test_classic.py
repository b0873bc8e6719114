import re

import pytest
from bs4 import BeautifulSoup

from tests.support.games import OPEN_ROAD, TRAP
from tests.support.player import Player


def test_the_page_opens_ready_to_drive_and_sets_no_cookie(player):
    player.open("/")
    assert player.status == "Welcome to Pothole Driving! Get home while avoiding potholes!"
    assert "compass" in player.text(".how")
    assert [td.text for td in player.board] == ["X", *[""] * 98, "^"]
    assert [td["data-cell"] for td in player.board] == ["car", *["unknown"] * 98, "home"]
    buttons = player.page.select("form#compass button[name=direction]")
    assert [button["value"] for button in buttons] == ["NW", "N", "NE", "W", "E", "SW", "S", "SE"]
    assert "dealt again" in player.text("#rules")
    assert player.form("compass") == ("/", {"game": "new", "turn": "0"})
    assert player.session_id is None


def test_each_button_moves_the_car_one_cell(player, rig):
    rig(OPEN_ROAD)
    player.open("/")
    cells = [player.drive(way).car for way in ["SE", "E", "S", "SW", "W", "NE", "N", "NW"]]
    assert cells == [11, 12, 22, 31, 30, 21, 11, 0]


def test_reaching_home_wins_and_shows_the_potholes_and_the_route(player, rig):
    rig(OPEN_ROAD)
    player.open("/").drive("SE " * 9)
    assert (player.state, player.car, player.potholes) == ("won", 99, OPEN_ROAD.potholes)
    assert player.cells("[data-cell=visited]") == list(range(0, 99, 11))
    assert player.page.select_one("#tracks")["points"] == " ".join(f"{n},{n}" for n in range(10))
    assert "Would you like to play again?" in player.text("#again")


def test_a_pothole_loses_and_the_car_goes_no_further(player, rig):
    rig(TRAP)
    player.open("/").drive("SE SE SE")
    assert player.status.startswith("OH NO! POTHOLE!")
    assert (player.state, player.cells("[data-cell=crash]")) == ("lost", [33])
    assert player.potholes == TRAP.potholes - {33}
    assert player.drive("SE").car == 33


def test_the_player_can_quit_before_the_first_move(player):
    player.open("/").press("quit")
    assert (player.state, len(player.potholes)) == ("quit", 5)


@pytest.mark.parametrize(
    ("direction", "why"),
    [("N", "north: that is off"), ("SW", "south-west"), ("UP", "Unknown"), ("", "Unknown")],
)
def test_a_bad_move_says_why_and_stores_nothing(player, direction, why):
    player.open("/").press("compass", direction=direction)
    assert why in player.status
    assert (player.car, player.turn, player.session_id) == (0, 0, None)


def test_a_note_shows_only_on_its_own_turn_and_only_from_the_list(player, rig):
    rig(OPEN_ROAD)
    noted = player.open("/").drive("E N").url
    assert noted == "/?note=edge-N&turn=1"
    assert "can't" not in player.drive("E").open(noted).status
    assert "anything" not in player.open("/?note=anything&turn=2").response.text


def test_yes_deals_a_new_board(player):
    boards = set()
    player.open("/")
    for _ in range(3):
        boards.add(frozenset(player.press("quit").potholes))
        player.press("again", again="yes")
        assert (player.state, player.car, player.potholes) == ("playing", 0, set())
    assert len(boards) == 3


def test_no_says_goodbye_and_keeps_the_link_and_a_way_back(player):
    link = player.open("/").press("quit").replay_link
    player.press("again", again="no")
    assert player.status.startswith("Goodbye!")
    assert player.replay_link == link
    assert player.press("again", again="yes").state == "playing"


def test_play_again_never_discards_a_live_game(player, rig):
    rig(OPEN_ROAD)
    assert player.open("/").drive("SE").press("compass", again="yes").car == 11


def test_nothing_sent_during_play_depends_on_the_potholes(app, rig):
    def pages(board):
        rig(board)
        player = Player(app).open("/")
        sent = [player.drive(way).response for way in ("SE", "E", "N", "N")]
        return [re.sub('"game" value="\\w+"', "", r.text) + str(r.headers) for r in sent]

    assert pages(OPEN_ROAD) == pages(TRAP)


def test_a_reload_or_a_restart_keeps_the_game(player, rig, make_app, store_settings):
    rig(OPEN_ROAD)
    player.open("/").drive("SE E")
    assert player.reload().car == 12
    assert player.another_tab(make_app(**store_settings)).drive("E").car == 13


def test_two_browsers_have_two_games(app, rig):
    rig(OPEN_ROAD)
    one, other = Player(app).open("/").drive("E"), Player(app).open("/").drive("S")
    assert (one.reload().car, other.reload().car) == (1, 10)


def test_a_post_redirects_or_answers_a_script_with_the_game_alone(player, rig):
    rig(OPEN_ROAD)
    action, fields = player.open("/").drive("E").form("compass", direction="E")
    fragment = player.client.post(action, data=fields, headers={"X-Fragment": "game"})
    (game,) = BeautifulSoup(fragment.text, "html.parser").find_all(recursive=False)
    assert (fragment.status_code, game) == (200, player.reload().page.select_one("#game"))

    action, fields = player.form("compass", direction="E")
    answer = player.client.post(action, data=fields)
    assert (answer.status_code, answer.location) == (303, "/")


def test_at_2000_moves_the_game_ends_as_quit_with_a_small_replay(watcher, rig):
    rig(OPEN_ROAD)
    action, fields = watcher.open("/").drive("E").form("compass")
    for turn in range(1, 2000):
        watcher.client.post(action, data=fields | {"turn": turn, "direction": "EW"[turn % 2]})
    assert watcher.reload().state == "quit"
    assert "2,000 moves" in watcher.status
    watcher.open(watcher.replay_link + "?step=2000")
    assert len(watcher.page.select("#steps li")) == 2001
    assert len(watcher.response.data) < 300_000
