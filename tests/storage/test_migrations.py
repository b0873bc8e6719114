import sqlite3
from contextlib import closing

import pytest

from gridgames.storage import migrations
from gridgames.storage.migrations import MIGRATIONS
from gridgames.storage.sqlite import FILE_NAME, SQLiteStore
from gridgames.web import SetupError
from tests.support.threads import at_once

RELEASED = """
PRAGMA journal_mode = WAL;
CREATE TABLE sessions (key TEXT PRIMARY KEY, data BLOB NOT NULL, expires INTEGER NOT NULL);
CREATE INDEX sessions_by_expiry ON sessions (expires);
INSERT INTO sessions VALUES ('kept', x'c0ffee', 99999999999);
"""


@pytest.fixture
def released(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(RELEASED)
        yield db


def version(db):
    return db.execute("PRAGMA user_version").fetchone()[0]


def test_the_released_file_is_brought_up_to_date_with_its_rows(tmp_path, released):
    with closing(SQLiteStore(tmp_path)) as store:
        assert store.read("kept") == b"\xc0\xff\xee"
    assert version(released) == len(MIGRATIONS)


def test_the_released_file_gains_groups_whose_rows_are_swept_with_them(tmp_path, released):
    with closing(SQLiteStore(tmp_path)) as store:
        for group in ("old", "new"):
            assert store.swap_rows(group, {}, {"row": b""}, lifetime=600)
        with released:
            released.execute("UPDATE row_groups SET expires = 1 WHERE key = 'old'")
        store.swap("newcomer", None, b"", 600)
    assert released.execute("SELECT key FROM grouped_rows").fetchall() == [("new",)]


def test_a_step_is_taken_once_when_several_start_together(tmp_path, released, monkeypatch):
    step = ("CREATE TABLE later (it)", "INSERT INTO later VALUES (1)")
    monkeypatch.setattr(migrations, "MIGRATIONS", (*MIGRATIONS, step))
    at_once(*[lambda: SQLiteStore(tmp_path).close()] * 8)
    assert released.execute("SELECT * FROM later").fetchall() == [(1,)]
    assert version(released) == len(MIGRATIONS) + 1


def test_a_step_that_fails_leaves_the_file_as_it_was(tmp_path, released, monkeypatch):
    step = ("DELETE FROM sessions", "INSERT INTO nowhere VALUES (1)")
    monkeypatch.setattr(migrations, "MIGRATIONS", (*MIGRATIONS, step))
    with pytest.raises(SetupError):
        SQLiteStore(tmp_path)
    assert released.execute("SELECT key FROM sessions").fetchall() == [("kept",)]
    assert version(released) == 0


def test_a_file_from_a_newer_version_is_refused_and_left_alone(tmp_path, released):
    released.execute("PRAGMA user_version = 999")
    with pytest.raises(SetupError, match="written by a newer version"):
        SQLiteStore(tmp_path)
    assert version(released) == 999
