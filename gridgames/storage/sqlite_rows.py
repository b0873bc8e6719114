"""Groups of rows in the SQLite file. The store holds the connection and the transaction."""

import time
from collections.abc import Collection
from sqlite3 import Connection

from gridgames.storage.store import Limit, Rows, name_range

_LIVE = "FROM row_groups JOIN grouped_rows USING (key) WHERE key = ? AND expires > ?"
_IN_RANGE = f"{_LIVE} AND name >= ? AND name < ?"
_IS_LIVE = "SELECT 1 FROM row_groups WHERE key = ? AND expires > ?"
_RENEW = "INSERT INTO row_groups VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET expires = ?"
_WRITE = "INSERT INTO grouped_rows VALUES (?, ?, ?) ON CONFLICT (key, name) DO UPDATE SET data = ?"
_DELETE = "DELETE FROM grouped_rows WHERE key = ? AND name = ?"
_SWEEP = """DELETE FROM row_groups
    WHERE rowid IN (SELECT rowid FROM row_groups WHERE expires <= ? LIMIT 5)"""


def read(db: Connection, group: str, names: Collection[str]) -> dict[str, bytes]:
    named = f" AND name IN ({','.join('?' * len(names))})" if names else ""
    query = f"SELECT name, CAST(data AS BLOB) {_LIVE}{named}"
    return dict(db.execute(query, (group, time.time(), *names)))


def read_prefixed(db: Connection, group: str, prefix: str) -> dict[str, bytes]:
    values = group, time.time(), *name_range(prefix)
    return dict(db.execute(f"SELECT name, CAST(data AS BLOB) {_IN_RANGE}", values))


def count(db: Connection, group: str, prefix: str) -> int:
    values = group, time.time(), *name_range(prefix)
    return int(db.execute(f"SELECT count(*) {_IN_RANGE}", values).fetchall()[0][0])


def swap(
    db: Connection, group: str, old: Rows, new: Rows, lifetime: int, limit: Limit | None
) -> bool:
    now = int(time.time())
    found = read(db, group, old)
    if any(found.get(name) != data for name, data in old.items()):
        return False
    if limit and count(db, group, limit.prefix) >= limit.most:
        return False
    if not (found or db.execute(_IS_LIVE, (group, now)).fetchall()):
        if not lifetime:
            return False
        delete(db, group)  # an expired one may be waiting for the sweep
        sweep(db)
    if lifetime:
        db.execute(_RENEW, (group, now + lifetime, now + lifetime))
    for name, data in new.items():
        if data is None:
            db.execute(_DELETE, (group, name))
        else:
            db.execute(_WRITE, (group, name, data, data))
    return True


def delete(db: Connection, group: str) -> None:
    db.execute("DELETE FROM row_groups WHERE key = ?", (group,))


def sweep(db: Connection) -> None:
    db.execute(_SWEEP, (time.time(),))
