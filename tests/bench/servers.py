"""Why the command uses waitress. Needs `pip install cheroot granian`."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from statistics import median

from gridgames.web import create_app
from tests.bench.crowds import CROWDS, costs_by_crowd
from tests.support.servers import Server, Site

ROUNDS, STALLED = 2, 400
HALF_A_FORM = (
    b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\ngame="
)


def waitress(port):
    from waitress import serve

    serve(create_app(), host="127.0.0.1", port=port, connection_limit=1000, asyncore_use_poll=True)


def cheroot(port):
    from cheroot.wsgi import Server

    server = Server(("127.0.0.1", port), create_app(), request_queue_size=1000)
    server.keep_alive_conn_limit = 1000
    server.safe_start()


def granian(port):
    from granian import Granian

    target = "gridgames.web:create_app"
    Granian(target, factory=True, interface="wsgi", port=port, blocking_threads=4).serve()


STOCK = {"waitress": waitress, "cheroot": cheroot, "granian": granian}


def run(folder):
    servers = {"gridgames": Site(folder)} | {
        name: Server([sys.executable, "-m", __name__, name], folder, GRIDGAMES_DATA_DIR=folder)
        for name in STOCK
    }
    print("µs of CPU for a move with", *CROWDS, "clients")
    for name, server in servers.items():
        server.start()
        try:
            costs = asyncio.run(costs_by_crowd(server, ROUNDS))
            print(f"{name}:", *(f"{median(costs[size]) * 1e6:.0f}" for size in CROWDS))
            for others, so_far in (("idle connections", b""), ("stalled forms", HALF_A_FORM)):
                print(f"  a newcomer beside {STALLED} {others}: {_newcomer(server, so_far)}")
        finally:
            server.process.terminate()  # which takes granian's worker with it, as a kill would not
            server.process.wait()


def _newcomer(server, so_far):
    with ExitStack() as stack:
        for text in [so_far] * STALLED + [b"GET / HTTP/1.0\r\n\r\n"]:
            last = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 3))
            last.sendall(text)
        try:
            return "served" if b" 200 " in last.recv(100) else "refused"
        except TimeoutError:
            return "no answer in 3 s"


if __name__ == "__main__":
    _, name, _, port = sys.argv
    STOCK[name](int(port))
