"""The real server, with clients that are slow, greedy or many."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from queue import Queue
from threading import Event

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from gridgames.server.concurrency import limit_concurrency
from gridgames.server.server import connection_limit
from gridgames.web.core.guards import KB, MB
from tests.support.busy_site import COMMAND as BUSY_SITE
from tests.support.games import OPEN_ROAD, replay_address
from tests.support.needs import need
from tests.support.player import Player, over_http
from tests.support.raw_http import answer_on, post, posting, sending
from tests.support.servers import Server

ROAD = replay_address(OPEN_ROAD) + "/drive"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    connection_limit()  # for the files that it lets this process open, too
    folder = tmp_path_factory.mktemp("site")
    with Server(BUSY_SITE, folder, GRIDGAMES_DATA_DIR=folder) as site:
        yield site
    assert "Traceback" not in site.log.read_text()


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


def test_a_huge_body_is_refused_before_any_of_it_is_sent(site):
    with sending(site, posting("/upload", 32 * MB)) as connection:
        assert answer_on(connection)[0] == 413


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_too_large_for_its_route_gets_the_sites_own_page(site, is_chunked):
    body = bytes(20 * MB)
    status, page = post(site, "/", iter([body]) if is_chunked else body)
    assert status == 413
    assert "takes 16 KB at most" in page


def test_a_refused_body_is_not_read_as_more_requests(site):
    inside = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
    last = "GET /nowhere HTTP/1.0\r\n\r\n"
    with sending(site, posting("/", len(inside)) + inside + last) as connection:
        everything = b"".join(iter(lambda: connection.recv(MB), b""))
    assert re.findall(rb"HTTP/1.. (\d+)", everything) == [b"413", b"404"]


@pytest.mark.parametrize("path", ["/upload", "/Upload/"])
def test_a_route_with_a_larger_limit_gets_its_whole_body(site, path):
    assert post(site, path, bytes(2 * MB)) == (200, str(2 * MB))


def test_so_it_does_under_a_prefix(tmp_path):
    with Server(BUSY_SITE, tmp_path, GRIDGAMES_DATA_DIR=tmp_path, SCRIPT_NAME="/games") as site:
        assert post(site, "/games/upload", bytes(MB)) == (200, str(MB))


def test_long_headers_are_refused(site):
    with sending(site, "GET / HTTP/1.1\r\nAccept-Encoding: ".ljust(64 * KB, "x")) as connection:
        assert answer_on(connection)[0] == 431


def test_an_upload_is_checked_even_if_no_temporary_file_could_hold_it(tmp_path):
    need(shutil.which("prlimit"), "prlimit")
    boundary, body = encode_multipart({"files": FileStorage(BytesIO(bytes(2 * MB)), "a.txt")})
    command = ["prlimit", f"--fsize={MB}", *BUSY_SITE]
    with Server(command, tmp_path, GRIDGAMES_DATA_DIR=tmp_path) as site:
        status, page = post(site, "/check", body, f'multipart/form-data; boundary="{boundary}"')
    assert status == 200
    assert "a.txt" in page


def test_a_crowd_on_one_page_queues_while_other_pages_are_served(make_app):
    app, inside, go = make_app(), Queue(), Event()

    @app.get("/heavy")
    def heavy():
        inside.put("in")
        return str(go.wait(60))

    limit_concurrency(app)
    with ThreadPoolExecutor(5) as pool:
        crowd = [pool.submit(app.test_client().get, "/heavy") for _ in range(5)]
        assert [inside.get(timeout=60), inside.get(timeout=60)] == ["in", "in"]
        car, overtakers = Player(app).open(ROAD).drive("E").car, inside.qsize()
        go.set()
    assert (car, overtakers) == (1, 0)
    assert {it.result().text for it in crowd} == {"True"}
