"""The recipes of docs/hosting.md, read from that page and run."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from importlib.util import find_spec
from urllib.parse import urlsplit

from gridgames.storage.sqlite import FILE_NAME
from gridgames.web.core.guards import MB
from tests.support.games import TRAP, driven, replay_address
from tests.support.needs import need
from tests.support.player import Player, over_http
from tests.support.servers import ROOT, Gunicorn, Server, Site

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    upstream gridgames {{ server 127.0.0.1:{site.port}; }}
    server {{ listen 127.0.0.1:{nginx.port}; {buffers} {location} }}
}}
"""


@contextmanager
def behind_nginx(folder, heading):
    need(shutil.which("nginx"), "nginx")
    location = re.search(rf"### {heading}\n\n```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    site, nginx = Site(folder, GRIDGAMES_PROXIES=1), Server([], folder)
    buffers = re.search("large_client_header_buffers.*;", MANUAL)[0]
    conf = NGINX.format(site=site, nginx=nginx, buffers=buffers, location=location)
    (folder / "nginx.conf").write_text(conf)
    nginx.command = ["nginx", "-p", folder, "-c", "nginx.conf"]
    with site, nginx:
        yield Player(over_http(nginx))


def reaches_the_site(player, address, size):
    """The site's answers have its policy, and nginx's own refusal has none."""
    answer = player.client.post(address, data=bytes(size))
    return "Content-Security-Policy" in answer.headers


def opens_a_long_paste(player):
    replay = replay_address(driven(TRAP, "SE SE SE"))
    answer = player.client.get("/open", query_string={"link": f"{replay} {'🚗' * 5000}"})
    return answer.status_code == 302 and answer.location.endswith(replay)


def test_under_a_path_a_game_is_played_and_every_address_stays_under_it(tmp_path):
    with behind_nginx(tmp_path, "Under a path") as player:
        assert player.open("/games/puzzle/easy").drive("E").car == 1
        assert player.reload().press("quit").replay_link.startswith("http://localhost/games/r/")
        assert player.open(player.replay_link + "?step=1").car == 1

        for tag in player.page.select("a[href^='/'], link[href], [src], form[action]"):
            address = tag.get("href") or tag.get("src") or tag["action"]
            assert address.startswith("/games/")
            if tag.name != "form":
                assert player.client.get(address, follow_redirects=True).status_code == 200

        assert reaches_the_site(player, "/games/check", 20 * MB)


def test_at_the_root_a_visitor_cannot_choose_a_prefix(tmp_path):
    with behind_nginx(tmp_path, "At the root of the host") as player:
        player.open("/wander", headers={"X-Forwarded-Prefix": "/elsewhere"})
        assert urlsplit(player.replay_link).path.startswith("/w/")
        assert player.open("/puzzle/easy").drive("E").car == 1
        assert reaches_the_site(player, "/check", 20 * MB)
        assert opens_a_long_paste(player)


def test_gunicorn_takes_a_long_paste_and_a_prefix_that_the_proxy_took_off(tmp_path):
    need(find_spec("gunicorn"), "gunicorn")
    flags = re.search("^gunicorn (.*) '", MANUAL, re.MULTILINE)[1].split()
    app = re.search("'(gridgames.web.*SCRIPT_NAME.*)'", MANUAL)[1]
    with Gunicorn(app, tmp_path, *flags, GRIDGAMES_DATA_DIR=tmp_path) as site:
        player = Player(over_http(site))
        assert player.open("/puzzle/easy").form("quit")[0].startswith("/games/")
        assert player.drive("E").car == 1
        assert opens_a_long_paste(player)


def test_a_backup_of_a_running_site_is_private_and_restores_its_games(tmp_path, make_app):
    need(shutil.which("sqlite3") and shutil.which("sh"), "sqlite3")
    command = re.search(r"^.*sqlite3 .*VACUUM INTO.*$", MANUAL, re.MULTILINE)[0]
    command = command.replace("/var/lib/gridgames", "data")
    player = Player(make_app()).open("/puzzle/easy").drive("E")

    subprocess.run(["sh", "-c", command], cwd=tmp_path, check=True)
    player.drive("S")

    (backup,) = tmp_path.glob("*.sqlite3")
    assert backup.stat().st_mode & 0o777 == 0o600
    (tmp_path / "restored").mkdir()
    backup.rename(tmp_path / "restored" / FILE_NAME)
    assert player.another_tab(make_app(GRIDGAMES_DATA_DIR=tmp_path / "restored")).car == 1
