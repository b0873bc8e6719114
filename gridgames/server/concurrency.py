"""A concurrency limit for each route, so that a crowd on a heavy page cannot hold up the others.

Without it, every thread of the server could be competing for the GIL at once.
"""

from threading import Semaphore

from flask import Flask, g, request

_SLOTS = 2  # one request can run while the other waits for the store


def limit_concurrency(app: Flask) -> None:
    semaphores = {
        (endpoint, is_post): Semaphore(_SLOTS)
        for endpoint in (None, *app.view_functions)
        for is_post in (False, True)
    }

    @app.before_request
    def acquire_slot() -> None:
        g.semaphore = semaphores[request.endpoint, request.method == "POST"]
        g.semaphore.acquire()

    app.teardown_request(lambda _: release_slot())


def release_slot() -> None:
    """Let the route's next request in. A request calls this early, before a long wait."""
    if semaphore := g.pop("semaphore", None):
        semaphore.release()
