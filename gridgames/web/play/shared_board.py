"""A board from a link. Its address gives it away, so it stays off the record."""

from dataclasses import dataclass
from hashlib import blake2b

from flask import url_for

from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.solving.recipe import DEALT_ON_DEMAND
from gridgames.web import clock
from gridgames.web.play.daily import Daily
from gridgames.web.play.own_game import OwnGame
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class SharedBoard(Place):
    template = "play/shared_board.html"

    code: str
    board: Board

    @property
    def key(self) -> str:
        return f"shared:{blake2b(self.code.encode(), digest_size=8).hexdigest()}"

    def url(self, **query: Query) -> str:
        return url_for("replays.drive", code=self.code, **query)

    def deal(self) -> Drive:
        return Drive.on(self.board)

    def play_again(self, player: Player, finished: SavedGame) -> Place:
        """On to their own game. If that is finished too, they need not be asked twice."""
        mode = self.board.mode
        if mode is Mode.DAILY:
            return Daily(clock.today())
        if mode not in DEALT_ON_DEMAND:
            return super().play_again(player, finished)
        own = OwnGame(mode)
        if (game := own.game_of(player)) and game.drive.is_over:
            own.begin_again(player, game)
        return own
