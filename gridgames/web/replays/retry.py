"""A replay's drive, carried on from one of its steps as practice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from zlib import crc32

from flask import url_for

from gridgames.links.codes import encode
from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell
from gridgames.rules.view import Pencil
from gridgames.web.play.own_game import OwnGame
from gridgames.web.play.place import Place, Query
from gridgames.web.replays.shared_board import SharedBoard


@dataclass(frozen=True)
class Retry(Place):
    template = "replays/retry.html"
    can_restart = True

    code: str
    drive: Drive
    step: int

    @property
    def key(self) -> str:
        return f"retry:{crc32(self.code.encode()):08x}:{self.step}"

    def url(self, **query: Query) -> str:
        return url_for("replays.drive", code=self.code, **{"from": self.step, **query})

    def deal(self, player: Player) -> Drive:
        return self.drive.resumed(self.step)

    def resume(self, player: Player, flags: Iterable[Cell], marks: Mapping[Cell, Pencil]) -> None:
        """Whatever has happened here since, the game is back at its step."""
        game, earlier = self.begin(player), self.game_of(player)
        drive = game.drive._replace(
            flags=frozenset(flags) - game.drive.visited - {self.drive.board.home},
            marks=frozenset(marks.items()),
        )
        self.keep(player, game._replace(drive=drive, turn=earlier.turn + 1 if earlier else 0))

    def play_again(self, player: Player, finished: SavedGame) -> Place:
        """A fresh board of the same kind, if the dealer has any. Else this one, from its start."""
        board = self.drive.board
        onward = OwnGame(board.level) if board.mode.recipe else SharedBoard(encode(board), board)
        return onward.ready_for(player)

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        return {"picture": url_for("link_previews.game", code=self.code), "step": self.step}
