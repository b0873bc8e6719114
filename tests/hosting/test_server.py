"""The real server, with clients that are slow, greedy or many."""

import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from select import select

import pytest

from gridgames.hosting.server import connection_limit
from gridgames.web.http.guards import KB, MB
from gridgames.web.http.slow_lane import LONGEST_QUEUE
from tests.support.games import OPEN_ROAD, replay_address
from tests.support.player import Player, over_http
from tests.support.servers import Server

ROAD = replay_address(OPEN_ROAD) + "/drive"
BUSY_SITE = [sys.executable, "-m", "tests.support.busy_site"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    connection_limit()  # for the files that it lets this process open, too
    folder = tmp_path_factory.mktemp("site")
    with Server(BUSY_SITE, folder, GRIDGAMES_DATA_DIR=folder) as site:
        yield site
    assert "Traceback" not in site.log.read_text()


def sending(site, text):
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=60)
    connection.sendall(text.encode())
    return connection


def posting(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"


def answer_on(connection):
    with HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


def post(site, path, body):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("POST", path, body)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


@pytest.mark.parametrize(
    "so_far",
    ["", "GET / HTTP/1.1\r\nHo", posting("/", 100) + "game=", posting("/upload", MB) + "x"],
    ids=["idle", "stalled headers", "stalled form", "stalled upload"],
)
def test_400_unfinished_requests_do_not_keep_a_newcomer_out(site, so_far):
    with ExitStack() as others:
        for _ in range(400):
            others.enter_context(sending(site, so_far))
        assert Player(over_http(site)).open(ROAD).drive("E").car == 1


@pytest.mark.parametrize(
    ("path", "length", "limit"),
    [("/", 16 * KB + 1, "16 KB"), ("/nowhere", MB, "16 KB"), ("/upload", 10**12, "2 MB")],
)
def test_a_large_body_is_refused_before_any_of_it_is_sent(site, path, length, limit):
    with sending(site, posting(path, length)) as connection:
        status, page = answer_on(connection)
    assert status == 413
    assert f"takes {limit} at most" in page


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_client_that_sends_it_all_regardless_still_gets_the_page(site, is_chunked):
    body = bytes(20 * MB)
    status, page = post(site, "/", iter([body]) if is_chunked else body)
    assert status == 413
    assert "takes 16 KB at most" in page


def test_a_refused_body_is_not_read_as_more_requests(site):
    inside = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
    with sending(site, posting("/", len(inside)) + inside) as connection:
        everything = b"".join(iter(lambda: connection.recv(MB), b""))
    assert everything.count(b"HTTP/1.1 ") == 1


@pytest.mark.parametrize("path", ["/upload", "/Upload/"])
def test_a_route_with_a_larger_limit_gets_its_whole_body(site, path):
    assert post(site, path, bytes(2 * MB)) == (200, str(2 * MB))


def test_so_it_does_under_a_prefix(tmp_path):
    with Server(BUSY_SITE, tmp_path, GRIDGAMES_DATA_DIR=tmp_path, SCRIPT_NAME="/games") as site:
        assert post(site, "/games/upload", bytes(MB)) == (200, str(MB))


def test_long_headers_are_refused(site):
    with sending(site, "GET / HTTP/1.1\r\nAccept-Encoding: ".ljust(64 * KB, "x")) as connection:
        assert answer_on(connection)[0] == 431


def test_moves_pass_a_full_slow_lane_and_its_queue_is_served_in_the_end(site):
    player = Player(over_http(site))
    with ExitStack() as stack:
        queue = [
            stack.enter_context(sending(site, "GET /heavy HTTP/1.0\r\n\r\n"))
            for _ in range(LONGEST_QUEUE + 1)
        ]
        (turned_away,) = select(queue, [], [], 60)[0]
        status, page = answer_on(turned_away)
        assert status == 503
        assert "too busy" in page

        assert player.open(ROAD).drive("E").car == 1

        player.open("/heavy/go")
        assert {answer_on(it) for it in queue if it is not turned_away} == {(200, "done")}
