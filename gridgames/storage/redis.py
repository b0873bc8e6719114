"""The store for several machines."""

from typing import cast

from limits.storage import RedisStorage
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from gridgames.hosting.settings import SetupError
from gridgames.storage.store import Store

_TIMEOUT = 0.5  # seconds

# An absent key is passed as "absent", which the "=" in front keeps apart from any stored bytes.
_SWAP = """
local stored = redis.call('GET', KEYS[1])
if (stored and '=' .. stored or 'absent') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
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
        expected = b"absent" if old is None else b"=" + old
        with self.writing(key):
            return bool(self._swap([key], [expected, new, lifetime]))

    def take(self, key: str) -> bytes | None:
        with self.writing(key):
            return cast(bytes | None, self._redis.eval(_TAKE, 1, key))

    def check(self) -> None:
        with self.writing():
            self._redis.eval(_CHECK, 1, "gridgames:health")

    def close(self) -> None:
        self._redis.close()
