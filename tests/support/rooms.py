"""Opening a room and joining it, through the real forms."""

import csv
from urllib.parse import urlsplit

from tests.support.games import TRAP, replay_address
from tests.support.player import Player

# On TRAP.
HOME = "E " + "SE " * 8 + "S"
CRASH = "SE SE SE"


class Host(Player):
    def __init__(self, app, board=TRAP):
        super().__init__(app)
        self.app = app
        self.open("/rooms").press("open-room", mode="easy", link=replay_address(board))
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

    def remove(self, name):
        self.open(f"{self.room}/results")
        self.open(self.page.find("a", {"aria-label": f"Remove {name}"})["href"])
        return self.press("remove")

    def table(self, query=""):
        """Each row's place, name and result."""
        rows = self.open(f"{self.room}/results{query}").page.select("table#results tbody tr")
        return [
            tuple(next(it.stripped_strings, "") for it in row.select("th, td")[:3]) for row in rows
        ]

    def spreadsheet(self, query=""):
        data = self.client.get(f"{self.room}/results.csv{query}").data
        return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
