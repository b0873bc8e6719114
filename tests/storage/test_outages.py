"""A store that is really down, hung, locked or full."""

import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest

from gridgames.storage import StoreDown
from gridgames.storage.sqlite import FILE_NAME
from gridgames.storage.store import CircuitBreaker
from tests.support.games import TRAP, driven, replay_address
from tests.support.player import Player, over_http
from tests.support.servers import RedisServer, Site


@contextmanager
def locked(site, _):
    with closing(sqlite3.connect(f"{site.environment['GRIDGAMES_DATA_DIR']}/{FILE_NAME}")) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def disk_full(site, _):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit another process's files")
    import resource

    # Room for the log, but not for one more page of the database.
    before = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4000, before[1]))
    yield
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def redis_killed(_, redis):
    redis.kill()
    yield
    redis.start()


@contextmanager
def redis_hung(_, redis):
    if sys.platform == "win32":
        pytest.skip("Windows has no signal that pauses a process")
    redis.process.send_signal(signal.SIGSTOP)
    yield
    redis.process.send_signal(signal.SIGCONT)


@contextmanager
def redis_full(_, redis):
    with closing(redis.client()) as client:
        client.config_set("maxmemory", 1)
        yield
        client.config_set("maxmemory", 0)


@pytest.mark.parametrize("outage", [locked, disk_full, redis_killed, redis_hung, redis_full])
def test_a_move_gets_503_and_play_resumes_with_no_restart(request, tmp_path, outage):
    redis, settings = None, {}
    if outage.__name__.startswith("redis"):
        request.getfixturevalue("redis_program")
        redis = RedisServer(tmp_path).start()
        request.addfinalizer(redis.kill)
        settings = {"GRIDGAMES_REDIS_URL": redis.url}

    with Site(tmp_path, **settings) as site:
        player = Player(over_http(site)).open("/puzzle/easy").drive("E")
        newcomer = Player(over_http(site)).open("/")
        move = player.form("compass", direction="S")
        style = player.page.select_one("link[rel=stylesheet]")["href"]
        with outage(site, redis):
            assert player.submit(move).response.status_code == 503
            assert "could not be confirmed" in player.text("#problem")
            assert newcomer.press("quit").response.status_code == 503
            assert player.open("/healthz").response.status_code == 503
            for address in (replay_address(driven(TRAP, "SE SE SE")), "/wander", style):
                assert player.open(address).response.status_code == 200
        assert player.open("/healthz").response.status_code == 200
        assert player.submit(move).car == 11

    _greeting, *faults = site.log.read_text().splitlines()
    assert len(faults) == 3
    assert all("the store is not answering" in line for line in faults)
    assert player.session_id not in site.log.read_text()


def test_while_one_caller_waits_on_a_failing_store_the_rest_do_not():
    breaker, is_waiting, is_back = CircuitBreaker((OSError,)), Event(), Event()
    with pytest.raises(StoreDown, match=r"OSError: no \[key\]$"), breaker("secret"):
        raise OSError("no\nsecret")

    def wait_on_the_store():
        with breaker():
            is_waiting.set()
            is_back.wait(120)

    with ThreadPoolExecutor() as pool:
        trial = pool.submit(wait_on_the_store)
        assert is_waiting.wait(120)
        with pytest.raises(StoreDown), breaker():
            pytest.fail("a second caller reached the store")
        is_back.set()
        trial.result()
    with breaker(), breaker():
        pass
