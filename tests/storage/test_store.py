"""What both stores promise."""

import time
from contextlib import closing

import pytest

from gridgames.server.settings import Settings
from gridgames.storage import open_store
from gridgames.storage.store import Limit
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
    assert [store.count_rows("group", it) for it in "acé"] == [0, 1, 1]


def test_rows_are_found_by_the_start_of_their_names(store):
    rows = {"a:1:x": b"", "a:1:\U0010ffff": b"\xff 1", "a:10:x": b"2", "a:1;": b"3", "b": b"4"}
    store.swap_rows("group", {}, rows, lifetime=600)
    store.swap_rows("other", {}, {"a:1:y": b"5"}, lifetime=600)
    assert store.read_prefixed("group", "a:1:") == {"a:1:x": b"", "a:1:\U0010ffff": b"\xff 1"}
    store.swap_rows("group", {"b": b"4"}, {"b": None})
    assert store.read_prefixed("group", "b") == store.read_prefixed("none", "b") == {}


def test_deleted_rows_are_in_none_of_sqlites_files(tmp_path):
    with closing(open_store(Settings.read({"GRIDGAMES_DATA_DIR": tmp_path}))) as store:
        for turn in range(50):
            store.swap_rows("group", {}, {"Zelda": b"Zelda" * 40 * turn}, lifetime=600)
        assert any(b"Zelda" in path.read_bytes() for path in tmp_path.iterdir())
        store.delete_rows("group")
        assert not any(b"Zelda" in path.read_bytes() for path in tmp_path.iterdir())
        assert store.swap("key", None, b"still writable", 600)


def test_any_number_of_threads_can_wait_on_redis_at_once(redis_server):
    with closing(open_store(Settings.read({"GRIDGAMES_REDIS_URL": redis_server.url}))) as store:
        store.swap("waited for", None, b"here", 600)
        # A thread holds its connection for as long as Redis pauses.
        held = [store._redis.connection_pool.get_connection() for _ in range(127)]
        assert (len(held), store.read("waited for")) == (127, b"here")


def test_of_many_who_add_a_row_at_once_only_those_that_fit_do(store):
    store.swap_rows("group", {}, {"first": b""}, lifetime=600)
    adding = [
        lambda name=f"n:{it}": store.swap_rows(
            "group", {name: None}, {name: b""}, limit=Limit("n:", 3)
        )
        for it in range(8)
    ]
    assert (sum(at_once(*adding)), store.count_rows("group", "n:")) == (3, 3)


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
    assert [store.count_rows(it, "b") for it in ("left", "renewed")] == [0, 1]
    assert store.swap_rows("left", {"a": None}, {"c": b"3"}, lifetime=600)
    assert store.read_rows("left") == {"c": b"3"}
