import re
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

import gridgames
from gridgames.web import SetupError, create_app
from tests.support.player import Player, over_http
from tests.support.servers import ROOT, Server, Site, clean_environment, free_port


def run(*flags, **settings):
    command = [sys.executable, "app.py", *map(str, flags)]
    environment = clean_environment(**settings)
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120, check=False
    )


def test_help_and_version():
    assert "--host" in run("--help").stdout
    assert run("--version").stdout == f"gridgames {gridgames.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends a process neither signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_and_stops_cleanly(tmp_path, stop):
    with Site(tmp_path) as site:
        site.process.send_signal(stop)
        assert site.process.wait(120) == 0
    assert site.log.read_text() == f"Grid Games is at {site.url}/ (Ctrl+C stops it)\n"


def test_a_busy_port_is_explained_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("--port", port, GRIDGAMES_DATA_DIR=tmp_path)
    assert done.returncode == 1
    assert done.stderr == f"gridgames: port {port} is already in use: choose another with --port\n"


@pytest.mark.parametrize(
    ("in_the_way", "advice"),
    [("data", "set GRIDGAMES_DATA_DIR"), ("data/sessions.sqlite3", "restore a backup")],
)
def test_an_unusable_data_folder_is_explained_in_one_line(tmp_path, in_the_way, advice):
    (tmp_path / in_the_way).parent.mkdir(exist_ok=True)
    (tmp_path / in_the_way).write_text("neither a folder nor a database")
    done = run("--port", 0, GRIDGAMES_DATA_DIR=tmp_path / "data")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert str(tmp_path / "data") in line
    assert advice in line


def test_without_the_redis_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "redis", None)
    with pytest.raises(SetupError, match=r"pip install '\.\[redis\]'"):
        create_app({"GRIDGAMES_REDIS_URL": "redis://127.0.0.1:1/0"})


def test_with_redis_down_it_starts_and_warns_without_the_password(tmp_path):
    with Site(tmp_path, GRIDGAMES_REDIS_URL=f"redis://:secret@127.0.0.1:{free_port()}") as site:
        assert Player(over_http(site)).open("/wander").response.status_code == 200
    assert "the store is not answering" in site.log.read_text()
    assert "secret" not in site.log.read_text()


def test_port_0_picks_a_free_port_and_prints_it(tmp_path):
    command = [sys.executable, "app.py", "--port", "0"]
    environment = clean_environment(GRIDGAMES_DATA_DIR=tmp_path)
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline().decode())[0]
            with build_opener(ProxyHandler({})).open(f"{url}healthz") as answer:
                assert answer.read() == b"ok\n"
        finally:
            process.kill()


def test_flask_run_serves_the_site(tmp_path):
    with Server(
        [sys.executable, "-m", "flask", "run"], tmp_path, GRIDGAMES_DATA_DIR=tmp_path
    ) as site:
        assert Player(over_http(site)).open("/").press("quit").state == "quit"
