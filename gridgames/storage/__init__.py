"""Where sessions and rooms are kept."""

from importlib.util import find_spec

from gridgames.server.settings import Settings, SetupError
from gridgames.storage.sqlite import SQLiteStore
from gridgames.storage.store import LostRace, Store, StoreDown

__all__ = ["LostRace", "Store", "StoreDown", "open_store"]


def open_store(settings: Settings) -> Store:
    if not settings.redis_url:
        return SQLiteStore(settings.data_dir)
    if find_spec("redis") is None:
        raise SetupError(
            "GRIDGAMES_REDIS_URL needs the redis extra, gridgames[redis]: "
            "run pip install '.[redis]' in the project's folder, or pip install redis"
        )
    from gridgames.storage.redis import RedisStore

    return RedisStore(settings.redis_url)
