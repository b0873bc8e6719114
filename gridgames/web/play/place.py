"""Where games are played: each slot is an address, and a place in the player's session."""

from datetime import date
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from gridgames.players.player import Player
from gridgames.players.saved_game import Game
from gridgames.rules.drive import Board
from gridgames.rules.mode import CLASSIC, DAILY, EASY, GUIDED, HARD, MEDIUM, Mode
from gridgames.solving.dealer import deal, deal_daily


class Listing(NamedTuple):
    """How the site names a mode."""

    address: str
    section: str  # in the navigation; its rules are in templates/rules/
    name: str


LISTINGS = {
    CLASSIC: Listing("/", "classic", "Classic"),
    EASY: Listing("/puzzle/easy", "puzzle", "Easy puzzle"),
    MEDIUM: Listing("/puzzle/medium", "puzzle", "Medium puzzle"),
    HARD: Listing("/puzzle/hard", "puzzle", "Hard puzzle"),
    DAILY: Listing("/daily", "daily", "Daily puzzle"),
    GUIDED: Listing("/guided", "guided", "Guided drive"),
}


class Slot(NamedTuple):
    key: str
    address: str
    mode: Mode
    day: date | None = None
    shared: Board | None = None
    # On the page that starts a shared board afresh: the id of the finished game to set aside.
    replaces: str = ""

    @property
    def url(self) -> str:
        return f"{self.address}/after/{self.replaces}" if self.replaces else self.address

    def game_of(self, player: Player) -> Game | None:
        game = player.game(self.key)
        return None if game and game.id == self.replaces and game.drive.is_over else game

    def is_on_record(self, player: Player) -> bool:
        """Whether a game begun here now would count."""
        return not (self.shared or (self.day and self.day in player.record.dailies))

    def deal(self) -> Board:
        return self.shared or (deal_daily(self.day) if self.day else deal(self.mode, Random()))


def own_slot(mode: Mode, today: date | None = None) -> Slot:
    address = LISTINGS[mode].address
    if mode.is_dated:
        return Slot(f"{mode.name}:{today}", f"{address}/{today}", mode, day=today)
    return Slot(mode.name, address, mode)


def shared_slot(code: str, board: Board) -> Slot:
    key = blake2b(code.encode(), digest_size=8).hexdigest()
    return Slot(f"shared:{key}", f"/r/{code}/drive", board.mode, shared=board)
