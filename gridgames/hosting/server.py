"""waitress, set up for a lecture hall."""

import socket
import sys
import time
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

_CONNECTIONS = 4000  # a browser opens up to six, and waitress's default is 100
_CONNECTIONS_WITHOUT_POLL = 500
_SPARE_FILES = 100
_CROWD = 10  # connections
_PAUSE_EACH = 5e-6  # seconds for each connection, as the scan grows with them
# Larger than the site's own limit, so that most oversized forms get the site's own page.
_LARGEST_BODY = 512 * 1024


def serve(app: WSGIApplication, listener: socket.socket) -> None:
    """Until SystemExit or KeyboardInterrupt."""
    connections: dict[int, Any] = {}
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        server_name=listener.getsockname()[0],
        connection_limit=_connection_limit(),
        max_request_body_size=_LARGEST_BODY,
        # The app decides, by GRIDGAMES_PROXIES.
        clear_untrusted_proxy_headers=False,
    )
    # server.run(), with a pause. Each pass scans every connection, and passes follow without a
    # break while a worker is sending, which keeps the GIL from that very worker. With 300 open,
    # the server all but stops. A pass that accepted one needs no pause, as more may be waiting.
    try:
        while True:
            before = len(connections)
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            if _CROWD < len(connections) <= before:
                time.sleep(len(connections) * _PAUSE_EACH)
    finally:
        server.task_dispatcher.shutdown()


def _connection_limit() -> int:
    """As many as the system allows, raising its limit on open files if need be."""
    if sys.platform == "win32":
        return _CONNECTIONS_WITHOUT_POLL
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _CONNECTIONS + _SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _SPARE_FILES, files // 2)
