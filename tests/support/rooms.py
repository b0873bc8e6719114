"""Opening a room and joining it, through the real forms."""

import csv
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch
from urllib.parse import urlsplit

from gridgames.storage import StoreDown
from tests.support.games import TRAP, replay_address
from tests.support.player import Player

# On TRAP.
HOME = "E " + "SE " * 8 + "S"
CRASH = "SE SE SE"


def rows_of(viewer, table):
    """The first words of each cell."""
    rows = viewer.page.select(f"table{table} tbody tr")
    return [tuple(next(it.stripped_strings, "") for it in row.select("th, td")) for row in rows]


@contextmanager
def failing_writes(app, method, after=0):
    """As if the server died: so many calls of the store's method work, and then none."""
    store, calls = app.config["STORE"], count()
    real = getattr(store, method)

    def write(*arguments, **options):
        if next(calls) >= after:
            raise StoreDown("the server died")
        return real(*arguments, **options)

    with patch.object(store, method, write):
        yield


def stored_rows(host):
    return host.app.config["STORE"].read_rows(f"gridgames:room:{host.code}")


class Host(Player):
    """Of a room on that board, or with None of a league."""

    def __init__(self, app, board=TRAP):
        super().__init__(app)
        self.app = app
        choice = {"mode": "easy", "link": replay_address(board)} if board else {"mode": "daily"}
        self.open("/rooms").press("open-room", **choice)
        self.room = urlsplit(self.page.select_one("a#room-link")["href"]).path
        self.code = self.room.removeprefix("/room/")

    def joined_by(self, name):
        return Player(self.app).open(self.room).press("join", name=name)

    def do(self, control, **fields):
        """Press one of the host's controls, and say yes to its question."""
        self.open(f"{self.room}/results").follow(control)
        return self.press(self.page.select_one("main form")["id"], **fields)

    def start_round(self, board):
        return self.do("Next round", link=replay_address(board))

    def remove(self, name, **fields):
        return self.ask_to_remove(name).press("remove", **fields)

    def release(self, name):
        return self.open(f"{self.room}/results").follow(name).press("release")

    def ask_to_remove(self, name):
        self.open(f"{self.room}/results")
        return self.open(self.page.find("a", {"aria-label": f"Remove {name}"})["href"])

    def table(self, query=""):
        """Each row's place, name and result."""
        return [row[:3] for row in rows_of(self.open(f"{self.room}/results{query}"), "#results")]

    def spreadsheet(self, query=""):
        data = self.client.get(f"{self.room}/results.csv{query}").data
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
