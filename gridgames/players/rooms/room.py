"""A room and its seats, as they are stored. Rooms must open in every later release."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Self, cast

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from gridgames.links.codes import decode, encode
from gridgames.players.saved_game import SavedGame
from gridgames.players.stored_game import pack_game, unpack_game
from gridgames.rules.board import Board
from gridgames.solving.score import Score

VERSION = 1  # of the room and its seats together
MOST_PLAYERS = 500
LIFE = timedelta(days=30)  # from its last use
KEPT_ROUNDS = 10


class Unreadable(Exception):
    """Damaged, or written by a newer version."""


class _Row(Struct, frozen=True, omit_defaults=True):
    def dump(self) -> bytes:
        return json.encode(self)

    @classmethod
    def load(cls, stored: bytes) -> Self:
        try:
            return json.decode(stored, type=cls)
        except (DecodeError, UnicodeError):
            raise Unreadable from None


class Room(_Row, frozen=True):
    version: int
    host: str  # the key that the host's session holds
    board_code: str
    used: date
    round: int = 1
    is_closed: bool = False
    is_revealed: bool = False

    @classmethod
    def on(cls, board: Board, host: str, day: date) -> Room:
        return cls(VERSION, host, encode(board), day)

    @classmethod
    def load(cls, stored: bytes) -> Self:
        if (room := super().load(stored)).version > VERSION:
            raise Unreadable
        return room

    @property
    def board(self) -> Board:
        return cast(Board, decode(self.board_code))

    @property
    def last_day(self) -> date:
        return self.used + LIFE

    @property
    def kept_rounds(self) -> range:
        return range(max(self.round - KEPT_ROUNDS, 0) + 1, self.round + 1)

    def next_round(self, board: Board) -> Room:
        """Open, and with its board hidden. No seat changes, as each knows its game's round."""
        return replace(Room.on(board, self.host, self.used), round=self.round + 1)


class Seat(_Row, frozen=True):
    name: str
    round: int = 0  # the one that `game` and `replay` are from
    game: Raw = Raw(b"null")  # raw, as the results need no games
    replay: str = ""
    scores: dict[int, Score] = {}  # by round

    def game_in(self, room: Room) -> SavedGame | None:
        return unpack_game(self.game) if self.round == room.round else None

    def with_game(self, game: SavedGame, room: Room) -> Seat:
        """The last move and its score are one write, so a result is stored exactly once."""
        seat = replace(self, round=room.round, game=pack_game(game), replay="")
        if not game.drive.is_over:
            return seat
        scores = {number: it for number, it in self.scores.items() if number in room.kept_rounds}
        scores[room.round] = Score.of(game.drive)
        return replace(seat, replay=encode(game.drive), scores=scores)
