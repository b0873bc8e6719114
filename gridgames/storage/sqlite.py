"""The default store: one SQLite file, which any number of processes can share."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from limits.storage import MemoryStorage

from gridgames.hosting.settings import SetupError
from gridgames.storage.migrations import NewerFile, migrate
from gridgames.storage.store import Store

FILE_NAME = "sessions.sqlite3"
# Seconds. A move may queue behind one wait and then wait itself, and must be answered within two.
_LOCK_WAIT = 0.5
_START_WAIT = 10.0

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
        self.counters = MemoryStorage()
        self._path = folder / FILE_NAME
        self._idle: list[sqlite3.Connection] = []
        try:
            self._make_file()
            self._make_tables()
        except NewerFile as error:
            raise SetupError(
                f"{self._path} was written by a newer version of Grid Games ({error}): "
                "upgrade, or restore a backup that this version made"
            ) from None
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise SetupError(
                f"cannot write {FILE_NAME} in the data folder {folder} ({cause}): "
                "set GRIDGAMES_DATA_DIR to a folder that you can write to"
            ) from None

    def read(self, key: str) -> bytes | None:
        with self.reading(key), self._connection() as db:
            rows = db.execute(_READ, (key, time.time())).fetchall()
        return rows[0][0] if rows else None

    def swap(self, key: str, old: bytes | None, new: bytes, lifetime: int) -> bool:
        now = int(time.time())
        with self.writing(key), self._connection() as db:
            if old is not None:
                return db.execute(_UPDATE, (new, now + lifetime, key, old)).rowcount == 1
            # Only a newcomer makes the table grow, so newcomers do the sweeping.
            db.execute(_SWEEP, (now,))
            return db.execute(_INSERT, (new, now + lifetime, key)).rowcount == 1

    def take(self, key: str) -> bytes | None:
        with self.writing(key), self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            rows = db.execute(_READ, (key, time.time())).fetchall()
            db.execute(_DELETE, (key,))
        return rows[0][0] if rows else None

    def check(self) -> None:
        with self.writing(), self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_INSERT, (bytes(1024), 0, "health"))
            db.execute(_DELETE, ("health",))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Opening one costs more than a move does, so each is used again until it fails."""
        try:
            db = self._idle.pop()
        except IndexError:
            db = self._connect()
        try:
            yield db
        except BaseException:
            db.close()
            raise
        self._idle.append(db)

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(
            self._path, timeout=_LOCK_WAIT, isolation_level=None, check_same_thread=False
        )
        try:
            # A commit then survives the process, though not a power cut: see docs/hosting.md.
            db.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            db.close()
            raise
        return db

    def _make_file(self) -> None:
        """Session ids are as good as passwords, so the file is for its owner alone."""
        folder = self._path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._path.exists():
            return
        is_ours_alone = not any(folder.iterdir())
        self._path.touch(mode=0o600)
        if is_ours_alone:
            with suppress(PermissionError):  # a mounted volume may belong to another user
                folder.chmod(0o700)

    def _make_tables(self) -> None:
        # While another process switches a new file to WAL, SQLite says "locked" without waiting.
        deadline = time.monotonic() + _START_WAIT
        while True:
            try:
                # Not kept for later: a connection must not cross a server's fork.
                with closing(self._connect()) as db:
                    db.execute("PRAGMA journal_mode = WAL")
                    migrate(db)
                    db.execute(_SWEEP, (time.time(),))
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
