"""A board from a link. Its address gives it away, so it stays off the record."""

from dataclasses import dataclass

from flask import url_for

from gridgames.links.codes import encode
from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame, shared_key
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.solving.recipe import DEALT_ON_DEMAND, is_dealt
from gridgames.solving.verdict import verdict_on
from gridgames.web import clock
from gridgames.web.play.daily import Daily
from gridgames.web.play.own_game import OwnGame
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class SharedBoard(Place):
    template = "play/shared_board.html"

    code: str
    board: Board
    rival: str = ""

    @property
    def key(self) -> str:
        return shared_key(encode(self.board))

    def game_of(self, player: Player) -> SavedGame | None:
        return player.game(self._key_in(player))

    def keep(self, player: Player, game: SavedGame) -> None:
        player.keep(self._key_in(player), game)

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

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        """A dealt board's rules say what it promises. A drawn one promises nothing."""
        return {} if is_dealt(self.board) else {"fairness": verdict_on(self.board).fairness}

    def _key_in(self, player: Player) -> str:
        """One board is one game, but a session of format 1 may hold one for each link to it."""
        by_link = shared_key(self.code)
        return by_link if by_link in player.game_keys else self.key
