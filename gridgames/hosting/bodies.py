"""Refusing a body that is too large for its page, without waiting for it.

waitress has one limit for the whole site, and stores a body before the app sees the request.
"""

import socket
from collections.abc import Callable
from contextlib import suppress

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

# Whether the page at this path would refuse a body of this many bytes.
TooLarge = Callable[[str, int], bool]


def refusing_early(is_too_large: TooLarge) -> type[HTTPChannel]:
    """A kind of connection that gives the app such a request at once, for its own 413 page."""

    class Request(HTTPRequestParser):
        path: str
        headers: dict[str, str]
        is_cut_short = False

        def received(self, data: bytes) -> int:
            used = super().received(data)
            size = max(self.content_length, self.body_bytes_received)  # as declared, or in chunks
            if not (size and is_too_large(self.path, size)):
                return used
            self.headers.update(CONTENT_LENGTH=str(size), CONNECTION="close")
            self.completed = self.is_cut_short = True
            self.error, self.expect_continue = None, False
            return len(data)

    class Connection(HTTPChannel):
        parser_class = Request
        requests: list[Request]
        socket: socket.socket
        is_draining = has_hung_up = False

        def service(self) -> None:
            self.is_draining = self.requests[0].is_cut_short
            super().service()

        def received(self, data: bytes) -> bool:
            return self.is_draining or super().received(data)

        def handle_close(self) -> None:
            # Closing on a client that is still sending resets the line, and loses it the answer.
            if self.is_draining and self.will_close and not self.has_hung_up:
                self.has_hung_up, self.will_close = True, False
                with suppress(OSError):
                    self.socket.shutdown(socket.SHUT_WR)
                    return
            super().handle_close()

    return Connection
