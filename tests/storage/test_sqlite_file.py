"""A file that is swept, deleted, replaced or damaged."""

import shutil
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from gridgames.storage import StoreDown, sqlite
from gridgames.storage.sqlite import FILE_NAME, SQLiteStore
from gridgames.web import SetupError
from tests.support.player import Player
from tests.support.threads import at_once

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")


def test_expired_rows_are_swept_by_a_new_row_and_by_a_restart(tmp_path):
    with (
        closing(SQLiteStore(tmp_path)) as store,
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as db,
    ):
        store.swap("old", None, b"", lifetime=-1)
        store.swap("also old", None, b"", lifetime=-1)
        assert db.execute("SELECT key FROM sessions").fetchall() == [("also old",)]
        SQLiteStore(tmp_path).close()
        assert db.execute("SELECT key FROM sessions").fetchall() == []


def test_writes_take_turns_and_a_slow_one_does_not_fail_the_next(tmp_path, monkeypatch):
    events = []

    def slowly(db):
        events.append("in")
        time.sleep(0.7)  # longer than SQLite is given to wait for another process
        events.append("out")

    with closing(SQLiteStore(tmp_path)) as store:
        monkeypatch.setattr(sqlite, "_sweep", slowly)
        assert all(at_once(*(partial(store.swap, key, None, b"", 600) for key in "ab")))
    assert events == ["in", "out", "in", "out"]


def replace_with_a_copy(path):
    shutil.copy(path, path.with_name("copy")).replace(path)


LOSSES = {
    "the file": lambda path: path.unlink(),
    "its log": lambda path: path.with_name(f"{FILE_NAME}-wal").unlink(),
    "the folder": lambda path: shutil.rmtree(path.parent),
    "a copy in its place": replace_with_a_copy,
}


@needs_posix
@pytest.mark.parametrize("loss", LOSSES)
def test_no_move_is_confirmed_into_a_file_that_has_gone(make_app, tmp_path, caplog, loss):
    player = Player(make_app()).open("/puzzle/easy").drive("E")
    LOSSES[loss](tmp_path / "data" / FILE_NAME)
    assert player.drive("S").response.status_code == 503
    assert player.open("/healthz").response.status_code == 503
    assert "was deleted or replaced: restart the site" in caplog.text


@needs_posix
def test_only_a_restart_makes_a_new_file_and_that_is_for_its_owner_alone(tmp_path):
    with closing(SQLiteStore(tmp_path)) as store:
        (tmp_path / FILE_NAME).unlink()
        with pytest.raises(StoreDown):
            store.check()
        assert not (tmp_path / FILE_NAME).exists()
    with closing(SQLiteStore(tmp_path)) as store:
        store.check()
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: bytes(100) + data[100:],
        lambda data: data[: len(data) // 2],
        lambda data: data[:40_960] + bytes(8192) + data[49_152:],
    ],
    ids=["its header", "cut short", "two pages in the middle"],
)
def test_a_damaged_file_is_called_damaged_and_left_as_it_is(tmp_path, damage):
    with closing(SQLiteStore(tmp_path)) as store:
        for number in range(100):
            store.swap(str(number), None, bytes(1000), 600)
    path = tmp_path / FILE_NAME
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(SetupError, match=r"is damaged: .* restore a backup"):
        SQLiteStore(tmp_path)
    assert path.read_bytes() == damaged
