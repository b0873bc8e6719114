"""Driving in a room, the table, and who may see the board."""

from unittest.mock import patch

import pytest
from flask import template_rendered

from gridgames.links.codes import encode
from gridgames.rooms.store import StoredRoom
from gridgames.rules.board import Board
from gridgames.web.rooms.visit import Visit
from tests.support.games import ALLEY, PUZZLE, TRAP, cells
from tests.support.player import Player
from tests.support.rooms import CRASH, HOME, Host
from tests.support.threads import at_once
from tests.web.play.test_hidden_potholes import FLASKS_OWN, leaks_in


def test_a_class_drives_and_is_ranked(host, set_clock):
    set_clock("2099-01-01T10:00Z")
    host = Host(host.app)
    names = ("waits", "drives", "crashes", "roams", "slow", "quick", "also quick")
    host.joined_by("at once").press("quit")
    _, drives, crashes, roams, slow, *quick = map(host.joined_by, names)
    drives.drive("E")
    crashes.drive(CRASH)
    roams.drive(f"S N {HOME}")
    slow.drive("E")
    set_clock("2099-01-01T10:01Z")
    slow.drive(f"W {HOME}")  # as many moves as "roams"
    for player in quick:
        player.drive(HOME)
    assert host.table() == [
        ("1", "also quick", "Home"),
        ("1", "quick", "Home"),
        ("3", "roams", "Home"),
        ("4", "slow", "Home"),
        ("", "crashes", "Pothole"),
        ("", "drives", "Driving"),
        ("", "at once", "Quit"),
        ("", "waits", "Joined"),
    ]
    rows = host.spreadsheet()
    assert [row["name"] for row in rows] == [row[1] for row in host.table()]
    assert [rows[3][it] for it in ("place", "result", "moves", "seconds")] == [
        "4",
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


@pytest.mark.parametrize(("board", "rule"), [(TRAP, "fewer moves"), (PUZZLE, "fewer guesses")])
def test_the_rule_is_stated_before_the_drive(site, board, rule):
    guest = Player(site).open(Host(site, board).room)
    assert rule in guest.text("#rule")
    assert rule in guest.press("join", name="a").text("#rule")


def test_where_nobody_got_home_nobody_wins(site):
    host = Host(site)
    host.joined_by("a").drive(CRASH)
    assert host.table() == [("", "a", "Pothole")]
    assert "nobody wins" in host.text("#no-winner")


def test_a_first_move_that_races_a_game_in_another_tab_is_reported_as_made(site):
    player, store = Host(site).joined_by("a"), site.config["STORE"]
    other, swap_rows = player.another_tab().open("/"), store.swap_rows

    def racing(*arguments, **options):
        at_once(lambda: other.drive("E"))
        return swap_rows(*arguments, **options)

    with patch.object(store, "swap_rows", racing):
        player.drive("E")
    assert (player.car, other.turn) == (1, 1)
    assert "nothing moved" not in player.status


def test_no_template_is_handed_the_board_of_a_round_in_play(site):
    handed = []

    def note(_, template, context):
        handed.extend(value for name, value in context.items() if name not in FLASKS_OWN)

    with template_rendered.connected_to(note, site):
        host = Host(site, ALLEY)
        player = host.joined_by("a").drive("E").follow("Results").open("/rooms")
        for page in ("results", "results?round=all", "next", "close"):
            host.open(f"{host.room}/{page}")
        host.release("a")
        player.open(host.room)
    assert list(leaks_in(handed)) == []
    assert encode(ALLEY) not in repr(handed)
    assert not [it for it in handed if isinstance(it, Visit | StoredRoom)]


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
        return {word for word in (code, "/r/", 'id="heat"', ">Moves<") if word in page}

    replays = {code, "/r/", ">Moves<"}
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

    driver = host.joined_by("b").drive("E")
    host.do("Reveal board")
    assert [has_changed(), driver.drive("E") and has_changed()] == [False, True]
    assert host.page.select("#heat td")[2]["aria-label"].endswith("road, 1 drive")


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
