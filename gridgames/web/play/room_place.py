"""A seat in a room. Its game is kept in the room, and the first attempt is the only one."""

from flask import url_for

from gridgames.players.player import Player
from gridgames.players.rooms.room import Seat
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.rules.refusal import Refusal, Refused
from gridgames.web.display.room_results import warning_about
from gridgames.web.play.place import Place, Query
from gridgames.web.play.room_visit import Visit


class NoGame(Exception):
    """The player has no seat, or the room closed before they finished."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit


class RoomPlace(Place):
    """One serves one request, and holds the room as `game_of` last read it."""

    template = "play/room.html"
    visit: Visit
    seat: Seat

    def __init__(self, code: str) -> None:
        self.code = code

    @property
    def key(self) -> str:
        return self.visit.seat_key

    def url(self, **query: Query) -> str:
        return url_for("rooms.play", room=self.code, **query)

    def deal(self) -> Drive:
        return Drive.on(self.visit.room.board)

    def game_of(self, player: Player) -> SavedGame:
        """Named for its round even before it begins, so that a late form moves nothing."""
        self.visit = visit = Visit.to(self.code, player)
        if visit.seat is None or (visit.room.is_closed and not visit.has_finished):
            raise NoGame(visit)
        self.seat = visit.seat
        return self.seat.game_in(visit.room) or self._new_game(f"round{visit.room.round}", player)

    def keep(self, player: Player, game: SavedGame) -> None:
        self.visit.stored.keep_game(self.key, self.seat, game)
        if game.turn > 1:
            # A round's first turn renews the session. The rest make one write, to the room.
            player.undo()

    def begin_again(self, player: Player, finished: SavedGame) -> None:
        raise Refused(Refusal.OVER)

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        board = game.drive.board
        warning = warning_about(board) if board.mode is Mode.DRAWN else ""
        return {"visit": self.visit, "warning": warning}
