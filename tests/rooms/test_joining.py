"""Finding a room, and getting a seat in it."""

from urllib.parse import urlencode

import pytest

from gridgames.rooms import seats
from gridgames.web.rooms import visit as room_visit
from tests.support.player import Player
from tests.support.rooms import CRASH, Host, failing_writes
from tests.support.threads import at_once


@pytest.fixture
def three_places(monkeypatch):
    monkeypatch.setattr(seats, "MOST_PLAYERS", 3)


def test_a_code_or_link_leads_to_the_room_however_it_is_typed(site):
    host, guest = Host(site), Player(site)
    code, lower = host.code, host.code.lower()
    misread = code.translate(str.maketrans("2568V", "ZSGBU"))
    for typed in (
        code,
        lower,
        misread,
        f" {lower[:3]} {code[3:]}",
        f"https://a.example{host.room}",
    ):
        for address in (f"/open?link={typed}", f"/room?code={typed}"):
            assert guest.open(address).text("h1") == f"Room {code}"
    for tail in ("?note=begun", "#rules", "/results?round=1", "."):
        for link in (f"http://a.example/rooms{host.room}{tail}", f"a.example/rooms/{code}{tail}"):
            assert guest.open(f"/room?{urlencode({'code': link})}").text("h1") == f"Room {code}"
    for address in (
        f"/rooms/{lower}",
        host.room.upper(),
        host.room.lower(),
        f"{host.room}).",
        f"{host.room}/",
    ):
        assert guest.open(address).page.select("form#join")


@pytest.mark.parametrize(
    ("address", "typed"), [("/room/cdfhjk", "CDFHJK"), ("/room?code=a!", "a!")]
)
def test_an_unknown_room_says_so_and_keeps_the_code(site, address, typed):
    guest = Player(site).open(address)
    assert (guest.response.status_code, guest.text("h1")) == (404, "No such room")
    assert guest.page.select_one("#code")["value"] == typed


def test_a_taken_or_long_name_is_asked_for_again(host):
    host.joined_by("Zoë")
    for name, fault in (("ZOE\u0308 ", "taken"), ("z" * 25, "too long")):
        guest = host.joined_by(name)
        assert fault in guest.text("#problem")
        assert guest.page.select_one("#join #name")["value"] == name
    assert guest.press("join", name="Zoe").state == "playing"
    assert len(host.table()) == 2


def test_a_join_whose_answer_was_lost_finds_its_seat(host):
    form = Player(host.app).open(host.room).form("join", name="a")
    Player(host.app).submit(form)
    Player(host.app).submit(form).drive(CRASH)
    assert host.table() == [("", "a", "Pothole")]


def test_a_player_with_a_cookie_is_seated_by_the_form_alone(site):
    host = Host(site)
    action, fields = host.open(host.room).form("join", name="a")
    assert host.client.post(action, data=fields).status_code == 303
    assert host.table() == [("", "a", "Joined")]


def test_a_player_has_one_seat_whatever_their_tabs_send(host):
    tab = Player(host.app).open("/").drive("E").open(host.room)
    tabs = [tab, tab.another_tab()]
    at_once(*(lambda it=it: it.press("join", name=str(id(it))) for it in tabs))
    assert [it.state for it in tabs] == ["playing"] * 2
    assert len(host.table()) == 1


def test_of_several_who_take_one_name_at_once_one_gets_it(host):
    guests = at_once(*[lambda: host.joined_by("a")] * 6)
    assert sorted(it.response.status_code for it in guests) == [200, *[400] * 5]
    assert len(host.table()) == 1


def test_the_last_places_go_once_and_a_removal_frees_one(host, three_places):
    guests = [Player(host.app).open(host.room) for _ in range(8)]
    at_once(*(lambda it=it: it.press("join", name=str(id(it))) for it in guests))
    late = [it for it in guests if it.response.status_code == 409]
    assert (len(host.table()), len(late)) == (3, 5)
    assert "full" in late[0].text("#problem")
    assert not late[0].reload().page.select("#join")
    host.remove(host.table()[0][1])
    assert host.joined_by("late").state == "playing"


def test_with_cookies_off_a_host_and_a_player_are_told(site):
    browser = Player(site, use_cookies=False).open("/rooms").press("open-room", mode="easy")
    assert "Cookies are off" in browser.text("main")
    browser.follow("Join this room").press("join", name="a")
    assert "cookies are off" in browser.text("main")
    assert Player(site).open(browser.url).press("join", name="a").state == "playing"


def test_a_join_over_the_newcomers_limit_leaves_no_seat(make_app):
    host = Host(make_app(GRIDGAMES_NEW_PLAYERS_PER_HOUR=1))
    assert host.joined_by("a").response.status_code == 429
    assert host.table() == []


@pytest.mark.parametrize("failing", ["swap", "swap_rows"])
@pytest.mark.parametrize("after", [0, 1])
def test_a_join_that_dies_at_any_write_leaves_nothing_or_is_finished(site, failing, after):
    host = Host(site)
    guest = Player(site).open(host.room)
    with failing_writes(site, failing, after):
        guest.press("join", name="a")
    if guest.open(host.room).page.select("#join"):
        assert host.table() == []
        guest.press("join", name="a")
    assert guest.drive(CRASH).state == "lost"
    assert host.table() == [("", "a", "Pothole")]


def test_many_pages_that_ask_for_one_lost_room_count_as_one_wrong_code(host, monkeypatch):
    monkeypatch.setattr(room_visit, "_WRONG_CODES", ("wrong room codes", 3))
    asker = Player(host.app)
    assert {asker.open("/room/CDFHJK/stage").response.status_code for _ in range(6)} == {404}
    assert host.joined_by("a").state == "playing"


def test_guessing_codes_is_limited_but_those_in_a_room_play_on(host, monkeypatch):
    monkeypatch.setattr(room_visit, "_WRONG_CODES", ("wrong room codes", 3))
    member, guesser = host.joined_by("a"), Player(host.app)
    tries = [host.room] * 5 + [f"/room/CDFHJ{it}" for it in "KMNP"] + [host.room]
    statuses = [guesser.open(address).response.status_code for address in tries]
    assert statuses == [200] * 5 + [404] * 3 + [429] * 2
    assert member.drive("E").car == 1
    assert len(host.table()) == 1
    elsewhere = guesser.client.get(host.room, environ_base={"REMOTE_ADDR": "192.0.2.1"})
    assert elsewhere.status_code == 200


def test_a_rooms_picture_is_its_own_and_follows_from_its_code_alone(site, watcher):
    def picture_address(host):
        return Player(site).open(host.room).page.find(property="og:image")["content"]

    one, other = (picture_address(Host(site)) for _ in range(2))
    picture = Player(site).client.get(one)
    assert picture.mimetype == "image/png"
    assert watcher.client.get(one).data == picture.data != watcher.client.get(other).data
