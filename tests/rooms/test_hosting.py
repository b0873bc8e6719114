"""Opening a room, and what its host can do."""

import json
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridgames.rules.board import Board
from gridgames.solving.recipe import DEALT_ON_DEMAND
from gridgames.web.routes.rooms import hosting
from tests.support.games import (
    BOXED_IN_AT_Z,
    OPEN_ROAD,
    PUZZLE,
    TRAP,
    cells,
    driven,
    replay_address,
)
from tests.support.player import Player
from tests.support.rooms import CRASH, HOME, Host
from tests.web.test_fuzz import junk

DAY = 24 * 60 * 60


def test_a_room_opens_in_any_mode_and_is_listed_for_its_host(site):
    host = Player(site)
    for mode in DEALT_ON_DEMAND:
        link = host.open("/rooms").press("open-room", mode=mode).page.select_one("a#room-link")
        guest = Player(site).open(link["href"]).press("join", name="a")
        assert f"The board: {mode}" in guest.text("main")
    assert len(host.open("/rooms").page.select("#hosted a")) == len(DEALT_ON_DEMAND)
    assert "1 player" in host.text("#hosted a")
    assert [len(guest.open("/rooms").page.select(it)) for it in ("#hosted", "#joined a")] == [0, 1]


def test_a_replay_gives_its_board(site):
    assert Host(site, driven(TRAP, CRASH)).joined_by("a").drive(CRASH).state == "lost"


@pytest.mark.parametrize(
    ("mode", "link", "fault"),
    [
        ("daily", "", "Choose a kind"),
        ("hard", replay_address(TRAP)[:-2], "holds no board"),
        ("hard", replay_address(BOXED_IN_AT_Z), "a walk"),
    ],
)
def test_a_wrong_form_says_why_and_keeps_what_was_typed(site, mode, link, fault):
    host = Player(site).open("/rooms").press("open-room", mode=mode, link=link)
    assert (host.response.status_code, host.session_id) == (400, None)
    assert fault in host.text("#problem")
    assert host.page.select_one("#open-room [name=link]")["value"] == link


@pytest.mark.parametrize(
    ("potholes", "shows_counts", "warning"),
    [((1, 10, 11), True, "no road home"), ((1,), True, "a guess"), ((55,), False, "no counts")],
)
def test_an_unfair_board_is_allowed_with_a_warning(site, potholes, shows_counts, warning):
    board = Board(frozenset(cells(*potholes)), shows_counts=shows_counts)
    host = Host(site, board)
    assert warning in host.text("main")
    assert warning in host.joined_by("a").text("#game")
    assert warning not in Host(site, PUZZLE).text("main")


def test_opening_rooms_is_limited_for_a_host_and_for_an_address(site, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_ROOMS", 2)
    monkeypatch.setattr(hosting, "_ROOMS_PER_HOUR", 3)
    host = Host(site)

    def another(player):
        return player.open("/rooms").press("open-room", mode="easy").response.status_code

    assert [another(host), another(host)] == [200, 400]
    assert "Delete one first" in host.text("#problem")
    assert [another(host.do("Delete")), another(Player(site))] == [200, 429]


def test_only_the_host_can_act_or_download(site):
    host = Host(site)
    member = host.joined_by("a").drive(CRASH)
    for client in (member.client, Host(site).client, Player(site).client):
        assert client.get(f"{host.room}/results.csv").status_code == 403
        assert 'id="host"' not in client.get(f"{host.room}/results").text
        for action in ("close", "reopen", "reveal", "hide", "next", "remove", "delete"):
            for send in (client.get, client.post):
                assert send(f"{host.room}/{action}", data={"round": 1}).status_code == 403


def test_closing_stops_joins_and_moves_until_the_room_opens_again(host):
    finisher, driver = host.joined_by("a").drive(HOME), host.joined_by("b").drive("E")
    late = Player(host.app).open(host.room)
    host.do("Close")
    assert "closed" in late.press("join", name="c").text("#problem")
    assert "host has closed" in driver.drive("E").text("#problem")
    assert finisher.reload().state == "won"
    assert host.table() == [("1", "a", "Home"), ("", "b", "Did not finish")]
    host.press("reopen")
    assert driver.reload().drive("E").car == 2


def test_a_removed_player_is_told_and_their_name_is_free(host):
    player = host.joined_by("a").drive("SE SE")
    host.joined_by("b")
    host.remove("a")
    assert "removed you" in player.drive("SE").text("#problem")
    assert host.table() == [("", "b", "Joined")]
    assert host.joined_by("a").state == "playing"


def test_a_new_round_takes_the_same_players_to_a_new_board(host):
    finisher, driver, idle = map(host.joined_by, "abc")
    finisher.drive(CRASH)
    driver.drive("E")
    stage = finisher.client.get(f"{host.room}/stage").text
    host.do("Reveal board").do("Close").follow("Next round")
    form = host.form("next", link=replay_address(OPEN_ROAD))
    host.submit(form).submit(form)

    assert finisher.client.get(f"{host.room}/stage").text != stage
    for late in (driver, idle):
        assert "started round 2, so nothing moved" in late.drive("E").status
        assert late.car == 0
    assert not host.page.select("#heat")
    assert "/r/" not in finisher.follow("Results").response.text
    finisher.follow("Drive round 2").drive("SE " * 9)
    assert host.table() == [("1", "a", "Home"), ("", "b", "Joined"), ("", "c", "Joined")]
    assert host.table("?round=1")[0] == ("", "a", "Pothole")
    assert host.spreadsheet("?round=1")[0]["result"] == "pothole"


def test_the_last_ten_rounds_are_kept(site):
    host = Host(site)
    player = host.joined_by("a")
    for _ in range(11):
        player.open(host.room).press("quit")
        host.start_round(TRAP)
    assert host.table("?round=3") == [("", "a", "Quit")]
    assert host.open(f"{host.room}/results?round=2").response.status_code == 404
    rows = site.config["STORE"].read_rows(f"gridgames:room:{host.code}")
    (seat,) = (json.loads(data) for name, data in rows.items() if name.startswith("seat:"))
    assert len(seat["scores"]) == 10


def test_deleting_leaves_no_rows_and_the_room_says_so(host):
    player = host.joined_by("a").drive("E")
    assert not host.do("Delete").page.select("#hosted")
    assert "deleted" in player.drive("E").text("#problem")
    assert player.response.status_code == 410
    assert host.app.config["STORE"].read_rows(f"gridgames:room:{host.code}") == {}


def test_a_room_and_its_keys_last_30_days_from_its_last_use(site, set_clock, monkeypatch):
    start = time.time()

    def go_to(day, date):
        set_clock(f"{date}T12:00Z")
        monkeypatch.setattr(time, "time", lambda: start + day * DAY)

    go_to(0, "2099-01-01")
    host = Host(site)
    player = host.joined_by("a")
    go_to(30, "2099-01-31")
    player.drive("E")
    go_to(60, "2099-03-02")
    assert (len(host.spreadsheet()), player.reload().car) == (1, 1)
    for day, date in ((60.6, "2099-03-03"), (70, "2099-03-12")):  # before and after the rows go
        go_to(day, date)
        assert player.reload().text("h1") == "This room has expired"
    assert not host.open("/rooms").page.select("#hosted")


def test_redis_is_told_when_to_forget_a_room(make_app, redis_server):
    host = Host(make_app(GRIDGAMES_REDIS_URL=redis_server.url))
    host.joined_by("a").drive(CRASH)
    with closing(redis_server.client()) as redis:
        assert 30 * DAY < redis.ttl(f"gridgames:room:{host.code}") <= 31 * DAY


def test_a_transfer_carries_the_hosts_key(site):
    host = Host(site)
    link = host.submit(("/record/move", {})).page.select_one("a#transfer-link")["href"]
    phone = Player(site).open(link)
    assert "host's key to 1 room" in phone.text("main")
    assert phone.press("move-in").open(f"{host.room}/results").page.select("#host")


def test_a_room_of_format_1_still_opens_and_a_newer_one_is_left_alone(player, set_clock):
    set_clock("2026-12-25T12:00Z")
    kept = json.loads((Path(__file__).parents[1] / "kept" / "room-1.json").read_text("utf-8"))
    store, group = player.client.application.config["STORE"], "gridgames:room:CDFHJK"
    store.swap_rows(group, {}, {name: it.encode() for name, it in kept.items()}, lifetime=60)

    assert "taken" in player.open("/room/CDFHJK").press("join", name="ZOË").text("#problem")
    player.press("join", name="c").press("quit").follow("Results")
    assert player.text("#results tbody tr").startswith("1 Zoë Home")
    assert "b Driving" in player.text("#results")
    assert "Zoë Pothole" in player.follow("1").text("#results")
    assert player.follow("2").page.select_one(".won a")["href"].startswith("/r/222m5gfe2g2j")

    newer = kept["room"].replace('"version":1', '"version":2').encode()
    store.swap_rows(group, {}, {"room": newer})
    assert "newer version" in player.open("/room/CDFHJK").text("#problem")


@pytest.fixture
def fuzzed(site):
    return Host(site)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["", "/results", "/results.csv", "/next", "/remove", "/hide"]),
    st.dictionaries(st.sampled_from(["name", "ticket", "seat", "round", "mode", "link"]), junk),
)
def test_no_form_breaks_a_real_room(fuzzed, page, fields):
    for client in (fuzzed.client, Player(fuzzed.app).client):
        for method in ("GET", "POST"):
            options = {"method": method, "query_string": fields, "data": fields}
            assert client.open(fuzzed.room + page, **options).status_code < 500
