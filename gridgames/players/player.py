"""One browser's games and record."""

from datetime import date
from enum import StrEnum

from gridgames.players import session_format
from gridgames.players.record import Record
from gridgames.players.saved_game import SavedGame
from gridgames.players.session_format import Json

# Of the dailies, and of the shared boards.
_KEPT = 3


class Trouble(StrEnum):
    """Why a stored session could not be read."""

    DAMAGED = "damaged"
    NEWER = "newer"


class Player:
    """Holds the session's data as stored, and unpacks only the part that a request uses."""

    def __init__(
        self,
        data: Json | None = None,
        *,
        is_new: bool = False,
        trouble: Trouble | None = None,
    ) -> None:
        self.data: Json = data or {"moves": 0, "games": {}}
        self._as_stored = dict(self.data)
        self.is_new = is_new
        self.trouble = trouble
        self.is_changed = False

    @property
    def moves_made(self) -> int:
        return int(self.data["moves"])

    @property
    def record(self) -> Record:
        stored = self.data.get("record")
        return session_format.unpack_record(stored) if stored else Record()

    @record.setter
    def record(self, record: Record) -> None:
        self._change(record=session_format.pack_record(record))

    def game(self, key: str) -> SavedGame | None:
        stored = self.data["games"].get(key)
        return session_format.unpack_game(stored) if stored else None

    def keep(self, key: str, game: SavedGame) -> None:
        """Keys such as "daily:2026-12-25" form a family, of which the last few played stay."""
        games = {other: kept for other, kept in self.data["games"].items() if other != key}
        family, colon, _ = key.partition(":")
        kin = [other for other in games if colon and other.startswith(family + colon)]
        if len(kin) >= _KEPT:
            del games[min(kin, key=self._stake)]
        games[key] = session_format.pack_game(game)
        self._change(games=games)

    def count_moves(self, made: int) -> None:
        self._change(moves=self.moves_made + made)

    def undo(self) -> None:
        self.data, self.is_changed = dict(self._as_stored), False

    def arrive(self, day: date) -> bool:
        """Note the day of this change, and say whether it is that day's first."""
        is_first = self.data.get("seen") != day.isoformat()
        self._change(seen=day.isoformat())
        return is_first

    def _stake(self, key: str) -> date:
        """A first attempt still in play is the last to be dropped, and the newest date's last."""
        game = session_format.unpack_game(self.data["games"][key])
        day = game.drive.board.day
        return day if day and game.on_record and not game.drive.is_over else date.min

    def _change(self, **parts: object) -> None:
        assert self.trouble is not Trouble.NEWER, "a newer version's session must be left untouched"
        self.data.update(parts)
        self.is_changed = True
