"""The server's worker threads, as the slow lane needs to know them."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from waitress.task import ThreadedTaskDispatcher

ENVIRON_KEY = "gridgames.pool"  # other WSGI servers give none


class Pool:
    def __init__(self, dispatcher: ThreadedTaskDispatcher) -> None:
        self._dispatcher = dispatcher
        self._resizing = Lock()

    @property
    def is_behind(self) -> bool:
        """Whether requests are waiting for a thread."""
        return bool(self._dispatcher.queue)

    @contextmanager
    def spare_thread(self) -> Iterator[None]:
        self._resize(by=1)
        try:
            yield
        finally:
            self._resize(by=-1)

    def _resize(self, by: int) -> None:
        # From waitress's own count, which is 0 once it is stopping.
        with self._resizing:
            with self._dispatcher.lock:
                running = len(self._dispatcher.threads) - self._dispatcher.stop_count
            self._dispatcher.set_thread_count(running + by)
