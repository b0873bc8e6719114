"""A room on real server processes, which race and are killed."""

from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Semaphore

import pytest

from tests.support.games import TRAP
from tests.support.player import Player, over_http
from tests.support.rooms import CRASH, Host
from tests.support.servers import Site
from tests.support.threads import at_once


@pytest.fixture
def site(tmp_path, store_settings):
    with Site(tmp_path, **store_settings) as site:
        yield site


def test_two_processes_store_one_result_and_none_after_the_room_closes(site, host):
    """The host's app is in this process, on the same store."""
    here = host.joined_by("a")
    there = here.another_tab(over_http(site))
    for _ in range(5):
        here.open(host.room).drive("SE SE")
        there.open(host.room)
        at_once(lambda: here.drive("SE"), lambda: there.press("quit"))
        (winner,) = (tab for tab in (here, there) if "note=stale" not in tab.url)
        assert host.table() == [("", "a", {"lost": "Pothole", "quit": "Quit"}[winner.state])]

        host.start_round(TRAP).follow("Close")
        there.open(host.room)
        at_once(lambda: there.press("quit"), lambda: host.press("close"))
        is_confirmed = there.response.status_code == 200
        assert host.table() == [("", "a", "Quit" if is_confirmed else "Did not start")]
        host.start_round(TRAP)


def test_after_kill_9_every_confirmed_finish_is_there_once(site):
    host, finishes = Host(over_http(site)), Semaphore(0)
    confirmed, unanswered = set(), []

    def play(lane):
        for number in range(60):
            name, player, form = f"{lane}-{number}", Player(host.app), None
            try:
                player.open(host.room)
                player.submit(form := player.form("join", name=name))
                for direction in CRASH.split():
                    player.submit(form := player.form("compass", direction=direction))
            except (OSError, HTTPException):
                if form:
                    unanswered.append((name, player, form))
                return
            confirmed.add(name)
            finishes.release()

    with ThreadPoolExecutor(6) as pool:
        lanes = pool.map(play, range(6))
        assert all(finishes.acquire(timeout=120) for _ in range(10))
        site.kill()
        list(lanes)
    site.start()
    assert confirmed <= {name for _, name, result in host.table() if result == "Pothole"}

    for name, player, form in unanswered:
        player.submit(form)
        while player.state == "playing":
            player.drive("SE")
        confirmed.add(name)
    assert sorted(host.table()) == [("", name, "Pothole") for name in sorted(confirmed)]
