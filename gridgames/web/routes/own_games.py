"""The player's own game in each mode."""

from flask import Blueprint, Response

from gridgames.rules.mode import Mode
from gridgames.web.http.headers import see_other
from gridgames.web.play.answer import play_at
from gridgames.web.play.own_game import OwnGame

blueprint = Blueprint("own_games", __name__)
_BOTH = ["GET", "POST"]


@blueprint.route("/", defaults={"mode": Mode.CLASSIC}, methods=_BOTH)
@blueprint.route("/puzzle/easy", defaults={"mode": Mode.EASY}, methods=_BOTH)
@blueprint.route("/puzzle/medium", defaults={"mode": Mode.MEDIUM}, methods=_BOTH)
@blueprint.route("/puzzle/hard", defaults={"mode": Mode.HARD}, methods=_BOTH)
@blueprint.route("/guided", defaults={"mode": Mode.GUIDED}, methods=_BOTH)
def play(mode: Mode) -> Response:
    return play_at(OwnGame(mode))


@blueprint.get("/puzzle")
def puzzle() -> Response:
    return see_other(OwnGame(Mode.EASY).url())
