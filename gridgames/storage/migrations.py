"""The SQLite file's schema, as numbered steps. The file's user_version is the last one taken.

Add a step at the end, and never change one that has been released.
"""

import sqlite3

MIGRATIONS = (
    # 1. Files of release 1.0 have this table already, and no number.
    (
        """CREATE TABLE IF NOT EXISTS sessions (
            key TEXT PRIMARY KEY, data BLOB NOT NULL, expires INTEGER NOT NULL
        )""",
        "CREATE INDEX IF NOT EXISTS sessions_by_expiry ON sessions (expires)",
    ),
    # 2. Groups of rows, for rooms.
    (
        "CREATE TABLE row_groups (key TEXT PRIMARY KEY, expires INTEGER NOT NULL)",
        "CREATE INDEX row_groups_by_expiry ON row_groups (expires)",
        """CREATE TABLE grouped_rows (
            key TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (key, name)
        )""",
        """CREATE TRIGGER rows_go_with_their_group AFTER DELETE ON row_groups BEGIN
            DELETE FROM grouped_rows WHERE key = old.key;
        END""",
    ),
)


class NewerFile(sqlite3.DatabaseError):
    """A later version of the site has taken steps that this one does not know."""


def migrate(db: sqlite3.Connection) -> None:
    """Take every missing step, or none."""
    if _version(db) == len(MIGRATIONS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again under the lock, as another process may have been first.
        version = _version(db)
        if version > len(MIGRATIONS):
            raise NewerFile(f"its schema is number {version}, and {len(MIGRATIONS)} is known here")
        for step in MIGRATIONS[version:]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
