"""A date's puzzle: the first attempt counts, and later ones are practice."""

from dataclasses import dataclass
from datetime import date

from flask import url_for

from gridgames.links.codes import decode
from gridgames.players.player import Player
from gridgames.players.record import Record, Result
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.rules.refusal import Refused
from gridgames.solving.dealer import deal_daily
from gridgames.solving.par import par_of
from gridgames.web import clock
from gridgames.web.display.ending_card import EndingCard
from gridgames.web.display.sentences.notes import Note
from gridgames.web.display.sentences.results import emoji_line, result_of
from gridgames.web.display.share_link import ShareLink
from gridgames.web.play.place import Place, Query

MOST_IN_PLAY = 30  # first attempts


@dataclass(frozen=True)
class Daily(Place):
    template = "play/daily.html"

    day: date
    rival: str = ""

    @property
    def key(self) -> str:
        return f"daily:{self.day}"

    def url(self, **query: Query) -> str:
        return url_for("dailies.play", day=self.day, vs=self.rival or None, **query)

    def deal(self) -> Drive:
        return Drive.on(deal_daily(self.day))

    def is_on_record(self, player: Player) -> bool:
        return not player.record.calendar.on(self.day).is_settled

    def game_of(self, player: Player) -> SavedGame | None:
        """A finished game soon leaves the session, but the record can bring it back."""
        if game := super().game_of(player):
            return game
        first = self._first_attempt(player.record)
        return first and SavedGame("first", 0, first, on_record=True, par=par_of(first.board))

    def begin(self, player: Player) -> SavedGame:
        game = super().begin(player)
        if not game.on_record:
            return game.as_practice()
        if len(player.dailies_at_stake()) >= MOST_IN_PLAY:
            raise Refused(Note.TOO_MANY_DAILIES)
        record, on_its_day = player.record, self.day >= clock.possible_todays()[0]
        player.record = record._replace(calendar=record.calendar.begun(self.day, on_its_day))
        return game

    def entry(self, player: Player, game: SavedGame) -> Drive:
        return self._first_attempt(player.record) or game.drive

    def keep(self, player: Player, game: SavedGame) -> None:
        super().keep(player, game)
        if game.on_record and game.drive.is_over:
            player.record = player.record.with_result(Result.of(game.drive))

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        todays = clock.possible_todays()
        facts: dict[str, object] = {"is_earlier": self.day < todays[0]}
        if game.turn == 0 and game.on_record and not game.drive.is_over:
            unfinished = list(player.dailies_at_stake())
            facts["in_the_way"] = unfinished if len(unfinished) >= MOST_IN_PLAY else []
        if game.is_at_stake:
            return facts

        record, link = player.record, ShareLink.to(Daily(self.day).url())
        first = game.drive if game.on_record else self._first_attempt(record)
        facts |= {"attempt": record.calendar.on(self.day), "streak": record.calendar.streak(todays)}
        if first:
            lines = (f"Grid Games daily {self.day}", result_of(first), emoji_line(first), link.url)
            facts |= {"first": EndingCard.of(first), "link": link, "share_text": "\n".join(lines)}
        return facts

    def _first_attempt(self, record: Record) -> Drive | None:
        code = record.first_attempts.get(self.day)
        drive = decode(code) if code else None
        return drive if isinstance(drive, Drive) else None
