"""Driving in a room, the table, and who may see the board."""

import pytest

from gridgames.rules.board import Board
from tests.support.games import PUZZLE, cells
from tests.support.player import Player
from tests.support.rooms import CRASH, HOME, Host


def test_a_class_drives_and_is_ranked(host, set_clock):
    set_clock("2099-01-01T10:00Z")
    host = Host(host.app)
    names = ("waits", "drives", "crashes", "roams", "slow", "quick", "also quick")
    _, drives, crashes, roams, slow, *quick = map(host.joined_by, names)
    drives.drive("E")
    crashes.drive(CRASH)
    roams.drive(f"S N {HOME}")
    slow.drive("E")
    set_clock("2099-01-01T10:01Z")
    slow.drive(f"W {HOME}")
    for player in quick:
        player.drive(HOME)
    assert host.table() == [
        ("1", "also quick", "Home"),
        ("1", "quick", "Home"),
        ("3", "slow", "Home"),
        ("4", "roams", "Home"),
        ("", "crashes", "Pothole"),
        ("", "drives", "Driving"),
        ("", "waits", "Joined"),
    ]
    rows = host.spreadsheet()
    assert [row["name"] for row in rows] == [row[1] for row in host.table()]
    assert [rows[2][it] for it in ("place", "result", "moves", "seconds")] == [
        "3",
        "home",
        "12",
        "60",
    ]


def test_the_first_attempt_survives_a_reload_and_is_the_only_one(host):
    player = host.joined_by("a").drive("SE SE")
    assert player.another_tab().car == 22
    last = player.form("compass", direction="SE")
    player.submit(last).submit(last)
    for again in ("yes", "here"):
        assert player.press("compass", again=again).state == "lost"
    assert player.submit((host.room, {"name": "b"})).state == "lost"
    assert host.table() == [("", "a", "Pothole")]
    assert player.open("/").car == 0


def test_a_puzzle_ranks_hints_before_fog(site):
    host = Host(site, PUZZLE)
    host.joined_by("a").drive("SE").press("hint").tap(99)
    host.joined_by("b").drive("SE").tap(99)
    assert [(row["name"], row["hints"]) for row in host.spreadsheet()] == [("b", "0"), ("a", "1")]


def test_the_board_is_for_finishers_and_for_a_host_who_reveals_it(site):
    host = Host(site)
    finisher, driver = host.joined_by("a").drive(CRASH), host.joined_by("b").drive("E")
    code = finisher.replay_link.rpartition("/")[2]
    host.open(host.room).press("join", name="host").drive(HOME)

    def seen_by(viewer):
        page = viewer.open(f"{host.room}/results").response.text
        return {word for word in (code, "/r/", 'id="heat"', ">Fog<") if word in page}

    replays = {code, "/r/", ">Fog<"}
    viewers = (finisher, host, driver, Player(site))
    assert list(map(seen_by, viewers)) == [replays, set(), set(), set()]
    assert {row["replay"] for row in host.spreadsheet()} == {""}
    host.do("Reveal board")
    assert list(map(seen_by, viewers)) == [replays | {'id="heat"'}] * 2 + [set()] * 2
    assert host.spreadsheet()[1]["replay"].endswith(code)
    host.open(f"{host.room}/results").press("hide")
    assert seen_by(host) == set()


def test_until_a_player_finishes_their_pages_are_the_same_on_any_board(site, set_clock):
    set_clock("2099-01-01T10:00Z")

    def pages(*potholes):
        host = Host(site, Board(frozenset(cells(*potholes))))
        host.joined_by("a").drive("S " * 9 + "E " * 9)
        player = host.joined_by("b").drive("E")
        texts = [player.response.text, player.follow("Results").response.text]
        stamp = player.page.main["data-stamp"]
        return [text.replace(host.code, "").replace(stamp, "") for text in texts]

    assert pages(33, 45) == pages(27, 68)


def test_the_heat_map_counts_drives_and_crashes(site):
    host = Host(site)
    for name, moves in (("a", CRASH), ("b", f"E W {CRASH}"), ("c", HOME), ("d", "S")):
        host.joined_by(name).drive(moves)
    heat = [
        td["aria-label"].partition(": ")[2]
        for td in host.do("Reveal board").page.select("#heat td")
    ]
    assert [heat[cell] for cell in (0, 1, 10, 33, 5, 99)] == [
        *("start, 4 drives", "road, 2 drives", "road, 1 drive"),
        *("pothole, 2 crashes", "pothole, 0 crashes", "home, 1 drive"),
    ]


def test_a_screen_is_told_of_joins_starts_and_finishes_but_not_of_each_move(host):
    def has_changed():
        seen = {"X-Seen": host.page.main["data-stamp"]}
        news = host.client.get(host.url, headers=seen).text
        host.reload()
        return bool(news)

    player = host.joined_by("a")
    assert [has_changed(), has_changed()] == [True, False]
    assert [player.drive("SE") and has_changed() for _ in range(3)] == [True, False, True]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('"><img src=x>', '"><img src=x>'),
        ("=1+1", "'=1+1"),
        ("a,b;c", "a,b;c"),
        ("علی\u200cمحمد", "علی\u200cمحمد"),
    ],
)
def test_a_name_stays_text(site, name, cell):
    host = Host(site)
    assert host.joined_by(name).drive(CRASH).text("bdi") == name
    assert host.do("Reveal board").table() == [("", name, "Pothole")]
    assert not host.page.select("main img")
    assert host.spreadsheet()[0]["name"] == cell
