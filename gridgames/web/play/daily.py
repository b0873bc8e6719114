"""A date's puzzle: the first attempt counts, and later ones are practice."""

from dataclasses import dataclass
from datetime import date

from flask import url_for

from gridgames.links.codes import decode
from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.solving.dealer import deal_daily
from gridgames.solving.review import review
from gridgames.web import clock
from gridgames.web.display.sentences.reviews import result_of
from gridgames.web.display.share_link import ShareLink
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class Daily(Place):
    template = "play/daily.html"

    day: date

    @property
    def key(self) -> str:
        return f"daily:{self.day}"

    def url(self, **query: Query) -> str:
        return url_for("dailies.play", day=self.day, **query)

    def deal(self) -> Drive:
        return Drive.on(deal_daily(self.day))

    def is_on_record(self, player: Player) -> bool:
        return self.day not in player.record.dailies

    def begin(self, player: Player) -> SavedGame:
        game = super().begin(player)
        if game.on_record:
            on_its_day = self.day >= clock.possible_todays()[0]
            player.record = player.record.with_daily_begun(self.day, on_its_day)
        return game

    def keep(self, player: Player, game: SavedGame) -> None:
        super().keep(player, game)
        if game.on_record and game.drive.is_over:
            player.record = player.record.with_result(game.drive)

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        if not game.drive.is_over:
            return {}
        record, drive, label = player.record, game.drive, ""
        if not game.on_record:
            first = next((decode(it.code) for it in record.latest if it.day == self.day), None)
            is_listed = isinstance(first, Drive)
            label = " (first attempt)" if is_listed else " (practice)"
            drive = first if isinstance(first, Drive) else drive
        link = ShareLink.to(self.url())
        result = result_of(drive, review(drive))
        return {
            "link": link,
            "share_text": f"Grid Games daily {self.day}{label}\n{result}\n{link.url}",
            "streak": record.streak(clock.possible_todays()),
        }
