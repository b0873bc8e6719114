"""What both stores promise."""

import time
from contextlib import closing

import pytest

from gridgames.hosting.settings import Settings
from gridgames.storage import open_store
from tests.support.threads import at_once


@pytest.fixture
def store(store_settings):
    with closing(open_store(Settings.read(store_settings))) as store:
        yield store


def test_a_swap_needs_the_bytes_that_are_there(store):
    assert store.swap("key", None, b"one", 600)
    assert not store.swap("key", None, b"two", 600)
    assert not store.swap("key", b"other", b"two", 600)
    assert store.swap("key", b"one", b"two", 600)
    assert store.read("key") == b"two"


def test_a_value_is_taken_once(store):
    store.swap("key", None, b"\x00\xff", 600)
    store.swap("other", None, b"stays", 600)
    assert [store.take("key"), store.take("key"), store.read("key")] == [b"\x00\xff", None, None]
    assert store.read("other") == b"stays"


def test_of_several_who_take_at_once_one_gets_the_value(store):
    for _ in range(20):
        store.swap("key", None, b"prize", 600)
        assert at_once(*[lambda: store.take("key")] * 4).count(b"prize") == 1


def test_an_expired_value_cannot_be_taken(store):
    store.swap("key", None, b"late", 1)
    time.sleep(1.05)
    assert store.take("key") is None


def test_a_redis_url_cannot_turn_the_bytes_into_text(redis_server):
    url = f"{redis_server.url}?decode_responses=True&retry=1"
    with closing(open_store(Settings.read({"GRIDGAMES_REDIS_URL": url}))) as store:
        store.swap("raw", None, b"\xff", 600)
        assert store.take("raw") == b"\xff"
