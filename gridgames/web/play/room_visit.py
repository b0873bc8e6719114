"""Who a player is in a room, and what they may see there."""

from __future__ import annotations

from typing import NamedTuple

from gridgames.players.player import Player
from gridgames.players.rooms.room import Room, Seat
from gridgames.web.http.rate_limits import check_address, count_against_address
from gridgames.web.room_store import Absence, NoRoom, StoredRoom

_WRONG_CODES = "wrong room codes", 1000  # an hour


class Visit(NamedTuple):
    stored: StoredRoom
    is_host: bool
    seat_key: str  # empty if they never joined
    seat: Seat | None

    @classmethod
    def to(cls, code: str, player: Player) -> Visit:
        keys = player.keyring
        host_key, seat_key = keys.hosted.get(code), keys.seats.get(code, "")
        stored = StoredRoom.read(code, seat_key) if host_key or seat_key else _tried(code)
        return cls(stored, host_key == stored.room.host, seat_key, stored.seat(seat_key))

    @property
    def code(self) -> str:
        return self.stored.code

    @property
    def room(self) -> Room:
        return self.stored.room

    @property
    def was_removed(self) -> bool:
        return bool(self.seat_key) and not self.seat

    @property
    def has_finished(self) -> bool:
        return self.seat is not None and self.room.round in self.seat.scores

    @property
    def may_see_board(self) -> bool:
        """A host's screen may be a projector, so even one who has finished must choose to."""
        return self.room.is_revealed if self.is_host else self.has_finished

    @property
    def stage(self) -> str:
        """When this changes, the player's page is out of date."""
        door = "closed" if self.room.is_closed else "open"
        return f"{self.room.round} {door} {'seated' if self.seat else 'outside'}"


def _tried(code: str) -> StoredRoom:
    """Past the limit a right code is refused too, or guessing could simply carry on."""
    check_address(*_WRONG_CODES)
    try:
        return StoredRoom.read(code)
    except NoRoom as missing:
        if missing.absence is Absence.UNKNOWN:
            count_against_address(*_WRONG_CODES)
        raise
