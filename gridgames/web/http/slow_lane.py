"""Heavy work goes one request at a time, so that a move shares the processor with one at most."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_lane = RLock()


@contextmanager
def slow_lane() -> Iterator[None]:
    """For work that costs more than about ten moves. Look in a cache again once inside."""
    with _lane:
        yield
