"""The store for several machines."""

from itertools import accumulate, pairwise
from typing import cast

from limits.storage import RedisStorage
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from gridgames.server.settings import SetupError
from gridgames.storage.store import Limit, Rows, Store, name_range

_TIMEOUT = 0.5  # seconds
# One for each thread that needs one. redis-py's own 100 makes the rest fail while Redis pauses.
_MOST_CONNECTIONS = 10_000

# An absent key is passed as "absent", which the "=" in front keeps apart from any stored bytes.
_SWAP = """
local stored = redis.call('GET', KEYS[1])
if (stored and '=' .. stored or 'absent') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return 1
"""
# A group is a hash, and a sorted set of its rows' names by which a prefix is found. The arguments
# are the lifetime, the limit and its range, and the number of old rows; then the old rows and the
# new, as names and values.
_SWAP_ROWS = """
local rows, names = KEYS[1], KEYS[2]
local lifetime, most, last_old = tonumber(ARGV[1]), tonumber(ARGV[2]), 5 + 2 * ARGV[5]
if lifetime == 0 and redis.call('EXISTS', rows) == 0 then return 0 end
if most > 0 and redis.call('ZLEXCOUNT', names, ARGV[3], ARGV[4]) >= most then return 0 end
for at = 6, last_old, 2 do
  local stored = redis.call('HGET', rows, ARGV[at])
  if (stored and '=' .. stored or 'absent') ~= ARGV[at + 1] then return 0 end
end
if lifetime > 0 and redis.call('EXISTS', names) == 0 then -- version 1.1 kept no names
  for _, name in ipairs(redis.call('HKEYS', rows)) do redis.call('ZADD', names, 0, name) end
end
for at = last_old + 1, #ARGV, 2 do
  if ARGV[at + 1] == 'absent' then
    redis.call('HDEL', rows, ARGV[at])
    redis.call('ZREM', names, ARGV[at])
  elseif redis.call('HSET', rows, ARGV[at], string.sub(ARGV[at + 1], 2)) == 1 then
    redis.call('ZADD', names, 0, ARGV[at])
  end
end
if lifetime > 0 then
  redis.call('EXPIRE', rows, lifetime)
  redis.call('EXPIRE', names, lifetime)
end
return 1
"""
# The answer is the lengths of the names and values, and all of them in one string. redis-py is slow
# to parse a long list.
_READ_RANGE = """
local sizes, parts = {}, {}
for _, name in ipairs(redis.call('ZRANGEBYLEX', KEYS[2], ARGV[1], ARGV[2])) do
  local data, last = redis.call('HGET', KEYS[1], name), #parts
  if data then
    parts[last + 1], parts[last + 2] = name, data
    sizes[last + 1], sizes[last + 2] = #name, #data
  end
end
return {table.concat(sizes, ' '), table.concat(parts)}
"""
# GETDEL would need Redis 6.2.
_TAKE = "local stored = redis.call('GET', KEYS[1]) redis.call('DEL', KEYS[1]) return stored"
_CHECK = "redis.call('SET', KEYS[1], '') return redis.call('DEL', KEYS[1])"


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        super().__init__(RedisError)
        try:
            self._redis = Redis.from_url(
                url,
                socket_timeout=_TIMEOUT,
                socket_connect_timeout=_TIMEOUT,
                max_connections=_MOST_CONNECTIONS,
            )
            pool = self._redis.connection_pool
            # Whatever the URL says. The default retries turn an outage into waits of seconds.
            pool.connection_kwargs.update(retry=Retry(NoBackoff(), 0), decode_responses=False)
            # Nothing is sent. These find a mistyped option now, not at the first move.
            pool.make_connection()
            self._swap = self._redis.register_script(_SWAP)
            self._swap_rows = self._redis.register_script(_SWAP_ROWS)
            self._read_range = self._redis.register_script(_READ_RANGE)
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

    def read_prefixed(self, group: str, prefix: str) -> dict[str, bytes]:
        with self.reading(group):
            sizes, joined = self._read_range(_keys_of(group), _range_of(prefix))
        ends = accumulate(map(int, sizes.split()), initial=0)
        parts = [joined[start:end] for start, end in pairwise(ends)]
        return dict(zip(map(bytes.decode, parts[::2]), parts[1::2], strict=True))

    def count_rows(self, group: str, prefix: str) -> int:
        with self.reading(group):
            return self._redis.zlexcount(_keys_of(group)[1], *_range_of(prefix))

    def swap_rows(
        self, group: str, old: Rows, new: Rows, *, lifetime: int = 0, limit: Limit | None = None
    ) -> bool:
        limited = (limit.most, *_range_of(limit.prefix)) if limit else (0, "", "")
        arguments: list[int | str | bytes] = [lifetime, *limited, len(old)]
        for name, data in (*old.items(), *new.items()):
            arguments += name, _marked(data)
        with self.writing(group):
            return bool(self._swap_rows(_keys_of(group), arguments))

    def delete_rows(self, group: str) -> None:
        with self.writing(group):
            self._redis.unlink(*_keys_of(group))

    def check(self) -> None:
        with self.writing():
            self._redis.eval(_CHECK, 1, "gridgames:health")

    def close(self) -> None:
        self._redis.close()


def _marked(data: bytes | None) -> bytes:
    return b"absent" if data is None else b"=" + data


def _keys_of(group: str) -> list[str]:
    return [group, f"{group}:names"]


def _range_of(prefix: str) -> tuple[str, str]:
    first, after = name_range(prefix)
    return f"[{first}", f"({after}"
