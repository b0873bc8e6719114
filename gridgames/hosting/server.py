"""waitress, set up for a lecture hall."""

import socket
import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import BaseWSGIServer, create_server

from gridgames.hosting.bodies import TooLarge, refusing_early
from gridgames.hosting.pool import ENVIRON_KEY, Pool

_THREADS = 3  # enough to answer while the store hangs; more would only pass the GIL around
_CONNECTIONS = 4000  # a browser opens up to six, and waitress's default is 100
_CONNECTIONS_WITHOUT_POLL = 500
_SPARE_FILES = 100
_KB = 1024


def serve(app: WSGIApplication, listener: socket.socket, is_too_large: TooLarge) -> None:
    """Until SystemExit or KeyboardInterrupt."""

    def site(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[ENVIRON_KEY] = pool
        return app(environ, start_response)

    server = create_server(
        site,
        sockets=[listener],
        server_name=listener.getsockname()[0],
        threads=_THREADS,
        connection_limit=connection_limit(),
        asyncore_use_poll=True,  # select() stops at 1,024 connections
        # Leaves all sending to the main loop. While a worker sends, that loop spins and keeps the
        # GIL from it, and a move costs eight times as much. Deprecated, with nothing in its place.
        send_bytes=1024 * _KB,
        max_request_header_size=64 * _KB,  # with room for the longest paste, percent-encoded
        inbuf_overflow=32 * _KB,  # a longer upload waits in a temporary file
        clear_untrusted_proxy_headers=False,  # the app decides, by GRIDGAMES_PROXIES
    )
    assert isinstance(server, BaseWSGIServer)  # as there is one socket
    pool = Pool(server.task_dispatcher)
    server.channel_class = refusing_early(is_too_large)
    server.run()


def connection_limit() -> int:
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
