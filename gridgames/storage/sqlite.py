"""The default store: one SQLite file, which any number of processes can share."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from limits.storage import MemoryStorage

from gridgames.storage import sqlite_rows
from gridgames.storage.sqlite_file import SQLiteFile
from gridgames.storage.store import Limit, Rows, Store

FILE_NAME = "sessions.sqlite3"
_SLOW_DISK = 5.0  # seconds that the write in front may take, when it makes a checkpoint

# The casts let a row be read and replaced whatever an editor has turned it into.
_READ = "SELECT CAST(data AS BLOB) FROM sessions WHERE key = ? AND expires > ?"
_UPDATE = "UPDATE sessions SET data = ?, expires = ? WHERE key = ? AND CAST(data AS BLOB) = ?"
_INSERT = "INSERT OR IGNORE INTO sessions (data, expires, key) VALUES (?, ?, ?)"
_DELETE = "DELETE FROM sessions WHERE key = ?"
_SWEEP = """DELETE FROM sessions
    WHERE rowid IN (SELECT rowid FROM sessions WHERE expires <= ? LIMIT 200)"""


class SQLiteStore(Store):
    def __init__(self, folder: Path) -> None:
        super().__init__(sqlite3.Error)
        self.counters = _Counters()
        self._file = SQLiteFile(folder / FILE_NAME, sweep=_sweep)
        self._idle: list[sqlite3.Connection] = []
        self._one_writer = Lock()
        self._last_fault: sqlite3.Error | None = None

    def read(self, key: str) -> bytes | None:
        with self.reading(key), self._connection() as db:
            rows = db.execute(_READ, (key, time.time())).fetchall()
        return rows[0][0] if rows else None

    def swap(self, key: str, old: bytes | None, new: bytes, lifetime: int) -> bool:
        now = int(time.time())
        with self.writing(key), self._writer() as db:
            if old is not None:
                return db.execute(_UPDATE, (new, now + lifetime, key, old)).rowcount == 1
            # Only a newcomer makes the table grow, so newcomers do the sweeping.
            _sweep(db)
            return db.execute(_INSERT, (new, now + lifetime, key)).rowcount == 1

    def take(self, key: str) -> bytes | None:
        with self.writing(key), self._writer() as db, db:
            db.execute("BEGIN IMMEDIATE")
            rows = db.execute(_READ, (key, time.time())).fetchall()
            db.execute(_DELETE, (key,))
        return rows[0][0] if rows else None

    def read_rows(self, group: str, *names: str) -> dict[str, bytes]:
        with self.reading(group), self._connection() as db:
            return sqlite_rows.read(db, group, names)

    def read_prefixed(self, group: str, prefix: str) -> dict[str, bytes]:
        with self.reading(group), self._connection() as db:
            return sqlite_rows.read_prefixed(db, group, prefix)

    def count_rows(self, group: str, prefix: str) -> int:
        with self.reading(group), self._connection() as db:
            return sqlite_rows.count(db, group, prefix)

    def swap_rows(
        self, group: str, old: Rows, new: Rows, *, lifetime: int = 0, limit: Limit | None = None
    ) -> bool:
        with self.writing(group), self._writer() as db, db:
            db.execute("BEGIN IMMEDIATE")
            return sqlite_rows.swap(db, group, old, new, lifetime, limit)

    def delete_rows(self, group: str) -> None:
        with self.writing(group), self._writer() as db:
            sqlite_rows.delete(db, group)
            # The log still holds earlier copies of the rows, with players' names.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def check(self) -> None:
        with self.writing(), self._writer() as db, db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_INSERT, (bytes(1024), 0, "health"))
            db.execute(_DELETE, ("health",))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _writer(self) -> Iterator[sqlite3.Connection]:
        """One thread at a time. Left to queue in SQLite they would sleep, and before 3.51.3 a
        write could race a checkpoint and damage the file."""
        self._file.check_in_place()
        earlier = self._last_fault
        if not self._one_writer.acquire(timeout=_SLOW_DISK):
            raise sqlite3.OperationalError("another write has not finished")
        try:
            if self._last_fault is not earlier:  # the write in front failed: do not wait again
                raise sqlite3.OperationalError(str(self._last_fault))
            with self._connection() as db:
                yield db
        except sqlite3.OperationalError as error:
            self._last_fault = error
            raise
        finally:
            self._one_writer.release()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Opening one costs more than a move does, so each is used again."""
        try:
            db = self._idle.pop()
        except IndexError:
            db = self._file.connect()
        try:
            yield db
        finally:
            self._idle.append(db)


class _Counters(MemoryStorage):
    """With a lock, or threads that count at once each start an expiry timer, and those race."""

    _counting = Lock()

    def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        with self._counting:
            return super().incr(key, expiry, amount)


def _sweep(db: sqlite3.Connection) -> None:
    db.execute(_SWEEP, (time.time(),))
    sqlite_rows.sweep(db)
