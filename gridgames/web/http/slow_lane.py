"""Heavy work goes one request at a time, and gives way to moves."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import BoundedSemaphore, RLock

from flask import request
from werkzeug.exceptions import ServiceUnavailable

from gridgames.hosting.server import SPARE_THREAD

LONGEST_QUEUE = 300  # requests, each of which holds a thread
# Seconds. A move lets go of the GIL at each call to a socket, the store or zlib, and with
# Python's default would wait 5 ms every time to get it back.
_SWITCH_INTERVAL = 0.0002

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
        with request.environ.get(SPARE_THREAD, nullcontext)(), _lane, _giving_way():
            yield
    finally:
        _places.release()


@contextmanager
def _giving_way() -> Iterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
