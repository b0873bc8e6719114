import threading
import time
from contextlib import closing

from gridgames.storage.sqlite import SQLiteStore
from tests.support.threads import at_once


def test_threads_that_count_at_once_start_one_timer_between_them(tmp_path, monkeypatch):
    started = []

    class SlowToMake:
        def __init__(self, *_):
            time.sleep(0.02)  # room for every other thread to find no timer running

        def start(self):
            started.append(self)

        def is_alive(self):
            return self in started

    with closing(SQLiteStore(tmp_path)) as store:
        store.counters.timer.join()
        monkeypatch.setattr(threading, "Timer", SlowToMake)
        counts = at_once(*[lambda: store.counters.incr("key", 600)] * 8)
    assert len(started) == 1
    assert sorted(counts) == list(range(1, 9))
