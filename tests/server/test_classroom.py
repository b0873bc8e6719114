"""A laptop on a classroom's network, which here is a network namespace of the test's own."""

import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.needs import need
from tests.support.player import Player, over_http
from tests.support.servers import ROOT, Site

LAPTOP = "198.51.100.10"
NETWORK = f"""set -e
ip link add wifi type veth peer name router
ip address add {LAPTOP}/24 dev wifi
for link in lo wifi router; do ip link set $link up; done
ip route add default dev wifi
exec "$@"
"""


def on_the_network(*command):
    unshare = ["unshare", "--map-root-user", "--net", "sh", "-c", NETWORK, "sh"]
    return subprocess.run([*unshare, *command], cwd=ROOT, capture_output=True, text=True)


def pupil_of(site):
    return Player(over_http(SimpleNamespace(host=LAPTOP, port=site.port)))


def a_pupil_joins_by_the_teachers_link(folder):
    with Site(folder, "--host", "0.0.0.0") as site:
        base = f"http://{LAPTOP}:{site.port}"
        assert f"Others on the network can open {base}/\n" in site.log.read_text()

        teacher = Player(over_http(site)).open("/share/easy")
        link = re.search(rf"{base}/r/\w+", teacher.response.text)[0]

        pupil = pupil_of(site).open(link)
        # On plain http a browser sends Origin, and no Sec-Fetch-Site.
        browser = {"base_url": base, "headers": {"Origin": base}}
        assert pupil.submit(pupil.form("compass", direction="E"), **browser).car == 1
        assert pupil.submit(pupil.form("quit"), **browser).replay_link.startswith(f"{base}/r/")


def without_the_flag_a_pupil_is_kept_out(folder):
    with Site(folder) as site, pytest.raises(ConnectionRefusedError):
        pupil_of(site).open("/")


STORIES = {
    story.__name__: story
    for story in (a_pupil_joins_by_the_teachers_link, without_the_flag_a_pupil_is_kept_out)
}


@pytest.mark.parametrize("story", STORIES)
def test_on_a_network(tmp_path, story):
    can_make_one = shutil.which("unshare") and on_the_network("true").returncode == 0
    need(can_make_one, "unshare, with ip and the right to make a network namespace,")
    done = on_the_network(sys.executable, "-m", __name__, story, tmp_path)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    _, story, folder = sys.argv
    STORIES[story](folder)
