"""A lesson's board. It stays off the record, but a win with no guess is ticked off."""

from dataclasses import dataclass

from flask import url_for

from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS
from gridgames.rules.outcome import Outcome
from gridgames.solving.lessons import LESSONS
from gridgames.solving.review import review
from gridgames.web.display.role import Role, Roles
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class LessonPlace(Place):
    template = "play/lesson.html"

    number: int

    @property
    def key(self) -> str:
        return f"lesson:{self.number}"

    def url(self, **query: Query) -> str:
        return url_for("lessons.play", number=self.number, **query)

    def deal(self) -> Drive:
        return LESSONS[self.number].opening

    def keep(self, player: Player, game: SavedGame) -> None:
        super().keep(player, game)
        if game.drive.outcome is Outcome.WON and not _has_guessed(game.drive):
            record = player.record
            player.record = record._replace(lessons=record.lessons | {self.number})

    def rings(self, game: SavedGame) -> Roles:
        ringed = () if game.drive.fog_cells or game.drive.is_over else LESSONS[self.number].ringed
        return {CELLS[cell]: Role.LOOK for cell in ringed}

    def facts(self, player: Player, game: SavedGame) -> dict[str, object]:
        return {
            "lesson": LESSONS[self.number],
            "has_next": self.number + 1 in LESSONS,
            "has_guessed": _has_guessed(game.drive),
        }


def _has_guessed(drive: Drive) -> bool:
    judged = review(drive)
    return bool(judged and judged.guesses)
