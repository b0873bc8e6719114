import time

import pytest

from gridgames.web.routes import transfers
from tests.support.games import OPEN_ROAD, replay_address
from tests.support.player import Player


@pytest.fixture
def link(player, rig):
    rig(OPEN_ROAD)
    player.open("/").press("quit").press("again", again="yes").drive("SE SE")
    return player.open("/record").press("move-out").page.select_one("a#transfer-link")["href"]


def test_both_devices_become_the_same_player(app, player, link):
    phone = Player(app).open(link)
    assert "1 finished game 1 game in play" in phone.text("main")
    assert "nothing would be replaced" in phone.text("main")
    assert "Classic 1 0" in phone.press("move-in").text("#tallies")
    assert phone.open("/").drive("E").car == player.open("/").car == 23


def test_opening_the_link_changes_nothing_and_says_what_it_would_replace(app, link):
    phone = Player(app).open("/puzzle/easy").drive("E")
    before = phone.session_id
    assert phone.open(link).open(link).text("#replaced") == "1 game in play"
    assert (phone.session_id, phone.open("/puzzle/easy").car) == (before, 1)
    assert before not in phone.open(link).press("move-in").session_id


def test_the_link_works_once(app, link):
    first, second = Player(app).open(link), Player(app).open(link)
    first.press("move-in")
    assert second.press("move-in").response.status_code == 410
    assert second.session_id is None
    assert "has been used" in second.open(link).text("h1")


def test_the_link_lasts_ten_minutes(make_app, monkeypatch):
    player = Player(make_app()).open("/").press("quit").open("/record").press("move-out")
    link, now = player.text("#transfer-link"), time.time()
    for minutes, status in ((9.5, 200), (10.5, 410)):
        monkeypatch.setattr(time, "time", lambda minutes=minutes: now + minutes * 60)
        assert player.open(link).response.status_code == status


def test_the_sessions_id_is_in_no_page_and_the_token_is_not_in_the_store(app, player, link):
    assert player.session_id not in player.response.text + Player(app).open(link).response.text
    assert link.rpartition("/")[2] not in transfers._key(link.rpartition("/")[2])


def test_a_link_that_others_can_reach_comes_with_a_qr_code(make_app):
    player = Player(make_app(GRIDGAMES_PUBLIC_URL="https://games.example")).open("/").press("quit")
    assert player.open("/record").press("move-out").page.select(".qr svg")


def test_each_devices_cookie_is_renewed_whoever_moved_first_that_day(app, player, link):
    Player(app).open(link).press("move-in").open("/").drive("E")
    action, fields = player.open("/").form("compass", direction="E")
    assert "Set-Cookie" in player.client.post(action, data=fields).headers


def test_a_result_that_is_off_the_record_is_still_something_to_lose(app, link):
    phone = Player(app).open(replay_address(OPEN_ROAD)).drive("SE " * 9)
    assert phone.open(link).text("#replaced") == "1 result of shared boards or practice"
