"""python -m tests.installed PATH tries an installed `gridgames` command, away from the checkout."""

import sys
from tempfile import TemporaryDirectory

from tests.support.player import Player, over_http
from tests.support.servers import Server

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        server = Server([sys.argv[1]], folder, GRIDGAMES_DATA_DIR=folder)
        server.working_folder = folder
        with server:
            player = Player(over_http(server)).open("/").press("quit")
            assert player.open(player.replay_link).state == "quit"
            for tag in player.page.select("link[href], script[src]"):
                assert player.client.get(tag.get("href") or tag["src"]).status_code == 200
    print("The installed command serves the site, with its templates and static files.")
