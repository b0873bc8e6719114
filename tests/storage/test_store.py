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


def test_rows_are_swapped_all_together_or_not_at_all(store):
    assert store.swap_rows("group", {"a": None}, {"a": b"absent", "é": b"\xff"}, lifetime=600)
    assert not store.swap_rows("group", {"a": None}, {"c": b"3"})
    assert not store.swap_rows("group", {"a": b"absent", "é": b"other"}, {"a": None, "c": b"3"})
    assert store.read_rows("group") == {"a": b"absent", "é": b"\xff"}
    assert store.swap_rows("group", {"a": b"absent", "c": None}, {"a": None, "c": b""})
    assert store.read_rows("group", "a", "c") == {"c": b""}
    assert [store.count_rows("group"), store.count_rows("other")] == [2, 0]


def test_of_many_who_add_a_row_at_once_only_those_that_fit_do(store):
    store.swap_rows("group", {}, {"first": b""}, lifetime=600)
    adding = [
        lambda name=name: store.swap_rows("group", {name: None}, {name: b""}, if_fewer_than=4)
        for name in "abcdefgh"
    ]
    assert (sum(at_once(*adding)), store.count_rows("group")) == (3, 4)


def test_a_late_write_does_not_bring_deleted_rows_back(store):
    for group in ("group", "other"):
        store.swap_rows(group, {}, {"a": b"1"}, lifetime=600)
    store.delete_rows("group")
    assert not store.swap_rows("group", {"b": None}, {"b": b"2"})
    assert [store.read_rows("group"), store.read_rows("other")] == [{}, {"a": b"1"}]


def test_rows_expire_together_unless_their_group_is_renewed(store):
    for group, renewal in (("left", 0), ("renewed", 600)):
        store.swap_rows(group, {}, {"a": b"1"}, lifetime=2)
        assert store.swap_rows(group, {}, {"b": b"2"}, lifetime=renewal)
    time.sleep(2.05)
    assert [store.count_rows("left"), store.count_rows("renewed")] == [0, 2]
    assert store.swap_rows("left", {"a": None}, {"c": b"3"}, lifetime=600)
    assert store.read_rows("left") == {"c": b"3"}
