"""Heavy work goes one request at a time, and gives way to moves."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from threading import BoundedSemaphore, RLock
from typing import TypeVar

from flask import request
from werkzeug.exceptions import ServiceUnavailable

from gridgames.hosting.pool import ENVIRON_KEY, Pool

LONGEST_QUEUE = 300  # requests, each of which holds a thread
# Seconds. A move lets go of the GIL at each call to a socket, the store or zlib, and with
# Python's default would wait 5 ms every time to get it back.
_QUICK_SWITCH, _USUAL_SWITCH = 0.0002, sys.getswitchinterval()
_LONGEST_PAUSE = 0.25  # seconds; a server that never catches up must still make heavy pages

Made = TypeVar("Made")

_places = BoundedSemaphore(LONGEST_QUEUE)
_lane = RLock()


@contextmanager
def slow_lane(*, only_if: bool = True) -> Iterator[None]:
    """For work in a view that costs more than about five moves.

    Look in a cache again once inside, as the request in front may have filled it.
    """
    if not only_if:
        yield
        return
    if not _places.acquire(blocking=False):
        raise ServiceUnavailable(retry_after=5)
    try:
        # Without the spare thread, a queue here would leave the server none for moves.
        spare_thread = pool.spare_thread() if (pool := _pool()) else nullcontext()
        with spare_thread, _lane, _switching_every(_QUICK_SWITCH):
            give_way()
            yield
    finally:
        _places.release()


def slowly_once(size: int) -> Callable[[Callable[..., Made]], Callable[..., Made]]:
    """Cache a heavy function. Only a call that misses the cache waits for the lane."""

    def decorate(function: Callable[..., Made]) -> Callable[..., Made]:
        once = lru_cache(size)(function)

        @lru_cache(size)
        def in_the_lane(*arguments: object) -> Made:
            with slow_lane():
                return once(*arguments)

        return in_the_lane

    return decorate


def give_way() -> None:
    """Pause while the server is behind. Work that takes seconds calls this between its parts."""
    pool, deadline = _pool(), time.monotonic() + _LONGEST_PAUSE
    with _switching_every(_USUAL_SWITCH):
        while pool and pool.is_behind and time.monotonic() < deadline:
            time.sleep(0.005)


def _pool() -> Pool | None:
    return request.environ.get(ENVIRON_KEY)


@contextmanager
def _switching_every(seconds: float) -> Iterator[None]:
    before = sys.getswitchinterval()
    sys.setswitchinterval(seconds)
    try:
        yield
    finally:
        sys.setswitchinterval(before)
