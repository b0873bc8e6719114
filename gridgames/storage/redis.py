"""The store for several machines."""

from typing import cast

from limits.storage import RedisStorage
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from gridgames.hosting.settings import SetupError
from gridgames.storage.store import Rows, Store

_TIMEOUT = 0.5  # seconds

# An absent key is passed as "absent", which the "=" in front keeps apart from any stored bytes.
_SWAP = """
local stored = redis.call('GET', KEYS[1])
if (stored and '=' .. stored or 'absent') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return 1
"""
# A group is a hash. After three numbers come the old rows and then the new, as names and values.
_SWAP_ROWS = """
local lifetime, fewer_than, last_old = tonumber(ARGV[1]), tonumber(ARGV[2]), 3 + 2 * ARGV[3]
local rows = redis.call('HLEN', KEYS[1])
if (rows == 0 and lifetime == 0) or (fewer_than > 0 and rows >= fewer_than) then return 0 end
for at = 4, last_old, 2 do
  local stored = redis.call('HGET', KEYS[1], ARGV[at])
  if (stored and '=' .. stored or 'absent') ~= ARGV[at + 1] then return 0 end
end
for at = last_old + 1, #ARGV, 2 do
  if ARGV[at + 1] == 'absent' then redis.call('HDEL', KEYS[1], ARGV[at])
  else redis.call('HSET', KEYS[1], ARGV[at], string.sub(ARGV[at + 1], 2)) end
end
if lifetime > 0 then redis.call('EXPIRE', KEYS[1], lifetime) end
return 1
"""
# GETDEL would need Redis 6.2.
_TAKE = "local stored = redis.call('GET', KEYS[1]) redis.call('DEL', KEYS[1]) return stored"
_CHECK = "redis.call('SET', KEYS[1], '') return redis.call('DEL', KEYS[1])"


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        super().__init__(RedisError)
        try:
            self._redis = Redis.from_url(
                url, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT
            )
            pool = self._redis.connection_pool
            # Whatever the URL says. The default retries turn an outage into waits of seconds.
            pool.connection_kwargs.update(retry=Retry(NoBackoff(), 0), decode_responses=False)
            # Nothing is sent. These find a mistyped option now, not at the first move.
            pool.make_connection()
            self._swap = self._redis.register_script(_SWAP)
            self._swap_rows = self._redis.register_script(_SWAP_ROWS)
        except Exception:  # each option fails with an error of its own kind
            # The value is not quoted, as it may hold a password.
            raise SetupError(
                "GRIDGAMES_REDIS_URL must look like redis://host:6379/0, "
                "with only options that redis-py accepts"
            ) from None
        self.counters = RedisStorage("redis://", connection_pool=pool)

    def read(self, key: str) -> bytes | None:
        with self.reading(key):
            return cast(bytes | None, self._redis.get(key))

    def swap(self, key: str, old: bytes | None, new: bytes, lifetime: int) -> bool:
        with self.writing(key):
            return bool(self._swap([key], [_marked(old), new, lifetime]))

    def take(self, key: str) -> bytes | None:
        with self.writing(key):
            return cast(bytes | None, self._redis.eval(_TAKE, 1, key))

    def read_rows(self, group: str, *names: str) -> dict[str, bytes]:
        with self.reading(group):
            if not names:
                rows = cast(dict[bytes, bytes], self._redis.hgetall(group))
                return {name.decode(): data for name, data in rows.items()}
            found = cast(list[bytes | None], self._redis.hmget(group, names))
        return {name: data for name, data in zip(names, found, strict=True) if data is not None}

    def count_rows(self, group: str) -> int:
        with self.reading(group):
            return self._redis.hlen(group)

    def swap_rows(
        self, group: str, old: Rows, new: Rows, *, lifetime: int = 0, if_fewer_than: int = 0
    ) -> bool:
        arguments: list[int | str | bytes] = [lifetime, if_fewer_than, len(old)]
        for name, data in (*old.items(), *new.items()):
            arguments += name, _marked(data)
        with self.writing(group):
            return bool(self._swap_rows([group], arguments))

    def delete_rows(self, group: str) -> None:
        with self.writing(group):
            self._redis.delete(group)

    def check(self) -> None:
        with self.writing():
            self._redis.eval(_CHECK, 1, "gridgames:health")

    def close(self) -> None:
        self._redis.close()


def _marked(data: bytes | None) -> bytes:
    return b"absent" if data is None else b"=" + data
