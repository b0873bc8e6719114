"""What a player's session holds of rooms: a key for each, by the room's code."""

from __future__ import annotations

from collections.abc import Container

from msgspec import Struct

MOST_ROOMS = 100  # of each kind


class Keyring(Struct, frozen=True, omit_defaults=True):
    hosted: dict[str, str] = {}
    seats: dict[str, str] = {}

    def hosting(self, code: str, key: str) -> Keyring:
        return Keyring(self.hosted | {code: key}, self.seats)

    def seated(self, code: str, key: str) -> Keyring:
        """The seat that was taken longest ago makes way."""
        others = [(other, it) for other, it in self.seats.items() if other != code]
        return Keyring(self.hosted, dict([*others, (code, key)][-MOST_ROOMS:]))

    def without_hosted(self, gone: Container[str]) -> Keyring:
        kept = {code: key for code, key in self.hosted.items() if code not in gone}
        return Keyring(kept, self.seats)
