"""Two real server processes on one store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from threading import Event

import pytest

from tests.support.games import OPEN_ROAD, replay_address
from tests.support.player import Player, over_http
from tests.support.servers import Site
from tests.support.threads import at_once

ROUNDS = 20
ROAD = replay_address(OPEN_ROAD) + "/drive"


def moves(player):
    return int(player.text(".tally").split()[2])


@pytest.fixture
def sites(tmp_path, store_settings):
    pair = [Site(tmp_path, **store_settings) for _ in range(2)]
    with ExitStack() as stack:
        # Together, as they then race to set a new SQLite file up.
        at_once(*(lambda site=site: stack.enter_context(site) for site in pair))
        yield pair


@pytest.fixture
def tabs(sites):
    one = Player(over_http(sites[0])).open(ROAD).drive("E")
    return one, one.another_tab(over_http(sites[1]))


def test_two_moves_sent_at_once_make_one_move(tabs):
    for made in range(1, ROUNDS):
        form = tabs[0].form("compass", direction="EW"[made % 2])
        at_once(*(lambda tab=tab, form=form: tab.submit(form) for tab in tabs))
        assert sorted("note=stale" in tab.url for tab in tabs) == [False, True]
        assert moves(tabs[0].open(ROAD)) == made + 1


def test_a_page_load_never_undoes_a_move(tabs):
    for made in range(1, ROUNDS):
        at_once(lambda made=made: tabs[0].drive("EW"[made % 2]), tabs[1].reload)
        assert moves(tabs[0].reload()) == made + 1


def test_two_tabs_in_different_modes_both_keep_their_moves(tabs):
    tabs[1].open("/puzzle/easy").drive("E")
    for made in range(1, ROUNDS):
        at_once(*(lambda tab=tab, made=made: tab.drive("EW"[made % 2]) for tab in tabs))
    assert [moves(tab.reload()) for tab in tabs] == [ROUNDS, ROUNDS]


def test_after_kill_9_every_confirmed_move_is_there(tmp_path, store_settings):
    is_under_way = Event()

    def confirmed_moves(player):
        action, fields = player.form("compass")
        made = 1
        with suppress(OSError, HTTPException):
            while made < 1900:
                form = fields | {"turn": made, "direction": "EW"[made % 2]}
                assert player.client.post(action, data=form).location == ROAD
                made += 1
                if made == 40:
                    is_under_way.set()
        return made

    with Site(tmp_path, **store_settings) as site, ThreadPoolExecutor(6) as pool:
        players = [Player(over_http(site)).open(ROAD).drive("E") for _ in range(6)]
        counts = pool.map(confirmed_moves, players)
        assert is_under_way.wait(120)
        site.kill()
        counts = list(counts)
        site.start()
        for player, confirmed in zip(players, counts, strict=True):
            # One more may have been stored while its answer was still on the way.
            assert moves(player.reload()) in (confirmed, confirmed + 1)
