"""Keeps the server's threads on one core, on Linux.

The GIL lets only one of them run, and passing it from core to core wastes much of the CPU's time.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ALL_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def stay_on_one_core(port: int) -> None:
    """For this thread and those that it starts. Servers on adjacent ports get different cores."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, [_ALL_CORES[port % len(_ALL_CORES)]])


@contextmanager
def on_any_core() -> Iterator[None]:
    """For starting a process, which would otherwise have to share the server's core."""
    if sys.platform == "linux":
        own = os.sched_getaffinity(0)
        os.sched_setaffinity(0, _ALL_CORES)
        try:
            yield
        finally:
            os.sched_setaffinity(0, own)
    else:
        yield
