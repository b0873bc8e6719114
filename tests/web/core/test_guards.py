from io import BytesIO

import pytest
from flask import request
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from gridgames.web import SetupError, create_app
from gridgames.web.core.guards import MB, accepts_up_to
from gridgames.web.core.rate_limits import count_against_address
from tests.support.games import TRAP, driven, replay_address
from tests.support.player import Player

REPLAY = replay_address(driven(TRAP, "SE SE SE"))


def first_move(app, **options):
    action, fields = Player(app).open("/").form("quit")
    return Player(app).client.post(action, data=fields, **options)


@pytest.mark.parametrize(
    ("settings", "options", "is_secure"),
    [
        ({}, {}, False),
        ({}, {"base_url": "https://localhost"}, True),
        ({}, {"headers": {"X-Forwarded-Proto": "https"}}, False),
        ({"GRIDGAMES_PROXIES": 1}, {"headers": {"X-Forwarded-Proto": "https"}}, True),
        ({"GRIDGAMES_PUBLIC_URL": "https://localhost"}, {}, True),
    ],
)
def test_the_cookie_is_guarded_and_secure_on_https(make_app, settings, options, is_secure):
    cookie = first_move(make_app(**settings), **options).headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie)
    assert ("Secure" in cookie) == is_secure


@pytest.mark.parametrize("address", ["/", "/record", "/wander", "/r/damaged", "/nowhere"])
def test_every_answer_has_the_strict_headers(watcher, address):
    headers = watcher.client.get(address).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["Cache-Control"] == "no-store"


def can_be_framed(player):
    return "frame-ancestors" not in player.response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("address", [REPLAY, "/wander", "/wander/odds"])
def test_a_page_with_no_form_that_changes_anything_can_be_framed(watcher, address):
    assert can_be_framed(watcher.open(address))
    assert not watcher.page.select("form[method=post i]")


@pytest.mark.parametrize("address", ["/", "/daily", "/record", f"{REPLAY}/drive", "/nowhere"])
def test_no_other_page_can_be_framed(watcher, address):
    assert not can_be_framed(watcher.open(address))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:9000"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://other.example", "X-Forwarded-Host": "other.example"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({}, 303),
    ],
)
def test_a_form_from_another_site_is_refused(make_app, headers, status):
    answer = first_move(make_app(), headers=headers)
    assert (answer.status_code, "Set-Cookie" in answer.headers) == (status, status == 303)


@pytest.mark.parametrize(
    ("host", "base"),
    [
        ("lab_pc:8000", "http://lab_pc:8000"),
        ("lab_pc.school:80", "http://lab_pc.school"),
        ("lab_pc/<b>", "http://localhost"),
    ],
)
def test_a_host_name_with_an_underscore_plays_and_is_in_its_links(watcher, host, base):
    headers = {"Host": host, "Origin": base}
    assert first_move(watcher.client.application, headers=headers).status_code == 303
    assert watcher.open(REPLAY, headers=headers).replay_link == base + REPLAY
    assert watcher.client.get("/wander//odds", headers=headers).location == f"{base}/wander/odds"


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(16_384, 303), (16_385, 413), (90_000, 413)])
def test_a_body_over_16_kb_is_refused(watcher, size, status, is_chunked):
    chunked = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
    answer = watcher.client.post(
        "/",
        data="game=new&do=quit&pad=".ljust(size, "x"),
        content_type="application/x-www-form-urlencoded",
        environ_overrides=chunked if is_chunked else {},
    )
    assert (answer.status_code, "Set-Cookie" in answer.headers) == (status, status == 303)


@pytest.fixture
def uploader(make_app):
    app = make_app()

    @app.post("/upload")
    @accepts_up_to(2 * MB)
    def receive():
        return f"{len(request.form['text'])} letters, {len(request.files.getlist('files'))} files"

    return Player(app)


def upload(player, text, files):
    parts = [FileStorage(BytesIO(bytes(1000)), f"{number}.txt") for number in range(files)]
    boundary, body = encode_multipart({"text": text, "files": parts})
    kind = f'multipart/form-data; boundary="{boundary}"'
    return player.submit(("/upload", body), content_type=kind)


def test_a_route_can_take_more_as_text_and_as_many_files(uploader):
    assert upload(uploader, "x" * MB, files=500).response.text == "1048576 letters, 500 files"


def test_too_many_small_parts_are_not_called_too_many_bytes(uploader):
    assert upload(uploader, ["x"] * 1001, files=0).response.status_code == 413
    assert "too many files" in uploader.text("#problem")


@pytest.mark.parametrize(("address", "limit"), [("/upload", "2 MB"), ("/", "16 KB")])
def test_the_refusal_names_the_limit_of_that_route(uploader, address, limit):
    uploader.submit((address, {"text": "x" * 2 * MB}))
    assert uploader.response.status_code == 413
    assert limit in uploader.text("#problem")


def test_past_the_limit_newcomers_wait_while_players_carry_on(make_app, store_settings):
    app = make_app(**store_settings, GRIDGAMES_NEW_PLAYERS_PER_HOUR=2)
    players = [Player(app).open("/puzzle/easy").drive("N N E") for _ in range(3)]
    refused = players[2].response
    assert refused.status_code == 429
    assert 3500 < int(refused.headers["Retry-After"]) <= 3600
    assert "Too many new players" in players[2].text("h1")
    assert players[0].drive("S").open("/").press("quit").state == "quit"
    assert first_move(app, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 303


def test_each_limit_has_its_own_count_and_its_own_words(make_app, store_settings):
    app = make_app(**store_settings)

    @app.get("/one-of/<things>")
    def one_more(things):
        count_against_address(things, per_hour=1)
        return "<h1>Granted</h1>"

    pages = [Player(app).open(f"/one-of/{things}") for things in ("cones", "signs", "cones")]
    assert [page.text("h1") for page in pages] == ["Granted", "Granted", "Too many cones"]


@pytest.mark.parametrize(
    ("proxies", "addresses", "second"),
    [
        (0, ["192.0.2.1", "192.0.2.2"], 429),
        (1, ["192.0.2.1", "192.0.2.2"], 303),
        (1, ["192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1"], 429),
        (1, ["2001:db8::1", "2001:db8::2"], 429),
    ],
)
def test_forwarded_addresses_count_only_behind_a_proxy(make_app, proxies, addresses, second):
    app = make_app(GRIDGAMES_PROXIES=proxies, GRIDGAMES_NEW_PLAYERS_PER_HOUR=1)
    answers = [first_move(app, headers={"X-Forwarded-For": address}) for address in addresses]
    assert [answer.status_code for answer in answers] == [303, second]


@pytest.mark.parametrize(("others", "encoding"), [(3, "gzip"), (10_000, None)])
def test_only_the_start_of_accept_encoding_is_read(watcher, others, encoding):
    answer = watcher.client.get("/", headers={"Accept-Encoding": "br, " * others + "gzip"})
    assert answer.content_encoding == encoding


def test_a_wrong_method_gets_the_sites_own_page(watcher):
    watcher.submit(("/wander", {}))
    assert (watcher.response.status_code, watcher.text("h1")) == (405, "Wrong way")
    assert "GET" in watcher.response.allow


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GRIDGAMES_PROXIES", "yes"),
        ("GRIDGAMES_NEW_PLAYERS_PER_HOUR", "0"),
        ("GRIDGAMES_PUBLIC_URL", "games.example"),
        ("GRIDGAMES_PUBLIC_URL", "https://example.org/games"),
        ("GRIDGAMES_REDIS_URL", "localhost:6379"),
        ("GRIDGAMES_REDIS_URL", "redis://127.0.0.1:1?tiemout=1"),
        ("GRIDGAMES_REDIS_URL", "redis://127.0.0.1:1?protocol=9"),
        ("GRIDGAMES_REDIS_URL", "redis://127.0.0.1:1?encoding=none"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    with pytest.raises(SetupError, match=name):
        create_app({"GRIDGAMES_DATA_DIR": tmp_path, name: value})
