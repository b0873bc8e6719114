"""Reading and writing a room. docs/rooms.md lists its rows.

Every write is on condition that the room's own row is as it was read, so nothing lands in a room
that has since closed, moved on or gone. Write inside `update_player`, which runs a LostRace again.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from random import SystemRandom
from secrets import token_hex

from msgspec.structs import replace

from gridgames.players.calendar import ONE_DAY
from gridgames.players.rooms.code import new_code
from gridgames.players.rooms.names import folded
from gridgames.players.rooms.room import LIFE, MOST_PLAYERS, Room, Seat, Unreadable
from gridgames.players.saved_game import SavedGame
from gridgames.storage.store import Rows
from gridgames.web import clock
from gridgames.web.current import current_store
from gridgames.web.sessions import LostRace

_ROOM, _STAMP, _SEAT, _NAME = "room", "stamp", "seat:", "name:"
_OWN_ROWS, _ROWS_PER_PLAYER = 2, 2
_LIFETIME = int((LIFE + ONE_DAY).total_seconds())  # to the end of its last day
# A code is remembered for longer than its room, to say what became of it.
_MEMORY = int(timedelta(days=365).total_seconds())
_OPENED, _DELETED = b"opened", b"deleted"


class Absence(Enum):
    UNKNOWN = auto()
    EXPIRED = auto()
    DELETED = auto()


class NoRoom(Exception):
    def __init__(self, absence: Absence) -> None:
        super().__init__(absence)
        self.absence = absence


class StoredRoom:
    """A room, and one seat or all of them, as they were at one moment."""

    def __init__(self, code: str, rows: dict[str, bytes]) -> None:
        if _ROOM not in rows:
            known = current_store().read(_code_key(code))
            fates = {None: Absence.UNKNOWN, _DELETED: Absence.DELETED}
            raise NoRoom(fates.get(known, Absence.EXPIRED))
        self.code, self._rows = code, rows
        self.room = Room.load(rows[_ROOM])
        if self.room.last_day < clock.now().date():
            raise NoRoom(Absence.EXPIRED)

    @classmethod
    def read(cls, code: str, seat_key: str = "") -> StoredRoom:
        return cls(code, current_store().read_rows(_group(code), _ROOM, _STAMP, _SEAT + seat_key))

    @classmethod
    def read_whole(cls, code: str) -> StoredRoom:
        return cls(code, current_store().read_rows(_group(code)))

    @classmethod
    def find(cls, code: str) -> StoredRoom | None:
        with suppress(NoRoom, Unreadable):
            return cls.read(code)
        return None

    @staticmethod
    def create(room: Room) -> str:
        """Gives its code."""
        store, rows = current_store(), {_ROOM: room.dump(), **_new_stamp()}
        while True:
            code = new_code(SystemRandom())
            is_free = store.swap(_code_key(code), None, _OPENED, _MEMORY)
            if is_free and store.swap_rows(_group(code), {_ROOM: None}, rows, lifetime=_LIFETIME):
                return code

    @property
    def stamp(self) -> str:
        """It changes whenever the results would, and not with a move in between."""
        return self._rows[_STAMP].decode()

    def seat(self, key: str) -> Seat | None:
        stored = self._rows.get(_SEAT + key)
        return Seat.load(stored) if stored else None

    def seats(self) -> dict[str, Seat]:
        rows = ((name, data) for name, data in self._rows.items() if name.startswith(_SEAT))
        return {name.removeprefix(_SEAT): Seat.load(data) for name, data in rows}

    def count_players(self) -> int:
        return (current_store().count_rows(_group(self.code)) - _OWN_ROWS) // _ROWS_PER_PLAYER

    def key_of_name(self, name: str) -> str | None:
        found = current_store().read_rows(_group(self.code), _name_row(name))
        return found[_name_row(name)].decode() if found else None

    def add_seat(self, key: str, name: str) -> None:
        new = {_SEAT + key: Seat(name).dump(), _name_row(name): key.encode()}
        full = _OWN_ROWS + MOST_PLAYERS * _ROWS_PER_PLAYER
        self._write(self.room, dict.fromkeys(new), new | _new_stamp(), if_fewer_than=full)

    def keep_game(self, key: str, seat: Seat, game: SavedGame) -> None:
        row = _SEAT + key
        is_news = seat.round != self.room.round or game.drive.is_over
        new = {row: seat.with_game(game, self.room).dump()} | (_new_stamp() if is_news else {})
        self._write(self.room, {row: self._rows[row]}, new)

    def remove_seat(self, key: str, seat: Seat) -> None:
        # On the name and not the seat, so that a player cannot stay by driving fast.
        gone = dict.fromkeys([_SEAT + key, _name_row(seat.name)])
        self._write(self.room, {_name_row(seat.name): key.encode()}, gone | _new_stamp())

    def change_to(self, room: Room) -> None:
        self._write(room, {}, _new_stamp())

    def delete(self) -> None:
        store, key = current_store(), _code_key(self.code)
        store.delete_rows(_group(self.code))
        store.swap(key, store.read(key), _DELETED, _MEMORY)

    def _write(self, room: Room, old: Rows, new: Rows, if_fewer_than: int = 0) -> None:
        """The day's first write renews the room, so that the rest touch only their own rows."""
        room = replace(room, used=max(room.used, clock.now().date()))
        is_changed = room != self.room
        if not current_store().swap_rows(
            _group(self.code),
            {_ROOM: self._rows[_ROOM], **old},
            {_ROOM: room.dump(), **new} if is_changed else new,
            lifetime=_LIFETIME if is_changed else 0,
            if_fewer_than=if_fewer_than,
        ):
            raise LostRace


def _group(code: str) -> str:
    return f"gridgames:room:{code}"


def _code_key(code: str) -> str:
    return f"gridgames:room-code:{code}"


def _name_row(name: str) -> str:
    return _NAME + folded(name)


def _new_stamp() -> dict[str, bytes]:
    return {_STAMP: token_hex(8).encode()}
