"""The player's own game in each mode."""

from flask import Blueprint, Response

from gridgames.rules.mode import Mode
from gridgames.solving.recipe import LEVELS
from gridgames.web.http.headers import see_other
from gridgames.web.play.answer import play_at
from gridgames.web.play.own_game import OwnGame
from gridgames.web.sessions import read_player

blueprint = Blueprint("own_games", __name__)
_BOTH = ["GET", "POST"]


@blueprint.route("/", defaults={"mode": Mode.CLASSIC}, methods=_BOTH)
@blueprint.route("/puzzle/easy", defaults={"mode": Mode.EASY}, methods=_BOTH)
@blueprint.route("/puzzle/medium", defaults={"mode": Mode.MEDIUM}, methods=_BOTH)
@blueprint.route("/puzzle/hard", defaults={"mode": Mode.HARD}, methods=_BOTH)
@blueprint.route("/puzzle/expert", defaults={"mode": Mode.EXPERT}, methods=_BOTH)
@blueprint.route("/guided", defaults={"mode": Mode.GUIDED}, methods=_BOTH)
def play(mode: Mode) -> Response:
    return play_at(OwnGame(mode))


@blueprint.get("/puzzle")
def puzzle() -> Response:
    """The level that was played last, of those with a game in play if there are any."""
    player = read_player()
    games = [game for key in player.game_keys if key in LEVELS and (game := player.game(key))]
    games.sort(key=lambda game: not game.drive.is_over)
    return see_other(OwnGame(games[-1].drive.board.mode if games else Mode.EASY).url())
