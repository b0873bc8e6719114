"""The SQLite file itself: making it, opening it, and knowing that it is still there."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from gridgames.server.settings import SetupError
from gridgames.storage.migrations import NewerFile, migrate

_LOCK_WAIT = 0.5  # seconds
_START_WAIT = 10.0


class SQLiteFile:
    def __init__(self, path: Path, sweep: Callable[[sqlite3.Connection], None]) -> None:
        """Make the file, or check and migrate it. Then `sweep` it, which proves it is writable."""
        self._path = path
        self._opened: dict[Path, int] = {}  # the file and its log, each with its inode
        try:
            self._make()
            self._prepare(sweep)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(self._advice_for(error)) from None

    def connect(self) -> sqlite3.Connection:
        """Keep it open: the log is deleted with the last connection, which would look like loss."""
        self.check_in_place()
        db = self._connect()
        if not self._opened:
            self._opened = {path: _inode(path) for path in (self._path, Path(f"{self._path}-wal"))}
        return db

    def check_in_place(self) -> None:
        """SQLite goes on writing to a deleted file, and all that it writes there is lost."""
        for path, inode in self._opened.items():
            if _inode(path) != inode:
                raise sqlite3.OperationalError(f"{path} was deleted or replaced: restart the site")

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(
            f"{self._path.absolute().as_uri()}?mode=rw",  # SQLite's own new file would be public
            uri=True,
            timeout=_LOCK_WAIT,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            # A commit then survives the process, though not a power cut: see docs/hosting.md.
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA secure_delete = ON")  # or deleted rows stay in the file's free space
        except sqlite3.Error:
            db.close()
            raise
        return db

    def _make(self) -> None:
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

    def _prepare(self, sweep: Callable[[sqlite3.Connection], None]) -> None:
        # While another process switches a new file to WAL, SQLite says "locked" without waiting.
        deadline = time.monotonic() + _START_WAIT
        while True:
            try:
                # Not kept for later: a connection must not cross a server's fork.
                with closing(self._connect()) as db:
                    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                        raise sqlite3.DatabaseError
                    db.execute("PRAGMA journal_mode = WAL")
                    migrate(db)
                    sweep(db)
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def _advice_for(self, error: Exception) -> str:
        if isinstance(error, NewerFile):
            return (
                f"{self._path} was written by a newer version of Grid Games ({error}): "
                "upgrade, or restore a backup that this version made"
            )
        if type(error) is sqlite3.DatabaseError:  # trouble of other kinds has subclasses
            return (
                f"{self._path} is damaged: move it and its -wal and -shm files away, "
                "then restore a backup under its name, or start afresh without one"
            )
        cause = error.strerror if isinstance(error, OSError) else error
        return (
            f"cannot write {self._path.name} in the data folder {self._path.parent} ({cause}): "
            "set GRIDGAMES_DATA_DIR to a folder that you can write to"
        )


def _inode(path: Path) -> int:
    try:
        return path.stat().st_ino
    except OSError:
        return -1
