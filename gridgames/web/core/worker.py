"""A process for heavy work, so that the server's own process stays free for moves."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Lock, Thread
from types import ModuleType
from typing import ParamSpec, TypeVar

from flask import request
from werkzeug.exceptions import ServiceUnavailable

from gridgames.server.affinity import on_any_core
from gridgames.server.concurrency import release_slot
from gridgames.web.core.guards import MB

LONGEST_QUEUE = 150  # requests, each of which holds one of the server's threads
_MOST_QUEUED_BYTES = 128 * MB  # of their bodies, which wait in memory

P = ParamSpec("P")
Result = TypeVar("Result")

_submitting = Lock()


class Worker:
    """One process, started on first use. Each kind of work has its own, and so its own queue."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._job_lock = Lock()  # one job in the pool at a time, so that a crash fails no other
        self._queue_lock = Lock()
        self._queued_sizes: list[int] = []

    def run(self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """The job has no Flask context. It is pickled, as are its arguments, result and errors."""
        call = partial(job, *args, **kwargs)
        release_slot()
        with self._place_in_queue(request.content_length or 0), self._job_lock:
            try:
                return self._run(call)
            except BrokenProcessPool:  # the process may have died before this job reached it
                return self._run(call)

    def _run(self, call: Callable[[], Result]) -> Result:
        # Not fork, which is unsafe beside threads and would copy every open connection.
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), initializer=_exit_with_server
        )
        try:
            with _submitting, _main_module_hidden(), on_any_core():
                future = self._pool.submit(call)
            return future.result()
        except BrokenProcessPool:
            self._pool = None
            raise

    @contextmanager
    def _place_in_queue(self, size: int) -> Iterator[None]:
        sizes = self._queued_sizes
        with self._queue_lock:
            if len(sizes) >= LONGEST_QUEUE or sum(sizes) + size > _MOST_QUEUED_BYTES:
                raise ServiceUnavailable(retry_after=5)
            sizes.append(size)
        try:
            yield
        finally:
            with self._queue_lock:
                sizes.remove(size)


def stop_workers() -> None:
    """For a server that is exiting. Python would otherwise wait for their jobs."""
    _submitting.acquire()  # never released, so that no waiting request starts a new one
    for process in multiprocessing.active_children():
        process.kill()


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process first runs its parent's script, which could start a second site."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _exit_with_server() -> None:
    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches it too, and needs no traceback
